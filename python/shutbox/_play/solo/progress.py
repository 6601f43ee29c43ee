"""How well a player chooses under one set of rules: a level, and the figures of two charts."""

from functools import lru_cache
from itertools import pairwise
from math import fsum, sqrt

from msgspec import Struct

from shutbox._analysis.statistics import Record
from shutbox._base.distribution import Distribution, mean_score
from shutbox._base.language import _, ngettext, number, percentage
from shutbox._play import words
from shutbox._play.solo.history import History
from shutbox._play.solutions import solution, tied
from shutbox._rules.rules import Rules

FEWEST_TURNS = 20
_MOST_BANDS = 12


class ScoresChart(Struct):
    """The share of turns that end in each band of scores."""

    labels: list[str]
    own: list[float]
    perfect: list[float]
    readings: list[str]
    summary: str


class LossChart(Struct):
    """The mean points lost in a turn, in each run of turns since the first."""

    labels: list[str]
    losses: list[float]
    readings: list[str]


class Progress(Struct):
    level: str
    """Empty until there are enough turns to tell."""
    about_level: str
    scores: ScoresChart | None
    losses: LossChart | None


def progress(rules: Rules, record: Record, history: History) -> Progress:
    scores = _scores(rules, record) if record.games else None
    losses = _losses(history) if history.turns else None
    if history.turns < FEWEST_TURNS:
        wait = ngettext(
            "Play {count} more turn without Hint to find your level.",
            "Play {count} more turns without Hint to find your level.",
            FEWEST_TURNS - history.turns,
        )
        return Progress("", wait, scores, losses)
    loss = fsum(history.recent) / len(history.recent)
    names = {
        # Translators: use the names of the computer's levels.
        "best": _("Your level: Expert"),
        "simple": _("Your level: Good"),
        "random": _("Your level: Easy"),
        "most-tiles": _("Your level: Beginner"),
    }
    player, next_level = level(rules, loss)
    about = ngettext(
        "In your last {count} turn without Hint, your choices lost {points} points a turn.",
        "In your last {count} turns without Hint, your choices lost {points} points a turn.",
        len(history.recent),
        points=words.points(loss),
    )
    lines = [about, _("That is how the computer plays at this level.")]
    if next_level:
        lines.append(_("Lose less than {points} to reach the next level.", points=words.points(next_level)))
    return Progress(names[player], " ".join(lines), scores, losses)


def level(rules: Rules, loss: float) -> tuple[str, float]:
    """The built-in player whose band holds this mean loss in a turn, and the loss where that band begins."""
    return next((player, least) for player, least in reversed(_bands(rules)) if loss >= least)


@lru_cache(maxsize=64)
def _bands(rules: Rules) -> list[tuple[str, float]]:
    """Each level with the least loss of its band, best first. Of two that play alike, the stronger stays.

    An edge is half way between the square roots of two exact losses, since a weaker player's turns vary more.
    """
    from shutbox._analysis.evaluate import distribution_of  # slow to import, and Play starts without it

    perfect = solution(rules).value()
    means = {"best": perfect}
    for player in ("simple", "random", "most-tiles"):
        mean = mean_score(distribution_of(player, rules))
        if not any(tied(mean, other) for other in means.values()):
            means[player] = mean
    roots = sorted((sqrt(max(mean - perfect, 0)), player) for player, mean in means.items())
    edges = [(player, ((better + root) / 2) ** 2) for (better, _better), (root, player) in pairwise(roots)]
    return [("best", 0.0), *edges]


def _scores(rules: Rules, record: Record) -> ScoresChart:
    own, perfect = Distribution.of_counts(record.counts), solution(rules).distribution()
    highest = max(*own, *perfect)
    bands, perfect_bands = own.bands(_MOST_BANDS, highest), perfect.bands(_MOST_BANDS, highest)
    readings = [
        _(
            "Score {scores}: {own} of your turns, and {perfect} with perfect play.",
            scores=band.label,
            own=percentage(band.chance),
            perfect=percentage(other.chance),
        )
        for band, other in zip(bands, perfect_bands, strict=True)
    ]
    summary = _(
        "Your average score is {own}. With perfect play it is {perfect}.",
        own=number(own.mean, 1),
        perfect=number(perfect.mean, 1),
    )
    return ScoresChart(
        [band.label for band in bands],
        [band.chance for band in bands],
        [band.chance for band in perfect_bands],
        readings,
        summary,
    )


def _losses(history: History) -> LossChart:
    chart = LossChart([], [], [])
    for first, last, loss in history.means():
        points = words.points(loss)
        chart.labels.append(number(last))
        chart.losses.append(loss)
        chart.readings.append(
            _("In turn {turn}, your choices lost {points} points.", turn=last, points=points)
            if first == last
            else _(
                "In turns {first} to {last}, your choices lost {points} points a turn.",
                first=first,
                last=last,
                points=points,
            )
        )
    return chart
