"""`shutbox review`: how much of each recorded turn's score was luck, and how much was mistakes."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import click

from shutbox import Rules, SaveError
from shutbox._base.words import printable
from shutbox._cli import options
from shutbox._cli.kinds import Whole, one_of
from shutbox._cli.output import progress_bar

from .columns import ColumnFlags
from .files import MAX_BYTES, read_file
from .report import judge, print_report
from .turns import FIRST_TURN_WITHIN, Problem

_MOST_LISTED = 100
_MOST_LISTED_IF_NO_TURN = 5


@click.command(cls=options.CommandWithRules)
@click.argument("file", type=click.File("rb"))
@click.option(
    "--goal",
    type=one_of("score", "shut"),
    default="score",
    help="Judge by the lowest mean score (the default), or by the chance to shut the box.",
)
@click.option("--mistakes", type=Whole(0, 10**9), metavar="N", help="List only the costliest N.")
@click.option(
    "--names",
    multiple=True,
    metavar="COLUMN",
    help="The column of names, by heading or letter; repeat to join. Or a row's number, or 'sheet'.",
)
@click.option(
    "--games",
    multiple=True,
    metavar="COLUMN",
    help="A column of games, by heading or letter. Repeat for more.",
)
@click.option("--encoding", metavar="NAME", help="The file's encoding, if its names come out wrong.")
@options.form_options
@options.round_options
def review(
    rules: Rules,
    order: str,
    file: BinaryIO,
    goal: str,
    mistakes: int | None,
    names: Sequence[str],
    games: Sequence[str],
    encoding: str | None,
    form: options.Form,
) -> None:
    """Split recorded turns into luck and mistakes.

    FILE holds games written as 5+3:8 12:3+9 2:2 3, a saved game, or a spreadsheet of names and games as
    .xlsx, .ods or CSV. Give - to read the standard input.
    """
    is_sheet = Path(getattr(file, "name", "")).suffix.lower() in (".csv", ".tsv")
    try:
        with progress_bar("Reading"):
            data, flags = file.read(MAX_BYTES + 1), ColumnFlags(names, games)
            found = read_file(data, rules, order, is_sheet=is_sheet, encoding=encoding, flags=flags)
    except MemoryError:
        raise SaveError("there is not enough memory to read a file this long") from None
    aside = form != "text" or not found.turns  # JSON and CSV have stdout to themselves
    for sentence in found.columns:
        click.echo(printable(sentence), err=aside)
    if not found.turns:
        _print_some(_left_out(found.problems), _MOST_LISTED_IF_NO_TURN, err=True)
        where = f" in its first {FIRST_TURN_WITHIN:,} lines" if found.is_hopeless else ""
        raise SaveError(f"the file holds no finished turn{where}: write one as 5+3:8 12:3+9 2:2 3")
    with progress_bar("Reviewing"):
        judged = judge(found.turns, goal)
    print_report(found, judged, goal, mistakes, form)
    _print_some([f"Note: {note}" for note in found.notes], _MOST_LISTED, err=aside)
    _print_some(_left_out(found.problems), _MOST_LISTED, err=True)


def _left_out(problems: Sequence[Problem]) -> list[str]:
    return [f"Left out: {one.name + ', ' if one.name else ''}{one.message}" for one in problems]


def _print_some(lines: Sequence[str], most: int, *, err: bool) -> None:
    for line in lines[:most]:
        click.echo(printable(line), err=err)
    if len(lines) > most:
        click.echo(f"... and {len(lines) - most:,} more.", err=err)
