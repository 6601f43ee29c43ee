"""A contest survives its entrants."""

import importlib.util
import multiprocessing
import os
import sys
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from support import bots
from support.entrants import AMPLE, command, descendants, posix, without_time_to_warm_up
from support.replays import assert_replays_give_the_standings, games_of

from shutbox import ArgumentError, IllegalMoveError, PlayerError, Rules, evaluate, tournament

pytestmark = pytest.mark.slow


def standing(result, name):
    return next(one for one in result.standings if one.name == name)


def forfeiting(players, rules=None, **given):
    return tournament(players, rules, **{"deals": 6, "seed": 1, "on_error": "forfeit", **given})


@pytest.mark.parametrize("order", ["turns", "rolls"])
def test_processes_change_nothing_for_bots_that_work(order):
    class Wary:
        """Local, as a notebook's class is, and it uses all that a state holds."""

        def choose_dice(self, state):
            return np.int64(state.dice_options[state.seat % len(state.dice_options)])

        def choose_tiles(self, state):
            print("thinking")
            seen = [*state.scores, *state.roll, *map(len, state.boxes), len(state.order), state.players]
            number = sum(seen) + state.rules.score(state.open_tiles)
            return (tile for tile in np.array(state.moves[number % len(state.moves)]))

    players, rules = [Wary(), lambda state: set(state.moves[-1]), "random"], Rules(5, rows=2, scoring="count")
    given = {"deals": 20, "seed": 1, "order": order}
    assert tournament(players, rules, timeout=AMPLE, **given) == tournament(players, rules, **given)


def test_each_bot_has_a_process_of_its_own_which_ends_with_the_run(tmp_path):
    def bot(state):
        (tmp_path / str(os.getpid())).touch()
        return state.moves[0]

    before = descendants()
    forfeiting([bot, bot, "best"])
    assert len({int(path.name) for path in tmp_path.iterdir()} - {os.getpid()}) == 2
    assert descendants() <= before


FAULTS = [
    ("error", lambda: 1 / 0, "raised ZeroDivisionError('division by zero') ("),
    ("error", sys.exit, "raised SystemExit"),
    ("error", input, "raised EOFError"),
    ("illegal", lambda: [7, 7], "made an illegal move"),
    ("illegal", lambda: "7", "made an illegal move"),
    ("illegal", lambda: iter(lambda: 10**5000, 0), "made an illegal move"),
    ("crash", lambda: os._exit(3), "exited with status 3"),
    pytest.param("crash", lambda: os.kill(os.getpid(), 9), "was ended by SIGKILL", marks=posix),
]


@pytest.mark.parametrize(("reason", "fault", "words"), FAULTS)
def test_a_bot_loses_just_the_rounds_in_which_it_fails(reason, fault, words):
    def flawed(state):
        return fault() if state.roll == (3, 4) else state.moves[0]

    result = forfeiting({"flawed": flawed, "other": "random"})
    clean = tournament({"flawed": "simple", "other": "random"}, deals=6, seed=1)
    failures = []
    for game, as_without in zip(games_of(result), games_of(clean), strict=True):
        seat = game.names.index("flawed")
        failed = any(step.seat == seat and step.roll == (3, 4) and step.shut for step in as_without.history)
        assert (game.forfeits, game.winners) == (
            ({seat: reason}, (1 - seat,)) if failed else ({}, as_without.winners)
        )
        failures.append(failed)
    one = standing(result, "flawed")
    assert 0 < sum(failures) < len(failures)
    assert one.forfeits == {reason: sum(failures)}
    assert f"player 'flawed' {words}" in one.first_forfeit
    assert f"in deal {failures.index(True) // 2 + 1} of 6" in one.first_forfeit
    assert standing(result, "other").mean_score == standing(clean, "other").mean_score
    assert_replays_give_the_standings(result)


def test_a_bot_that_hangs_is_ended_and_plays_the_next_round(tmp_path, monkeypatch):
    without_time_to_warm_up(monkeypatch)

    def hangs_once(state):
        if not (tmp_path / "hung").exists():
            (tmp_path / "hung").touch()
            threading.Event().wait()
        return state.moves[0]

    result = forfeiting([hangs_once, "most-tiles"], timeout=0.5, deals=2)
    one = standing(result, "hangs_once")
    assert (one.forfeits, one.share > 0) == ({"timeout": 1}, True)
    assert "gave no answer within 0.5 s" in one.first_forfeit


def test_without_forfeits_a_failure_ends_the_run_and_its_processes(monkeypatch):
    without_time_to_warm_up(monkeypatch)

    def loops(state):
        while True:
            pass

    before = descendants()
    with pytest.raises(PlayerError, match=r"'loops' gave no answer within 0.1 s .* deal 1 of 9") as caught:
        tournament([loops, "best"], deals=9, seed=1, timeout=0.1)
    assert caught.value.open_tiles == Rules().tiles
    with pytest.raises(IllegalMoveError, match="'cheats' made an illegal move"):
        tournament([bots.cheats, "best"], timeout=AMPLE)
    assert descendants() <= before


def test_a_bot_that_never_gets_through_a_turn_is_given_up(tmp_path):
    starts = tmp_path / "starts"
    dies = command(tmp_path, f"open({str(starts)!r}, 'a').write('x'); sys.exit(1)")
    one = standing(forfeiting({"dies": dies, "other": "best"}, deals=100), "dies")
    assert (one.forfeits, one.share, one.mean_score) == ({"crash": 200}, 0, 45)
    assert starts.read_text() == "x" * 20


def test_nobody_wins_a_round_that_all_forfeit():
    result = forfeiting([bots.cheats, bots.cheats])
    assert [one.share for one in result.standings] == [0, 0]
    assert {game.winners for game in games_of(result)} == {()}


@pytest.mark.parametrize("order", ["turns", "rolls"])
def test_a_stand_in_never_wins_even_by_shutting_the_box(order):
    players = {"bad": lambda state: None, "a": "best", "b": "simple"}
    result = forfeiting(players, Rules(3, shut_wins=True), deals=30, order=order)
    games = [game for game in games_of(result) if game.forfeits]
    shut = [game for game in games if game.names[0] == "bad" and game.scores[0] == 0]
    assert shut
    assert order == "rolls" or {game.winners for game in shut} == {(1, 2)}
    assert all(game.winners and not game.forfeits.keys() & set(game.winners) for game in games)
    assert (
        Counter(why for game in games for why in game.forfeits.values()) == standing(result, "bad").forfeits
    )
    assert_replays_give_the_standings(result)


def test_a_bot_that_cannot_be_copied_is_refused_before_any_play():
    lock = threading.Lock()
    with pytest.raises(ArgumentError, match=r"'<lambda>' cannot be copied to a process of its own .*lock"):
        forfeiting([lambda state: lock and state.moves[0], "best"])


def test_a_bot_from_a_file_that_was_loaded_by_its_path(tmp_path, monkeypatch):
    (path := tmp_path / "pupil.py").write_text("LAST = -1\ndef choose(state): return state.moves[LAST]")
    spec = importlib.util.spec_from_file_location("pupil", path)
    monkeypatch.setitem(sys.modules, "pupil", module := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(module)
    result = forfeiting([module.choose, "most-tiles"])
    assert [(one.share, one.forfeits) for one in result.standings] == [(0.5, {})] * 2


@pytest.mark.parametrize(
    "executor",
    [ThreadPoolExecutor, lambda size: ProcessPoolExecutor(size, multiprocessing.get_context("spawn"))],
    ids=["threads", "processes"],
)
def test_an_executor_changes_no_forfeit(executor):
    players = [lambda state: state.moves[sum(state.roll) == 8 and 99], "random"]
    with executor(2) as pool:
        far = forfeiting(players, executor=pool)
    assert far == forfeiting(players)
    assert standing(far, "<lambda>").forfeits["error"] > 0
    assert_replays_give_the_standings(far)


def test_an_error_in_generated_code_names_the_bots_own_file():
    grade = evaluate(lambda state: eval("1 / 0"), Rules(3), on_error="forfeit")
    assert "test_forfeits.py, line" in grade.first_forfeit
