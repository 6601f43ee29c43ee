"""Rules to try the study pages under, and a way to read a page without a browser."""

import re
from html import unescape
from urllib.parse import parse_qs, urlencode

from hypothesis import strategies as some
from streamlit.testing.v1 import AppTest

from shutbox import Rules
from shutbox.app.study import PAGES
from shutbox.app.study.link import write_rules

SECTIONS = ("Scores", "Boxes", "Compare", "Strategies", "Seats")
UNUSUAL = {
    "one tile": Rules([5]),
    "never a move": Rules([13, 20]),
    "a tile out of reach": Rules([1, 2, 3, 4, 19], one_die="forced", shut_wins=True),
    "always shut": Rules([1], dice=1, sides=2, matching="one-tile", max_tiles=99),
    "simple rule never wrong": Rules(3),
    "four dice": Rules(8, dice=4, matching="each-die", one_die_when="low-total", scoring="count"),
    "big dice": Rules(7, sides=12, matching="one-tile"),
    "huge scores": Rules(12, scoring="digits", max_tiles=2, one_die="never"),
}


@some.composite
def any_rules(draw, most_tiles=6):
    scoring = draw(some.sampled_from(["sum", "count", "digits"]))
    numbers = some.integers(1, draw(some.sampled_from([6, 12, 12 if scoring == "digits" else 24])))
    dice = draw(some.integers(1, 4))
    return Rules(
        draw(some.sets(numbers, min_size=1, max_size=most_tiles)),
        dice=dice,
        sides=draw(some.integers(2, 24 // dice)),
        one_die=draw(some.sampled_from(["optional", "forced", "never"])),
        one_die_when=draw(some.sampled_from(["high-shut", "low-total"])),
        matching=draw(some.sampled_from(["total", "one-tile", "each-die"])),
        max_tiles=draw(some.none() | some.integers(1, 7)),
        scoring=scoring,
        shut_wins=draw(some.booleans()),
    )


def query_for(rules):
    return urlencode(write_rules(rules))


def open_page(url_path, query="", **state):
    module = next(page.module for page in PAGES if page.url_path == url_path)
    page = AppTest.from_string(f"import {module}\n{module}.show()", default_timeout=60)
    page.query_params.update(parse_qs(query, keep_blank_values=True))
    for key, value in state.items():
        page.session_state[key] = value
    return page.run()


def text_of(page):
    """What the page says, on one line, with a table's cells apart. It must not have failed."""
    assert not page.exception
    parts = []
    for element in page.main:
        if element.type == "html" and not element.proto.body.startswith("<style>"):
            markup = re.sub(r"</?strong>", "", element.proto.body)
            parts.append(unescape(re.sub(r"<[^>]*>", " ", markup)))
        elif element.type in ("markdown", "caption", "text", "info", "success", "warning"):
            parts.append(element.value.replace("**", ""))
    return " ".join(" ".join(parts).split())
