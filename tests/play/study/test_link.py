"""Links: those in the wild keep their meaning, and no other gets past the reader."""

from dataclasses import replace
from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from support.study_pages import any_rules

from shutbox import Rules, ShutboxError, _core
from shutbox._play.study.link import read_link, write_link
from shutbox._play.study.position import Position, player_counts
from shutbox._rules.rolls import possible_rolls

FULL = Rules().tiles
HOUSE = Rules(
    [1, 2, 5, 6, 7, 12],
    dice=3,
    sides=4,
    one_die="forced",
    one_die_when="low-total",
    matching="each-die",
    max_tiles=2,
    scoring="digits",
    shut_wins=True,
)
# Never change a line here: people have these links.
KEPT = {
    "tiles=1-9": Position(Rules(), FULL),
    "tiles=1-9&open=1+4+5+8&roll=9": Position(Rules(), (1, 4, 5, 8), 9),
    "tiles=1-12&open=12&goal=shut": Position(Rules(12), (12,), goal="shut"),
    "tiles=1-9&open=none": Position(Rules(), ()),
    "tiles=5-5": Position(Rules([5]), (5,)),
    "tiles=1-9&goal=win&players=3&scores=12+7": Position(Rules(), FULL, None, "win", 3, (12, 7)),
    "tiles=1+2+5-7+12&dice=3&sides=4&one_die=forced&one_die_when=low-total&matching=each-die&max_tiles=2"
    "&scoring=digits&shut_wins=yes&open=1+2+7&roll=4+1+2": Position(HOUSE, (1, 2, 7), (4, 1, 2)),
    "tiles=1-9&rows=2&open=1+b3+b9&roll=10": Position(Rules(rows=2), (1, 103, 109), 10),
    "tiles=1-9&targets=sum+product&roll=4+5": Position(Rules(targets=("sum", "product")), FULL, (4, 5)),
    "tiles=1-9&one_die_when=5&unlucky=7&first_tile=2": Position.start(
        Rules(one_die_when=5, unlucky=7, first_tile=2)
    ),
}
TYPED_BY_HAND = {
    "": Position(Rules(), FULL),
    "tiles=12&shut_wins=no": Position.start(Rules(12)),
    "open=1,2,4-6&roll=3,5": Position(Rules(), (1, 2, 4, 5, 6), 8),
    "players=2&scores=9": Position(Rules(), FULL, None, "win", 2, (9,)),
    "roll=7&utm_source=chat&fbclid=abc": Position(Rules(), FULL, 7),
    "box=first-box&tiles=5&unlucky=6": Position.start(Rules(5, dice=1, unlucky=6)),
    "rows=2&open=b1-b3": Position(Rules(rows=2), (101, 102, 103)),
}
REFUSED = {
    "tiles=13": "up to 12 tiles",
    "tiles=1-24&players=8": "up to 12 tiles",
    "tiles=11&rows=2": "10",
    "rows=2&dice=4": "at most 12",
    "rows=2&scoring=digits": "digits",
    "rows=2&targets=product": "row",
    "rows=2&open=1": "b9",
    "open=b9": "b9",
    "box=cigar": "cigar",
    "tiles=1+1": "given twice",
    "tiles=9&tiles=10": "once",
    "tile=9": "no part called 'tile'",
    "dice=two": "whole number",
    "dice=" + "9" * 30: "small whole number",
    "dice=4&sides=7": "24",
    "scoring=golf": "golf",
    "shut_wins=maybe": "yes or no",
    "open=": "cut short",
    "open=,": "must list tiles",
    "open=" + "1+" * 5000: "the most is 200 characters",
    "open=10": "no tile 10",
    "roll=13": "cannot make 13",
    "roll=1": "cannot make 1",
    "roll=7+1": "7",
    "open=none&roll=4": "The box is shut",
    "matching=one-tile&roll=1+2+3": "2 dice, not 3",
    "matching=one-tile&roll=9": "9",
    "goal=fun": "The goal must be",
    "goal=win": "number of players",
    "goal=shut&players=2": "go with the goal",
    "players=9": "not 9",
    "players=2&scores=46": "no turn can score 46",
    "players=2&scores=3+4": "already over",
    "shut_wins=yes&players=3&scores=0": "already over",
    "tiles=12&scoring=digits&players=2": "too long",
}


@pytest.mark.parametrize(("query", "position"), KEPT.items())
def test_links_are_kept_for_good(query, position):
    assert read_link(query) == position
    assert write_link(position) == query


@pytest.mark.parametrize(("query", "position"), TYPED_BY_HAND.items())
def test_links_may_be_typed_by_hand(query, position):
    assert read_link(query) == position


@pytest.mark.parametrize(("query", "cause"), REFUSED.items(), ids=[query[:40] for query in REFUSED])
def test_a_bad_link_is_refused_with_its_cause_before_any_solving(query, cause, monkeypatch):
    monkeypatch.delattr(_core, "Solution")
    monkeypatch.delattr(_core, "WinRounds")
    with pytest.raises(ShutboxError, match=cause):
        read_link(query)


@given(any_rules(most_tiles=12), some.data())
def test_any_position_comes_back_from_its_link(rules, data):
    shut = data.draw(some.lists(some.sampled_from(rules.all_tiles)))
    position = Position.start(rules).corrected(shut, is_open=False)
    rolls = [None, *possible_rolls(rules, position.dice_options)]
    position = replace(position, roll=data.draw(some.sampled_from(rolls)))
    if players := data.draw(some.sampled_from([None, *player_counts(rules)])):
        position = replace(position, goal="win", players=players, scores=(rules.score(rules.all_tiles),))
    assert read_link(write_link(position)) == position


SAMPLES = [parse_qs(query) for query in (*KEPT, *TYPED_BY_HAND)]
NAMES = some.sampled_from(sorted({name for sample in SAMPLES for name in sample}))
VALUES = (
    some.text()
    | some.lists(some.sampled_from("0123456789 ,-+²٣\0\ud800"), max_size=12).map("".join)
    | some.integers(-2, 30).map(str)
    | some.integers().map(str)
    | some.sampled_from(sorted({values[0] for sample in SAMPLES for values in sample.values()}))
)


@pytest.mark.slow
@settings(max_examples=500)
@given(
    some.sampled_from(SAMPLES),
    some.dictionaries(NAMES, VALUES.map(lambda value: [value]), max_size=2)
    | some.dictionaries(NAMES | some.text(), some.lists(VALUES, max_size=2)),
)
def test_a_damaged_link_loads_or_gives_our_own_error(sample, damage):
    try:
        position = read_link(urlencode({**sample, **damage}, doseq=True, errors="surrogatepass"))
    except ShutboxError as error:
        message = str(error)
    else:
        assert read_link(write_link(position)) == position
        return
    assert 0 < len(message.encode()) < 1000
