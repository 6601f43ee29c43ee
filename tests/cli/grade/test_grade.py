"""`shutbox grade`."""

import json
import os
import re
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.arbitrary_player import Arbitrary, slow_endings
from support.command import run
from support.entrants import command
from support.homework import (
    CAN_CONFINE,
    FIRST,
    HELPED,
    LAST,
    confining,
    grade_line,
    graded,
    notebook,
    pages_in,
    write,
    zipped,
)

from shutbox import Rules, evaluate, head_to_head, solve
from shutbox._analysis.grading.advice import FIVE_LINE_BOT
from shutbox._cli import cli

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
RULES = Rules(4)
ENTRIES = {
    "ann/bot.py": HELPED,
    "ann/helpers.py": FIRST,
    "ben/ben/bot.py": HELPED,
    "ben/ben/helpers.py": LAST,
    "ben/__MACOSX/junk": "",
    "notepad.PY": "\ufeff" + FIRST.replace("\n", "\r\n"),
    "classy.py": "from shutbox import solve\nclass Mine:\n    best = solve(__import__('shutbox').Rules(4))\n"
    "    def choose_dice(self, state): return self.best.choose_dice(state)\n"
    "    def choose_tiles(self, state): return self.best.choose_tiles(state)\n",
    "chancy.py": "def choose(state):\n    return {move: 1 / len(state.moves) for move in state.moves}\n",
    "dicey.py": "import random\ndef choose(state):\n    return random.choice(state.moves)\n",
    "=talker&co.py": "def choose(state):\n    print('<script>go()</script>')\n    return state.moves[0]\n",
    "flaky.py": "def choose(state):\n    return state.moves[0] if state.roll != (1, 1) else 1 < {}\n",
    "listy.py": "def choose(choices):\n    return max(choices)\n",
    "pair.py": "def choose(tiles, total):\n    return [total]\n",
    "typing.py": "tiles = input('Which tiles? ')\n",
    "player.py": "class Game:\n    def play(self): pass\n",
    "package/src/mine/bot.py": "from .helpers import choose\nimport mine.helpers\n",
    "package/src/mine/helpers.py": LAST,
    "package/src/mine/__init__.py": "",
    "package/setup.py": "raise SystemExit",
    "borrower.py": "import shutbox\nchoose = shutbox.get_player('simple').choose_tiles\n",
    "tester.py": f"from shutbox import *\n{FIRST}evaluate(choose, Rules(3))\n"
    "if __name__ == '__main__': solve()",
    "typo.py": "def choose(state:\n",
    "quitter.py": "import os\nos._exit(9)\n",
    "essay.docx": "",
    ".DS_Store": "",
}


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    """The rows, and the pages, of a class's entries."""
    folder = tmp_path_factory.mktemp("homework")
    write(folder / "in", ENTRIES)
    write(folder / "in", {"other/command.txt": "# How to run it\r\npython bot.py\r\n"})
    command(
        folder / "in" / "other",
        "import shutbox; shutbox.solve(shutbox.Rules(3)); reply['reads_round'] = False",
    )
    return graded(folder, "--tiles 4 --games 500"), pages_in(folder)


def test_entries_of_every_shape_get_their_own_exact_grade(homework):
    rows, _ = homework
    alike = {"ann": "simple", "ben": "most-tiles", "notepad": "simple", "classy": "best", "chancy": "random"}
    for name, player in (
        alike | {"other": "simple", "package": "most-tiles", "'=talker&co": "simple"}
    ).items():
        grade, row = evaluate(player, RULES), rows[name]
        assert (row["method"], float(row["forfeit_chance"])) == ("exact", 0)
        figures = float(row["mean_score"]), float(row["regret"])
        assert figures == pytest.approx((grade.mean_score, grade.regret))
    assert rows["ann"]["mean_score"] != rows["ben"]["mean_score"]


def test_undeclared_randomness_is_simulated_and_marked(homework):
    rows, pages = homework
    row = rows["dicey"]
    assert (row["method"], row["games"]) == ("simulated", "500")
    expected = pytest.approx(evaluate("random", RULES).mean_score, abs=4 * float(row["std_error"]))
    assert float(row["mean_score"]) == expected
    for words in ("simulated for 500 turns", "in the turns that were simulated", "must have no memory"):
        assert words in pages["dicey"]
    assert 0 < float(rows["ann"]["share_error"]) < float(row["share_error"])


def test_broken_entries_are_told_why(homework):
    rows, pages = homework
    assert [rows[name]["forfeit_chance"] for name in ("typo", "quitter", "essay")] == ["1.0", "1.0", ""]
    assert 1 / 36 < float(rows["flaky"]["forfeit_chance"]) < 0.1
    for name, words in [
        ("flaky", "(flaky.py, line 2)"),
        ("flaky", "else 1 &lt; {}"),
        ("typo", "SyntaxError"),
        ("quitter", "exited with status 9"),
        ("essay", "it has no .py file"),
    ]:
        assert words in pages[name]


def test_a_program_with_another_interface_is_shown_the_five_line_bot_and_what_to_change(homework):
    rows, pages = homework
    for name, words in [
        ("listy", "Begin with choices = state.moves"),
        ("pair", "choose must take one argument"),
        ("typing", "nobody is there to type"),
        ("player", "Add a function named choose"),
        ("essay", "What to change"),
    ]:
        assert words in pages[name]
        assert FIVE_LINE_BOT.splitlines()[-1] in pages[name]
        assert "shutbox evaluate bot.py --tiles 4<" in pages[name]
    assert "'State' object is not iterable" in rows["listy"]["first_error"]
    assert "What to change" not in pages["ann"]
    exec(FIVE_LINE_BOT, names := {})
    assert (len(FIVE_LINE_BOT.splitlines()), evaluate(names["choose"], RULES).forfeit_chance) == (5, 0)


def test_flags_are_for_the_instructor_alone(homework):
    rows, pages = homework
    flagged = {name: row["flags"] for name, row in rows.items() if row["flags"]}
    assert flagged == dict.fromkeys(["classy", "borrower", "other"], "solver")
    assert not [name for name, page in pages.items() if "solver" in page]


def test_a_page_stands_alone_and_names_no_other_entry(homework):
    rows, pages = homework
    assert len(pages) == len(rows) == 19
    for name, page in pages.items():
        others = {"ann", "notepad", "classy", "chancy", "dicey", "talker", "flaky", "quitter"} - {name}
        words = set("".join(letter if letter.isalpha() else " " for letter in page).split())
        assert words & others == ({"talker"} if "talker" in name else set())
        assert not [text for text in ("<script", " src=", " href=", "shutbox-") if text in page]
    assert f"{solve(RULES).value():.4f}" in pages["ben"]
    assert "After the best move" in pages["ben"]


def test_prints_stay_text_on_their_own_page_and_are_cut_short(homework):
    _, pages = homework
    assert [name for name, page in pages.items() if "&lt;script&gt;" in page] == ["=talker&co"]
    assert "Only the first 4,000 bytes are kept" in pages["=talker&co"]


def test_shares_with_forfeits_are_those_of_the_slow_solver(tmp_path):
    rules, players = Rules(3), {"a": (1, 0, True), "b": (2, 0.1, False), "c": (3, 0.05, False)}
    for name, how in players.items():
        code = (
            (ROOT / "tests/support/arbitrary_player.py").read_text().replace("from support import slow", "")
        )
        write(tmp_path / "in", {f"{name}.py": f"{code}\nchoose = Arbitrary{how}"})
    # None of these is an opponent, or it would raise every share.
    write(tmp_path / "in", {"typo.py": "def (", "illegal.py": "def choose(state): pass", "essay.pdf": ""})
    won = dict.fromkeys(players, 0)
    for first, second in ((one, other) for one in players for other in players if one != other):
        for score, chance in slow_endings(rules, Arbitrary(*players[first])).items():
            seen = 6 if score is None else score
            for reply, later in slow_endings(rules, Arbitrary(*players[second]), (seen,)).items():
                finished = {name: s for name, s in ((first, score), (second, reply)) if s is not None}
                winners = [name for name, s in finished.items() if s == min(finished.values())]
                for name in winners:
                    won[name] += chance * later / len(winners) / 4
    rows = graded(tmp_path, "--tiles 3")
    assert {name: float(rows[name]["share"]) for name in players} == pytest.approx(won, abs=1e-12)
    assert [rows[name]["share"] for name in ("typo", "illegal", "essay")] == ["0.0", "0.0", ""]
    assert {rows[name]["share_error"] for name in players} == {"0.0"}


def test_a_download_is_graded_as_it_comes(tmp_path):
    files = {
        "oakred_101_9001_bot.py": HELPED,
        "oakred_101_9002_helpers.py": FIRST,
        "oakred_LATE_102_9003_work-1.zip": zipped({"work/bot.py": HELPED, "work/helpers.py": LAST}),
        "ashgreen_103_9004_bot.ipynb": notebook("%pip install shutbox", LAST),
        "elmblue_104_9005_mine.py": "# My own work\n" + LAST.replace("    ", "\t"),
    }
    write(tmp_path, {"submissions.zip": zipped(files)})
    done = CliRunner().invoke(cli, grade_line(tmp_path, "--tiles 4 --json", "submissions.zip"))
    first, last = (pytest.approx(evaluate(name, RULES).mean_score) for name in ("simple", "most-tiles"))
    assert [
        [one[key] for key in ("name", "id", "mean_score", "flags")]
        for one in json.loads(done.stdout)["entries"]
    ] == [
        ["oakred", "101", first, ""],
        ["ashgreen", "103", last, "same as elmblue"],
        ["elmblue", "104", last, "same as ashgreen"],
        ["oakred", "102", last, ""],
    ]
    assert "Found 4 entries, laid out as a download from Canvas." in done.stderr
    pages = pages_in(tmp_path)
    assert (len(pages), "elmblue" in pages["ashgreen"], "same as" in pages["ashgreen"]) == (4, False, False)


def test_run_names_the_command_for_a_kind_of_file_and_names_are_kept_apart(tmp_path):
    write(tmp_path / "in", {"bot.py": LAST})
    command(tmp_path / "in", "", "bot.snake")
    rows = graded(tmp_path, f"--tiles 4 --run snake '{Path(sys.executable).as_posix()}'")
    share = (
        head_to_head("simple", "most-tiles", RULES)[0] + head_to_head("most-tiles", "simple", RULES)[1]
    ) / 2
    assert (list(rows), float(rows["bot.snake"]["share"])) == (["bot.snake", "bot.py"], pytest.approx(share))


def test_an_entry_that_is_too_slow_is_estimated_and_has_a_share_only_if_it_was_tried_in_every_seat(tmp_path):
    write(
        tmp_path / "in", {"a.py": FIRST, "b.py": LAST, "c.py": FIRST.replace("return", "state.seat; return")}
    )
    rows = graded(tmp_path, "--time-limit 0.000001")
    assert (rows["a"]["method"], rows["a"]["note"]) == (
        "simulated",
        "it could not be asked everything within 1e-06 s",
    )
    assert min(float(row["mean_score"]) for row in rows.values()) >= solve().value()
    assert float(rows["a"]["share"]) + float(rows["b"]["share"]) == pytest.approx(1)
    assert (rows["c"]["share"], "it has no share" in rows["c"]["note"]) == ("", True)


def test_a_share_is_simulated_in_every_seat_for_a_random_bot_that_reads_the_round(tmp_path):
    code = "import random\n" + LAST.replace("]", "] if state.scores else random.choice(state.moves)")
    write(tmp_path / "in", {"a.py": FIRST, "b.py": code})
    row = graded(tmp_path, "--tiles 4 --games 1000")["b"]
    share = (head_to_head("random", "simple", RULES)[0] + head_to_head("simple", "most-tiles", RULES)[1]) / 2
    assert float(row["share"]) == pytest.approx(share, abs=2 * float(row["share_error"]))
    assert float(row["share_error"]) < 0.05


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker through /proc")
def test_the_run_survives_the_loss_of_a_worker(tmp_path):
    killer = (
        "import os, psutil\nworker = psutil.Process().parent().parent()\n"
        f"assert worker.pid != {os.getpid()} and 'remote.workers' in worker.cmdline()[2]\nworker.kill()\n"
    )
    write(tmp_path / "in", {"a.py": killer, "b.py": FIRST})
    rows = graded(tmp_path, "--tiles 4 --processes 1 --unconfined")
    assert (rows["b"]["method"], "cut short" in rows["a"]["note"]) == ("exact", True)


@confining
def test_in_a_container_entries_are_confined_too_if_they_can_be(tmp_path):
    write(tmp_path / "in", {"a.py": f"open({str(tmp_path / 'in/a.py')!r})\n{FIRST}"})
    assert "Permission denied" in graded(tmp_path, "--tiles 3 --confine-if-possible")["a"]["first_error"]


@pytest.mark.skipif(CAN_CONFINE, reason="needs a system that cannot confine")
def test_a_system_that_cannot_confine_runs_nothing(tmp_path):
    write(tmp_path / "in", {"a.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n{FIRST}"})
    said = run(f"grade '{tmp_path / 'in'}' --out '{tmp_path / 'out'}'", 1)
    assert re.search(r"cannot be confined here: .*Linux.*docker run.*--unconfined", said, re.S)
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_the_output_may_be_inside_the_folder_and_is_no_entry(tmp_path):
    write(tmp_path, {"a.py": FIRST, "out/old.html": ""})
    found = json.loads(run(f"grade '{tmp_path}' --out '{tmp_path}/out' --tiles 3 --json --unconfined"))
    assert [(one["name"], one["share"]) for one in found["entries"]] == [("a", None)]


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("empty --out out", 2, "has no entries"),
        ("in/a.py --out out", 1, "is not a zip"),
        ("in --out in", 2, "must differ"),
        ("in --out out --run js no-such-x", 1, "there is no program"),
        ("in --out out --tiles 17", 1, "16 tiles"),
        ("in --out out --timeout 0", 1, "timeout must be from"),
        ("in --out out --time-limit 0", 2, "above 0"),
    ],
)
def test_what_cannot_work_is_refused_before_any_entry_runs(flags, status, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"in/a.py": FIRST, "empty/.keep": ""})
    assert words in run(f"grade {flags}", status)
    assert not (tmp_path / "out").exists()


@pytest.mark.posix
@pytest.mark.parametrize("out", ["new marks", "my class/marks"])
def test_where_nothing_can_be_confined_the_command_for_the_container_is_given(out, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("shutbox._core.confine", raising=False)
    write(tmp_path, {"my class/a.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n{FIRST}"})
    said = run(f"grade 'my class' --out '{out}' --tiles 4 --timeout 60", 1)
    assert "Add --unconfined" in said
    assert [path.name for path in tmp_path.rglob("*")] == ["my class", "a.py"]

    build, make, docker = (shlex.split(line) for line in re.findall(r"^ +((?:docker|mkdir) .*)", said, re.M))
    assert (build, make) == (["docker", "build", "-t", "shutbox", "."], ["mkdir", "-p", str(tmp_path / out)])
    # The image's own entry point serves the app, so it must be replaced.
    options, arguments = docker[: docker.index("grade")], docker[docker.index("grade") :]
    assert options[-3:] == ["--entrypoint", "shutbox", "shutbox"]
    mounts = [options[place + 1].split(":") for place, word in enumerate(options) if word == "-v"]
    outside = {inner: outer for outer, inner, *_ in mounts}
    run(shlex.join(outside.get(word, word) for word in arguments))
    (row,) = (tmp_path / out / "grades.csv").read_text().splitlines()[1:]
    assert float(row.split(",")[2]) == pytest.approx(evaluate("simple", RULES).mean_score)
