"""No work is lost between one run of `shutbox grade` and the next."""

import csv
import io
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.command import run
from support.entrants import GIVE_UP_SECONDS, wait_until
from support.homework import FIRST, LAST, grade_line, pages_in, rows_in, write

from shutbox import Rules, evaluate
from shutbox._analysis.grading.comparison import Placed
from shutbox._analysis.grading.results import EntryGrade
from shutbox._cli import cli
from shutbox._cli.grade.table import update_table

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[2] / "samples"


def names_graded(folder, flags="--tiles 4", download="in"):
    done = CliRunner().invoke(cli, grade_line(folder, flags, download))
    assert done.exit_code == 0, done.output
    return sorted(line.split()[3] for line in done.stderr.splitlines() if line[0].isdigit())


def test_a_rerun_grades_only_what_is_new_or_changed(tmp_path):
    write(tmp_path, {"in/ann.py": FIRST, "in/ben.py": "def (", "late/cy.py": LAST})
    assert names_graded(tmp_path) == ["ann", "ben"]
    assert (names_graded(tmp_path), rows_in(tmp_path)[0]["share"]) == ([], "")
    assert names_graded(tmp_path, download="late") == ["cy"]
    assert [row["name"] for row in rows_in(tmp_path)] == ["ann", "cy", "ben"]
    assert f"it wins {float(rows_in(tmp_path)[0]['share']):.2%}" in pages_in(tmp_path)["ann"]
    # No limit changes a grade that is exact and has no forfeit.
    assert names_graded(tmp_path, "--tiles 4 --timeout 50") == ["ben"]
    write(tmp_path, {"in/ben.py": LAST})
    assert names_graded(tmp_path) == ["ben"]
    assert [row["flags"] for row in rows_in(tmp_path)] == ["", "same as cy", "same as ben"]


def test_marks_of_every_release_open_and_are_added_to(tmp_path):
    (tmp_path / "out" / "records").mkdir(parents=True)
    shutil.copy(SAMPLES / "grade-v1.json", tmp_path / "out" / "records" / "Red Oak.json")
    write(tmp_path, {"in/Red Oak_202_assignsubmission_file_/bot.py": FIRST})
    names_graded(tmp_path)
    assert [(row["id"], float(row["mean_score"])) for row in rows_in(tmp_path)] == [
        ("202", pytest.approx(evaluate("simple", Rules(4)).mean_score)),
        ("201", pytest.approx(evaluate("most-tiles", Rules(4)).mean_score)),
    ]
    assert sorted(pages_in(tmp_path)) == ["Red Oak", "Red Oak (202)"]
    assert "After the best move" in pages_in(tmp_path)["Red Oak"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "has marks under other rules (--tiles 4)"),
        ({"records/ann.json": "{"}, "delete it to grade that entry again"),
    ],
)
def test_a_folder_that_cannot_be_added_to_is_refused_and_left_alone(files, words, tmp_path):
    files = {"records/ann.json": (SAMPLES / "grade-v1.json").read_bytes()} | files
    write(tmp_path, {"in/a.py": FIRST, **{f"out/{name}": text for name, text in files.items()}})
    assert words in run(grade_line(tmp_path, "--tiles 5"), 1)
    assert [path.name for path in (tmp_path / "out").rglob("*")] == ["records", "ann.json"]


def test_a_table_that_we_cannot_add_to_is_never_replaced(tmp_path):
    write(tmp_path, {"in/a.py": FIRST, "out/grades.csv": "student,mark\nAnn,1\n"})
    assert "has no records beside it" in run(grade_line(tmp_path), 1)
    (tmp_path / "out" / "records").mkdir()
    assert "the headings name and id" in run(grade_line(tmp_path), 1)
    assert (tmp_path / "out" / "grades.csv").read_text() == "student,mark\nAnn,1\n"


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_what_was_added_by_hand_is_kept_however_a_spreadsheet_saved_it(encoding, delimiter, tmp_path):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(
        [
            ["Mark", "id", "name", "method", "", "Remark"],
            ["-2", "7", "Renamed", "old", "x", "Très bien; but,\nlate"],
            ["=1+1", "", "Zoë", "old"],
            ["5", "", "=Ben", "old", "", "", "no heading"],
            ["3", "", "On paper", "by hand"],
        ]
    )
    write(tmp_path, {"out/grades.csv": text.getvalue().encode(encoding)})
    placed = [Placed(EntryGrade(*who)) for who in [("New",), ("Zoë",), ("Ann", "007"), ("=Ben",)]]
    for _ in range(2):
        update_table(tmp_path / "out" / "grades.csv", placed)
        header, *rows = csv.reader(
            io.StringIO((tmp_path / "out/grades.csv").read_bytes().decode("utf-8-sig"))
        )
        assert [[row[0], row[header.index("method")], *row[-4:]] for row in [header, *rows]] == [
            ["name", "method", "Mark", "", "Remark", ""],
            ["New", "not run", "", "", "", ""],
            ["Zoë", "not run", "=1+1", "", "", ""],
            ["Ann", "not run", "-2", "x", "Très bien; but,\nlate", ""],
            ["'=Ben", "not run", "5", "", "", "no heading"],
            ["On paper", "by hand", "3", "", "", ""],
        ]


@pytest.mark.posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_run_that_is_stopped_keeps_what_it_has_graded(stop, tmp_path):
    write(tmp_path / "in", {"ann.py": FIRST, "ben.py": "import signal\nsignal.pause()"})
    line = [sys.executable, "-m", "shutbox", *shlex.split(grade_line(tmp_path, "--tiles 4 --processes 1"))]
    with subprocess.Popen(
        line,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        wait_until(lambda: (tmp_path / "out" / "grades.csv").exists() or command.poll() is not None)
        command.send_signal(getattr(signal, stop))
        assert command.wait(GIVE_UP_SECONDS) == {"SIGINT": 130, "SIGKILL": -9}[stop]
    assert [row["name"] for row in rows_in(tmp_path)] == list(pages_in(tmp_path)) == ["ann"]
    assert stop == "SIGKILL" or not list(tmp_path.glob("shutbox-*"))
    write(tmp_path / "in", {"ben.py": LAST})
    assert names_graded(tmp_path) == ["ben"]
