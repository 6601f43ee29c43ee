"""Exact grades of players that answer with chances or fail, and exact shares of a round."""

import os
import pickle
import sys
import threading
from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from support import slow
from support.arbitrary_player import Arbitrary, slow_endings
from support.entrants import command, without_time_to_warm_up
from support.reference import REFERENCE
from support.rule_sets import rule_sets, seeds

from shutbox import (
    Contestant,
    Game,
    IllegalMoveError,
    Match,
    PlayerError,
    Rules,
    ShutboxError,
    evaluate,
    head_to_head,
    seat_odds,
    simulate,
    solve,
    tournament,
)

BEST_V_SIMPLE, BEST_V_TO_WIN, MIXED, FAILING = REFERENCE["grades"]


def mostly_first(state):
    return {move: 0.1 / len(state.moves) + 0.9 * (move == state.moves[0]) for move in state.moves}


def fails_on_the_last_tile(state):
    if len(state.open_tiles) == 1:
        raise KeyError("one left")
    return state.moves[0]


def check_grade(grade, rules, endings):
    scores = Counter()
    for score, chance in endings.items():
        scores[slow.score(rules, slow.full(rules)) if score is None else score] += chance
    mean = sum(score * chance for score, chance in scores.items())
    assert grade.distribution == pytest.approx(scores, abs=1e-12)
    assert list(grade.distribution) == sorted(scores)
    assert sum(grade.endings.values()) == pytest.approx(1 - grade.forfeit_chance, abs=1e-12)
    assert grade.forfeit_chance == pytest.approx(endings.get(None, 0), abs=1e-12)
    assert (grade.first_forfeit is None) == (None not in endings)
    assert grade.regret == pytest.approx(mean + slow.lowest(rules).value(slow.full(rules)), abs=1e-9)


def test_the_reference_figures_for_endings():
    (case,) = REFERENCE["endings"]
    grade = pickle.loads(pickle.dumps(evaluate(case["player"])))
    assert grade.mean_rolls == pytest.approx(case["mean_rolls"], abs=1e-9)
    commonest = [(tuple(tiles), pytest.approx(chance, abs=1e-9)) for tiles, chance in case["commonest"]]
    assert list(grade.endings.items())[:3] == commonest


def test_the_reference_figures_for_chances():
    grade = evaluate(mostly_first)
    assert (grade.mean_score, grade.shut_chance) == pytest.approx(
        (MIXED["mean_score"], MIXED["shut_chance"]), rel=1e-12
    )


@pytest.mark.slow
def test_the_reference_figures_for_forfeits():
    grade = evaluate(fails_on_the_last_tile, on_error="forfeit")
    assert (grade.mean_score, grade.forfeit_chance) == pytest.approx(
        (FAILING["mean_score"], FAILING["forfeit_chance"]), rel=1e-12
    )
    assert "KeyError('one left')" in grade.first_forfeit
    assert "test_evaluate.py, line " in grade.first_forfeit
    assert "Turns forfeited" in grade._repr_html_()


@pytest.mark.parametrize("case", [BEST_V_SIMPLE, BEST_V_TO_WIN])
def test_the_reference_figures_for_shares(case):
    share = case["first_share"]
    assert head_to_head(*case["head_to_head"]) == pytest.approx((share, 1 - share), rel=1e-12)


@settings(max_examples=20)
@given(rule_sets(max_tiles=4), seeds)
def test_chances_are_weighed_as_the_slow_solver_weighs_them(rules, seed):
    player = Arbitrary(seed)
    check_grade(evaluate(player, rules), rules, slow_endings(rules, player))


@pytest.mark.slow
@settings(max_examples=4)
@given(rule_sets(max_tiles=4), seeds)
def test_forfeits_are_weighed_as_the_slow_solver_weighs_them(rules, seed):
    player = Arbitrary(seed, fails=0.1)
    check_grade(evaluate(player, rules, on_error="forfeit"), rules, slow_endings(rules, player))


@pytest.mark.slow
@settings(max_examples=15)
@given(rule_sets(max_tiles=3), seeds)
def test_shares_are_those_of_the_slow_solver(rules, seed):
    first, second = Arbitrary(seed), Arbitrary(seed + 1, watches=seed % 4 > 0)
    share = 0
    for score, chance in slow_endings(rules, first).items():
        replies = {1: 1} if rules.shut_wins and score == 0 else slow_endings(rules, second, (score,))
        share += chance * sum(c * Fraction((score < r) + (score <= r), 2) for r, c in replies.items())
    assert head_to_head(first, second, rules) == pytest.approx((share, 1 - share), abs=1e-12)


@pytest.mark.parametrize("rules", [Rules(), Rules(6, shut_wins=True)], ids=repr)
def test_two_who_play_to_win_have_the_seats_odds(rules):
    assert head_to_head("to-win", "to-win", rules) == pytest.approx(seat_odds(rules, 2), rel=1e-12)


def test_head_to_head_refuses_what_it_cannot_make_exact():
    random = Random(1)
    with pytest.raises(PlayerError, match="memory or randomness"):
        head_to_head("best", lambda state: random.choice(state.moves))
    with pytest.raises(ShutboxError, match="16 tiles"):
        head_to_head("best", "best", Rules(17))


@pytest.mark.slow
def test_games_draw_from_chances_by_their_seed():
    result = simulate(mostly_first, games=5000, seed=1)
    assert result == simulate(mostly_first, games=5000, seed=1)
    assert result.mean_score == pytest.approx(MIXED["mean_score"], abs=4 * result.std_error)
    played = [tournament([mostly_first, "best"], deals=50, seed=1).standings for _ in range(2)]
    assert played[0] == played[1]


def test_drawing_does_not_move_the_dice_on():
    def evenly(state):
        return dict.fromkeys(state.moves, 1 / len(state.moves))

    for seed in range(20):
        match = Match([Contestant("Bot", evenly)], Rules(one_die="never"), seed=seed)
        match.play_computers()
        again = Game(match.rules, seed=match.game.seed)
        for step in match.game.history:
            assert again.roll() == step.roll
            if step.shut:
                again.shut(step.shut)


def test_a_networks_chances_may_be_single_precision_and_give_illegal_moves_none():
    def policy(state):
        return {(1, 2, 3, 4, 5, 6, 7): 0} | dict.fromkeys(state.moves, np.float32(1 / len(state.moves)))

    assert evaluate(policy).mean_score == pytest.approx(evaluate("random").mean_score, rel=1e-12)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda move: {move: 0.5}, "add up to 0.5, not 1"),
        (lambda move: {}, "add up to 0, not 1"),
        (lambda move: {move: -1}, "must be from 0 to 1"),
        (lambda move: {move: float("nan")}, "must be from 0 to 1"),
        (lambda move: {move: "1"}, "must be from 0 to 1"),
        (lambda move: {move: 0.5, (7, 8, 9): 0.5}, "illegal move"),
    ],
)
def test_bad_chances_are_an_illegal_answer(answer, words):
    with pytest.raises(IllegalMoveError, match=words):
        evaluate(lambda state: answer(state.moves[0]))


def test_a_command_may_answer_with_chances(tmp_path):
    bot = command(tmp_path, "reply = {'chances': [[m, 1 / len(asked['moves'])] for m in asked['moves']]}")
    assert evaluate(bot, Rules(5)).mean_score == pytest.approx(evaluate("random", Rules(5)).mean_score)


@pytest.mark.slow
def test_a_bot_that_hangs_everywhere_is_given_up(tmp_path, monkeypatch):
    without_time_to_warm_up(monkeypatch)
    bot = command(tmp_path, f"open({str(tmp_path / 'asked')!r}, 'a').write('x')\ninput()")
    grade = evaluate(bot, timeout=0.01, on_error="forfeit")
    assert (grade.mean_score, grade.forfeit_chance) == (45, 1)
    assert "given up, as it hung or crashed 20 times" in grade.first_forfeit
    assert len((tmp_path / "asked").read_text()) <= 20


@pytest.mark.slow
@pytest.mark.parametrize(
    "fail", [lambda: threading.Event().wait(), lambda: os._exit(3)], ids=["hangs", "crashes"]
)
def test_a_bot_that_loses_its_process_once_forfeits_just_that(fail, monkeypatch):
    without_time_to_warm_up(monkeypatch)

    def bot(state):
        if (state.open_tiles, state.roll) == ((1, 2, 3, 4), (1, 1)):
            fail()
        return state.moves[0]

    assert evaluate(bot, Rules(4), timeout=1, on_error="forfeit").forfeit_chance == pytest.approx(1 / 36)


def test_a_stray_print_costs_no_restart(tmp_path):
    bot = command(tmp_path, f"open({str(tmp_path)!r} + f'/{{os.getpid()}}.pid', 'w')\nprint('hm')")
    last = tournament([bot, "best"], deals=5, seed=1, on_error="forfeit").standings[-1]
    assert (last.forfeits, len(list(tmp_path.glob("*.pid")))) == ({"illegal": 10}, 1)


def test_the_loss_through_our_dice_is_told_only_to_a_bot_that_left_them_to_us():
    perfect = solve()
    grade = evaluate(lambda state: perfect.best_move(state.open_tiles, state.roll))
    assert "It loses 0.0121 through dice that were chosen for it" in grade._repr_html_()
    assert "chosen for it" not in evaluate(Arbitrary(1), Rules(4))._repr_html_()


@pytest.mark.parametrize(
    "call",
    [
        lambda: evaluate(mostly_first, timeout=1),
        lambda: evaluate(mostly_first, on_error="forfeit"),
        lambda: evaluate("cmd:node bot.js"),
        lambda: tournament([mostly_first, "best"], timeout=1),
    ],
)
def test_python_in_a_browser_says_that_it_has_no_processes(call, monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(ShutboxError, match="Python in a browser cannot start processes"):
        call()
