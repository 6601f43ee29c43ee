"""What each next roll is worth."""

from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import slow
from support.reference import REFERENCE
from support.rule_sets import rule_sets

from shutbox import IllegalMoveError, Rules, WinRound, solve

PAYOFFS = {"score": None, "shut": lambda score: score == 0, "mixed": lambda score: (score * 7 + 3) % 5 - 2}


def weighted(rules, dice, values):
    return sum(chance * values[roll] for roll, chance in rules.rolls(dice).items())


@pytest.mark.parametrize("case", REFERENCE["roll_values"], ids=lambda case: str(case["open_tiles"]))
def test_the_reference_figures(case):
    values = solve().roll_values(iter(case["open_tiles"]))
    assert values == pytest.approx({int(total): value for total, value in case["by_total"].items()}, abs=1e-9)
    assert weighted(Rules(), 2, values) == pytest.approx(case["value"], abs=1e-9)
    assert Rules().end_chance(case["open_tiles"]) == Fraction(case["end_chance"])


@settings(max_examples=25)
@given(rule_sets(max_tiles=4), st.sampled_from(list(PAYOFFS)))
@example(Rules(5, matching="each-die", unlucky="doubles", first_tile=2), "score")
@example(Rules(4, targets=["difference", "product"]), "mixed")
def test_every_roll_agrees_with_the_slow_solver(rules, goal):
    solution, reference = solve(rules, PAYOFFS[goal] or goal), slow.Solver(rules, PAYOFFS[goal])
    sign = -1 if goal == "score" else 1
    for tiles in slow.positions(rules)[1:]:
        for dice in slow.dice_options(rules, tiles):
            values = solution.roll_values(tiles, dice)
            assert list(values) == list(rules.rolls(dice))
            for roll in slow.unordered_rolls(rules, dice):
                afters = [reference.value(slow.without(tiles, move)) for move in reference.moves(tiles, roll)]
                expected = sign * float(max(afters, default=reference.ending(tiles)))
                assert values[roll if roll in values else sum(roll)] == pytest.approx(expected)
        assert solution.roll_values(tiles) == solution.roll_values(tiles, reference.ranked_dice(tiles)[0])


def test_they_add_up_to_the_value_of_playing_to_win():
    solution = solve(goal=WinRound(3, [7]))
    assert weighted(Rules(), 2, solution.roll_values()) == pytest.approx(solution.value())


def test_a_shut_box_has_no_rolls_and_the_dice_must_be_allowed():
    assert solve().roll_values(()) == {}
    with pytest.raises(IllegalMoveError):
        solve().roll_values(None, 1)
