"""`shutbox evaluate`, `simulate` and `tournament`."""

import csv
import json
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.command import as_json, run
from support.entrants import AMPLE, command, without_time_to_warm_up

from shutbox import Game, Rules, WinRound, evaluate, simulate, tournament
from shutbox._cli import cli
from shutbox._games.loading import load_bots

pytestmark = pytest.mark.slow

BOTS = (Path(__file__).parents[1] / "support" / "bots.py").as_posix()


@pytest.fixture
def pupils(tmp_path, monkeypatch):
    """A folder of entries, as the present one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name, code in {
        "first": "def choose(state):\n    return state.moves[0]",
        "last": "def choose(state):\n    return state.moves[-1]",
        "cheat": "def choose(state):\n    return state.open_tiles",
        "loop": "def choose(state):\n    while True: pass",
        "typo": "def choose(state:",
        "bomb": "import os\nos._exit(9)",
    }.items():
        (tmp_path / f"{name}.py").write_text(code)
    return tmp_path


def as_csv(line):
    return list(csv.DictReader(run(f"{line} --csv").splitlines()))


def test_evaluate():
    found, grade = as_json(f"evaluate {BOTS}:last_move --mistakes 2"), evaluate("most-tiles")
    assert found["regret"] == pytest.approx(grade.regret)
    assert (len(found["mistakes"]), found["mistake_count"]) == (2, len(grade.mistakes))
    assert "11.1883" in run("evaluate support.bots:first_move")


@pytest.mark.parametrize(
    ("flags", "goal"), [("--goal shut", "shut"), ("--players 3 --scores 7", WinRound(3, [7]))]
)
def test_evaluate_against_another_goal(flags, goal):
    assert as_json(f"evaluate simple {flags}")["regret"] == evaluate("simple", goal=goal).regret
    assert "lost to perfect play" in run(f"evaluate simple {flags}")
    assert as_json("evaluate all-out --goal shut")["mistake_count"] == 0


def test_a_grade_with_more_mistakes_than_can_be_listed():
    found = as_json("evaluate random --tiles 16 --dice 4 --mistakes 0")
    assert (found["mistakes"], found["mistake_count"] > 10**6) == ([], True)


def test_evaluate_compares_in_one_table(pupils):
    first, last = (evaluate(name, Rules(5)).regret for name in ("simple", "most-tiles"))
    expected = [("best", 0), ("first.py", first), ("last.py", last)]
    line = "evaluate last.py best first.py --tiles 5"
    assert [row.split()[0] for row in run(line).splitlines()[3:6]] == [name for name, _ in expected]
    for rows in (as_json(line)["players"], as_csv(line)):
        assert [(row["player"], pytest.approx(float(row["regret"]))) for row in rows] == expected


def test_one_failure_does_not_cost_a_comparison_the_rest(pupils, monkeypatch):
    without_time_to_warm_up(monkeypatch)
    done = CliRunner().invoke(cli, "evaluate loop.py typo.py first.py cheat.py --tiles 4 --timeout 1 --json")
    assert done.exit_code == 1
    first, *failed = json.loads(done.stdout)["players"]
    assert first["regret"] == pytest.approx(evaluate("simple", Rules(4)).regret)
    for row, words in zip(failed, ["no answer within 1 s", "SyntaxError", "illegal move"], strict=True):
        assert row["player"] in row["error"] and words in row["error"] and row["error"] in done.stderr  # noqa: PT018


@pytest.mark.parametrize("extra", ["", "--processes 2", f"--timeout {AMPLE}"])
def test_simulate_and_tournament(extra):
    found = as_json(f"simulate {BOTS}:first_move --games 300 --seed 1 {extra}")
    assert found["mean_score"] == simulate("simple", games=300, seed=1).mean_score
    found = as_json(f"tournament random {BOTS}:first_move --deals 30 --seed 1 {extra}")
    expected = tournament(["random", "simple"], deals=30, seed=1).standings
    assert [one["share"] for one in found["standings"]] == [one.share for one in expected]


def test_a_command_is_a_player(tmp_path):
    bot = shlex.quote(command(tmp_path, ""))
    found = as_json(f"simulate {bot} --games 50 --seed 1 --processes 1")
    assert found["mean_score"] == simulate("simple", games=50, seed=1).mean_score
    assert [one["share"] for one in as_json(f"tournament {bot} simple --deals 9")["standings"]] == [0.5, 0.5]


def test_entries_that_fail_to_load_or_cheat_only_forfeit(pupils):
    line = "tournament first.py typo.py bomb.py cheat.py best --on-error Forfeit --deals 3 --seats 2 --seed 1"
    rows = {row["name"]: row for row in as_csv(line)}
    for name, reason, words in [
        ("typo.py", "error", "SyntaxError"),
        ("bomb.py", "crash", "exited with status 9"),
        ("cheat.py", "illegal", "in deal 1 of 3"),
    ]:
        assert (rows[name]["forfeits"], rows[name][reason], rows[name]["share"]) == ("6", "6", "0.0")
        assert words in rows[name]["first_forfeit"]
    assert rows["first.py"]["forfeits"] == "0"
    printed = run("tournament cheat.py best --on-error forfeit --deals 3")
    assert "6 illegal" in printed
    assert "player 'cheat.py' made an illegal move" in printed


@pytest.mark.parametrize("name", ["evaluate", "simulate", "tournament best"])
def test_an_error_names_the_bots_file(name, pupils):
    assert "player 'cheat.py' made an illegal move" in run(f"{name} cheat.py", 1)


@pytest.mark.parametrize(
    ("flags", "rules", "order"),
    [("", Rules(), "turns"), ("--tiles 5 --rows 2 --order rolls", Rules(5, rows=2), "rolls")],
)
def test_lost_games_are_written_as_text(flags, rules, order, pupils):
    run(f"tournament first.py random --deals 10 --seed 1 --lost-games first.py lost.txt {flags}")
    result = tournament({"first.py": "simple", "random": "random"}, rules, deals=10, seed=1, order=order)
    games = [game for deal in range(1, 11) for game in result.replay(deal)]
    lost = [game for game in games if game.names.index("first.py") not in game.winners]
    _, *blocks = (pupils / "lost.txt").read_text().split("\n\n")
    assert 0 < len(blocks) == len(lost) < len(games)
    for block, game in zip(blocks, lost, strict=True):
        lines = [line.partition(": ") for line in block.splitlines() if not line.startswith("#")]
        assert tuple(name for name, _, _ in lines) == game.names
        assert [text for _, _, text in lines] == game.to_text().splitlines()
        assert (
            order == "rolls" or Game.from_text("\n".join(t for _, _, t in lines), rules).scores == game.scores
        )
    found = as_json(f"review lost.txt {flags}")
    turns = [turn for game in lost for turn in zip(game.names, game.scores, strict=True)]
    assert ([(turn["name"], turn["score"]) for turn in found["turns"]], found["problems"]) == (turns, [])


@pytest.mark.parametrize(
    ("flags", "message"),
    [("nobody x.txt", "is not one of"), ("best first.py", "would replace"), ("best no/x.txt", "no folder")],
)
def test_lost_games_are_checked_before_any_play(flags, message, pupils):
    assert message in run(f"tournament best loop.py --lost-games {flags}", 2)


@pytest.mark.parametrize(
    "flags", ["--box two-rows --tiles 4", "--box times-tables --unlucky 7 --first-tile 2"]
)
def test_newer_rules(flags, pupils):
    grade = as_json(f"evaluate last.py {flags}")
    assert grade["mean_score"] == pytest.approx(as_json(f"evaluate most-tiles {flags}")["mean_score"])
    assert ("b" in run(f"evaluate last.py {flags}").split("Points a game")[1]) == ("rows" in flags)
    played = as_json(f"simulate last.py {flags} --games 2,000 --seed 1")
    assert played["mean_score"] == pytest.approx(grade["mean_score"], abs=4 * played["std_error"])
    assert as_json(f"tournament last.py most-tiles {flags} --deals 9")["standings"][0]["share"] == 0.5


def test_figures_as_csv():
    (row,) = as_csv("simulate --games 1,000 --seed 1")
    assert (row["games"], float(row["mean_score"])) == (
        "1000",
        simulate("best", games=1000, seed=1).mean_score,
    )


def test_tables_show_the_seed_and_one_game_has_no_error():
    assert "1 game with seed 5" in run("simulate --games 1 --seed 5")
    assert as_json("simulate --games 1")["std_error"] is None
    assert "best #2" in run("tournament best best --deals 5")


@pytest.mark.posix  # Windows allows no escape character in a file's name.
def test_a_bot_may_be_a_class_that_prints_and_its_name_stays_text(tmp_path):
    bot = tmp_path / "[bold]\x1b[31m.py"
    bot.write_text(
        "class choose:\n    def __call__(self, state):\n        print('hm')\n        return state.moves[0]\n"
    )
    assert as_json(f"simulate '{bot}' --games 5")["games"] == 5
    assert "[bold]\\x1b[31m.py" in run(f"simulate '{bot}' --games 5")


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("evaluate nobody", 1, "there is no player 'nobody'"),
        ("evaluate missing.py:choose", 1, "there is no file"),
        ("evaluate no_such_module:choose", 1, "ModuleNotFoundError"),
        (f"evaluate {BOTS}", 1, "has nothing named 'choose'"),
        (f"evaluate {BOTS}:__doc__", 1, "there is no player"),
        (f"evaluate {BOTS}:fails_on_seven", 1, "bots.py, line 13"),
        (f"simulate {BOTS}:cheats --seed 4 --processes 1", 1, "games=1, seed=4"),
        ("simulate --games 0", 1, "games must be from 1"),
        ("simulate --seed -1", 1, "seed must be from 0"),
        ("tournament best", 1, "2 to 64"),
        ("tournament best missing.py --on-error forfeit", 1, "there is no file"),
        ("tournament best 'cmd:no-such-x'", 1, "there is no program"),
        ("tournament best best --timeout -1", 1, "timeout must be from"),
        ("evaluate best best --timeout 0", 1, "timeout must be from"),
        (f"tournament best {BOTS}:cheats --deals 100", 1, "in deal 1 of 100"),
    ],
)
def test_errors_are_one_clear_message(line, status, message):
    printed = run(line, status)
    assert message in printed
    assert "Traceback" not in printed


@pytest.fixture
def namesakes(pupils):
    """Two entries, each with a `helpers` module of its own."""
    for name, code in (("a", "first.py"), ("b", "last.py")):
        (pupils / name).mkdir()
        (pupils / name / "bot.py").write_text("from helpers import choose")
        (pupils / name / "helpers.py").write_text((pupils / code).read_text())
    return "a/bot.py b/bot.py"


def test_no_entry_is_graded_with_anothers_modules(namesakes):
    found = [one["mean_score"] for one in as_json(f"evaluate {namesakes} --tiles 5")["players"]]
    assert found == pytest.approx([evaluate(name, Rules(5)).mean_score for name in ("simple", "most-tiles")])


@pytest.mark.parametrize("extra", ["", "--processes 1", "--on-error forfeit"])
def test_no_entry_plays_with_anothers_modules(extra, namesakes):
    found = as_json(f"tournament {namesakes} --deals 20 --seed 1 {extra}")["standings"]
    expected = tournament(["simple", "most-tiles"], deals=20, seed=1).standings
    assert [one["share"] for one in found] == [one.share for one in expected]


def test_no_opponent_plays_with_anothers_modules(namesakes):
    game = Game()
    game.enter_roll((6, 6))
    moves = [bot.choose_tiles(game.state) for bot in load_bots(namesakes.split())]
    assert moves == [game.state.moves[0], game.state.moves[-1]]


@pytest.mark.parametrize(
    ("line", "flags"),
    [
        ("tournament luck.py best --deals 20", ["", "--processes 2", f"--timeout {AMPLE}"]),
        ("simulate luck.py --games 50", ["", ""]),
        ("simulate luck.py --games 50 --processes 2", ["", ""]),
        (f"simulate luck.py --games 50 --timeout {AMPLE}", ["", ""]),
    ],
)
def test_the_seed_decides_a_bots_own_random_numbers(line, flags, pupils):
    (pupils / "luck.py").write_text("import random\ndef choose(state): return random.choice(state.moves)")
    assert len({run(f"{line} --seed 1 --json {extra}") for extra in flags}) == 1


def test_a_table_of_several_lists_mistakes_when_asked():
    assert "Costliest" not in run("evaluate simple random")
    assert "Costliest mistakes of random" in run("evaluate simple random --mistakes 1")


def test_evaluate_reports_forfeits_and_the_dice_that_we_chose(pupils):
    assert as_json("evaluate cheat.py --on-error forfeit")["forfeit_chance"] == 1
    (pupils / "tiles.py").write_text(
        "import shutbox\nbest = shutbox.solve()\n"
        "def choose(state): return best.best_move(state.open_tiles, state.roll)"
    )
    printed = run("evaluate tiles.py")
    assert "tiles.py loses 0.0121 through dice that were chosen for it" in printed
    assert "choose_dice(state)" in printed


@pytest.mark.parametrize("spec", ["mine.py", "mine.py:MyBot"])
def test_a_class_is_told_what_it_lacks(spec, pupils):
    (pupils / "mine.py").write_text("class MyBot:\n    def choose(self, state): return state.moves[0]")
    assert "MyBot has no choose_tiles" in run(f"evaluate {spec}", 1)


@pytest.mark.parametrize(
    "code",
    [
        "def choose_tiles(state): return state.moves[0]",
        "def choose_tiles(state): return state.moves[0]\ndef choose_dice(state): return 2",
        "from shutbox import Solution\nclass Helper: pass\nclass Mine:\n"
        "    def choose_tiles(self, state): return state.moves[0]\n"
        "    def choose_dice(self, state): return state.dice_options[0]",
    ],
)
def test_a_file_without_choose_may_hold_one_other_player(code, pupils):
    (pupils / "mine.py").write_text(code)
    grade = as_json("evaluate mine.py --one-die never")
    assert grade["mean_score"] == pytest.approx(evaluate("simple", Rules(one_die="never")).mean_score)


def test_a_file_with_two_players_must_say_which(pupils):
    (pupils / "mine.py").write_text("class A:\n    choose_tiles = None\nclass B(A): pass")
    assert "write choose = A or choose = B" in run("evaluate mine.py", 1)


@pytest.mark.parametrize("name", sorted(cli.commands.keys() - {"classes"}))
def test_help_gives_the_rules_a_heading(name):
    own, _, rules = run(f"{name} --help").partition("\nRules")
    assert ("--one-die" in own, "--one-die" in rules) == (False, True)
