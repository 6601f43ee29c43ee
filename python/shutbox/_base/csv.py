"""CSV that a spreadsheet shows as it was meant: no move or fraction becomes a date, and no text a formula.

Where the reader's language has a decimal comma, so has the file, and its cells are split by semicolons.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from fractions import Fraction
from itertools import chain
from typing import TypeAlias

from shutbox._base.language import current_language
from shutbox._base.words import added, printable

Cell: TypeAlias = int | float | str | Fraction | date | tuple[int, ...] | None

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*m")
# Another country's spreadsheet splits a file at the other delimiter, so a cell can also begin after that.
_FORMULA_START = {
    ",": re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@])'),
    ";": re.compile(r'(?:^|(?<=,))(?=[\s"]*[=+\-@])'),
}
_DATE_OR_TIME = re.compile(r"\s*\d+\s*([-/:]\s*\d+\s*)+")


def to_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """A whole file. It starts with a byte-order mark if Excel would need one to read it as UTF-8."""
    text = "".join(csv_lines(header, rows))
    return text if text.isascii() else "\ufeff" + text


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    """Tiles are written as "1 + 2", and fractions as "1 over 18"."""
    line = io.StringIO()
    delimiter = ";" if current_language().decimal_mark == "," else ","
    writer = csv.writer(line, delimiter=delimiter)
    for row in chain([header], rows):
        writer.writerow(_safe(cell, delimiter) for cell in row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _safe(cell: Cell, delimiter: str) -> int | float | str | date | None:
    """The cell as it is written. An apostrophe tells a spreadsheet that what follows is text."""
    if isinstance(cell, tuple):
        return added(cell)
    if isinstance(cell, str):
        text = printable(_COLOUR_CODE.sub("", cell))
        return "'" + text if _DATE_OR_TIME.fullmatch(text) else _FORMULA_START[delimiter].sub("'", text)
    if isinstance(cell, float) and delimiter == ";":
        return str(cell).replace(".", ",")
    if isinstance(cell, Fraction):
        return cell.numerator if cell.denominator == 1 else f"{cell.numerator} over {cell.denominator}"
    return cell
