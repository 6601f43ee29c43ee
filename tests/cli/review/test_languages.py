"""`shutbox review` reads the record sheet and the downloads of every language."""

import csv
import io
from datetime import date

import pytest
from support import made_up
from support.command import as_json
from support.reviews import GOOD, POOR, ZOE, scores

from shutbox import Rules
from shutbox._base import catalogues
from shutbox._base.csv import to_csv
from shutbox._base.language import worded_in
from shutbox._cli.review import translations
from shutbox._play.study.paper import record_sheet

CODES = ["en", *(path.stem.replace("_", "-") for path in catalogues.FOLDER.glob("*.po")), made_up.CODE]


@pytest.fixture(params=CODES)
def language(request, monkeypatch):
    known = {**catalogues.languages(), made_up.CODE: made_up.language()}
    monkeypatch.setattr(catalogues, "languages", lambda: known)
    translations._english_words.cache_clear()
    return known[request.param]


def test_the_record_sheets_headings_and_example_are_known(language, file):
    with worded_in(language):
        sheet = record_sheet(Rules())
        # Only the headings tell the names from the remarks, and the scores from the ages.
        rows = [(*sheet.example, "", ""), (ZOE, GOOD, 23, "good", 9), ("Ben", POOR, 31, "poor", 8)]
        typed = to_csv([*sheet.headings, "x", "y"], rows)
    found = as_json(f"review {file(typed)}")
    assert (scores(found), found["problems"]) == ([(ZOE, 23), ("Ben", 32)], [])
    assert found["notes"][1:] == [
        "Left out row 2, as it is the example.",
        "Ben wrote a score of 31 in row 4, but the turn scores 32.",
    ]


def test_a_download_is_read_back(language, file):
    names, day = [ZOE, "Li, -Ben", "Cy; =1"], date(2026, 1, 5)
    rows = [[1, day, "Tiles 1-9, 2 dice", name, 23, 11.16, -11.99, 1e-5, GOOD] for name in names]
    with worded_in(language):
        text = to_csv(["Lesson", "Date", "Rules", "Name", "Score", "Expected", "Luck", "Cost", "Game"], rows)
    found = as_json(f"review {file(text)}")
    assert (scores(found), found["problems"], found["notes"][1:]) == ([(name, 23) for name in names], [], [])


def test_a_decimal_comma_brings_semicolons():
    rows = [["a.b", 1234, -1234.5, 1.5e-5, "x,=1"]]
    assert to_csv("ABCDE", rows) == 'A,B,C,D,E\r\na.b,1234,-1234.5,1.5e-05,"x,=1"\r\n'
    with worded_in(made_up.language()):
        text = to_csv("ABCDE", rows)
    assert text == "A;B;C;D;E\r\na.b;1234;-1234,5;1,5e-05;x,'=1\r\n"
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(text)) for cell in row)
