"""`shutbox review` on spreadsheets. The files in `workbooks/` were saved by LibreOffice 7.4."""

import io
import unicodedata
import zipfile
from pathlib import Path

import pytest
from support.command import as_json, run
from support.reviews import CLASS, GOOD, POOR, ZOE, scores

from shutbox._base.csv import to_csv

WORKBOOKS = Path(__file__).with_name("workbooks")

SAVED_BY_SPREADSHEETS = {
    "utf-8 with a mark": CLASS.replace("\n", "\r\n").encode("utf-8-sig"),
    "western, semicolons": CLASS.replace(",", ";").encode("cp1252"),
    "unicode text": CLASS.replace(",", "\t").encode("utf-16"),
    "utf-16 with no mark": CLASS.encode("utf-16-le"),
    "old mac lines": CLASS.replace("\n", "\r"),
    "sep line": "sep=;\n" + CLASS.replace(",", ";"),
    "no headings": CLASS.partition("\n")[2],
    "titles, padding": f",,\nClass 4,,\nTeacher:,Ms X,\n,,\nName,Game,\n{ZOE},{GOOD},\n,,\nBen,{POOR},\n,,\n",
    "other language, order": f"Nr;Spiel;Kind\n1;{GOOD};{ZOE}\n2;{POOR};Ben\n",
    "two names": f"First name,Last name,Score,Game\n{ZOE.replace(' ', ',')},23,{GOOD}\nBen,,32,{POOR}\n",
    "a form's answers": f"Timestamp,Your name,Rolls\n2026-01-05 9:05:11,{ZOE},{GOOD}\n9:06:02,Ben,{POOR}\n",
    "kept as text": f'Name,Game\n{ZOE},\'{GOOD}\nBen\0,"=""{POOR}"""\n',
    "commas in games": f"Name;Game\n{ZOE};5,3:8, 12:3,9, 2:2, 3\nBen;4,2:2,4, 2,5:1,6, 3,1\n",
    "unquoted commas": f"Name,Game\n{ZOE},5+3:8, 12:3+9, 2:2, 3\nBen,{POOR}\n",
    "lost arrows": CLASS.replace(":", " \u2192 ").encode("cp1252", errors="replace"),
    "utf-32": CLASS.encode("utf-32"),
    "accents apart": unicodedata.normalize("NFD", CLASS),
    "empty rows": CLASS + ",,,\n" * 5000,
    "comments": f"Kid,Game,Comment\n{ZOE},{GOOD},good\nBen,{POOR},8:8 was better\n",
    "nicknames": f"Group,Nickname,Game\nFoxes,{ZOE},{GOOD}\nOwls,Ben,{POOR}\n",
    "names before usernames": f"Username,Name,Game\nz1,{ZOE},{GOOD}\nb2,Ben,{POOR}\n",
    "a remark with no heading": f"Name,Game\n{ZOE},{GOOD},well done\nBen,{POOR},32\n",
    "a form with email": f"Email,What is your name?,Type here\nz@x.org,{ZOE},{GOOD}\nb@x.org,Ben,{POOR}\n",
    "an empty name column": f"Email,Name,Who are you?,Your game\nnone,,{ZOE},{GOOD}\nnone,,Ben,{POOR}\n",
    "an example on top": f"Write it so: {GOOD}\n{GOOD}\n" + CLASS,
    "headings sorted in": f"{ZOE},{GOOD}\nName,Game\nBen,{POOR}\n",
    "unquoted commas in rolls": f"Name,Game\n{ZOE},5,3:8, 12:3,9, 2:2, 3, nice\nBen,{POOR}\n",
    "a roll a cell": f"Name,Roll 1,Roll 2,Roll 3,Roll 4\n{ZOE},8:8,12:3+9,2:2,3.0\nBen,6:2+4,7:1+6,4\n",
    "rolls in German": f"Kind;Wurf 1;Wurf 2;Wurf 3;Wurf 4\n{ZOE};8:8;12:3+9;2:2;3\nBen;6:2+4;7:1+6;4\n",
    "a class's download": to_csv(
        ["Name", "Lesson", "Date", "Turn", "Score", "Luck", "Game"],
        [[ZOE, 1, "2026-01-05", 1, 23, -11.99, GOOD], ["Ben", 2, "2026-01-12 09:05", 1, 32, 1e-5, POOR]],
    ),
}


@pytest.mark.parametrize("name", ["class.csv", "class.txt"])
@pytest.mark.parametrize("form", SAVED_BY_SPREADSHEETS)
def test_a_sheet_reads_the_same_however_it_was_saved(form, name, file):
    found = as_json(f"review {file(SAVED_BY_SPREADSHEETS[form], name)}")
    assert (scores(found), found["problems"]) == ([(ZOE, 23), ("Ben", 32)], [])


def test_several_games_to_a_row_and_to_a_cell(file):
    sheet = f'Name,Game 1,Game 2\nAnn,{GOOD},{POOR}\nBen,"{POOR}\n{GOOD}",\n'
    found = as_json(f"review {file(sheet)}")
    assert scores(found) == [("Ann", 23), ("Ann", 32), ("Ben", 32), ("Ben", 23)]
    assert found["turns"][1]["place"] == "row 2, column C"


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("8:8 8:8", "row 2, roll 2 ('8:8')"),
        ("8:8 9:9", "row 2, roll 3 is missing"),
        ("absent", "'absent' is out of place"),
        ("", "row 2: there is no game"),
        ("-", "row 2: there is no game"),
        ("12:03:00 PM", "made it a date or a time"),
        ('"8:8', "row 2, roll"),
    ],
)
def test_a_bad_row_costs_no_other(cell, message, file):
    found = as_json("review " + file(f"Name,Game\nAnn,{cell}\nBen,{POOR}\n"))
    (problem,) = found["problems"]
    assert (scores(found), problem["name"]) == ([("Ben", 32)], "Ann")
    assert message in problem["message"]


def test_it_says_which_columns_it_took(file):
    path, said = file(CLASS), "Took names from column A ('Name'), and games from column B ('Game')."
    assert run(f"review {path}").splitlines()[0] == said
    assert as_json(f"review {path}")["notes"] == [said]
    assert said not in run(f"review {path} --csv")


def test_it_offers_the_flags_for_columns_that_no_heading_confirms(file):
    path = file(f"Kid,Game,Second lesson\nAnn,{GOOD},{POOR}\n")
    found = as_json(f"review {path}")
    assert scores(found) == [("Ann", 23), ("Ann", 32)]
    assert found["notes"][0].endswith("C ('Second lesson'). If that is wrong, give --names or --games.")
    assert "wrong" not in run(f"review {path} --names Kid --games Game")


@pytest.mark.parametrize(
    ("headings", "ann", "ben", "named"),
    [
        ("Kind,Bemerkung", "Ann,gut", "Ben,Pech", "A ('Kind') with 'Ann' or B ('Bemerkung') with 'gut'"),
        ("Pupil,Name", "Ann,Foxes", "Ben,Owls", "A ('Pupil') with 'Ann' or B ('Name') with 'Foxes'"),
        ("Kid,Teacher name", "Ann,Ms X", "Ben,Ms X", "A ('Kid') with 'Ann' or B ('Teacher name') with"),
        ("Kid,Name", "Ann,", "Ben,", "A ('Kid') with 'Ann' or B ('Name') with nothing"),
        ("Nr,Bemerkung", "1,gut", "2,", "A ('Nr') with '1' or B ('Bemerkung') with 'gut'"),
    ],
)
def test_names_in_doubt_are_asked_for(headings, ann, ben, named, file):
    path = file(f"{headings},Game\n{ann},{GOOD}\n{ben},{POOR}\n")
    message = run(f"review {path}", 1)
    assert named in message
    assert "--names" in message
    for column in ("a", headings.split(",")[0].upper()):
        found = as_json(f"review {path} --names {column}")
        assert scores(found) == [(ann.split(",")[0], 23), (ben.split(",")[0], 32)]


def test_the_flags_choose_and_may_be_repeated(file):
    path = file(f"Nom,Pr\u00e9nom,Essai,Lundi,Mardi\nLee,Ann,{GOOD},{POOR},{GOOD}\n", "class.txt")
    found = as_json(f"review {path} --names B --names nom --games Lundi --games E")
    assert scores(found) == [("Ann Lee", 32), ("Ann Lee", 23)]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--names Pupil", "no column 'Pupil', only columns A ('Name'), B ('Game') and C ('Game')"),
        ("--games Z", "--games: there is no column 'Z'"),
        ("--games Game", "the same heading, so give a letter"),
        ("--names B --games B", "in both --names and --games"),
        ("--games A", "no finished turn"),
    ],
)
def test_a_flag_that_is_no_use_says_why(flags, message, file):
    path = file(f"Name,Game,Game\nAnn,{GOOD},{POOR}\n")
    assert message in run(f"review {path} {flags}", 1)


def test_a_first_row_is_never_dropped_in_silence(file):
    absent = as_json("review " + file(f"Ann,absent\nBen,{POOR}\n"))
    assert (scores(absent), [one["name"] for one in absent["problems"]]) == ([("Ben", 32)], ["Ann"])
    assert "seems to be the headings: 'Ann, krank'" in run("review " + file(f"Ann,krank\nBen,{POOR}\n"))


def test_a_missing_name_is_the_one_just_above(file):
    found = as_json("review " + file(f"Name,Game\nAnn,{GOOD}\n,{POOR}\n,Ben: {GOOD}\n,\n,{POOR}\n"))
    assert scores(found) == [("Ann", 23), ("Ann", 32), ("Ben", 23), ("Row 6", 32)]
    assert found["notes"][1:] == ["There is no name in row 3, so it counts for the one above, Ann."]


def test_a_written_score_is_checked(file):
    found = as_json("review " + file(f"Name,Game 1,Score 1,Game 2,Score 2\nAnn,{GOOD},23,{POOR},30\n"))
    assert found["notes"][1:] == ["Ann wrote a score of 30 in row 2, column D, but the turn scores 32."]


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        ("8:x8,12:3+9,2:2,3", "roll 1"),
        ("8:8,oops,2:2,2", "roll 2"),
        ("8:9,12:3+9 2:2,3,", "roll 1"),
        ("8:8,10:10,3,", "roll 2"),
        ("08:08:00 AM,12:3+9,2:2,3", "a date or a time, 08:08:00 AM"),
    ],
)
def test_the_rest_of_a_faulty_turn_is_not_taken_for_another(rolls, message, file):
    found = as_json("review " + file(f"Name,Roll 1,Roll 2,Roll 3,Roll 4\nAnn,{rolls}\nBen,6:2+4,7:1+6,4,\n"))
    (problem,) = found["problems"]
    assert scores(found) == [("Ben", 32)]
    assert message in problem["message"]


def test_names_come_back_from_our_own_csv(file):
    names = ["a;=1+1", "=Ann", "3:3", "Game"]
    found = as_json("review " + file(to_csv(["Name", "Game"], [(name, GOOD) for name in names])))
    assert scores(found) == [(name, 23) for name in names]


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_every_visible_sheet_of_a_workbook_is_read(kind, file):
    """It has sheets with no games, a merged name away from A1, rolls stored as times, and a hidden sheet."""
    content = (WORKBOOKS / f"class.{kind}").read_bytes()
    found = as_json(f"review {file(content, f'class.{kind}')}")
    assert (scores(found), found["problems"]) == ([(ZOE, 23), (ZOE, 32), ("Ben", 23)], [])
    assert [turn["place"] for turn in found["turns"]][1:] == [
        "sheet 'Monday', row 5",
        "sheet 'Tuesday', row 2",
    ]
    assert found["notes"][0].startswith("In sheet 'Monday', took names from column C ('Name')")
    assert "Left out sheet 'Hidden', as it is hidden." in found["notes"]
    assert "cannot be read as a workbook" in run(f"review {file(content[:1000])}", 1)


def edited_workbook(old, new):
    edited = io.BytesIO()
    with zipfile.ZipFile(WORKBOOKS / "class.xlsx") as source, zipfile.ZipFile(edited, "w", 8) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return edited.getvalue()


def test_a_turn_with_no_name_is_called_after_its_sheet_and_row(file):
    found = as_json(f"review {file(edited_workbook(ZOE.encode(), b''))}")
    assert found["turns"][0]["name"] == "Sheet 'Monday', row 4"


def test_a_workbook_that_unpacks_too_large_is_refused(file, monkeypatch):
    monkeypatch.setattr("shutbox._cli.review.workbooks.MAX_UNPACKED_BYTES", 1_000_000)
    path = file(edited_workbook(b"</sheetData>", b"<row/>" * 50_000 + b"</sheetData>"))
    assert "the limit is 1 MB unpacked" in run(f"review {path}", 1)


@pytest.mark.parametrize("row", [1500, 1048576])
def test_a_far_stray_cell_is_named_before_the_sheet_is_loaded(row, file, monkeypatch):
    stray = f'<row r="{row}"><c r="XFD{row}"><v>1</v></c></row></sheetData>'.encode()
    only_formatted = edited_workbook(b"</sheetData>", stray.replace(b"><v>1</v></c>", b"/>"))
    assert len(as_json(f"review {file(only_formatted)}")["turns"]) == 3
    monkeypatch.delattr("python_calamine.CalamineWorkbook")
    assert f"as far as cell XFD{row}" in run(f"review {file(edited_workbook(b'</sheetData>', stray))}", 1)
