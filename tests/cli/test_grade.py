"""`shutbox grade`."""

import csv
import json
import os
import sys
from pathlib import Path

import pytest
from support.arbitrary_player import Arbitrary, slow_endings
from support.command import run
from support.entrants import AMPLE, command

from shutbox import Rules, evaluate, head_to_head, solve

pytestmark = pytest.mark.slow

RULES = Rules(4)
FIRST, LAST = (f"def choose(state):\n    return state.moves[{index}]\n" for index in (0, -1))
HELPED = "from helpers import choose\n"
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
    "typo.py": "def choose(state:\n",
    "quitter.py": "import os\nos._exit(9)\n",
    "essay.docx": "",
    ".DS_Store": "",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def graded(folder, flags=""):
    """The rows of grades.csv, by name, for the entries in `folder`/in."""
    run(f"grade '{folder}/in' --out '{folder}/out' --timeout {AMPLE} {flags}")
    with (folder / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    """The rows, and the pages, of a class's entries."""
    folder = tmp_path_factory.mktemp("homework")
    write(folder / "in", ENTRIES)
    write(folder / "in", {"other/command.txt": command(folder, "").removeprefix("cmd:") + "\r\n"})
    rows = graded(folder, "--tiles 4 --games 500")
    return rows, {page.stem: page.read_text(encoding="utf-8") for page in (folder / "out").glob("*.html")}


def test_entries_of_every_shape_get_their_own_exact_grade(homework):
    rows, _ = homework
    alike = {"ann": "simple", "ben": "most-tiles", "notepad": "simple", "classy": "best", "chancy": "random"}
    for name, player in (alike | {"other": "simple", "'=talker&co": "simple"}).items():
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
    assert "simulated for 500 turns" in pages["dicey"]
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


def test_a_page_stands_alone_and_names_no_other_entry(homework):
    rows, pages = homework
    assert len(pages) == len(rows) == 12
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
    start = f"import sys\nsys.path.append({str(Path(__file__).parents[1])!r})\n"
    start += "from support.arbitrary_player import Arbitrary\n"
    write(tmp_path / "in", {f"{name}.py": f"{start}choose = Arbitrary{how}" for name, how in players.items()})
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
    assert {name: float(row["share"]) for name, row in rows.items()} == pytest.approx(won, abs=1e-12)
    assert {row["share_error"] for row in rows.values()} == {"0.0"}


def test_run_names_the_command_for_a_kind_of_file_and_names_are_kept_apart(tmp_path):
    write(tmp_path / "in", {"bot.py": LAST})
    command(tmp_path / "in", "", "bot.snake")
    rows = graded(tmp_path, f"--tiles 4 --run snake '{Path(sys.executable).as_posix()}'")
    share = (
        head_to_head("simple", "most-tiles", RULES)[0] + head_to_head("most-tiles", "simple", RULES)[1]
    ) / 2
    assert (list(rows), float(rows["bot.snake"]["share"])) == (["bot.snake", "bot.py"], pytest.approx(share))


def test_an_entry_that_is_too_slow_is_simulated(tmp_path):
    write(tmp_path / "in", {"slow.py": "import time\n" + FIRST.replace("return", "time.sleep(0.01); return")})
    (row,) = graded(tmp_path, "--time-limit 1").values()
    assert (row["method"], row["note"]) == ("simulated", "it could not be asked everything within 1 s")


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker through /proc")
def test_the_run_survives_the_loss_of_a_worker(tmp_path):
    killer = (
        "import os, psutil\nworker = psutil.Process().parent().parent()\n"
        f"assert worker.pid != {os.getpid()} and 'remote.workers' in worker.cmdline()[2]\nworker.kill()\n"
    )
    write(tmp_path / "in", {"a.py": killer, "b.py": FIRST})
    rows = graded(tmp_path, "--tiles 4 --processes 1")
    assert (rows["b"]["method"], "cut short" in rows["a"]["note"]) == ("exact", True)


def test_the_output_may_be_inside_the_folder_and_is_no_entry(tmp_path):
    write(tmp_path, {"a.py": FIRST, "out/old.html": ""})
    found = json.loads(run(f"grade '{tmp_path}' --out '{tmp_path}/out' --tiles 3 --json"))
    assert [(one["name"], one["share"]) for one in found["entries"]] == [("a", None)]


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("empty --out out", 2, "has no entries"),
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
