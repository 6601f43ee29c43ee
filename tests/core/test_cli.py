from pathlib import Path

import pytest
from cli.kit import as_json, run

from shutbox import evaluate, simulate, tournament

BOTS = Path(__file__).with_name("bots.py").as_posix()


def test_evaluate():
    found, grade = as_json(f"evaluate {BOTS}:last_move --mistakes 2"), evaluate("most-tiles")
    assert found["regret"] == pytest.approx(grade.regret)
    assert (len(found["mistakes"]), found["mistake_count"]) == (2, len(grade.mistakes))
    assert "11.1883" in run("evaluate core.bots:first_move")


@pytest.mark.parametrize("extra", ["", "--processes 2"])
def test_simulate_and_tournament(extra):
    found = as_json(f"simulate {BOTS}:first_move --games 300 --seed 1 {extra}")
    assert found["mean_score"] == simulate("simple", games=300, seed=1).mean_score
    found = as_json(f"tournament random {BOTS}:first_move --deals 30 --seed 1 {extra}")
    expected = tournament(["random", "simple"], deals=30, seed=1).standings
    assert [one["share"] for one in found["standings"]] == [one.share for one in expected]


def test_tables_show_the_seed_and_one_game_has_no_error():
    assert "1 game with seed 5" in run("simulate --games 1 --seed 5")
    assert as_json("simulate --games 1")["std_error"] is None
    assert "best #2" in run("tournament best best --deals 5")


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
        ("tournament best", 1, "2 to 8"),
    ],
)
def test_errors_are_one_clear_message(line, status, message):
    printed = run(line, status)
    assert message in printed
    assert "Traceback" not in printed
