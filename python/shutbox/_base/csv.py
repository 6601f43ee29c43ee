"""CSV that a spreadsheet shows as it was meant: no move or fraction becomes a date, and no text a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import TypeAlias

from shutbox._base.words import added

Cell: TypeAlias = int | float | str | Fraction | tuple[int, ...] | None

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r\n]")
_DATE_OR_TIME = re.compile(r"\s*\d+\s*([-/:]\s*\d+\s*)+")


def to_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """A whole table. It starts with a byte-order mark if Excel would need one to read it as UTF-8."""
    text = "".join(csv_lines(header, rows))
    return text if text.isascii() else "\ufeff" + text


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    """Tiles are written as "1 + 2", and fractions as "1 over 18"."""
    line = io.StringIO()
    writer = csv.writer(line)
    for row in chain([header], rows):
        writer.writerow(map(_safe, row))
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _safe(cell: Cell) -> int | float | str | None:
    if isinstance(cell, tuple):
        return added(cell)
    if isinstance(cell, str):
        return "'" + cell if _FORMULA.match(cell) or _DATE_OR_TIME.fullmatch(cell) else cell
    if isinstance(cell, Fraction):
        return cell.numerator if cell.denominator == 1 else f"{cell.numerator} over {cell.denominator}"
    return cell
