"""Is that unusual? Where a result falls among all runs of as many games, worked out exactly."""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from shutbox import _core
from shutbox._base.distribution import LONG_SCORE, Distribution
from shutbox._base.language import _, current_language, ngettext, number, percentage
from shutbox._games.prefer import Prefer
from shutbox._play.forms import Control, options
from shutbox._play.lab.experiment import Experiment, mean_text
from shutbox._play.lab.grade import exact_scores
from shutbox._play.solutions import tied
from shutbox._play.study.figures import percent
from shutbox._rules.rules import Rules

Measure: TypeAlias = Literal["shut", "mean"]

_UNUSUAL = 0.025
"""A result is unusual if fewer runs than this go so far on its side: 1 in 20, on both sides together."""
_LEAST_WORDED, _MOST_WORDED, _LEAST_DRAWN = 1e-6, 0.999, 1e-4
_BARS = 40


class RunsChart(Struct):
    """How all the runs are spread. Each place is a band of results."""

    title: str
    labels: list[str]
    shares: list[float]
    as_far: list[float]
    """The part of each share whose results go as far as the one asked about."""
    place: int | None
    """That of the result asked about."""
    readings: list[str]


class Comparison(Struct):
    verdict: str
    is_unusual: bool = False
    chart: RunsChart | None = None


class UnusualView(Struct):
    controls: list[Control]
    runs: str
    """Says what the result is compared with, and how often a box is shut at all."""
    comparisons: list[Comparison]
    note: str


class _Tail(NamedTuple):
    """The runs whose total goes as far as `total`, on the side where they are fewer."""

    total: int
    is_low: bool
    chance: float

    def holds(self, total: int) -> bool:
        return total <= self.total if self.is_low else total >= self.total


def can_ask_mean(rules: Rules) -> bool:
    """Where tiles are read as digits, a mean tells only of the one worst game."""
    return rules.score(rules.all_tiles) < LONG_SCORE


def totals(experiment: Experiment, measure: Measure) -> Distribution:
    """The chance of each number of boxes shut, or of each total score, over the games asked about."""
    return _totals(experiment.rules, _player(experiment), experiment.result.games, measure)


def unusual_view(experiment: Experiment) -> UnusualView:
    result = experiment.result
    mean = result.mean if can_ask_mean(experiment.rules) else None
    comparisons = [] if result.shut is None and mean is not None else [_about_boxes(experiment)]
    if mean is not None:
        comparisons.append(_about_mean(experiment, mean))
    note = _(
        "We call a result unusual if fewer than {chance} of runs go so far that way.",
        chance=percentage(_UNUSUAL, 1),
    )
    return UnusualView(_controls(experiment), _runs(experiment), comparisons, note)


def _player(experiment: Experiment) -> Prefer | str:
    return "best" if experiment.result.against == "best" else experiment.strategy


@lru_cache(maxsize=16)
def _totals(rules: Rules, player: Prefer | str, games: int, measure: Measure) -> Distribution:
    scores = exact_scores(rules, player)
    if measure == "shut":
        one_game = [scores.above(0), scores.shut_chance]
    else:
        one_game = [scores.get(score, 0.0) for score in range(max(scores) + 1)]
    lowest, chances = _core.totals(one_game, games)
    return Distribution(enumerate(chances, lowest))


def _controls(experiment: Experiment) -> list[Control]:
    result = experiment.result
    mean = "" if result.mean is None else mean_text(result.mean).replace(".", current_language().decimal_mark)
    players = options({"best": _("Perfect play"), "strategy": _("Your strategy")})
    controls = [
        Control("games", _("Games"), "number", result.games),
        Control("shut", _("Boxes shut"), "number", result.shut),
        Control("mean", _("Mean score"), "text", mean),
        Control("against", _("Compare with"), "segments", result.against, players),
    ]
    return [control for control in controls if control.name != "mean" or can_ask_mean(experiment.rules)]


def _runs(experiment: Experiment) -> str:
    games, in_one = experiment.result.games, exact_scores(experiment.rules, _player(experiment)).shut_chance
    chance = (
        percent(1.0) if tied(in_one, 1) else _share(1 - (1 - in_one) ** games) if in_one else percent(0.0)
    )
    if experiment.result.against == "best":
        return ngettext(
            "With perfect play, {chance} of all runs of {count} game shut at least one box.",
            "With perfect play, {chance} of all runs of {count} games shut at least one box.",
            games,
            chance=chance,
        )
    return ngettext(
        "With your strategy, {chance} of all runs of {count} game shut at least one box.",
        "With your strategy, {chance} of all runs of {count} games shut at least one box.",
        games,
        chance=chance,
    )


def _about_boxes(experiment: Experiment) -> Comparison:
    shut, runs = experiment.result.shut, totals(experiment, "shut")
    if shut is None:
        return Comparison("", chart=_chart(runs, None, "shut", 1))
    if shut > experiment.result.games:
        return Comparison(_("There cannot be more boxes shut than games."))
    tail = _tail(runs, shut)
    return Comparison(_boxes_verdict(tail), tail.chance < _UNUSUAL, _chart(runs, tail, "shut", 1))


def _about_mean(experiment: Experiment, mean: float) -> Comparison:
    rules, games = experiment.rules, experiment.result.games
    if mean > (most := rules.score(rules.all_tiles)):
        return Comparison(_("The mean cannot be over {score}, the score of the full box.", score=most))
    runs = totals(experiment, "mean")
    # People round a mean, so it stands for the nearest whole total.
    tail = _tail(runs, round(mean * games))
    verdict = _mean_verdict(tail, _mean(tail.total, games))
    return Comparison(verdict, tail.chance < _UNUSUAL, _chart(runs, tail, "mean", games))


def _tail(runs: Distribution, total: int) -> _Tail:
    below, above = runs.below(total), runs.above(total)
    return _Tail(total, below <= above, min(below, above) + runs.get(total, 0.0))


def _share(chance: float) -> str:
    """It claims no certainty, which the sums are not fine enough to tell."""
    if chance < _LEAST_WORDED:
        return f"<{percentage(_LEAST_WORDED, 4)}"
    return f">{percent(_MOST_WORDED)}" if chance > _MOST_WORDED else percent(chance)


def _mean(total: int, games: int) -> str:
    return number(total / games, 2 if games <= 200 else 3)


def _boxes_verdict(tail: _Tail) -> str:
    count, chance = tail.total, _share(tail.chance)
    match tail.chance < _UNUSUAL, tail.is_low:
        case False, True if not count:
            return _("No: {chance} of such runs shut no box at all.", chance=chance)
        case True, True if not count:
            return _(
                "Yes: {chance} of such runs shut no box at all, so it may be more than luck.", chance=chance
            )
        case False, True:
            return ngettext(
                "No: {chance} of such runs shut {count} box or fewer.",
                "No: {chance} of such runs shut {count} boxes or fewer.",
                count,
                chance=chance,
            )
        case False, False:
            return ngettext(
                "No: {chance} of such runs shut {count} box or more.",
                "No: {chance} of such runs shut {count} boxes or more.",
                count,
                chance=chance,
            )
        case True, True:
            return ngettext(
                "Yes: {chance} of such runs shut {count} box or fewer, so it may be more than luck.",
                "Yes: {chance} of such runs shut {count} boxes or fewer, so it may be more than luck.",
                count,
                chance=chance,
            )
    return ngettext(
        "Yes: {chance} of such runs shut {count} box or more, so it may be more than luck.",
        "Yes: {chance} of such runs shut {count} boxes or more, so it may be more than luck.",
        count,
        chance=chance,
    )


def _mean_verdict(tail: _Tail, mean: str) -> str:
    places = {"chance": _share(tail.chance), "mean": mean}
    match tail.chance < _UNUSUAL, tail.is_low:
        case False, True:
            return _("No: {chance} of such runs have a mean of {mean} or less.", **places)
        case False, False:
            return _("No: {chance} of such runs have a mean of {mean} or more.", **places)
        case True, True:
            return _(
                "Yes: {chance} of such runs have a mean of {mean} or less, so it may be more than luck.",
                **places,
            )
    return _(
        "Yes: {chance} of such runs have a mean of {mean} or more, so it may be more than luck.", **places
    )


def _chart(runs: Distribution, tail: _Tail | None, measure: Measure, games: int) -> RunsChart:
    """It spans all but the rarest totals, and the one asked about."""
    spanned = [
        total
        for total, upto in runs.at_most().items()
        if _LEAST_DRAWN < upto < 1 - _LEAST_DRAWN + runs[total]
    ]
    spanned += [tail.total] if tail else []
    low, high = min(spanned), max(spanned)
    width = (high - low) // _BARS + 1
    bands = [range(start, start + width) for start in range(low, high + 1, width)]
    shares = [sum(runs.get(total, 0.0) for total in band) for band in bands]

    def label(total: int) -> str:
        return number(total) if measure == "shut" else _mean(total, games)

    def reading(band: range, share: float) -> str:
        span = label(band[0]) if width == 1 else f"{label(band[0])}\N{EN DASH}{label(band[-1])}"
        if measure == "shut":
            return _("Boxes shut: {boxes}, in {chance} of runs.", boxes=span, chance=_share(share))
        return _("Mean score: {mean}, in {chance} of runs.", mean=span, chance=_share(share))

    return RunsChart(
        title=_("Boxes shut") if measure == "shut" else _("Mean score"),
        labels=[label(band[width // 2]) for band in bands],
        shares=shares,
        as_far=[sum(runs.get(total, 0.0) for total in band if tail and tail.holds(total)) for band in bands],
        place=tail and (tail.total - low) // width,
        readings=list(map(reading, bands, shares)),
    )
