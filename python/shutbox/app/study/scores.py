"""How final scores are spread, and how one score compares with them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate
from math import fsum
from typing import TypeAlias

from shutbox import Record, Rules
from shutbox._base.words import counted
from shutbox._play.study.figures import mean, percent
from shutbox.app.study.dataset import Column, Dataset

#: The chance of each score, the scores rising.
Distribution: TypeAlias = Mapping[int, float]

_QUANTILES = {"half": 0.5, "a quarter": 0.25}
_NEAR = 0.04
_LARGEST_PLAIN_SCORE = 500


def at_most(distribution: Distribution) -> dict[int, float]:
    """The chance of each score or a lower one."""
    return dict(zip(distribution, accumulate(distribution.values()), strict=True))


def mean_of(distribution: Distribution) -> float:
    return fsum(score * chance for score, chance in distribution.items())


def shares(record: Record) -> Distribution:
    games = record.games
    return {score: count / games for score, count in record.counts.items()}


def has_huge_scores(rules: Rules) -> bool:
    """Whether a chart has no room for a bar at every score."""
    return rules.score(rules.all_tiles) > _LARGEST_PLAIN_SCORE


def by_length(distribution: Distribution) -> dict[int, float]:
    """The chance of a score with each number of digits. A shut box has none."""
    chances: defaultdict[int, float] = defaultdict(float)
    for score, chance in distribution.items():
        chances[len(str(score)) if score else 0] += chance
    return chances


def typical_scores(distribution: Distribution) -> str:
    """The scores that about half, and about a quarter, of all games reach."""
    running = at_most(distribution)
    sentences: dict[int, str] = {}
    for name, share in _QUANTILES.items():
        score = next(score for score, chance in running.items() if chance >= share)
        games = f"{percent(running[score])} of all games"
        if abs(running[score] - share) <= _NEAR:
            games = f"About {name} of all games ({percent(running[score])})"
        sentences.setdefault(score, f"{games} end on {score:,}{' or less' if score else ''}.")
    return " ".join(sentences.values())


def read_score(text: str) -> int | None:
    """A typed whole number, which may have commas between its thousands; `None` if it is anything else."""
    found = re.fullmatch(r"\s*(-?(?:\d{1,30}|\d{1,3}(?:,\d{3}){1,9}))\s*", text)
    return int(found[1].replace(",", "")) if found else None


def verdict(rules: Rules, distribution: Distribution, score: int) -> str:
    """How a score compares with the games of a perfect player."""
    if score not in rules.possible_scores():
        highest = rules.score(rules.all_tiles)
        limits = "" if 0 <= score <= highest else f" Scores run from 0 to {highest:,}."
        return f"No turn can score {score:,} under these rules.{limits}"
    worse = fsum(chance for other, chance in distribution.items() if other > score)
    better = fsum(chance for other, chance in distribution.items() if other < score)
    return (
        f"A score of {score:,} beats {percent(worse)} of a perfect player's games, "
        f"ties with {percent(distribution.get(score, 0))} and loses to {percent(better)}."
    )


def own_results(distribution: Distribution, record: Record) -> str:
    return (
        f"Your mean over {counted(record.games, 'game')} is {mean(mean_of(shares(record)))}, "
        f"against {mean(mean_of(distribution))} for perfect play."
    )


def score_chances(distribution: Distribution, record: Record | None) -> Dataset:
    own = record.counts if record else {}
    chances = {score: distribution.get(score, 0.0) for score in sorted({*distribution, *own})}
    columns = [Column("Score", "{:,}".format), Column("Chance", percent), Column("This or less", percent)]
    if own:
        columns.append(Column("Your games", "{:,}".format))
    rows = [
        (score, chances[score], running, own.get(score, 0))[: len(columns)]
        for score, running in at_most(chances).items()
    ]
    return Dataset("Chance of each score", columns, rows)
