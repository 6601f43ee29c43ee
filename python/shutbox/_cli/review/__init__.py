"""`shutbox review`."""

from pathlib import Path
from typing import BinaryIO

import click

from shutbox import Rules, SaveError
from shutbox._cli import options
from shutbox._cli.kinds import Whole, one_of
from shutbox._cli.output import printable, progress_bar

from .files import MAX_BYTES, read_file
from .report import judge, print_report


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--goal",
    type=one_of("score", "shut"),
    default="score",
    help="Judge by the lowest mean score (the default), or by the chance to shut the box.",
)
@click.option("--mistakes", type=Whole(0, 10**9), metavar="N", help="List only the costliest N.")
@click.option("--encoding", metavar="NAME", help="The file's encoding, if its names come out wrong.")
@options.form_options
@options.round_options
def review(
    rules: Rules,
    order: str,
    file: BinaryIO,
    goal: str,
    mistakes: int | None,
    encoding: str | None,
    form: options.Form,
) -> None:
    """Split recorded turns into luck and mistakes.

    FILE holds games written as 5+3:8 12:3+9 2:2 3, a saved game, or a spreadsheet of names and games as
    CSV. Give - to read the standard input.
    """
    is_sheet = Path(getattr(file, "name", "")).suffix.lower() in (".csv", ".tsv")
    found = read_file(file.read(MAX_BYTES + 1), rules, order, is_sheet=is_sheet, encoding=encoding)
    if found.turns:
        with progress_bar("Reviewing"):
            judged = judge(found.turns, goal)
        print_report(found, judged, goal, mistakes, form)
    for problem in found.problems:
        whose = f" {problem.name}," if problem.name else ""
        click.echo(printable(f"Left out:{whose} {problem.message}"), err=True)
    if not found.turns:
        raise SaveError("the file holds no finished turn: write one as 5+3:8 12:3+9 2:2 3")
