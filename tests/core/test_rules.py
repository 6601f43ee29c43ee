import copy
import dataclasses
import pickle
from itertools import combinations, count

import numpy as np
import pytest
from core import slow
from core.samples import UNUSUAL, rule_sets
from hypothesis import given

from shutbox import Game, IllegalMoveError, InvalidRulesError, Rules


@given(rule_sets(max_tiles=6))
def test_every_answer_agrees_with_the_slow_rules(rules):
    rolls = [roll for dice in {1, rules.dice} for roll in slow.unordered_rolls(rules, dice)]
    for tiles in slow.subsets(rules.tiles):
        assert rules.score(tiles) == slow.score(rules, tiles)
        assert rules.dice_options(tiles) == slow.dice_options(rules, tiles)
        for roll in rolls:
            assert (
                rules.moves(tiles, roll) == rules.moves(tiles, roll[::-1]) == slow.moves(rules, tiles, roll)
            )
            if rules.matching == "total":
                assert rules.moves(tiles, sum(roll)) == rules.moves(tiles, roll)


@given(rule_sets(max_tiles=6))
def test_a_game_accepts_exactly_the_listed_moves(rules):
    for roll in slow.unordered_rolls(rules, rules.dice_options(rules.tiles)[-1]):
        game, accepted = Game(rules), set()
        game.enter_roll(roll)
        for move in slow.subsets(rules.tiles):
            try:
                copy.copy(game).shut(move)
            except IllegalMoveError:
                continue
            accepted.add(move)
        assert accepted == set(rules.moves(rules.tiles, roll))


def test_move_order():
    assert Rules().moves(range(1, 10), 8) == ((8,), (1, 7), (2, 6), (3, 5), (1, 2, 5), (1, 3, 4))


def test_the_largest_roll_on_the_largest_box_has_every_partition_into_different_parts():
    moves = Rules(24, dice=4).moves(range(1, 25), 24)
    expected = {move for size in range(1, 7) for move in combinations(range(1, 25), size) if sum(move) == 24}
    assert len(moves) == len(expected)
    assert set(moves) == expected


def test_digits_are_read_in_rising_order():
    assert Rules(12, scoring="digits").score({11, 3, 9, 7}) == 37911


def test_fields_are_normalised():
    assert Rules(9) == Rules(range(9, 0, -1)) == Rules(np.arange(1, 10), dice=np.int8(2), one_die=True)
    assert hash(Rules(np.int64(9))) == hash(Rules(iter(range(1, 10))))
    assert Rules(one_die=np.False_) == Rules(one_die=False)
    assert Rules(one_die=False).one_die == "never"
    assert Rules({5, 4}).tiles == (4, 5)
    assert Rules() != Rules(shut_wins=True)


@pytest.mark.parametrize("rules", UNUSUAL, ids=repr)
def test_rules_are_frozen_values(rules):
    assert pickle.loads(pickle.dumps(rules)).moves(rules.tiles, (1,)) == rules.moves(rules.tiles, (1,))
    assert copy.deepcopy(rules) == eval(repr(rules)) == Rules(**dataclasses.asdict(rules)) == rules
    assert dataclasses.replace(rules, max_tiles=5).max_tiles == 5
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules.dice = 3


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tiles": 0}, "from 1 to 24, not 0"),
        ({"tiles": 25}, "from 1 to 24, not 25"),
        ({"tiles": 10**5000}, "far out of range"),
        ({"tiles": []}, "at least one tile"),
        ({"tiles": [1, 1]}, "tile 1 is given twice"),
        ({"tiles": count(1)}, "no tile 25"),
        ({"dice": 5}, "from 1 to 4, not 5"),
        ({"sides": 1}, "at least 2, not 1"),
        ({"dice": 3, "sides": 9}, r"at most 24, not 3 \* 9"),
        ({"one_die": "maybe"}, '"optional", "forced" or "never", not "maybe"'),
        ({"matching": "\ud800"}, "matching must be"),
        ({"max_tiles": 0}, "at least 1, not 0"),
        ({"tiles": 13, "scoring": "digits"}, "up to 12, not 13"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_rules_name_the_cause(settings, message):
    with pytest.raises(InvalidRulesError, match=message):
        Rules(**settings)


@pytest.mark.parametrize(
    ("rules", "tiles", "roll", "message"),
    [
        (Rules(), [10], 5, "no tile 10: this box has 1, 2, .* and 9"),
        (Rules(), [3, 3], 5, "given twice"),
        (Rules(), [3], 13, "no roll makes 13"),
        (Rules(), [3], (8,), "1 to 6, not 8"),
        (Rules(), [3], (1, 1, 1), "1 face or 2, not 3"),
        (Rules(dice=4, sides=2), [3], 3, "no roll makes 3"),
        (Rules(matching="one-tile"), [3], 5, "give the faces"),
    ],
)
def test_impossible_questions_name_the_cause(rules, tiles, roll, message):
    with pytest.raises(IllegalMoveError, match=message):
        rules.moves(tiles, roll)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "Once every tile above 6 is shut, you may roll just one die."),
        ({"one_die": "forced", "one_die_when": "low-total"}, "add up to 6 or less, you must roll"),
        ({"one_die": False}, "always roll both dice"),
        ({"tiles": [4, 6], "dice": 3, "sides": 8}, "tiles 4 and 6, and you roll three 8-sided dice"),
        ({"matching": "one-tile"}, "one open tile that matches one of the dice or their total"),
        ({"matching": "each-die"}, "one tile for each die if the dice all differ"),
        ({"max_tiles": 2}, "at most 2 tiles"),
        ({"scoring": "count"}, "the number of open tiles"),
        ({"scoring": "digits"}, "leaving 1, 4 and 7 scores 147"),
        ({"shut_wins": True}, "wins the round at once"),
    ],
)
def test_describe_states_each_rule(settings, words):
    assert words in Rules(**settings).describe()
