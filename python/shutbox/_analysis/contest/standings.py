"""What each entrant has won, and how sure that is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import get_args

from shutbox import _core
from shutbox._games.remote.failure import Reason

_Z = NormalDist().inv_cdf(0.975)
_REASONS = get_args(Reason)

COLUMNS = ("name", "share", "low", "high", "mean_score", "forfeits", *_REASONS, "first_forfeit")


@dataclass(frozen=True)
class Standing:
    """One player's share of its rounds, with a k-way tie counted as 1/k, and its 95% confidence interval."""

    name: str
    share: float
    low: float
    high: float
    mean_score: float
    """Over the turns that it played. A forfeited turn scores the full box."""
    forfeits: dict[str, int] = field(default_factory=dict, hash=False)
    """How many rounds it forfeited, for each of "timeout", "crash", "error" and "illegal" that arose."""
    first_forfeit: str | None = field(default=None, repr=False)
    """What went wrong the first time, and where."""


@dataclass
class Tally:
    """One entrant's results over some deals. A round has `ROUND_PARTS`, so that any tie shares it exactly."""

    parts: Counter[int] = field(default_factory=Counter)  # how many deals gave it each number of parts
    points: int = 0
    turns: int = 0
    forfeits: Counter[str] = field(default_factory=Counter)
    first_forfeit: str | None = None


def standing(name: str, tallies: Sequence[Tally], seats: int) -> Standing:
    parts = sum((tally.parts for tally in tallies), Counter[int]())
    deals, whole_deal = parts.total(), seats * _core.ROUND_PARTS
    share = sum(won * count for won, count in parts.items()) / (whole_deal * deals)
    # The deals are the independent samples. As in Agresti and Coull's interval, z² imagined deals are added
    # at the extremes, so that a short or one-sided tournament does not claim certainty. They average an even
    # share of the table. For a player above that they average its own share, up to a half: pulled further
    # down, a strong player's interval at a large table would miss the truth up to one time in three.
    pull = min(max(share, 1 / seats), 0.5)
    samples = [(won / whole_deal, float(count)) for won, count in sorted(parts.items())]
    samples += [(0.0, _Z**2 * (1 - pull)), (1.0, _Z**2 * pull)]
    size = deals + _Z**2
    centre = sum(value * weight for value, weight in samples) / size
    margin = _Z * sqrt(sum((value - centre) ** 2 * weight for value, weight in samples)) / size
    forfeits = sum((tally.forfeits for tally in tallies), Counter[str]())
    return Standing(
        name=name,
        share=share,
        low=max(0.0, min(share, centre - margin)),
        high=min(1.0, max(share, centre + margin)),
        mean_score=sum(tally.points for tally in tallies) / sum(tally.turns for tally in tallies),
        forfeits=dict(sorted(forfeits.items(), key=lambda item: (-item[1], item[0]))),
        first_forfeit=next((tally.first_forfeit for tally in tallies if tally.first_forfeit), None),
    )


def forfeits_in_words(one: Standing) -> str:
    """Such as "12 timeout, 3 illegal"; empty if there were none."""
    return ", ".join(f"{count:,} {reason}" for reason, count in one.forfeits.items())


def row(one: Standing) -> tuple[str | float | None, ...]:
    """A standing in `COLUMNS`, for a frame or a spreadsheet."""
    counts = [one.forfeits.get(reason, 0) for reason in _REASONS]
    return one.name, one.share, one.low, one.high, one.mean_score, sum(counts), *counts, one.first_forfeit
