"""`shutbox export`."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import click

from shutbox import Rules, ShutboxError, Solution, WinRound, solve
from shutbox._base.csv import csv_lines
from shutbox._base.errors import short_repr
from shutbox._base.progress import report
from shutbox._base.saving import Format, write_whole
from shutbox._rules.questions import check_size, positions
from shutbox._rules.rolls import Roll, possible_rolls
from shutbox._rules.rules import Tiles
from shutbox._rules.saved import rules_to_dict

from . import options
from .kinds import one_of
from .output import progress_bar

_FORMAT = Format("shutbox-strategy", 2)
_MAX_TILES = 16
_OTHER_FORMATS = ("xlsx", "xlsm", "xlsb", "xls", "ods", "numbers", "parquet", "pdf", "docx", "zip", "gz")


class _Row(NamedTuple):
    open_tiles: Tiles
    value: float
    best_dice: int | None
    roll: Roll
    best_move: Tiles | None
    value_after: float | None


@click.command(cls=options.CommandWithRules)
@click.option(
    "--format", "named_form", type=one_of("csv", "json"), help="By default, as the file's name; or CSV."
)
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="A file to write.")
@options.goal_options
@options.form_options
@options.rules_options
def export(
    rules: Rules,
    named_form: str | None,
    output: Path | None,
    goal: str | None,
    players: int | None,
    scores: str | None,
    form: options.Form,
) -> None:
    """Write the whole strategy: the best dice in every position, and the best move for every roll."""
    check_size(rules, _MAX_TILES, "exports cover")
    if named_form and form not in ("text", named_form):
        raise click.UsageError(f"--{form} and --format {named_form} do not go together")
    by_name = output.suffix.lower().removeprefix(".") if output else None
    if output and by_name in _OTHER_FORMATS and not named_form and form == "text":
        instead = short_repr(output.with_suffix(".csv").name)
        problem = f"it writes CSV or JSON, not .{by_name}; spreadsheets open {instead}"
        raise click.BadParameter(problem, param_hint="--output")
    as_json = (named_form or (by_name if form == "text" else form)) == "json"
    aim = options.goal_from(goal, players, scores)
    if output is None or output == Path("-"):
        rows = _rows(solve(rules, aim))
        sys.stdout.buffer.writelines(line.encode() for line in _lines(rules, aim, rows, as_json))
        return
    with progress_bar("Writing"):
        _write(output, map(str.encode, _lines(rules, aim, _rows(solve(rules, aim)), as_json)))


def _rows(solution: Solution) -> Iterator[_Row]:
    rules = solution.rules
    fullest_first = sorted(filter(None, positions(rules)), key=lambda tiles: (-len(tiles), tiles))
    for done, open_tiles in enumerate(fullest_first):
        report(done / len(fullest_first))
        value, best_dice = solution.value(open_tiles), solution.best_dice(open_tiles)
        for roll in possible_rolls(rules, rules.dice_options(open_tiles)):
            move, after = next(iter(solution.move_values(open_tiles, roll).items()), (None, None))
            yield _Row(open_tiles, value, best_dice, roll, move, after)


def _lines(rules: Rules, goal: str | WinRound, rows: Iterator[_Row], as_json: bool) -> Iterator[str]:
    if not as_json:
        yield from csv_lines(_Row._fields, rows)
        return
    aim = asdict(goal) if isinstance(goal, WinRound) else goal
    head = json.dumps({**_FORMAT.header, "rules": rules_to_dict(rules), "goal": aim})
    yield head.removesuffix("}") + ', "rows": [\n' + json.dumps(next(rows)._asdict())
    yield from (",\n" + json.dumps(row._asdict()) for row in rows)
    yield "\n]}\n"


def _write(path: Path, lines: Iterable[bytes]) -> None:
    is_device = path.exists() and not path.is_file()
    try:
        if is_device:
            with path.open("wb") as device:
                device.writelines(lines)
        else:
            write_whole(path.resolve(), lines)
    except OSError as error:
        raise ShutboxError(f"cannot write {path}: {error.strerror}") from None
