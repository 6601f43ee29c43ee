"""`shutbox grade`."""

import os
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from shutbox import Rules, ShutboxError
from shutbox._analysis.grading.all_entries import grade_all, not_yet_graded
from shutbox._analysis.grading.comparison import Placed
from shutbox._analysis.grading.confinement import CannotConfineError, confinement_in
from shutbox._analysis.grading.download import Entry, opened
from shutbox._analysis.grading.marks import RECORDS, Marks
from shutbox._analysis.grading.one_entry import GradingSettings
from shutbox._analysis.grading.unpacking import COMMAND_FILE, runner_program
from shutbox._analysis.seats import MAX_TILES
from shutbox._base.checks import MAX_SEED
from shutbox._base.errors import short_repr
from shutbox._base.words import counted, percent, printable
from shutbox._games.remote.python_bot import checked_timeout
from shutbox._rules.flags import flag_of, flags_for
from shutbox._rules.questions import check_size

from .. import options
from ..bots import unwinding_on_sigterm
from ..kinds import Seconds, Whole
from ..output import points, print_csv, print_json, print_table, progress_bar
from .container import ways_on
from .table import COLUMNS, read_table, row_of, update_table

_TABLE = "grades.csv"
_PART_OF_TIME_FOR_THE_TABLE = 0.02  # or rewriting it would come to cost more than grading a large class
_EPILOG = (
    "PATH is a zip or a folder, as Canvas, Moodle, Blackboard or GitHub Classroom hands it over, or with a "
    "file or folder for each student. A Python entry has a function choose(state), in bot.py if it has "
    f"several files. An entry in another language has its command in {COMMAND_FILE}; or use --run.\n\n"
    "Each entry is confined to its own copy, with no network. That takes Linux 6.2 or later."
)


@click.command(cls=options.CommandWithRules, epilog=_EPILOG)
@click.argument("folder", metavar="PATH", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to write grades.csv, and a page to hand back for each entry. Earlier marks there are kept.",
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
@click.option("--unconfined", is_flag=True, help="Run the entries with your own rights.")
@click.option("--confine-if-possible", is_flag=True, hidden=True)  # for the command that `ways_on` gives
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
    unconfined: bool,
    confine_if_possible: bool,
    form: options.Form,
) -> None:
    """Grade a class's bots, and write a page to hand back for each."""
    check_size(rules, MAX_TILES, "grading a class covers")
    checked_timeout(timeout)
    if not time_limit > 0:
        raise click.BadParameter(
            f"it must be above 0, not {short_repr(time_limit)}", param_hint="--time-limit"
        )
    if out.resolve() == folder.resolve():
        raise click.BadParameter("it must differ from the folder of entries", param_hint="--out")
    runners = {"." + extension.lstrip("*.").lower(): command for extension, command in run}
    # This refuses a missing program before any entry is blamed.
    programs = [runner_program(f"*{extension}", command) for extension, command in runners.items()]
    marks = _marks_in(out, rules)

    with (
        unwinding_on_sigterm(),
        opened(folder, skipping=out) as download,
        TemporaryDirectory(prefix="shutbox-", ignore_cleanup_errors=True) as scratch,
    ):
        if not download.entries:
            raise click.BadParameter(f"{short_repr(str(folder))} has no entries", param_hint="PATH")
        try:
            confinement = None if unconfined else confinement_in(Path(scratch), (folder, out), programs)
        except CannotConfineError as error:
            if not confine_if_possible:
                flags = _flags_to_pass_on(rules, run)
                raise click.ClickException(ways_on(str(error), folder, out, flags)) from None
            confinement = None
        settings = GradingSettings(
            rules, timeout, time_limit, games, seed, runners, Path(scratch), confinement
        )
        new, found = not_yet_graded(download.entries, marks, settings), len(download.entries)
        _say(f"Found {found:,} {'entry' if found == 1 else 'entries'}, laid out as {download.layout}.")
        if len(new) < found:
            _say(f"Already graded, and unchanged: {found - len(new):,}.")
        if confinement is None:
            _say("Entries are not confined: each can reach whatever this command can.")
        _grade_and_keep(new, settings, processes or _core_count(), marks, out)

    placed = marks.placed()
    if form == "json":
        print_json(rules, {"entries": [dict(zip(COLUMNS, row_of(one), strict=True)) for one in placed]})
    elif form == "csv":
        print_csv(COLUMNS, map(row_of, placed))
    else:
        _print_grades(placed)


def _marks_in(out: Path, rules: Rules) -> Marks:
    """Refuses a folder that could not be added to, before any work is done."""
    marks = Marks(out, rules)
    if (out / _TABLE).exists() and not (out / RECORDS).is_dir():
        raise ShutboxError(f"{out / _TABLE} has no {RECORDS} beside it to show its rules: give another --out")
    read_table(out / _TABLE)
    return marks


def _grade_and_keep(
    entries: Sequence[Entry], settings: GradingSettings, processes: int, marks: Marks, out: Path
) -> None:
    """However the run ends, what was graded by then is in the folder."""
    graded, in_table, next_update = 0, 0, 0.0
    try:
        with progress_bar("Grading"), closing(grade_all(entries, settings, processes)) as batches:
            for batch in batches:
                for one in batch:
                    marks.add(one)
                    graded += 1
                    _say(f"{graded} of {len(entries)}: {one.name} ({one.method})")
                if in_table < graded and (began := time.monotonic()) >= next_update:
                    with suppress(OSError, ShutboxError):  # it may be open in a spreadsheet for now
                        update_table(out / _TABLE, marks.placed())
                    in_table = graded
                    next_update = began + (time.monotonic() - began) / _PART_OF_TIME_FOR_THE_TABLE
    finally:
        if placed := marks.placed():
            marks.write_pages()
            update_table(out / _TABLE, placed)
            _say(f"{out} has {_TABLE} and {counted(len(placed), 'page')}. A rerun adds to them.")


def _flags_to_pass_on(rules: Rules, run: Sequence[tuple[str, str]]) -> list[str]:
    context, flags = click.get_current_context(), flags_for(rules).split()
    for name in ("timeout", "time_limit", "games", "seed", "processes"):
        if context.get_parameter_source(name) is not click.core.ParameterSource.DEFAULT:
            flags += [flag_of(name), str(context.params[name])]
    return [*flags, *(word for pair in run for word in ("--run", *pair))]


def _say(text: str) -> None:
    click.echo(printable(text), err=True)


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _print_grades(placed: Sequence[Placed]) -> None:
    rows = [
        (
            one.grade.name,
            one.grade.method,
            points(figures.mean_score)
            + (f" \u00b1 {one.grade.std_error:.2f}" if one.grade.std_error else ""),
            points(figures.regret),
            percent(figures.forfeit_chance),
            "" if one.share is None else percent(one.share),
        )
        for one in placed
        if (figures := one.grade.figures)
    ]
    if rows:
        header = ("Entry", "Method", "Mean score", "Points lost", "Forfeits", "Share")
        print_table("Grades, the best first", header, rows, 2)
    if not_run := [(one.grade.name, one.grade.note) for one in placed if one.grade.figures is None]:
        print_table("Not run", ("Entry", "Why"), not_run, 2)
    if flagged := [(one.grade.name, "; ".join(one.flags)) for one in placed if one.flags]:
        print_table("Worth a look", ("Entry", "Flags"), flagged, 2)
