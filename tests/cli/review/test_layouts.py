"""`shutbox review` on the ways in which people lay out who played what."""

import io
import zipfile

import pytest
from support.command import as_json, run
from support.reviews import GOOD, POOR, scores

# One turn that scores 7. Its second half alone would be a legal turn that scores 31.
START, REST = "4+5:9 6+2:8 6+1:7", "5+1:6 1+3:4 2+2:1+3 1+3"


def workbook(**sheets):
    """An .ods file. Each sheet is given as lines of cells with commas between; a cell in <> is raw XML."""

    def cell(text):
        typed = f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        return text if text.startswith("<") else typed

    def table(title, text):
        rows = ("".join(map(cell, line.split(","))) for line in text.splitlines())
        body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
        return f'<table:table table:name="{title}">{body}</table:table>'

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        tables = "".join(table(*sheet) for sheet in sheets.items())
        archive.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")
    return data.getvalue()


def time(hours):
    return f'<table:table-cell office:value-type="time" office:time-value="PT{hours:02}H{hours:02}M00S"/>'


def reviewed(file, content, name="class.csv", flags=""):
    """Each name and score, where nothing is left out."""
    found = as_json(f"review {file(content, name)} {flags}")
    assert found["problems"] == []
    return scores(found)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (f'Name,Game,Score\nAnn,"{START}\n{REST}",7\nBen,{POOR},32\n', "a.csv"),
        (f"Name,Game,Score\nAnn,{START},7\n,{REST}\nBen,{POOR},32\n", "a.csv"),
        (f"Name,Game,Score\nAnn,{START}\nann,{REST},7\nBen,{POOR},32\n", "a.csv"),
        ("Name,Game\nAnn," + "\n,".join(f"{START} {REST}".split()) + f"\nBen,{POOR}\n", "a.csv"),
        (f"Ann,Ben\n{START},{POOR}\n{REST},\n", "a.csv"),
        (f"Ann: {START}\n  {REST}\nBen: {POOR}\n", "a.txt"),
        (f"Ann: {START}\nAnn: {REST}\nBen: {POOR}\n", "a.txt"),
    ],
)
def test_a_turn_goes_on_in_the_next_line_or_row(content, name, file):
    assert reviewed(file, content, name) == [("Ann", 7), ("Ben", 32)]
    assert "wrote a score" not in run(f"review {file(content, name)}")


def test_a_turn_goes_on_in_its_own_column_and_its_score_is_checked(file):
    found = as_json("review " + file(f"Name,Game 1,Game 2\nAnn,{START},{POOR}\n,{REST}\n"))
    assert sorted(scores(found)) == [("Ann", 7), ("Ann", 32)]
    assert "Took the turn in row 2, column B to go on as far as row 3." in found["notes"]
    assert "score of 8 in row 2" in run("review " + file(f"Name,Game,Score\nAnn,{START},8\n,{REST}\n"))


@pytest.mark.parametrize(("second", "counted"), [(f"Ben,{REST}", ("Ben", 31)), (f",{GOOD}", ("Ann", 23))])
def test_an_unfinished_turn_takes_no_row_that_cannot_be_its_rest(second, counted, file):
    found = as_json("review " + file(f"Name,Game\nAnn,{START}\n{second}\n"))
    assert (scores(found), [one["place"] for one in found["problems"]]) == ([counted], ["row 2"])


@pytest.mark.parametrize("layout", ['"{}\n{}"', "{}\n,{}"])
def test_the_rest_of_a_turn_with_a_slip_is_not_counted(layout, file):
    game = layout.format(START.replace(":9", ":3"), REST)
    found = as_json("review " + file(f"Name,Game\nAnn,{game}\nBen,{POOR}\n"))
    assert scores(found) == [("Ben", 32)]
    assert "may be the rest of the turn above" in found["problems"][1]["message"]


@pytest.mark.parametrize("again", ["ANN", '""""', "''", "\u201d", "-", "ditto"])
def test_one_pupil_however_the_name_is_repeated(again, file):
    assert reviewed(file, f"Name,Game\nAnn,{GOOD}\n{again},{POOR}\n") == [("Ann", 23), ("Ann", 32)]


@pytest.mark.parametrize(
    "headings", ["First roll,Second roll", "1st roll,2nd roll", "Erster Wurf,Zweiter Wurf"]
)
def test_a_last_roll_in_a_column_with_no_move(headings, file):
    assert reviewed(file, f"Name,{headings}\nAnn,2:2,2\n") == [("Ann", 43)]


@pytest.mark.parametrize(
    "sheet",
    ["Name;Spiel;Punkte\nAnn;{};30", "Nome;Gioco;Punti\nAnn;{};30", "Points,Name,Game\n30 pts,Ann,{}"],
)
def test_a_score_is_checked_under_any_heading(sheet, file):
    assert "Ann wrote a score of 30 in row 2, but the turn scores 32." in run(
        f"review {file(sheet.format(POOR))}"
    )


@pytest.mark.parametrize(
    "sheet",
    [
        ",Ann,Ben\nGame 1,{0},{1}\nGame 2,{1},{0}",
        "Class 4\nName,Ann,Ben\nGame 1,{0},{1}\nScore,23,32\nGame 2,{1},{0}\nScore,32,23",
        ",Ann,Ben\nGame 1,{0},{1}\nFinal,{1},{0}",
        "Game,Ann,Ben\n1,{0},{1}\n2,{1},{0}",
        "Nr,Ann,Ben\n1.,{0},{1}\n2.,{1},{0}",
        "Day,Ann,Ben,Notes\nMonday,{0},{1},good\nTuesday,{1},{0}",
        "Date,Ann,Ben\n2026-01-05,{0},{1}\n2026-01-12,{1},{0}",
        "Ann,Ben\n{0},{1}\n{1},{0}",
    ],
)
def test_names_across_the_top(sheet, file):
    found = as_json(f"review {file(sheet.format(GOOD, POOR))}")
    assert scores(found) == [("Ann", 23), ("Ann", 32), ("Ben", 32), ("Ben", 23)]
    assert (found["problems"], len(found["notes"])) == ([], 1)


def test_names_across_the_top_keep_their_places_and_a_roll_may_have_a_row(file):
    found = as_json("review " + file(",Ann,Ben,Cy\nRoll 1,2:2,6:2+4,absent\nRoll 2,2,7:1+6\nRoll 3,,4\n"))
    assert [(one["name"], one["place"]) for one in found["turns"]] == [
        ("Ann", "column B"),
        ("Ben", "column C"),
    ]
    assert [one["name"] for one in found["problems"]] == ["Cy"]
    found = as_json("review " + file(f",Ann,Ben\nGame 1,{GOOD},{POOR}\nGame 2,{GOOD},8:9\n"))
    assert found["problems"][0]["place"] == "row 3, column C"


def test_where_rows_and_columns_both_have_words_the_flag_chooses_the_row(file):
    sheet = f",Ann,Ben\nAutumn,{GOOD},{POOR}\n"
    assert "If that is wrong, give --names" in run(f"review {file(sheet)}")
    assert reviewed(file, sheet, flags="--names 1") == [("Ann", 23), ("Ben", 32)]


@pytest.mark.parametrize("layout", ["{}", "Game,Score\n{}", "No.,Game\n1,{}", "Lesson 1,{}"])
def test_a_sheet_for_each_pupil(layout, file):
    book = workbook(Ann=layout.format(GOOD), Ben=layout.format(POOR))
    assert reviewed(file, book, "a.ods") == [("Ann", 23), ("Ben", 32)]


def test_a_title_is_a_name_only_where_there_is_no_other_or_on_request(file):
    book = workbook(Ann=f"Partner,Game\nCy,{GOOD}", Sheet2=POOR)
    assert reviewed(file, book, "a.ods") == [("Cy", 23), ("Sheet 'Sheet2', row 1", 32)]
    assert reviewed(file, book, "a.ods", "--names sheet") == [("Ann", 23), ("Sheet2", 32)]


def test_no_sheet_is_dropped_in_silence(file):
    rolls = f"Name,Roll 1,Roll 2,Roll 3\nBen,{time(8)},{time(2)},2"
    found = as_json(f"review {file(workbook(A=f'Ann,{GOOD}', B=rolls, C='Trip on Friday'), 'a.ods')}")
    assert scores(found) == [("Ann", 23), ("Ben", 35)]
    assert found["notes"][-1] == "Left out sheet 'C', as no game was found in it."


def test_a_stray_cell_among_repeated_ones_is_named(file):
    gap = '<table:table-cell table:number-columns-repeated="16383"/>'
    assert reviewed(file, workbook(A=f"Ann,{GOOD}\n" + f"{gap}\n" * 400), "a.ods") == [("Ann", 23)]
    book = workbook(A=f"Ann,{GOOD}\n" + f"{gap}\n" * 398 + f"{gap},x")
    assert "cell XFD400" in run(f"review {file(book, 'a.ods')}", 1)


@pytest.mark.parametrize("bullet", ["- ", "* ", "\u2022\t", "\u2013 ", "  o ", "1) "])
def test_a_list_with_bullets(bullet, file):
    text = f"{bullet}Ann: {GOOD}\n{bullet}**Ben**: {POOR}\n{bullet}{GOOD}\n"
    assert reviewed(file, text, "a.txt") == [("Ann", 23), ("Ben", 32), ("Line 3", 23)]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (f"Name,Game\nexample:,{GOOD}\nBen,{POOR}\n", "a.csv"),
        (f"Example,{GOOD}\nName,Game\nBen,{POOR}\n", "a.csv"),
        (f"Example: {GOOD}\nBen: {POOR}\n", "a.txt"),
    ],
)
def test_an_example_is_not_counted(content, name, file):
    assert reviewed(file, content, name) == [("Ben", 32)]


def test_a_game_above_the_headings_is_pointed_out(file):
    assert "Counted row 1, above the headings" in run(
        "review " + file(f"Ann,{GOOD}\nName,Game\nBen,{POOR}\n")
    )
