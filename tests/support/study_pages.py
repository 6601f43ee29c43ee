"""Rules to try the study pages under, and ways to use a page without a browser."""

import json
from contextlib import suppress
from urllib.parse import parse_qs

from hypothesis import strategies as some
from streamlit.testing.v1 import AppTest

from shutbox import Rules, ShutboxError
from shutbox._play.rule_edits import rules_changed
from shutbox._rules.fields import FIELDS, offers

UNUSUAL = {
    "one tile": Rules([5]),
    "never a move": Rules([13, 20]),
    "a tile out of reach": Rules([1, 2, 3, 4, 19], one_die="forced", shut_wins=True),
    "always shut": Rules([1], dice=1, sides=2, matching="one-tile", max_tiles=99),
    "simple rule never wrong": Rules(3),
    "four dice": Rules(8, dice=4, matching="each-die", one_die_when="low-total", scoring="count"),
    "big dice": Rules(7, sides=12, matching="one-tile"),
    "huge scores": Rules(12, scoring="digits", max_tiles=2, one_die="never"),
    "two rows": Rules(6, rows=2, scoring="front-double", one_die_when=5),
    "two rows, one at a time": Rules(5, rows=2, reach_behind=False, matching="either", first_tile=2),
    "times tables": Rules(10, targets=("sum", "difference", "product"), unlucky="doubles"),
    "two to go, unlucky 7": Rules(first_tile=2, unlucky=7),
}


@some.composite
def any_rules(draw, most_tiles=6):
    """Any tiles, and then any changes that the rules form allows."""
    numbers = some.integers(1, draw(some.sampled_from([6, 12, 24])))
    rules = Rules(draw(some.sets(numbers, min_size=1, max_size=most_tiles)))
    for name in draw(some.lists(some.sampled_from([name for name in FIELDS if name != "tiles"]), max_size=8)):
        with suppress(ShutboxError):
            rules = rules_changed(rules, name, draw(some.sampled_from(offers(rules, name))).value)
    return rules


class Visitor:
    """Talks to a page's handler as the browser does."""

    def __init__(self, answer, link="", /, **state):
        self._answer = answer
        self.state = {"link": link, **state}
        self.do(None)

    def do(self, kind, **details):
        request = {"state": self.state, "action": kind and {"type": kind, **details}}
        self.reply = json.loads(self._answer(json.dumps(request).encode()))
        assert "cause" not in self.reply
        self.state, self.view = self.reply["state"], self.reply["view"]
        self.remark = self.reply["refused"] or self.reply["notice"]
        self.link = self.state["link"]
        return self

    def change(self, name, value):
        return self.do("change", name=name, value=value)


def open_odds(query="tiles=9"):
    page = AppTest.from_string("from shutbox.app.study.odds import show\nshow()", default_timeout=60)
    page.query_params.update(parse_qs(query, keep_blank_values=True))
    assert not page.run().exception
    return page
