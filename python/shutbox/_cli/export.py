"""`shutbox export`."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import click

from shutbox import Rules, ShutboxError, Solution, WinRound, solve
from shutbox._base.csv import csv_lines
from shutbox._base.progress import report
from shutbox._rules.rolls import Roll, possible_rolls
from shutbox._rules.rules import Tiles
from shutbox._rules.saved import rules_to_dict

from . import options
from .output import progress_bar

_FORMAT = "shutbox-strategy"
_VERSION = 1
_MAX_TILES = 16


class _Row(NamedTuple):
    open_tiles: Tiles
    value: float
    best_dice: int | None
    roll: Roll
    best_move: Tiles | None
    value_after: float | None


@click.command()
@click.option(
    "--format", "form", type=click.Choice(["csv", "json"]), help="By default, as the file's name; or CSV."
)
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="A file to write.")
@options.goal_options
@options.json_option
@options.rules_options
def export(
    rules: Rules,
    form: str | None,
    output: Path | None,
    goal: str | None,
    players: int | None,
    scores: str | None,
    as_json: bool,
) -> None:
    """Write the whole strategy: the best dice in every position, and the best move for every roll."""
    if len(rules.tiles) > _MAX_TILES:
        raise ShutboxError(f"export covers up to {_MAX_TILES} tiles, not {len(rules.tiles)}")
    if as_json and form == "csv":
        raise click.UsageError("--json and --format csv do not go together")
    as_json = (
        as_json
        or form == "json"
        or (form is None and output is not None and output.suffix.lower() == ".json")
    )
    aim = options.goal_from(goal, players, scores)
    if output is None or output == Path("-"):
        rows = _rows(solve(rules, aim))
        sys.stdout.buffer.writelines(line.encode() for line in _lines(rules, aim, rows, as_json))
        return
    with progress_bar("Writing"):
        _write(output, _lines(rules, aim, _rows(solve(rules, aim)), as_json))


def _rows(solution: Solution) -> Iterator[_Row]:
    rules = solution.rules
    positions = [
        tiles for size in range(len(rules.tiles), 0, -1) for tiles in combinations(rules.tiles, size)
    ]
    for done, open_tiles in enumerate(positions):
        report(done / len(positions))
        value, best_dice = solution.value(open_tiles), solution.best_dice(open_tiles)
        for roll in possible_rolls(rules, rules.dice_options(open_tiles)):
            move, after = next(iter(solution.move_values(open_tiles, roll).items()), (None, None))
            yield _Row(open_tiles, value, best_dice, roll, move, after)


def _lines(rules: Rules, goal: str | WinRound, rows: Iterator[_Row], as_json: bool) -> Iterator[str]:
    if not as_json:
        yield from csv_lines(_Row._fields, rows)
        return
    aim = asdict(goal) if isinstance(goal, WinRound) else goal
    head = json.dumps({"format": _FORMAT, "version": _VERSION, "rules": rules_to_dict(rules), "goal": aim})
    yield head.removesuffix("}") + ', "rows": [\n' + json.dumps(next(rows)._asdict())
    yield from (",\n" + json.dumps(row._asdict()) for row in rows)
    yield "\n]}\n"


def _write(path: Path, lines: Iterable[str]) -> None:
    """Replaces a file only once all of it is written, so that a failure leaves the old one whole."""
    is_device = path.exists() and not path.is_file()
    target = path if is_device else path.resolve()
    draft = target if is_device else target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(lines)
        if not is_device:
            draft.replace(target)
    except OSError as error:
        raise ShutboxError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if not is_device and draft.exists():
            draft.unlink()
