"""What the commands print: tables, JSON, progress bars and errors."""

import codecs
import io
import json
import sys
import time
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import floor, log10
from pathlib import Path
from typing import Any

import click
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from shutbox import Rules
from shutbox._base.csv import Cell, to_csv
from shutbox._base.progress import watching
from shutbox._rules.saved import rules_to_dict

VALUE_NAMES = {"score": "Mean score", "shut": "Chance to shut", "win": "Share of the round"}

_PATIENCE_SECONDS = 0.3
_JOINERS = "\u200c\u200d"  # unseen, but part of the spelling of some names and emoji
_PLAIN_MARKS = str.maketrans("\u2013\u2212\u00b7\u00d7", "--,x")
_PACKAGE = Path(__file__).parents[1]


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that it cannot steer the terminal."""
    return "".join(
        letter if letter.isprintable() or letter in _JOINERS else repr(letter)[1:-1] for letter in text
    )


def never_fail_to_encode() -> None:
    """Has a letter that the output's encoding lacks spelled out, as Python does on stderr."""

    def spelled_out(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = error.object[error.start : error.end].translate(_PLAIN_MARKS)
        return text.encode("ascii", "backslashreplace").decode(), error.end

    codecs.register_error("shutbox", spelled_out)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="shutbox")


def explain(error: BaseException) -> str:
    """An error in one line, with the place in a bot's own code that caused it."""
    frames = traceback.extract_tb(error.__cause__.__traceback__) if error.__cause__ else []
    theirs = [
        f for f in frames if _PACKAGE not in Path(f.filename).parents and not f.filename.startswith("<")
    ]
    return printable(f"{error} ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else str(error))


def percent(chance: float) -> str:
    """With two decimals, or as many as a small chance needs to show two digits."""
    decimals = max(2, -1 - floor(log10(chance))) if chance > 0 else 2
    return f"{chance:.{decimals}%}"


def points(score: float) -> str:
    return f"{score:,.4f}"


def print_json(rules: Rules, fields: Mapping[str, Any]) -> None:
    click.echo(json.dumps({"rules": rules_to_dict(rules), **fields}, indent=2, allow_nan=False))


def print_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Always in UTF-8, with figures unrounded."""
    tidy = ([printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    click.echo(to_csv(header, tidy).encode(), nl=False)


def print_table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1
) -> None:
    """The first `text_columns` are aligned to the left, and the figures after them to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_header=any(header), show_edge=False, pad_edge=False)
    for index, name in enumerate(header):
        table.add_column(name, justify="left" if index < text_columns else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console()
    console.print(Text(printable(title), style="bold"), soft_wrap=True)
    console.print(table)
    console.print()


@contextmanager
def progress_bar(label: str) -> Iterator[None]:
    """Follows the work in the block with a bar, if it takes a while and there is a terminal to show it on."""
    if not sys.stderr.isatty():
        yield
        return
    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, began = bar.add_task(label, total=1.0), time.monotonic()

    def show(done: float) -> None:
        bar.update(task, completed=done)
        if time.monotonic() - began > _PATIENCE_SECONDS:
            bar.start()

    try:
        with watching(show):
            yield
    finally:
        if bar.live.is_started:
            bar.stop()
