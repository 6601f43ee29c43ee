import gc
import pickle
import weakref
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import slow
from support.rule_sets import rule_sets

from shutbox import Game, Rules, WinRound, seat_odds, solve

GOALS = {
    "score": None,
    "shut": lambda score: score == 0,
    "low": lambda score: score <= 5,
    "wants a high score": lambda score: score,
    "mixed signs": lambda score: (score * 7 + 3) % 5 - 2,
}


def assert_plays_alike(solution, reference, sign=1, scale=0):
    def close(value):
        return pytest.approx(sign * value, rel=1e-12, abs=1e-12 * scale)

    rules = solution.rules
    rolls = [roll for dice in {1, rules.dice} for roll in slow.unordered_rolls(rules, dice)]
    for tiles in slow.positions(rules):
        assert solution.value(tiles) == close(reference.value(tiles))
        dice = reference.ranked_dice(tiles)
        assert list(solution.dice_values(tiles).items()) == [
            (d, close(reference.dice_value(tiles, d))) for d in dice
        ]
        assert solution.best_dice(tiles) == next(iter(dice), None)
        for roll in rolls:
            moves, values = reference.ranked_moves(tiles, roll), solution.move_values(tiles, roll)
            assert list(values) == moves
            assert list(values.values()) == [solution.value(slow.without(tiles, move)) for move in moves]
            assert solution.best_move(tiles, roll) == next(iter(moves), None)
    every = slow.positions(rules)
    for start in (every[-1], every[len(every) // 2], ()):
        assert solution.distribution(start) == pytest.approx(reference.distribution(start), rel=1e-12, abs=0)


@pytest.mark.slow
@settings(max_examples=150)
@given(rule_sets(), st.sampled_from(list(GOALS)))
@example(Rules(), "score")
@example(Rules(), "shut")
@example(Rules(4, rows=2, one_die_when="low-total", scoring="front-double"), "score")
@example(Rules(7, targets=["difference", "product"], first_tile=2, unlucky="doubles"), "low")
@example(Rules(8, dice=3), "mixed signs")
def test_every_position_agrees_with_the_slow_solver(rules, name):
    solution = solve(rules, name if name in ("score", "shut") else GOALS[name])
    reference, sign = slow.Solver(rules, GOALS[name]), -1 if name == "score" else 1
    assert_plays_alike(solution, reference, sign, scale=2 * (name == "mixed signs"))
    for tiles in slow.positions(rules):
        assert solution.exact(tiles) == sign * reference.value(tiles)
    assert solution.distribution(exact=True) == reference.distribution(slow.full(rules))


@pytest.mark.slow
@settings(max_examples=25)
@given(rule_sets(max_tiles=3), st.integers(2, 3))
@example(Rules(4, sides=3), 4)
@example(Rules(5, shut_wins=True), 3)
@example(Rules(2, scoring="count"), 6)
@example(Rules(3, rows=2, sides=3), 3)
def test_every_seat_agrees_with_the_slow_round(rules, players):
    reference = slow.Round(rules, players)
    assert seat_odds(rules, players) == pytest.approx(reference.shares(()), rel=1e-12, abs=0)
    possible = sorted({slow.score(rules, tiles) for tiles in slow.positions(rules)})[rules.shut_wins :]
    low, high = possible[0], possible[-1]
    for scores in {
        (),
        (low,),
        (high,),
        (low, low),
        (high, low),
        (possible[len(possible) // 2],) * (players - 1),
    }:
        if len(scores) < players:
            assert_plays_alike(solve(rules, WinRound(players, scores)), reference.solver(scores))


@pytest.mark.parametrize(("goal", "pairs"), [("score", 6), ("shut", 24)])
def test_the_default_game_has_real_ties(goal, pairs):
    rules, tied = Rules(), 0
    solution = solve(rules, goal)
    for tiles in slow.positions(rules):
        for total in range(1 if 1 in rules.dice_options(tiles) else 2, 13):
            best = [solution.exact(slow.without(tiles, move)) for move in solution.move_values(tiles, total)][
                :2
            ]
            tied += len(best) == 2 and best[0] == best[1]
    assert tied == pairs


def test_a_lost_round_is_still_played_for_the_score():
    rules = Rules([2, 3, 4, 5, 6, 7, 8, 24])
    lost, lowest = solve(rules, "shut"), solve(rules)
    assert lost.value() == 0
    assert lost.distribution() == lowest.distribution()


@pytest.mark.parametrize("goal", ["score", lambda score: score % 3])
def test_threads_change_no_bit(goal):
    rules = Rules(17, dice=3)
    one, two = (solve(rules, goal, threads=threads) for threads in (1, 2))
    chance = np.random.default_rng(0)
    positions = [np.flatnonzero(chance.integers(2, size=17)) + 1 for _ in range(2000)]
    assert [one.value(tiles) for tiles in positions] == [two.value(tiles) for tiles in positions]


def test_the_widest_fractions_match_the_floats():
    solution = solve(Rules(16, dice=4))
    assert solution.exact().denominator > 2**100
    assert solution.value() == pytest.approx(solution.exact(), rel=1e-12)
    assert (
        solve(Rules(4), lambda score: 10**200 * (score == 0)).exact()
        == 10**200 * solve(Rules(4), "shut").exact()
    )


def test_a_payoff_function_is_called_once_a_score_and_not_kept():
    asked = []

    def payoff(score):
        asked.append(score)
        return np.bool_(score <= 5)

    solution, kept = solve(Rules([2, 5, 7]), payoff), weakref.ref(payoff)
    del payoff
    gc.collect()
    assert asked == [0, 2, 5, 7, 9, 12, 14]
    assert kept() is None
    again = pickle.loads(pickle.dumps(solution))
    assert (again.rules, again.value(), again.exact()) == (solution.rules, solution.value(), solution.exact())


def test_a_solution_knows_its_goal_also_after_pickling():
    def low(score):
        return score <= 5

    for goal in ("score", "shut", WinRound(3, [4]), low):
        assert solve(Rules(6), goal).goal == goal
        again = pickle.loads(pickle.dumps(solve(Rules(6), goal)))
        assert again.goal == goal or goal is low
        assert solve(Rules(6), again.goal).value() == solve(Rules(6), goal).value()


def test_none_is_the_full_box():
    solution = solve(Rules(4, rows=2))
    full = solution.rules.all_tiles
    assert solution.best_move(None, 5) == solution.best_move(full, 5)
    assert solution.move_values(None, 5) == solution.move_values(full, 5)
    assert solution.best_dice(None) == solution.best_dice(full)
    assert solution.dice_values(None) == solution.dice_values(full)


@pytest.mark.parametrize("payoff", [0.5, Fraction(1, 2), np.float32(0.5), np.array(0.5)])
def test_any_real_number_is_a_payoff(payoff):
    assert solve(Rules(3), lambda _: payoff).value() == 0.5


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: solve(goal="win"), '"score", "shut", a WinRound or a function'),
        (lambda: solve(goal=lambda score: float("nan")), "score of 0 must be from .* not nan"),
        (lambda: solve(goal=lambda score: 10**400), "score of 0 must be from"),
        (lambda: solve(goal=lambda score: score / 2).exact(), "integers or booleans"),
        (lambda: solve(goal=WinRound(2)).exact(), "integers or booleans"),
        (lambda: solve(Rules(17)).exact(), "up to 16 tiles, not 17"),
        (lambda: solve(Rules(11, rows=2)).exact(), "up to 10 tiles in each of two rows, not 11"),
        (lambda: solve(Rules(17)).distribution(exact=True), "up to 16 tiles, not 17"),
        (lambda: solve(goal=WinRound(2)).distribution(exact=True), "integers or booleans"),
        (lambda: seat_odds(Rules(11, rows=2), 2), "up to 10 tiles in each of two rows, not 11"),
        (lambda: solve(Rules(rows=2)).value([1]), "b9 cannot be shut while the 1 in front of it is open"),
        (lambda: solve(threads=0), "threads must be from 1"),
        (lambda: WinRound(9), "from 2 to 8, not 9"),
        (lambda: WinRound(2, [3, 4]), "already over"),
        (lambda: solve(Rules(shut_wins=True), WinRound(3, [0])), "already over"),
        (lambda: solve(goal=WinRound(2, [46])), "no turn can score 46"),
        (lambda: solve(Rules(13), WinRound(2)), "up to 12 tiles, not 13"),
        (lambda: seat_odds(Rules(10, scoring="digits"), 2), 'up to 9 tiles with "digits"'),
        (lambda: solve().choose_dice(Game(Rules(10)).state), r"for Rules\(9\), not Rules\(10\)"),
        (lambda: solve().choose_tiles(Game().state), "no move to choose"),
    ],
)
def test_refusals_name_the_cause(ask, message):
    with pytest.raises(ValueError, match=message):
        ask()
