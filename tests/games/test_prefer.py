"""Players that are made of preferences."""

import copy
import json
import pickle
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import slow
from support.reference import REFERENCE
from support.rule_sets import rule_sets, seeds

from shutbox import (
    ArgumentError,
    Contestant,
    Game,
    IllegalMoveError,
    Match,
    Prefer,
    Rules,
    SaveError,
    evaluate,
    get_player,
    head_to_head,
    simulate,
    tournament,
)
from shutbox._analysis.simulate import simulated_game, simulated_scores
from shutbox._games.prefer import PREFERENCES
from shutbox._rules.state import state_at

preference_lists = st.lists(
    st.sampled_from([*PREFERENCES, "keep-1", "keep-2", "keep-5"]), unique=True, max_size=4
)


@pytest.mark.parametrize("case", REFERENCE["preferences"], ids=lambda case: ",".join(case["prefer"]))
def test_the_reference_figures(case):
    grade = evaluate(Prefer(*case["prefer"]))
    assert (grade.mean_score, grade.shut_chance) == pytest.approx(
        (case["mean_score"], case["shut_chance"]), abs=1e-9
    )


@settings(max_examples=40)
@given(rule_sets(max_tiles=6), preference_lists)
def test_its_moves_and_its_grade_agree_with_narrowing_the_moves_slowly(rules, preferences):
    player = Prefer(*preferences)

    def moves(tiles, roll):
        chosen = slow.preferred(rules, preferences, tiles, roll)[:1]
        if chosen and roll == tuple(sorted(roll)):
            assert player.choose_tiles(state_at(rules, tiles, roll)) == chosen[0]
        return chosen

    def dice(tiles):
        options = slow.dice_options(rules, tiles)
        count = options[0] if sum(map(slow.number, tiles)) <= rules.sides else options[-1]
        assert player.choose_dice(state_at(rules, tiles, None)) == count
        return count

    expected = slow.distribution(rules, slow.full(rules), dice, moves)
    grade = evaluate(player, rules)
    assert grade.distribution == pytest.approx(expected)
    endings, mean_rolls = slow.turns(rules, slow.full(rules), dice, moves)
    assert (grade.endings, grade.mean_rolls) == (pytest.approx(endings), pytest.approx(mean_rolls))


@settings(max_examples=25)
@given(rule_sets(max_tiles=6), preference_lists, seeds)
def test_the_games_that_are_replayed_are_those_that_were_simulated(rules, preferences, seed):
    player = Prefer(*preferences)
    scores = [simulated_game(player, rules, seed, turn).state.scores[0] for turn in range(9)]
    assert Counter(scores) == simulate(player, rules, games=9, seed=seed).counts
    assert Counter(scores[5:]) == simulated_scores(player, rules, seed, range(5, 9))


def test_the_last_of_every_preference_there_is_still_counts_after_the_first():
    idle = [f"keep-{number}" for number in range(10, 25)]
    used = ["keep-1", *PREFERENCES, *(f"keep-{number}" for number in range(2, 10))]
    state = state_at(Rules(), Rules().all_tiles, (6, 6))
    assert (
        Prefer(used[0], *idle, *used[1:]).choose_tiles(state)
        == slow.preferred(Rules(), used, state.open_tiles, state.roll)[0]
    )


@settings(max_examples=15)
@given(rule_sets(max_tiles=6), preference_lists, seeds, st.sampled_from([3, 500]))
def test_the_engine_plays_it_as_it_plays_itself(rules, preferences, seed, games):
    player = Prefer(*preferences)
    asked = player.choose_tiles
    assert simulate(player, rules, games=games, seed=seed) == simulate(asked, rules, games=games, seed=seed)
    native, in_python = (
        tournament({"it": one, "other": "simple"}, rules, deals=10, seed=seed) for one in (player, asked)
    )
    assert native.standings == in_python.standings
    assert head_to_head(player, "best", rules) == pytest.approx(head_to_head(asked, "best", rules))


def test_it_is_a_value_with_a_name():
    player = Prefer("safest", "keep-1")
    assert (str(player), repr(player)) == ("prefer:safest,keep-1", "Prefer('safest', 'keep-1')")
    twins = [get_player(str(player)), get_player("prefer: safest , keep-1"), copy.deepcopy(player)]
    assert {player, *twins, pickle.loads(pickle.dumps(player))} == {player}
    assert player != Prefer("keep-1", "safest")
    standings = tournament([player, "prefer:"], deals=2, seed=1).standings
    assert {one.name for one in standings} == {"prefer:safest,keep-1", "prefer:"}


def test_with_no_preferences_it_plays_the_first_move():
    assert evaluate(Prefer()) == evaluate("simple")


def test_a_subclass_is_asked_for_its_own_choices():
    class AllDice(Prefer):
        def choose_dice(self, state):
            return state.dice_options[-1]

    expected = evaluate("simple", Rules(4, one_die=False)).distribution
    assert evaluate(AllDice(), Rules(4)).distribution == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("prefer:safe", "no preference 'safe': choose fewest-tiles, .* or keep-1 to keep-24"),
        ("prefer:keep-0", "no preference 'keep-0'"),
        ("prefer:keep-25", "no preference 'keep-25'"),
        ("prefer:safest,,keep-1", "no preference ''"),
        ("prefer:safest,keep-1,safest", "'safest' is given twice"),
    ],
)
def test_a_wrong_preference_is_named(name, cause):
    with pytest.raises(ArgumentError, match=cause):
        get_player(name)


def test_it_refuses_a_list_and_a_state_with_no_move():
    with pytest.raises(TypeError, match="a preference must be a str"):
        Prefer(["safest"])
    with pytest.raises(IllegalMoveError, match="no move"):
        Prefer().choose_tiles(Game().state)


@pytest.mark.parametrize("player", [Prefer("safest", "keep-1"), "prefer:safest,keep-1"], ids=repr)
def test_a_match_saves_it_as_data(player):
    match = Match([Contestant("north", player), Contestant("south", "best")], rounds=2, seed=1)
    match.step()
    saved = match.to_json()
    assert json.loads(saved)["contestants"][0]["player"] == "prefer:safest,keep-1"
    resumed = Match.from_json(saved)
    for one in (match, resumed):
        one.play_computers()
    assert resumed.to_json() == match.to_json()
    with pytest.raises(SaveError, match="no preference 'bot"):
        Match.from_json(saved.replace("safest,keep-1", "bot.py"))
