"""`shutbox grade`."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import click

from shutbox import Rules
from shutbox._analysis.grading.entries import COMMAND_FILE, entries_in
from shutbox._analysis.grading.folder import grade_all
from shutbox._analysis.grading.one_entry import EntryGrade, GradingSettings
from shutbox._analysis.grading.page import entry_page
from shutbox._analysis.seats import MAX_TILES
from shutbox._base.checks import MAX_SEED
from shutbox._base.csv import Cell, to_csv
from shutbox._base.errors import shown
from shutbox._base.words import percent, printable
from shutbox._games.remote.bot import program_from
from shutbox._games.remote.python_bot import checked_timeout
from shutbox._rules.questions import check_size

from . import options
from .bots import unwinding_on_sigterm
from .kinds import Seconds, Whole
from .output import points, print_csv, print_json, print_table, progress_bar

_FIGURES = ("mean_score", "regret", "shut_chance", "forfeit_chance")
_DETAILS = ("share", "method", "std_error", "games", "share_error", "note", "first_error")
_COLUMNS = ("name", *_FIGURES, *_DETAILS)
_NO_SANDBOX = "This is no sandbox: each entry runs with your rights. Grade strangers' code in a container."
_ENTRIES_HELP = (
    "An entry is a file or a folder. A Python entry has a function choose(state), in bot.py if it has "
    f"several files. A folder in another language has its command in {COMMAND_FILE}; or use --run."
)


@click.command(cls=options.CommandWithRules, epilog=f"{_ENTRIES_HELP}\n\n{_NO_SANDBOX}")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to write grades.csv, and a page to hand back for each entry.",
)
@click.option(
    "--run",
    type=(str, str),
    multiple=True,
    metavar="EXTENSION COMMAND",
    help="How to run such files, as in --run js node. Repeat it for more.",
)
@click.option(
    "--timeout", type=Seconds(), default=2, metavar="SECONDS", show_default=True, help="For one decision."
)
@click.option(
    "--time-limit",
    type=Seconds(),
    default=120,
    metavar="SECONDS",
    show_default=True,
    help="For grading one entry exactly. One that takes longer is simulated.",
)
@click.option(
    "--games",
    type=Whole(1, 10**6),
    default=10_000,
    metavar="N",
    show_default=True,
    help="Turns to play for an entry that is simulated.",
)
@click.option("--seed", type=Whole(0, MAX_SEED), default=0, metavar="N", help="For those simulations.")
@click.option(
    "--processes",
    type=Whole(1, 256),
    metavar="N",
    help="Entries to grade at once; by default, one for each core.",
)
@options.form_options
@options.rules_options
def grade(
    rules: Rules,
    folder: Path,
    out: Path,
    run: tuple[tuple[str, str], ...],
    timeout: float,
    time_limit: float,
    games: int,
    seed: int,
    processes: int | None,
    form: options.Form,
) -> None:
    """Grade every bot in a folder, and write a page to hand back for each."""
    check_size(rules, MAX_TILES, "grading a folder covers")
    checked_timeout(timeout)
    if not time_limit > 0:
        raise click.BadParameter(f"it must be above 0, not {shown(time_limit)}", param_hint="--time-limit")
    if out.resolve() == folder.resolve():
        raise click.BadParameter("it must differ from the folder of entries", param_hint="--out")
    runners = {"." + extension.lstrip("*.").lower(): command for extension, command in run}
    for extension, command in runners.items():
        program_from(f"*{extension}", command)  # refuses a missing program before any entry is blamed
    if not (entries := entries_in(folder.absolute(), skipping=out)):
        raise click.BadParameter(f"{shown(str(folder))} has no entries", param_hint="FOLDER")
    out.mkdir(parents=True, exist_ok=True)

    click.echo(_NO_SANDBOX, err=True)
    numbers = count(1)

    def show_progress(one: EntryGrade) -> None:
        click.echo(printable(f"{next(numbers)} of {len(entries)}: {one.name} ({one.method})"), err=True)

    settings = GradingSettings(rules, timeout, time_limit, games, seed, runners)
    with progress_bar("Grading"), unwinding_on_sigterm():
        grades = grade_all(entries, settings, processes or _core_count(), show_progress)

    rows = [_row(one) for one in grades]
    if form == "json":
        print_json(rules, {"entries": [dict(zip(_COLUMNS, row, strict=True)) for row in rows]})
    elif form == "csv":
        print_csv(_COLUMNS, rows)
    else:
        _print_grades(grades)
    opponents = sum(one.evaluation is not None for one in grades) - 1
    for one in grades:
        (out / f"{one.name}.html").write_text(entry_page(one, rules, opponents), encoding="utf-8")
    (out / "grades.csv").write_bytes(to_csv(_COLUMNS, rows).encode())
    click.echo(printable(f"Wrote grades.csv and a page for each entry to {out}."), err=True)


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _row(one: EntryGrade) -> list[Cell]:
    figures = [getattr(one.evaluation, figure, None) for figure in _FIGURES]
    return [one.name, *figures, *(getattr(one, detail) for detail in _DETAILS)]


def _print_grades(grades: Sequence[EntryGrade]) -> None:
    rows = [
        (
            one.name,
            one.method,
            points(result.mean_score) + (f" \u00b1 {one.std_error:.2f}" if one.std_error else ""),
            points(result.regret),
            percent(result.forfeit_chance),
            "" if one.share is None else percent(one.share),
        )
        for one in grades
        if (result := one.evaluation)
    ]
    if rows:
        header = ("Entry", "Method", "Mean score", "Points lost", "Forfeits", "Share")
        print_table("Grades, the best first", header, rows, 2)
    if not_run := [(one.name, one.note) for one in grades if one.evaluation is None]:
        print_table("Not run", ("Entry", "Why"), not_run, 2)
