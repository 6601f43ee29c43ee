"""One contract for every player, and their exact grades."""

import pickle
import random
import sys
from itertools import count

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import bots, slow
from support.rule_sets import BUILT_INS, NEWER, UNUSUAL, played, rule_sets, seeds

from shutbox import (
    Game,
    IllegalMoveError,
    Player,
    PlayerError,
    Rules,
    WinRound,
    evaluate,
    get_player,
    review,
    solve,
)


@pytest.mark.parametrize("rules", UNUSUAL + NEWER, ids=repr)
@pytest.mark.parametrize("given_as", [*BUILT_INS, bots.first_move, solve])
def test_every_player_keeps_the_contract(given_as, rules):
    player = get_player(solve(rules) if given_as is solve else given_as, seed=1)
    twin = pickle.loads(pickle.dumps(player))
    assert isinstance(player, Player)
    for seed in range(10):
        game = Game(
            rules, players=1 if len(rules.all_tiles) > 10 or rules.tiles[-1] in (10, 12) else 3, seed=seed
        )
        while not game.is_over:
            state, saved = game.state, game.to_json()
            if state.roll is None:
                choice, legal, act = player.choose_dice(state), state.dice_options, game.roll
                assert choice == twin.choose_dice(state)
            else:
                choice, legal, act = player.choose_tiles(state), state.moves, game.shut
                assert choice == twin.choose_tiles(state)
            assert choice in legal
            assert game.to_json() == saved
            act(choice)


def test_to_win_plays_the_solution_of_its_seat():
    rules = Rules(7)
    for seed in range(30):
        game = played(rules, seed, "to-win", players=3)
        for step in game.history:
            solution = solve(rules, WinRound(3, game.scores[: step.seat]))
            assert solution.best_dice(step.open_tiles) == len(step.roll)
            assert (solution.best_move(step.open_tiles, step.roll) or ()) == step.shut
    assert evaluate("to-win") == evaluate("best")


def plain_dice(rules):
    def choose(tiles):
        options = slow.dice_options(rules, tiles)
        return options[0] if sum(map(slow.number, tiles)) <= rules.sides else options[-1]

    return choose


def by_first_die(moves, roll):
    return [moves[roll[0] % len(moves)]] if moves else []


PICKS = [
    ("simple", lambda moves, roll: moves[:1]),
    ("most-tiles", lambda moves, roll: moves[-1:]),
    ("random", lambda moves, roll: moves),
    (lambda state: by_first_die(state.moves, state.roll)[0], by_first_die),
]


@pytest.mark.slow
@given(rule_sets(max_tiles=6), st.sampled_from(PICKS))
def test_grades_agree_with_the_slow_solver(rules, pair):
    player, pick = pair
    chances = slow.distribution(
        rules,
        rules.all_tiles,
        plain_dice(rules),
        lambda tiles, roll: pick(slow.moves(rules, tiles, roll), roll),
    )
    mean = sum(score * chance for score, chance in chances.items())
    grade = evaluate(player, rules)
    assert grade.distribution == pytest.approx(chances, rel=1e-12, abs=0)
    assert (grade.mean_score, grade.shut_chance) == pytest.approx((mean, chances.get(0, 0)), rel=1e-12)
    assert grade.regret == pytest.approx(mean + slow.Solver(rules).value(rules.all_tiles), abs=1e-11 * mean)
    costs = [mistake.cost for mistake in grade.mistakes]
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) == pytest.approx(grade.regret)
    best = solve(rules)
    for mistake in grade.mistakes:
        tiles, roll = mistake.open_tiles, mistake.roll
        values = best.dice_values(tiles) if roll is None else best.move_values(tiles, roll)
        assert values[mistake.chosen] > values[mistake.best] == pytest.approx(min(values.values()))


def test_a_function_is_graded_like_the_built_in_that_it_imitates():
    ours, theirs = evaluate("simple"), evaluate(bots.first_move)
    assert theirs.distribution == pytest.approx(ours.distribution)
    assert [(m.open_tiles, m.chosen) for m in theirs.mistakes] == [
        (m.open_tiles, m.chosen) for m in ours.mistakes
    ]


def test_perfect_play_has_no_regret():
    grade = evaluate(solve(Rules(10)))
    assert (grade.regret, grade.mistakes) == (0, ())
    assert grade.mean_score == pytest.approx(solve(Rules(10)).value())


def test_a_grade_against_another_goal_is_in_its_units():
    assert evaluate("all-out").mistake_count == 47
    assert evaluate("all-out", goal="shut").mistakes == ()
    grade = evaluate("simple", goal="shut")
    assert grade.regret == pytest.approx(solve(goal="shut").value() - grade.shut_chance, rel=1e-9)


@pytest.mark.parametrize("keep", [0, 7])
def test_a_grade_can_list_only_the_costliest_mistakes(keep):
    whole, short = evaluate("random"), evaluate("random", mistakes=keep)
    assert short.mistakes == whole.mistakes[:keep]
    assert short.mistake_count == len(whole.mistakes)
    assert short.regret == pytest.approx(whole.regret, rel=1e-14)


def test_more_mistakes_than_can_be_listed_can_still_be_counted():
    assert evaluate("random", Rules(16, dice=4), mistakes=0).mistake_count > 2_000_000


def test_a_solution_refuses_other_rules():
    with pytest.raises(ValueError, match=r"for Rules\(10\), not Rules\(9\)"):
        evaluate(solve(Rules(10)), Rules(9))


def test_chance_and_memory_are_noticed():
    calls, chance = count(), random.Random(1)
    for bot in (
        lambda state: chance.choice(state.moves),
        lambda state: state.moves[0 if next(calls) < 2000 else -1],
    ):
        with pytest.raises(PlayerError, match="answered in two ways"):
            evaluate(bot)


def test_a_failing_bot_is_named_with_its_position():
    with pytest.raises(
        PlayerError, match=r"'fails_on_seven' raised ZeroDivisionError.* 8 and 9 open"
    ) as caught:
        evaluate(bots.fails_on_seven)
    assert sum(caught.value.roll) == 7
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    with pytest.raises(IllegalMoveError, match=r"'cheats' made an illegal move .* makes 45"):
        evaluate(bots.cheats)


@pytest.mark.parametrize(
    ("player", "error", "message"),
    [("bset", ValueError, "choose best, all-out"), (3, TypeError, "not 3"), (dict, TypeError, "is a class")],
)
def test_what_is_not_a_player(player, error, message):
    with pytest.raises(error, match=message):
        get_player(player)


@given(rule_sets(max_tiles=9), seeds, st.sampled_from(["best", "random", "all-out"]))
def test_a_review_adds_up_to_the_score(rules, seed, player):
    game, solution = played(rules, seed, player, players=2), solve(rules)
    for seat, score in enumerate(game.scores):
        found, steps = review(game, seat), [step for step in game.history if step.seat == seat]
        assert (found.score, found.expected) == (score, solution.value())
        assert found.expected - found.luck + found.cost == pytest.approx(
            score, abs=1e-11 * rules.score(rules.all_tiles)
        )
        assert found.cost == pytest.approx(sum(decision.cost for decision in found.decisions))
        assert found.cost == 0 or player != "best"
        real = [len(rules.dice_options(s.open_tiles)) > 1 for s in steps]
        real += [len(rules.moves(s.open_tiles, s.roll)) > 1 for s in steps]
        assert len(found.decisions) == sum(real)
        assert len(found.expectations) == len(steps)
        assert found.expectations[-1] == (score, score)


@given(rule_sets(), seeds, st.sampled_from(["turns", "rolls"]))
@example(Rules(3, shut_wins=True), 1, "rolls")
def test_a_review_against_another_goal_adds_up_to_its_payoff(rules, seed, order):
    def payoff(score):
        return score % 5

    game = played(rules, seed, "random", players=3, order=order)
    for seat, score in enumerate(game.scores):
        found = review(game, seat, goal=payoff)
        assert found.expected + found.luck - found.cost == pytest.approx(payoff(score), abs=1e-10)
        plain = review(game, seat)
        assert plain.expected - plain.luck + plain.cost == pytest.approx(score, rel=1e-9, abs=1e-4)


def test_a_review_of_one_known_turn():
    game = Game(Rules([1, 4, 5, 6, 7, 8]))
    game.enter_roll((6, 6))
    game.shut((4, 8))
    with pytest.raises(ValueError, match="has not finished"):
        review(game)
    game.enter_roll((1, 1))
    (decision,) = review(game).decisions
    assert (decision.roll, decision.chosen, decision.best) == ((6, 6), (4, 8), (5, 7))
    assert decision.cost == pytest.approx(12.0850 - 9.4500, abs=1e-4)


def test_a_bot_that_exits_has_failed():
    with pytest.raises(PlayerError, match="raised SystemExit"):
        evaluate(lambda state: sys.exit(0))
