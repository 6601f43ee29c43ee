"""How final scores are spread, and how one score compares with them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate
from math import fsum
from typing import TypeAlias

from shutbox import Record, Rules
from shutbox._base.language import N_, _, current_language, ngettext, number
from shutbox._play.study.dataset import Column, Dataset
from shutbox._play.study.figures import mean, percent

#: The chance of each score, the scores rising.
Distribution: TypeAlias = Mapping[int, float]

_ABOUT = {
    0.5: N_("About half of all games ({share}) end on {score} or less."),
    0.25: N_("About a quarter of all games ({share}) end on {score} or less."),
}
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
    for least, about in _ABOUT.items():
        score = next(score for score, chance in running.items() if chance >= least)
        text = (
            about if running[score] - least <= _NEAR else N_("{share} of all games end on {score} or less.")
        )
        text = text if score else N_("{share} of all games end on {score}.")
        sentences.setdefault(score, _(text, share=percent(running[score]), score=score))
    return " ".join(sentences.values())


def read_score(text: str) -> int | None:
    """A typed whole number, whose thousands may be marked; `None` if it is anything else."""
    mark = current_language().thousands_mark
    mark = r"\s" if mark.isspace() else re.escape(mark)
    found = re.fullmatch(rf"\s*(-?(?:\d{{1,30}}|\d{{1,3}}(?:{mark}\d{{3}}){{1,9}}))\s*", text)
    return int(re.sub(mark, "", found[1])) if found else None


def verdict(rules: Rules, distribution: Distribution, score: int) -> str:
    """How a score compares with the games of a perfect player."""
    if score not in rules.possible_scores():
        highest = rules.score(rules.all_tiles)
        said = _("No turn can score {score} under these rules.", score=score)
        limits = _("Scores run from 0 to {highest}.", highest=highest)
        return said if 0 <= score <= highest else f"{said} {limits}"
    return _(
        "A score of {score} beats {worse} of a perfect player's games, "
        "ties with {same} and loses to {better}.",
        score=score,
        worse=percent(fsum(chance for other, chance in distribution.items() if other > score)),
        same=percent(distribution.get(score, 0)),
        better=percent(fsum(chance for other, chance in distribution.items() if other < score)),
    )


def own_results(distribution: Distribution, record: Record) -> str:
    return ngettext(
        "Your mean over {count} game is {own}, against {perfect} for perfect play.",
        "Your mean over {count} games is {own}, against {perfect} for perfect play.",
        record.games,
        own=mean(mean_of(shares(record))),
        perfect=mean(mean_of(distribution)),
    )


def score_chances(distribution: Distribution, record: Record | None) -> Dataset:
    own = record.counts if record else {}
    chances = {score: distribution.get(score, 0.0) for score in sorted({*distribution, *own})}
    columns = [
        Column(N_("Score"), number),
        Column(N_("Chance"), percent),
        Column(N_("This or less"), percent),
    ]
    if own:
        columns.append(Column(N_("Your games"), number))
    rows = [
        (score, chances[score], running, own.get(score, 0))[: len(columns)]
        for score, running in at_most(chances).items()
    ]
    return Dataset("chance-of-each-score", _("Chance of each score"), columns, rows)
