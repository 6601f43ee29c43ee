"""How final scores are spread."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import fsum, sqrt
from typing import Self

from msgspec import Struct

from shutbox._base import svg
from shutbox._base.language import ngettext

LONG_SCORE = 1000
"""Only tiles read as digits score so much. With bands of one width, nearly all would be in the first."""
_MOST_BARS = 80


class Band(Struct, frozen=True):
    """The scores from `low` to `high`, and the chance of one of them."""

    low: int
    high: int
    chance: float

    @property
    def digits(self) -> int:
        """The length of its scores, if it holds just those of one length; otherwise 0."""
        return len(str(self.low)) if self.high == 10 * self.low - 1 else 0

    @property
    def label(self) -> str:
        """Such as "7", "8\N{EN DASH}9" or "3 digits"."""
        if self.digits:
            return ngettext("{count} digit", "{count} digits", self.digits)
        return str(self.low) if self.low == self.high else f"{self.low}\N{EN DASH}{self.high}"


def band_of(score: int, bands: Sequence[Band]) -> int:
    """The place of the band that holds a score."""
    return bisect_right(bands, score, key=lambda band: band.low) - 1


def mean_score(weights: Mapping[int, float], games: int = 1) -> float:
    """From the chance of each score, or from how many of `games` ended on each."""
    return fsum(score * weight for score, weight in weights.items()) / games


class Distribution(dict[int, float]):
    """A `dict` of the chance of each final score, the scores rising."""

    __module__ = "shutbox"

    @classmethod
    def of_counts(cls, counts: Mapping[int, int]) -> Self:
        """The share of each score, from how many games ended on it."""
        games = sum(counts.values())
        return cls((score, count / games) for score, count in sorted(counts.items()))

    @property
    def mean(self) -> float:
        return mean_score(self)

    @property
    def std(self) -> float:
        """The standard deviation of one game's score."""
        mean = self.mean
        return sqrt(fsum((score - mean) ** 2 * chance for score, chance in self.items()))

    @property
    def shut_chance(self) -> float:
        return self.get(0, 0.0)

    def below(self, score: int) -> float:
        """The chance of a lower score."""
        return fsum(chance for other, chance in self.items() if other < score)

    def above(self, score: int) -> float:
        """The chance of a higher score."""
        return fsum(chance for other, chance in self.items() if other > score)

    def at_most(self) -> dict[int, float]:
        """For each score, the chance of it or a lower one."""
        return dict(zip(self, accumulate(self.values()), strict=True))

    def to_svg(self) -> str:
        """Its bar chart, as the text of an SVG file."""
        return svg.chart(self.bands(_MOST_BARS))

    def bands(self, most: int, highest: int | None = None) -> list[Band]:
        """The scores up to `highest` in at most so many bands of one width or, if long, by their length."""
        highest = max(self) if highest is None else highest
        if highest >= LONG_SCORE:
            return self.between([0, *(10**length for length in range(len(str(highest)) + 1))])
        width = highest // most + 1
        return self.between(range(0, highest + width + 1, width))

    def between(self, edges: Sequence[int]) -> list[Band]:
        """A band from each edge up to the next, which it leaves out. The edges must span all the scores."""
        chances: list[list[float]] = [[] for _edge in edges[1:]]
        for score, chance in self.items():
            chances[bisect_right(edges, score) - 1].append(chance)
        return [
            Band(low, end - 1, fsum(own)) for (low, end), own in zip(pairwise(edges), chances, strict=True)
        ]
