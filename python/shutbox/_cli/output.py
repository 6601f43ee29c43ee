"""What the commands print: tables, JSON, progress bars and errors."""

import json
import sys
import time
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.progress import Progress
from rich.table import Table as RichTable
from rich.text import Text

from shutbox import Rules
from shutbox._base.csv import Cell, to_csv
from shutbox._base.progress import watching
from shutbox._base.words import percent, printable
from shutbox._rules.saved import rules_to_dict

VALUE_NAMES = {"score": "Mean score", "shut": "Chance to shut", "win": "Share of the round"}

_SECONDS_BEFORE_A_BAR = 0.3
_MOST_RICH_ROWS = 500  # Rich takes about a millisecond to lay out each
_WIDEST_PADDED = 40
_ASCII_PUNCTUATION = str.maketrans("\u2013\u2212\u00b7\u00d7", "--,x")
_PACKAGE = Path(__file__).parents[1]


def console_text(text: str, console: Console, style: str = "") -> Text:
    """Text to print with no markup or control characters, in ASCII punctuation if the console needs it."""
    return Text(printable(text.translate(_ASCII_PUNCTUATION) if console.options.ascii_only else text), style)


def explain(error: BaseException) -> str:
    """An error in one line, with the place in a bot's own code that caused it."""
    frames = traceback.extract_tb(error.__cause__.__traceback__) if error.__cause__ else []
    in_bot = [
        f for f in frames if _PACKAGE not in Path(f.filename).parents and not f.filename.startswith("<")
    ]
    return printable(f"{error} ({in_bot[-1].filename}, line {in_bot[-1].lineno})" if in_bot else str(error))


def points(score: float) -> str:
    return f"{score:,.4f}"


def in_units(value: float, goal: str) -> str:
    """A value or a loss: points for the goal "score", and otherwise a percentage."""
    return points(value) if goal == "score" else percent(value)


def print_json(rules: Rules, fields: Mapping[str, Any]) -> None:
    click.echo(json.dumps({"rules": rules_to_dict(rules), **fields}, indent=2, allow_nan=False))


def print_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Always in UTF-8, with figures unrounded."""
    click.echo(to_csv(header, rows).encode(), nl=False)


def print_table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1
) -> None:
    """The first `text_columns` are aligned to the left, and the figures after them to the right."""
    console, rows = Console(), list(rows)
    console.print(console_text(title, console, "bold"), soft_wrap=True)
    if len(rows) > _MOST_RICH_ROWS:
        _print_padded([header, *([printable(cell) for cell in row] for row in rows)], text_columns)
    else:
        table = RichTable(box=box.SIMPLE_HEAD, show_header=any(header), show_edge=False, pad_edge=False)
        for index, name in enumerate(header):
            table.add_column(name, justify="left" if index < text_columns else "right", overflow="fold")
        for row in rows:
            table.add_row(*(console_text(cell, console) for cell in row))
        console.print(table)
    console.print()


def _print_padded(rows: Sequence[Sequence[str]], text_columns: int) -> None:
    """Aligns the columns with spaces alone, which is quick. Nothing wraps."""
    widths = [min(max(map(cell_len, column)), _WIDEST_PADDED) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = (" " * (width - cell_len(cell)) for width, cell in zip(widths, row, strict=True))
        cells = enumerate(zip(row, gaps, strict=True))
        click.echo("   ".join(cell + gap if at < text_columns else gap + cell for at, (cell, gap) in cells))


@contextmanager
def progress_bar(label: str) -> Iterator[None]:
    """Shows what the block passes to `progress.report` as a bar, if it is slow and stderr is a terminal."""
    if not sys.stderr.isatty():
        yield
        return
    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, began = bar.add_task(label, total=1.0), time.monotonic()

    def show(done: float) -> None:
        bar.update(task, completed=done)
        if time.monotonic() - began > _SECONDS_BEFORE_A_BAR:
            bar.start()

    try:
        with watching(show):
            yield
    finally:
        if bar.live.is_started:
            bar.stop()
