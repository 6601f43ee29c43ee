"""The Lab's figures as CSV, unrounded. The headings are English, for programs to read."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from shutbox._base.csv import Cell, to_csv
from shutbox._base.language import N_, _
from shutbox._play.channel import handler
from shutbox._play.lab.experiment import Experiment, read_experiment
from shutbox._play.lab.grade import exact_scores, graded
from shutbox._play.lab.run import Run, checked, usual_means
from shutbox._play.lab.unusual import Measure, can_ask_mean, totals

_Name: TypeAlias = Literal["strategies", "mistakes", "scores", "running-mean", "all-runs"]
_Rows: TypeAlias = Iterator[Sequence[Cell]]


class Download(Struct):
    name: _Name
    label: str


class DownloadRequest(Struct):
    link: str
    run: Run
    name: _Name


class CsvFile(Struct):
    file_name: str
    csv: str


def downloads() -> list[Download]:
    return [Download(name, _(label)) for name, (label, _rows) in _FILES.items()]


@handler(DownloadRequest)
def answer(request: DownloadRequest) -> CsvFile:
    experiment = read_experiment(request.link)
    run = checked(request.run, exact_scores(experiment.rules, experiment.strategy))
    header, *rows = _FILES[request.name][1](experiment, run)
    return CsvFile(f"shutbox-lab-{request.name}.csv", to_csv(list(map(str, header)), rows))


def _strategies(experiment: Experiment, _run: Run) -> _Rows:
    yield "Player", "Mean score", "Chance to shut", "Points lost"
    best = exact_scores(experiment.rules, "best")
    for player in (experiment.strategy, "simple", "best"):
        scores = exact_scores(experiment.rules, player)
        yield str(player), scores.mean, scores.shut_chance, max(scores.mean - best.mean, 0.0)


def _mistakes(experiment: Experiment, _run: Run) -> _Rows:
    yield "Open tiles", "Roll", "Chosen", "Best", "Points lost a game"
    for mistake in graded(experiment.rules, experiment.strategy).mistakes:
        yield mistake.open_tiles, mistake.roll, mistake.chosen, mistake.best, mistake.cost


def _scores(experiment: Experiment, run: Run) -> _Rows:
    yield "Score", "Games", "Share", "Exact chance"
    games = run.games
    for score, chance in exact_scores(experiment.rules, experiment.strategy).items():
        count = run.counts.get(score, 0)
        yield score, count, count / games if games else None, chance


def _running_mean(experiment: Experiment, run: Run) -> _Rows:
    yield "Games", "Mean score", "Exact mean", "Band from", "Band to"
    exact = exact_scores(experiment.rules, experiment.strategy)
    means = run.noted_means()
    band = usual_means(exact, means)
    for games, mean in means.items():
        yield games, mean, exact.mean, *band[games]


def _all_runs(experiment: Experiment, _run: Run) -> _Rows:
    yield "Games", "Measure", "Value", "Chance", "Chance of at most"
    games = experiment.result.games
    measures: tuple[Measure, ...] = ("shut", "mean") if can_ask_mean(experiment.rules) else ("shut",)
    for measure in measures:
        runs = totals(experiment, measure)
        for total, at_most in runs.at_most().items():
            name, value = ("Boxes shut", total) if measure == "shut" else ("Mean score", total / games)
            yield games, name, value, runs[total], min(at_most, 1.0)


_FILES: dict[_Name, tuple[str, Callable[[Experiment, Run], _Rows]]] = {
    "strategies": (N_("Exact figures"), _strategies),
    "mistakes": (N_("Costliest mistakes"), _mistakes),
    "scores": (N_("Scores of the run"), _scores),
    "running-mean": (N_("Mean so far"), _running_mean),
    "all-runs": (N_("All such runs"), _all_runs),
}
