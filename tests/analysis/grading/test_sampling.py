"""Estimates from a few turns, held against exact grades."""

from math import inf
from statistics import fmean, pstdev

import pytest
from support.arbitrary_player import Arbitrary, slow_endings

from shutbox import Rules, evaluate, get_player, solve
from shutbox._analysis.grading.sampling import sampled, share_error
from shutbox._analysis.head_to_head import TurnResults
from shutbox._analysis.seats import Seat
from shutbox._games.referee import Referee


def sample_of(player, perfect, turns, seed=0):
    seat, referee = Seat(perfect.rules), Referee(get_player(player), may_forfeit=True)
    return sampled(referee, perfect, [seat], turns, inf, seed)[seat]


def test_thirty_turns_of_the_first_move_never_beat_perfect_play_and_come_close_to_the_truth():
    perfect, exact = solve(), evaluate("simple")
    samples = [sample_of("simple", perfect, 30, seed) for seed in range(20)]
    means = [one.figures(0, has_default_dice=True).mean_score for one in samples]
    assert min(means) >= perfect.value()
    assert means == pytest.approx([exact.mean_score] * 20, abs=0.5)  # by their scores, the error would be 1.5
    true_share = TurnResults(exact.distribution).share_against(10)
    errors = [one.results().share_against(10) - true_share for one in samples]
    assert pstdev(errors, 0) < min(0.02, fmean(share_error([one]) for one in samples))


@pytest.mark.parametrize("rules", [Rules(4), Rules(3, rows=2), Rules(5, matching="each-die")], ids=repr)
def test_the_estimates_of_a_player_with_chances_and_forfeits_are_those_of_the_slow_solver(rules):
    player = Arbitrary(5, fails=0.03)
    endings, sample = slow_endings(rules, player), sample_of(player, solve(rules), 1500)
    full_box, results = rules.score(rules.all_tiles), sample.results()
    mean = float(sum(chance * (full_box if score is None else score) for score, chance in endings.items()))
    figures = sample.figures(10**6, has_default_dice=False)
    assert figures.mean_score == pytest.approx(mean, abs=4 * sample.std_error())
    assert sum(mistake.cost for mistake in figures.mistakes) == pytest.approx(figures.regret)
    by_distribution = sum(s * c for s, c in results.chances.items()) + full_box * results.forfeit_chance
    assert by_distribution == pytest.approx(figures.mean_score)
    for score in rules.possible_scores():
        share = sum(c * ((s < score) + (s <= score)) / 2 for s, c in endings.items() if s is not None)
        assert results.share_against(score) == pytest.approx(float(share), abs=4 * share_error([sample]))


def test_faultless_turns_give_perfect_play_but_claim_no_certainty():
    sample = sample_of("best", perfect := solve(), 10)
    assert sample.results().chances == perfect.distribution()
    assert (sample.std_error(), share_error([sample])) == (None, pytest.approx(0.1))


def test_a_player_that_always_fails_scores_the_full_box():
    figures = sample_of(lambda state: None, solve(), 10).figures(0, has_default_dice=True)
    assert (figures.mean_score, figures.forfeit_chance, figures.distribution) == (45, 1, {45: 1})
