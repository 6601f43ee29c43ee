"""A distribution's figures and bands."""

import json
import pickle
import statistics
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shutbox import Distribution, solve
from shutbox._base.distribution import band_of

games = st.lists(st.integers(0, 90) | st.integers(0, 10**9), min_size=1)


@given(games)
def test_its_figures_are_those_of_the_games(scores):
    shares, first = Distribution.of_counts(Counter(scores)), scores[0]
    assert list(shares) == sorted(set(scores))
    assert shares.mean == pytest.approx(statistics.mean(scores))
    assert shares.std == pytest.approx(statistics.pstdev(scores), abs=1e-6)
    assert shares.shut_chance == scores.count(0) / len(scores)
    assert shares.below(first) == pytest.approx(sum(score < first for score in scores) / len(scores))
    assert shares.at_most()[first] + shares.above(first) == pytest.approx(1)


@given(games, st.integers(11, 80))
def test_every_score_is_in_one_of_a_few_bands(scores, most):
    bands = Distribution.of_counts(Counter(scores)).bands(most)
    assert len(bands) <= most
    for place, band in enumerate(bands):
        inside = [score for score in scores if band.low <= score <= band.high]
        assert band.chance == pytest.approx(len(inside) / len(scores))
        assert all(band_of(score, bands) == place for score in inside)
    assert sum(band.chance for band in bands) == pytest.approx(1)


def test_bands_are_named():
    shares = Distribution({0: 0.5, 3: 0.5})
    assert [band.label for band in shares.bands(2)] == ["0\N{EN DASH}1", "2\N{EN DASH}3"]
    assert [band.label for band in shares.bands(9, highest=1234)][:3] == ["0", "1 digit", "2 digits"]


def test_it_serves_as_a_dict():
    chances = solve().distribution()
    assert chances == dict(chances) == pickle.loads(pickle.dumps(chances))
    assert (repr(chances), json.dumps(chances)) == (repr(dict(chances)), json.dumps(dict(chances)))
