"""Published figures, and those of a separate exact solver."""

from fractions import Fraction

import pytest
from support.reference import REFERENCE

from shutbox import Rules, WinRound, evaluate, seat_odds, solve


def cases(name):
    return pytest.mark.parametrize("case", REFERENCE[name], ids=lambda case: str(next(iter(case.values()))))


@cases("published")
def test_published_figures(case):
    chance = solve(Rules(**case["rules"]), "shut").exact()
    if "mean_score" in case:
        assert round(solve(Rules(**case["rules"])).value(), 3) == case["mean_score"]
    elif "shut_chance" in case:
        assert chance == Fraction(case["shut_chance"])
    else:
        assert round(100 * float(chance), 4) == case["shut_percent"]


@cases("best_play")
@pytest.mark.parametrize(("goal", "figure"), [("score", "mean_score"), ("shut", "shut_chance")])
def test_best_play(case, goal, figure):
    solution = solve(Rules(**case["rules"]), goal)
    assert solution.exact() == Fraction(case[figure])
    assert solution.value() == pytest.approx(Fraction(case[figure]), rel=1e-12, abs=0)


@cases("more_rules")
@pytest.mark.parametrize(("goal", "figure"), [("score", "mean_score"), ("shut", "shut_chance")])
def test_more_rules(case, goal, figure):
    solution = solve(Rules(**case["rules"]), goal)
    assert [solution.value(), float(solution.exact())] == pytest.approx([case[figure]] * 2, abs=1e-9)


@cases("positions")
def test_positions(case):
    goal = WinRound(**case["goal"]) if isinstance(case["goal"], dict) else case["goal"]
    solution = solve(Rules(**case["rules"]), goal)
    if "roll" in case:
        assert solution.best_move(case["open"], case["roll"]) == tuple(case["best_move"])
    else:
        assert solution.best_dice(case["open"]) == case["best_dice"]


@cases("players")
def test_built_in_players(case):
    grade = evaluate(case["player"])
    assert grade.mean_score == pytest.approx(case["mean_score"], rel=1e-12)
    assert grade.shut_chance == pytest.approx(case["shut_chance"], rel=1e-12)


@cases("seat_odds")
def test_seat_odds(case):
    odds = seat_odds(Rules(**case["rules"]), len(case["shares"]))
    assert odds == pytest.approx(case["shares"], rel=1e-12)
