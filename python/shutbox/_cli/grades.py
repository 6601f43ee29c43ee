"""`shutbox evaluate` and `shutbox simulate`."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import asdict
from math import isfinite
from typing import Any

import click

import shutbox
from shutbox import Decision, Evaluation, Player, Rules, ShutboxError, WinRound
from shutbox._base.csv import Cell
from shutbox._base.words import added, counted, dice_in_words, percent, tile_name
from shutbox._games.players import distinct
from shutbox._games.remote.host import checked_timeout, isolated

from . import options
from .bots import PLAYERS_HELP, running, timeout_option
from .kinds import Whole
from .output import explain, points, print_csv, print_json, print_table, progress_bar

# What is lost to perfect play for each goal, and the heading for one mistake's part of it.
_LOST = {
    "score": ("Points lost", "Points a game"),
    "shut": ("Chance lost", "Chance lost"),
    "win": ("Share lost", "Share lost"),
}
_FIGURES = ("mean_score", "shut_chance", "regret", "mistake_count")


@contextmanager
def _alone(
    spec: str, timeout: float | None, processes: int | None = None
) -> Iterator[tuple[Player, Executor | None]]:
    with running([spec], processes, apart=timeout is not None) as ([bot], pool):
        yield bot if timeout is None else isolated(bot, spec, timeout), pool


@click.command(epilog=PLAYERS_HELP)
@click.argument("player", metavar="PLAYER...", nargs=-1, required=True)
@click.option(
    "--mistakes",
    type=Whole(0, 10**9),
    default=10,
    metavar="N",
    show_default=True,
    help="How many to list.",
)
@options.goal_options
@timeout_option
@options.form_options
@options.rules_options
def evaluate(
    rules: Rules,
    player: tuple[str, ...],
    mistakes: int,
    goal: str | None,
    players: int | None,
    scores: str | None,
    timeout: float | None,
    form: options.Form,
) -> None:
    """Grade a player exactly and list its costliest mistakes, or compare several in one table."""
    aim, timeout = options.goal_from(goal, players, scores), checked_timeout(timeout)
    goal = "win" if isinstance(aim, WinRound) else aim
    grades: dict[str, Evaluation] = {}
    failures: dict[str, str] = {}
    for name, spec in zip(distinct(player), player, strict=True):
        try:
            with progress_bar("Grading"), _alone(spec, timeout) as (bot, _):
                grades[name] = shutbox.evaluate(bot, rules, goal=aim, mistakes=mistakes)
        except ShutboxError as error:
            if len(player) == 1:
                raise
            failures[name] = explain(error)

    ranked = dict(sorted(grades.items(), key=lambda item: item[1].regret))
    if form == "csv":
        rows: list[list[Cell]] = [
            [name, *(getattr(grade, figure) for figure in _FIGURES), None] for name, grade in ranked.items()
        ]
        rows += [[name, *[None] * len(_FIGURES), why] for name, why in failures.items()]
        print_csv(("player", *_FIGURES, "error"), rows)
    elif form == "json":
        found = [_as_json(name, grade) for name, grade in ranked.items()]
        found += [{"player": name, "error": why} for name, why in failures.items()]
        print_json(rules, {"goal": goal, **(found[0] if len(player) == 1 else {"players": found})})
    elif len(player) == 1:
        _print_grade(player[0], grades[player[0]], goal)
    elif ranked:
        _print_comparison(ranked, goal)
    for why in failures.values():
        click.echo(f"Error: {why}", err=True)
    if failures:
        click.get_current_context().exit(1)


def _as_json(name: str, grade: Evaluation) -> dict[str, Any]:
    figures = {figure: getattr(grade, figure) for figure in (*_FIGURES, "distribution")}
    return {"player": name, **figures, "mistakes": [asdict(mistake) for mistake in grade.mistakes]}


def _loss(amount: float, goal: str) -> str:
    return points(amount) if goal == "score" else percent(amount)


def _figures(grade: Evaluation, goal: str) -> tuple[str, ...]:
    lost = _loss(grade.regret, goal)
    return points(grade.mean_score), percent(grade.shut_chance), lost, f"{grade.mistake_count:,}"


def _print_grade(name: str, grade: Evaluation, goal: str) -> None:
    lost, cost = _LOST[goal]
    labels = ("Mean score", "Chance to shut", f"{lost} to perfect play", "Different mistakes")
    print_table(f"{name}, graded exactly", ("", ""), zip(labels, _figures(grade, goal), strict=True))
    if grade.mistakes:
        rows = [_mistake_row(mistake, goal) for mistake in grade.mistakes]
        print_table("Costliest mistakes", ("Open tiles", "Roll", "Chose", "Best", cost), rows, 4)


def _print_comparison(grades: Mapping[str, Evaluation], goal: str) -> None:
    header = ("Player", "Mean score", "Chance to shut", _LOST[goal][0], "Mistakes")
    rows = [(name, *_figures(grade, goal)) for name, grade in grades.items()]
    print_table("Graded exactly, the best first", header, rows)


def _mistake_row(mistake: Decision, goal: str) -> tuple[str, ...]:
    chosen, best = (
        dice_in_words(c) if isinstance(c, int) else added(c) for c in (mistake.chosen, mistake.best)
    )
    open_tiles = " ".join(map(tile_name, mistake.open_tiles))
    return open_tiles, added(mistake.roll or ()), chosen, best, _loss(mistake.cost, goal)


@click.command(epilog=PLAYERS_HELP)
@click.argument("player", default="best")
@click.option("--games", type=Whole(), default=100_000, metavar="N", show_default=True, help="Turns to play.")
@options.seed_option
@options.threads_option
@options.processes_option
@timeout_option
@options.form_options
@options.rules_options
def simulate(
    rules: Rules,
    player: str,
    games: int,
    seed: int | None,
    threads: int | None,
    processes: int | None,
    timeout: float | None,
    form: options.Form,
) -> None:
    """Let a player play many turns."""
    with progress_bar("Playing"), _alone(player, checked_timeout(timeout), processes) as (bot, pool):
        result = shutbox.simulate(bot, rules, games=games, seed=seed, threads=threads, executor=pool)
    error = result.std_error if isfinite(result.std_error) else None
    if form == "json":
        print_json(rules, {"player": player, **asdict(result), "std_error": error, "seed": str(result.seed)})
    elif form == "csv":
        header = ("player", "games", "mean_score", "std_error", "shut_chance")
        print_csv(header, [(player, result.games, result.mean_score, error, result.shut_chance)])
    else:
        figures = [
            ("Mean score", points(result.mean_score)),
            ("Its standard error", "unknown" if error is None else points(error)),
            ("Boxes shut", percent(result.shut_chance)),
        ]
        print_table(f"{player}: {counted(result.games, 'game')} with seed {result.seed}", ("", ""), figures)
