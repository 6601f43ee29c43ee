"""`shutbox evaluate`."""

import textwrap
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import click

import shutbox
from shutbox import Decision, Evaluation, Rules, ShutboxError, WinRound
from shutbox._analysis.evaluate import HOW_TO_CHOOSE_DICE
from shutbox._base.csv import Cell
from shutbox._base.words import added, percent, printable, tile_name
from shutbox._games.loading import is_python, load_bot
from shutbox._games.players import distinct
from shutbox._games.remote.python_bot import checked_timeout
from shutbox._rules.state import choice_in_words

from . import options
from .bots import PLAYERS_HELP, on_error_option, running_bots, timeout_option
from .kinds import Whole
from .output import explain, in_units, points, print_csv, print_json, print_table, progress_bar

# What is lost to perfect play for each goal, and the heading for one mistake's part of it.
_LOST = {
    "score": ("Points lost", "Points a game"),
    "shut": ("Chance lost", "Chance lost"),
    "win": ("Share lost", "Share lost"),
}
_FIGURES = ("mean_score", "shut_chance", "regret", "mistake_count", "forfeit_chance", "first_forfeit")
_USUAL_MISTAKES = 10
_NOTE_WIDTH = 100


@click.command(cls=options.CommandWithRules, epilog=PLAYERS_HELP)
@click.argument("player", metavar="PLAYER...", nargs=-1, required=True)
@click.option(
    "--mistakes",
    type=Whole(0, 10**9),
    metavar="N",
    help=f"How many to list for each player; by default {_USUAL_MISTAKES}, or none in a table of several.",
)
@options.goal_options
@timeout_option
@on_error_option
@options.form_options
@options.rules_options
def evaluate(
    rules: Rules,
    player: tuple[str, ...],
    mistakes: int | None,
    goal: str | None,
    players: int | None,
    scores: str | None,
    timeout: float | None,
    on_error: str,
    form: options.Form,
) -> None:
    """Grade a player exactly and list its costliest mistakes, or compare several in one table."""
    aim, timeout = options.goal_from(goal, players, scores), checked_timeout(timeout)
    goal = "win" if isinstance(aim, WinRound) else aim
    keep = _USUAL_MISTAKES if mistakes is None else mistakes
    own_process = timeout is not None or on_error == "forfeit" or sum(map(is_python, player)) > 1
    grades: dict[str, Evaluation] = {}
    failures: dict[str, str] = {}
    for name, spec in zip(distinct(player), player, strict=True):
        try:
            with progress_bar("Grading"), running_bots([spec]):
                bot = load_bot(spec, own_process=own_process)
                grades[name] = shutbox.evaluate(
                    bot, rules, goal=aim, mistakes=keep, timeout=timeout, on_error=on_error
                )
        except ShutboxError as error:
            if len(player) == 1:
                raise
            failures[name] = explain(error)

    ranked = dict(sorted(grades.items(), key=lambda item: item[1].regret))
    if form == "csv":
        rows = [[name, *_figures_of(grade).values(), None] for name, grade in ranked.items()]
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
        _print_notes(ranked, goal)
        for name, grade in ranked.items() if mistakes else ():
            _print_mistakes(f"Costliest mistakes of {name}", grade, goal)
    for why in failures.values():
        click.echo(f"Error: {why}", err=True)
    if failures:
        click.get_current_context().exit(1)


def _figures_of(grade: Evaluation) -> dict[str, Cell]:
    return {figure: getattr(grade, figure) for figure in _FIGURES}


def _as_json(name: str, grade: Evaluation) -> dict[str, Any]:
    mistakes = [asdict(mistake) for mistake in grade.mistakes]
    return {"player": name, **_figures_of(grade), "distribution": grade.distribution, "mistakes": mistakes}


def _figures_in_words(grade: Evaluation, goal: str) -> tuple[str, ...]:
    lost = in_units(grade.regret, goal)
    return points(grade.mean_score), percent(grade.shut_chance), lost, f"{grade.mistake_count:,}"


def _print_grade(name: str, grade: Evaluation, goal: str) -> None:
    labels = ("Mean score", "Chance to shut", f"{_LOST[goal][0]} to perfect play", "Different mistakes")
    print_table(f"{name}, graded exactly", ("", ""), zip(labels, _figures_in_words(grade, goal), strict=True))
    _print_notes({name: grade}, goal)
    _print_mistakes("Costliest mistakes", grade, goal)


def _print_mistakes(title: str, grade: Evaluation, goal: str) -> None:
    if grade.mistakes:
        rows = [_mistake_row(mistake, goal) for mistake in grade.mistakes]
        print_table(title, ("Open tiles", "Roll", "Chose", "Best", _LOST[goal][1]), rows, 4)


def _print_notes(grades: Mapping[str, Evaluation], goal: str) -> None:
    """What the figures do not show: forfeits, and losses that come of the dice that we chose."""
    notes = [
        f"{name} forfeits {percent(grade.forfeit_chance)} of its turns. The first: {grade.first_forfeit}"
        for name, grade in grades.items()
        if grade.first_forfeit
    ]
    dice_notes = [
        f"{name} loses {in_units(lost, goal)} through dice that were chosen for it."
        for name, grade in grades.items()
        if (lost := grade.lost_to_default_dice)
    ]
    if dice_notes:
        notes += [*dice_notes, *textwrap.wrap(HOW_TO_CHOOSE_DICE, _NOTE_WIDTH)]
    if notes:
        click.echo("\n".join(map(printable, notes)) + "\n")


def _print_comparison(grades: Mapping[str, Evaluation], goal: str) -> None:
    header = ("Player", "Mean score", "Chance to shut", _LOST[goal][0], "Mistakes")
    rows = [(name, *_figures_in_words(grade, goal)) for name, grade in grades.items()]
    print_table("Graded exactly, the best first", header, rows)


def _mistake_row(mistake: Decision, goal: str) -> tuple[str, ...]:
    chosen, best = choice_in_words(mistake.chosen), choice_in_words(mistake.best)
    open_tiles = " ".join(map(tile_name, mistake.open_tiles))
    return open_tiles, added(mistake.roll or ()), chosen, best, in_units(mistake.cost, goal)
