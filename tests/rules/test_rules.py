import copy
import dataclasses
import pickle
from fractions import Fraction
from itertools import combinations, count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import slow
from support.rule_sets import NEWER, UNUSUAL, rule_sets

from shutbox import Game, IllegalMoveError, InvalidRulesError, Rules
from shutbox._games.round import Round
from shutbox._rules.questions import instruction, layout, positions, sums_for, why_no_move


@pytest.mark.slow
@given(rule_sets(max_tiles=6))
def test_every_answer_agrees_with_the_slow_rules(rules):
    rolls = [roll for dice in {1, rules.dice} for roll in slow.unordered_rolls(rules, dice)]
    assert positions(rules)[-1] == rules.all_tiles == slow.full(rules)
    assert sorted(positions(rules)) == sorted(slow.positions(rules))
    assert rules.possible_scores() == tuple(sorted({slow.score(rules, t) for t in slow.positions(rules)}))
    for tiles in slow.positions(rules):
        assert rules.score(tiles) == slow.score(rules, tiles)
        assert rules.dice_options(tiles) == slow.dice_options(rules, tiles)
        for roll in rolls:
            assert (
                rules.moves(tiles, roll) == rules.moves(tiles, roll[::-1]) == slow.moves(rules, tiles, roll)
            )
            if isinstance(next(iter(rules.rolls())), int):
                assert rules.moves(tiles, sum(roll)) == rules.moves(tiles, roll)
        for dice in rules.dice_options(tiles):
            stuck = [not slow.moves(rules, tiles, roll) for roll in slow.rolls(rules, dice)]
            assert rules.end_chance(tiles, dice) == Fraction(sum(stuck), len(stuck))


@given(rule_sets(max_tiles=5), st.integers(0, 10**6))
def test_a_bare_total_is_played_just_where_it_decides_the_moves_and_the_dice(rules, pick):
    tiles = slow.positions(rules)[1:][pick % (len(slow.positions(rules)) - 1)]
    rolls = [roll for dice in slow.dice_options(rules, tiles) for roll in slow.rolls(rules, dice)]
    for total in range(rules.dice * rules.sides + 2):
        meanings = {(len(roll), slow.moves(rules, tiles, roll)) for roll in rolls if sum(roll) == total}
        if len(meanings) == 1:
            after, faces = Round.at(rules, open_tiles=tiles).roll(total)
            assert (sum(faces), {(len(faces), after.state.moves)}) == (total, meanings)
        else:
            with pytest.raises(IllegalMoveError, match="give the faces" if meanings else "make"):
                Round.at(rules, open_tiles=tiles).roll(total)


def test_rolls_are_totals_unless_the_faces_matter():
    assert Rules().rolls()[7] == Fraction(1, 6)
    assert Rules().rolls(1) == dict.fromkeys(range(1, 7), Fraction(1, 6))
    doubles = Rules(unlucky="doubles").rolls()
    assert (len(doubles), doubles[4, 4], doubles[3, 5]) == (21, Fraction(1, 36), Fraction(1, 18))
    assert Rules().end_chance([1]) == 1
    assert Rules().end_chance(None) == 0


@given(rule_sets(max_tiles=6))
def test_a_game_accepts_exactly_the_listed_moves(rules):
    for roll in slow.unordered_rolls(rules, rules.dice_options(rules.all_tiles)[-1]):
        game, accepted = Game(rules), set()
        game.enter_roll(roll)
        for move in slow.subsets(rules.all_tiles):
            try:
                copy.copy(game).shut(move)
            except IllegalMoveError:
                continue
            accepted.add(move)
        assert accepted == set(rules.moves(rules.all_tiles, roll))


def test_move_order():
    assert Rules().moves(range(1, 10), 8) == ((8,), (1, 7), (2, 6), (3, 5), (1, 2, 5), (1, 3, 4))


def test_the_largest_roll_on_the_largest_box_has_every_partition_into_different_parts():
    moves = Rules(24, dice=4).moves(range(1, 25), 24)
    expected = {move for size in range(1, 7) for move in combinations(range(1, 25), size) if sum(move) == 24}
    assert len(moves) == len(expected)
    assert set(moves) == expected


def test_two_rows_of_nine():
    rules = Rules.named("Two rows")
    assert layout(rules) == (tuple(range(1, 10)), tuple(range(109, 100, -1)))
    assert [rules.number(9), rules.number(109)] == [9, 9]
    assert (1, 109) in rules.moves(rules.all_tiles, 10)
    assert len({move for tiles in positions(rules) for move in rules.moves(tiles, 12)}) == 164


def test_the_house_rules_as_people_put_them():
    full, times = range(1, 10), Rules.named("times-tables")
    assert (8, 12) in times.moves(times.tiles, (4, 5))
    assert sums_for(times, (4, 5)) == (9, 20)
    assert instruction(times, times.tiles, (4, 5)) == "Pick tiles that add up to 9 or 20."
    assert Rules(matching="either").moves(full, (3, 6)) == ((9,), (6,), (3,), (3, 6))
    assert Rules(first_tile=2).moves(full, 4) == ()
    assert why_no_move(Rules(unlucky="doubles"), full, (4, 4)) == "A double ends the turn."
    assert Rules(one_die_when=5).dice_options([1, 2, 3]) == (2,)


def test_digits_are_read_in_rising_order():
    assert Rules(12, scoring="digits").score({11, 3, 9, 7}) == 37911


def test_fields_are_normalised():
    assert Rules(9) == Rules(range(9, 0, -1)) == Rules(np.arange(1, 10), dice=np.int8(2), one_die=True)
    assert hash(Rules(np.int64(9))) == hash(Rules(iter(range(1, 10))))
    assert Rules(one_die=np.False_) == Rules(one_die=False)
    assert Rules(one_die=False).one_die == "never"
    assert Rules({5, 4}).tiles == (4, 5)
    assert Rules() != Rules(shut_wins=True)


@pytest.mark.parametrize("rules", UNUSUAL + NEWER, ids=repr)
def test_rules_are_frozen_values(rules):
    full = rules.all_tiles
    assert pickle.loads(pickle.dumps(rules)).moves(full, (1,)) == rules.moves(full, (1,))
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
        ({"rows": 3}, "rows must be 1 or 2, not 3"),
        ({"tiles": [1, 109]}, "no tile 109"),
        ({"tiles": 13, "rows": 2}, "up to 12 tiles each, not 13"),
        ({"rows": 2, "scoring": "digits"}, "needs one row"),
        ({"one_die_when": 0}, "at least 1, not 0"),
        ({"one_die_when": "soon"}, '"low-total" or a whole number, not "soon"'),
        ({"targets": []}, "at least one target"),
        ({"targets": ["sum", "quotient"]}, 'or "product", not "quotient"'),
        ({"targets": "product", "rows": 2}, "need one row"),
        ({"targets": "product", "matching": "either"}, 'need "total" matching'),
        ({"targets": "product", "sides": 8}, "two dice of at most 6 sides"),
        ({"targets": "product", "tiles": 13}, "numbers up to 12, not 13"),
        ({"unlucky": 13}, "from 1 to 12, not 13"),
        ({"unlucky": "sevens"}, 'a total or "doubles"'),
        ({"first_tile": 10}, "must be on the box"),
        ({"first_tile": 109, "rows": 2}, "front row, not 109"),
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
        ({"tiles": [4, 6], "dice": 3, "sides": 8}, "tiles 4 and 6. You roll 3 dice with 8 sides."),
        ({"matching": "one-tile"}, "one open tile: the number on one of the dice, or their total"),
        ({"matching": "each-die"}, "one tile for each die if the dice are all different"),
        ({"max_tiles": 2}, "at most 2 tiles"),
        ({"scoring": "count"}, "Count the tiles that are still open"),
        ({"scoring": "digits"}, "leaving 1, 4 and 7 scores 147"),
        ({"shut_wins": True}, "wins the round at once"),
        ({"rows": 2}, "in reverse order, 9 behind 1"),
        ({"rows": 2, "reach_behind": False}, "may not shut both"),
        ({"scoring": "front-double"}, "front tiles counted twice"),
        ({"one_die_when": 5}, "add up to 5 or less"),
        ({"matching": "either"}, "you may shut one tile for each die"),
        ({"targets": ("product", "sum")}, "Add or multiply the dice"),
        ({"targets": ("product", "difference")}, "Subtract or multiply the dice"),
        ({"targets": ("difference", "sum")}, "Add or subtract the dice"),
        ({"targets": ("product", "difference", "sum")}, "Add, subtract or multiply the dice"),
        ({"targets": ("difference",)}, "Take the lower die from the higher"),
        ({"targets": ("product",)}, "Multiply the dice"),
        ({"unlucky": 7}, "A roll of 7 ends the turn."),
        ({"unlucky": "doubles"}, "A double ends the turn."),
        ({"first_tile": 2}, "must shut the 2."),
    ],
)
def test_describe_states_each_rule(settings, words):
    assert words in Rules(**settings).describe()
