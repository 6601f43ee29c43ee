"""Playing a strategy, a few games at each request. The page keeps the run, and sends it back for more.

Game N of a run is game N of `simulate` with the same seed, however the games are shared among requests.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from math import ceil, log10, sqrt
from time import perf_counter
from typing import Annotated

from msgspec import Meta, Struct

from shutbox._analysis.simulate import simulated_game, simulated_scores
from shutbox._base.distribution import Distribution, band_of, mean_score
from shutbox._base.language import _, ngettext, number
from shutbox._base.words import percent
from shutbox._play import words
from shutbox._play.box import BoxView, box_view
from shutbox._play.channel import handler
from shutbox._play.errors import RefusedError
from shutbox._play.lab.experiment import Experiment, read_experiment
from shutbox._play.lab.grade import exact_scores, points
from shutbox._play.study.messages import Figure
from shutbox._rules.rules import Rules, Tiles

_MOST_POWER = 12
_MOST_GAMES = 10**_MOST_POWER
_STEPS_IN_A_POWER = 20
_CHECKPOINTS = sorted(
    {round(10 ** (step / _STEPS_IN_A_POWER)) for step in range(_MOST_POWER * _STEPS_IN_A_POWER + 1)}
)
"""The numbers of games at which the mean is noted: evenly spaced on the chart, whose scale is logarithmic."""
_STEPS_SHOWN = 5 * _STEPS_IN_A_POWER // 2
_BARS = 48
_FEWEST_EXPECTED = 100
# A request plays for only so long, since a tap's request waits behind it. It checks after each lot.
_SECONDS, _GAMES_IN_A_LOT = 0.005, 500

_Games = Annotated[int, Meta(ge=0, le=_MOST_GAMES)]


class Run(Struct):
    counts: dict[int, _Games] = {}
    """How many games ended on each score."""
    means: Annotated[list[float], Meta(max_length=len(_CHECKPOINTS))] = []
    """The mean score at each of the `_CHECKPOINTS` passed."""

    @property
    def games(self) -> int:
        return sum(self.counts.values())

    def noted_means(self) -> dict[int, float]:
        """By the number of games, up to the mean of them all."""
        games, noted = self.games, dict(zip(_CHECKPOINTS, self.means, strict=False))
        return noted | {games: mean_score(self.counts, games)} if games else noted


class RunRequest(Struct):
    link: str
    run: Run
    until: _Games
    """Play up to this many games in all, if there is time."""
    goal: _Games = 0
    """The games that the run will stop at. The histogram grows towards the exact one for so many."""
    replay: bool = False
    """Asks for the rolls and moves of the last game."""


class ReplayedRoll(Struct):
    box: BoxView
    """With the dice as they fell."""
    shut: Tiles


class Replay(Struct):
    rolls: list[ReplayedRoll]
    end: BoxView


class RunHistogram(Struct):
    """A place for each band of scores."""

    labels: list[str]
    counts: list[int]
    expected: list[float]
    expected_name: str
    readings: list[str]
    latest: int | None
    """The place of the game that is replayed."""


class RunningMean(Struct):
    """The places are steps of a logarithmic scale of games."""

    labels: list[str]
    means: list[tuple[float, float]]
    band: list[tuple[float, float, float]]
    """Each point's place, top and bottom."""
    exact: float
    perfect: float
    finding: str


class RunReply(Struct):
    run: Run
    games: int
    tally: list[Figure]
    histogram: RunHistogram
    running_mean: RunningMean
    replay: Replay | None


@handler(RunRequest)
def answer(request: RunRequest) -> RunReply:
    experiment = read_experiment(request.link)
    exact = exact_scores(experiment.rules, experiment.strategy)
    run = _played(experiment, checked(request.run, exact), request.until)
    games = run.games
    replay = _replay(experiment, games - 1) if request.replay and games else None
    latest = experiment.rules.score(replay.end.open) if replay else None
    return RunReply(
        run,
        games,
        _tally(run),
        _histogram(run, exact, max(request.goal, games, _FEWEST_EXPECTED), latest),
        _running_mean(run, exact, exact_scores(experiment.rules, "best").mean, request.goal),
        replay,
    )


def checked(run: Run, exact: Distribution) -> Run:
    passed = bisect_right(_CHECKPOINTS, run.games)
    if not run.counts.keys() <= exact.keys() or len(run.means) != passed or run.games > _MOST_GAMES:
        raise RefusedError(_("Those games are from another run. Start again."))
    return run


def usual_means(exact: Distribution, games: Iterable[float]) -> dict[float, tuple[float, float]]:
    """For each number of games, two standard errors on either side of the exact mean, within the scores."""
    mean, reach, lowest, highest = exact.mean, 2 * exact.std, min(exact), max(exact)
    return {at: (max(mean - reach / sqrt(at), lowest), min(mean + reach / sqrt(at), highest)) for at in games}


def _played(experiment: Experiment, run: Run, until: int) -> Run:
    counts, means, games = Counter(run.counts), list(run.means), run.games
    deadline = perf_counter() + _SECONDS
    while games < until:
        checkpoint = _CHECKPOINTS[len(means)]
        lot = range(games, min(until, checkpoint, games + _GAMES_IN_A_LOT))
        counts.update(simulated_scores(experiment.strategy, experiment.rules, experiment.seed, lot))
        if (games := lot.stop) == checkpoint:
            means.append(mean_score(counts, games))
        if perf_counter() > deadline:
            break
    return Run(counts, means)


def _replay(experiment: Experiment, turn: int) -> Replay:
    rules = experiment.rules
    game = simulated_game(experiment.strategy, rules, experiment.seed, turn)
    rolls = [
        ReplayedRoll(_box(rules, step.open_tiles, step.roll, words.roll(rules, step.roll)), step.shut)
        for step in game.history
    ]
    left = game.state.open_tiles
    ending = _("Game {number} scores {score}", number=turn + 1, score=str(rules.score(left)))
    return Replay(rolls, _box(rules, left, game.history[-1].roll, ending))


def _box(rules: Rules, open_tiles: Tiles, dice: tuple[int, ...], label: str) -> BoxView:
    box = box_view(rules, open_tiles, dice=dice)
    box.label, box.resting = label, False
    return box


def _tally(run: Run) -> list[Figure]:
    games = run.games
    mean = points(mean_score(run.counts, games)) if games else words.NOTHING_YET
    shut = percent(run.counts.get(0, 0) / games, aligned=False) if games else words.NOTHING_YET
    return [Figure(_("Games"), number(games)), Figure(_("Mean score"), mean), Figure(_("Boxes shut"), shut)]


def _histogram(run: Run, exact: Distribution, expected_in: int, latest: int | None) -> RunHistogram:
    bands, games = exact.bands(_BARS), run.games
    counts = [0] * len(bands)
    for score, count in run.counts.items():
        counts[band_of(score, bands)] += count
    readings = [
        ngettext(
            "Score {score}: {count} game, or {share}. The exact chance is {chance}.",
            "Score {score}: {count} games, or {share}. The exact chance is {chance}.",
            count,
            score=band.label,
            share=percent(count / max(games, 1), 1, aligned=False),
            chance=percent(band.chance, 1, aligned=False),
        )
        for band, count in zip(bands, counts, strict=True)
    ]
    return RunHistogram(
        labels=[band.label for band in bands],
        counts=counts,
        expected=[band.chance * expected_in for band in bands],
        expected_name=ngettext("Expected in {count} game", "Expected in {count} games", expected_in),
        readings=readings,
        latest=None if latest is None else band_of(latest, bands),
    )


def _running_mean(run: Run, exact: Distribution, perfect: float, goal: int) -> RunningMean:
    """It shows only the latest steps, so that it zooms in as the mean settles."""
    games = run.games
    last = ceil(_step(max(games, goal, _FEWEST_EXPECTED)))
    first = max(last - _STEPS_SHOWN, 0)
    games_at = [10 ** (step / _STEPS_IN_A_POWER) for step in range(first, last + 1)]
    band = usual_means(exact, games_at).values()
    return RunningMean(
        labels=["" if step % _STEPS_IN_A_POWER else number(at) for step, at in enumerate(games_at, first)],
        means=[(_step(at) - first, mean) for at, mean in run.noted_means().items() if _step(at) >= first],
        band=[(place, high, low) for place, (low, high) in enumerate(band)],
        exact=exact.mean,
        perfect=perfect,
        finding=_finding(exact, games),
    )


def _step(games: int) -> float:
    return log10(games) * _STEPS_IN_A_POWER


def _finding(exact: Distribution, games: int) -> str:
    if not games:
        return _(
            "The more games you play, the nearer the mean comes to the exact {mean}.", mean=points(exact.mean)
        )
    low, high = map(points, usual_means(exact, [games])[games])
    return ngettext(
        "After {count} game, the mean is usually between {low} and {high}.",
        "After {count} games, the mean is usually between {low} and {high}.",
        games,
        low=low,
        high=high,
    )
