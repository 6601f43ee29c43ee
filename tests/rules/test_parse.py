"""Tile lists as people type them, and CSV as spreadsheets read it."""

import csv
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from shutbox import ShutboxError
from shutbox._base.csv import to_csv
from shutbox._rules.parse import parse_numbers, parse_tiles

NINE, TWELVE = range(1, 10), range(1, 13)


@pytest.mark.parametrize(
    "text",
    [
        "1,4,5",
        "1 4 5",
        "1+4+5",
        "145",
        " 5, 4 ,1, ",
        "1,4-5",
        "1, 4 \u2013 5",
        "(1, 4, 5)",
        "1, 4 and 5",
        "1;4;5",
        "\uff1145",
    ],
)
def test_one_list_in_many_spellings(text):
    assert parse_tiles(text, NINE) == parse_tiles(text, TWELVE) == (1, 4, 5)


@pytest.mark.parametrize(
    ("text", "box", "tiles"),
    [
        ("1-9", NINE, tuple(NINE)),
        ("12", NINE, (1, 2)),
        ("12,", TWELVE, (12,)),
        ("11", TWELVE, (11,)),
        ("910", TWELVE, (9, 10)),
        ("123456789101112", TWELVE, tuple(TWELVE)),
        ("2-6", [2, 4, 6, 8], (2, 4, 6)),
        ("", NINE, ()),
    ],
)
def test_readings_that_depend_on_the_box(text, box, tiles):
    assert parse_tiles(text, box) == tiles


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("12", 'could mean "1,2" or "12,"'),
        ("123", 'could mean "1,2,3" or "3,12"'),
        ("1,1", "given twice"),
        ("1,45", "no tile 45"),
        ("44", "not a list of different tiles"),
        ("9-1", "write 1-9"),
        ("-3", "not a tile"),
        ("1.5", "not a tile"),
        ("1" * 1000, "at most 200 characters"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(ShutboxError, match=message):
        parse_tiles(text, TWELVE)


@pytest.mark.slow
@settings(max_examples=500)
@given(st.text() | st.text("0123456789,+- ") | st.text("0123456789"), st.sets(st.integers(1, 24), min_size=1))
def test_any_text_is_tiles_of_the_box_or_our_error(text, box):
    try:
        tiles = parse_tiles(text, box)
    except ShutboxError:
        return
    assert list(tiles) == sorted(box.intersection(tiles))
    assert parse_tiles(",".join(map(str, tiles)) + ",", box) == tiles


def test_numbers_keep_their_order_and_repeats():
    assert parse_numbers("6+6, 2", "the roll") == (6, 6, 2)
    with pytest.raises(ShutboxError, match="the roll must be whole numbers"):
        parse_numbers("six", "the roll")


def test_nothing_in_a_csv_becomes_a_date_or_a_formula():
    row = [(1, 2), Fraction(1, 18), Fraction(3), "1-2", "3/4", "=1+1", " @a", "+1", 'a,"b"', -1.5, None]
    assert list(csv.reader(to_csv(["-x"], [row]).splitlines(keepends=True))) == [
        ["'-x"],
        ["1 + 2", "1 over 18", "3", "'1-2", "'3/4", "'=1+1", "' @a", "'+1", 'a,"b"', "-1.5", ""],
    ]
    assert to_csv(["é"], []) == "\ufeffé\r\n"


@given(
    st.lists(st.sampled_from([*'a;,"=+-@ \t\r\n\x1b', "\x1b[1;31m"])).map("".join), st.sampled_from(",;\t")
)
@example("a;=1+1", ";")
@example('a;"=1+1', ";")
def test_no_name_is_a_formula_whatever_a_spreadsheet_splits_on(name, delimiter):
    text = to_csv(["Name", "Score", "Again"], [[name, 1, name]])
    _, row = csv.reader(text.splitlines(), delimiter=delimiter)
    assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in row)
    assert "\x1b" not in text


def test_a_csv_drops_colour_codes_and_keeps_the_spelling_of_names():
    row = ["\x1b[1;31mRed\x1b[0m", "a;=1+1", "a; b", "Mary\u00a0Ann", "\x1b[2J"]
    assert to_csv(row, []) == "\ufeffRed,a;'=1+1,a; b,Mary\u00a0Ann,\\x1b[2J\r\n"
