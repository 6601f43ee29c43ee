"""The engine's survey of the simple rule, against a slow one that asks about each position in turn."""

from collections import defaultdict
from math import fsum

import pytest
from hypothesis import given
from support.study_pages import any_rules

from shutbox import solve
from shutbox._play.solutions import tied
from shutbox._rules.questions import plain_dice
from shutbox._rules.rules import without
from shutbox._solution.survey import survey


def choices_met(rules):
    """For each position that play can reach, the simple player's chance to meet each list of moves there."""
    # By the number of open tiles, so that every way into a position is added up before it is left.
    reached = [*(defaultdict(float) for _ in rules.all_tiles), {rules.all_tiles: 1.0}]
    met = {}
    for positions in reversed(reached[1:]):
        for open_tiles, chance in positions.items():
            met[open_tiles] = defaultdict(float)
            for dice in rules.dice_options(open_tiles):
                for roll, roll_chance in rules.rolls(dice).items():
                    share = chance * roll_chance * (dice == plain_dice(rules, open_tiles))
                    moves = rules.moves(open_tiles, roll)
                    met[open_tiles][moves] += share
                    for move in moves:
                        left = without(open_tiles, move)
                        reached[len(left)][left] += share * (move == moves[0])
    return met


@given(any_rules(most_tiles=5))
def test_the_survey_agrees_position_by_position(rules):
    best, met = solve(rules), choices_met(rules)
    found = survey(best, 10**6)
    chances, costs, more_tiles_gain = {}, {}, []
    for open_tiles, lists in met.items():
        for moves in filter(lambda moves: len(moves) > 1, lists):
            values = [best.value(without(open_tiles, move)) for move in moves]
            chances[open_tiles, moves] = lists[moves]
            costs[open_tiles, moves] = 0 if tied(values[0], min(values)) else values[0] - min(values)
            fewest = [value for move, value in zip(moves, values, strict=True) if len(move) == len(moves[0])]
            if not tied(min(fewest), min(values)):
                more_tiles_gain.append(values[0] - min(values))

    listed = {
        (each.open_tiles, rules.moves(*each[:2])): each for each in (*found.exceptions, *found.ordinary)
    }
    assert {key: each.chance for key, each in listed.items()} == pytest.approx(chances)
    assert {key: each.cost for key, each in listed.items()} == pytest.approx(costs)
    losses = [each.chance * each.cost for each in found.exceptions]
    assert losses == sorted(losses, reverse=True)
    right, everything = fsum(chances[key] for key in costs if not costs[key]), fsum(chances.values())
    assert found.share_best == (pytest.approx(right / everything) if everything else None)
    example = found.more_tiles_example
    assert (example.cost if example else 0) == pytest.approx(max(more_tiles_gain, default=0))

    values = {open_tiles: best.dice_values(open_tiles) for open_tiles in met}
    assert {each.open_tiles: each.one_is_better for each in found.dice_choices} == {
        open_tiles: next(iter(by_dice)) == 1
        for open_tiles, by_dice in values.items()
        if len(by_dice) > 1 and not tied(*by_dice.values())
    }
