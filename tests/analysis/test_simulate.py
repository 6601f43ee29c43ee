import multiprocessing
import statistics
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from scipy.stats import chisquare
from support import bots
from support.executors import assert_same_with
from support.rule_sets import BUILT_INS, NEWER, UNUSUAL, rule_sets, seeds

from shutbox import PlayerError, Rules, evaluate, seat_odds, simulate, solve, tournament


def fit(counts, chances):
    """The p-value of a chi-square test, with the rare scores pooled."""
    games = sum(counts.values())
    assert counts.keys() <= chances.keys()
    common = [score for score, chance in chances.items() if chance * games >= 10]
    pairs = [(counts.get(score, 0), chances[score] * games) for score in common]
    if rare := chances.keys() - common:
        pairs.append((sum(counts.get(score, 0) for score in rare), games * sum(chances[s] for s in rare)))
    return chisquare(*zip(*pairs, strict=True)).pvalue


@pytest.mark.parametrize("rules", [*UNUSUAL, *NEWER, Rules(14, dice=4)], ids=repr)
@pytest.mark.parametrize("player", BUILT_INS)
def test_scores_fit_the_exact_distribution(player, rules):
    result = simulate(player, rules, games=100_000, seed=1)
    assert fit(result.counts, evaluate(player, rules, mistakes=0).distribution) > 1e-4


def test_a_long_run_fits_too():
    assert fit(simulate("best", games=100_000_000, seed=2).counts, solve().distribution()) > 1e-3


def test_the_figures_come_from_the_counts():
    result = simulate("random", games=500)
    scores = [score for score, count in result.counts.items() for _ in range(count)]
    assert (len(scores), result.games, scores) == (500, 500, sorted(scores))
    assert result.mean_score == pytest.approx(statistics.mean(scores))
    assert result.std_error == pytest.approx(statistics.stdev(scores) / 500**0.5)
    assert result.shut_chance == scores.count(0) / 500
    assert result == simulate("random", games=500, seed=result.seed)


@given(rule_sets(max_tiles=9), seeds)
@example(Rules(), 1)
@example(Rules(12, dice=4, matching="one-tile"), 2)
def test_players_who_choose_alike_get_the_same_result(rules, seed):
    assert simulate("simple", rules, games=100, seed=seed) == simulate(
        bots.first_move, rules, games=100, seed=seed
    )


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules(7, dice=4, matching="one-tile"), *NEWER[1:3]], ids=repr)
@pytest.mark.parametrize("games", [50, 20_003])
def test_the_tuned_loops_play_the_turns_that_the_state_machine_does(rules, games):
    """A long run is played from a list of the strategy, and a short one move by move."""
    solution = solve(rules)
    player = SimpleNamespace(choose_dice=solution.choose_dice, choose_tiles=solution.choose_tiles)
    with ThreadPoolExecutor(2) as pool:
        in_pieces = simulate(player, rules, games=games, seed=3, executor=pool)
    assert in_pieces == simulate("best", rules, games=games, seed=3)


def test_a_built_in_is_not_solved_again_for_each_worker():
    never_used = SimpleNamespace(submit=None)
    assert simulate("best", games=1000, seed=1, executor=never_used) == simulate("best", games=1000, seed=1)


@pytest.mark.parametrize("player", ["best", "random"])
def test_threads_change_nothing(player):
    assert len({repr(vars(simulate(player, games=900_001, seed=4, threads=n))) for n in (1, 2, 7, None)}) == 1


def test_a_users_player_is_asked_at_every_decision():
    class Counting:
        dice = tiles = 0

        def choose_dice(self, state):
            self.dice += 1
            return 1

        def choose_tiles(self, state):
            self.tiles += 1
            return (1,)

    player = Counting()
    result = simulate(player, Rules(1), games=600, seed=1)
    assert (player.dice, player.tiles) == (600, result.counts[0])


def test_a_process_pool_changes_nothing():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert_same_with(pool)


def test_the_error_of_a_bot_says_how_to_repeat_it():
    def stumbles(state):
        return state.moves[0] if len(state.open_tiles) > 1 else None

    with pytest.raises(PlayerError, match=r"'stumbles' made an illegal move .* open, on a roll of") as caught:
        simulate(stumbles, games=1000)
    games = int(str(caught.value).split("games=")[1].split(",")[0])
    with pytest.raises(PlayerError) as again:
        simulate(stumbles, games=games, seed=caught.value.seed)
    assert str(again.value) == str(caught.value)
    with pytest.raises(PlayerError, match=r"'cheats' .* deals=1, seed=7"):
        tournament(["best", bots.cheats], seed=7)


def test_eight_seats_share_the_whole_round():
    assert sum(seat_odds(Rules(), 8)) == pytest.approx(1, rel=1e-12)
