"""The cells of a spreadsheet, and reading them from a CSV file in any usual dialect."""

import csv
import datetime
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from shutbox._base.errors import short_repr

from .cells import count_moves, has_move

_DELIMITERS = ",;\t|"
_DELIMITER_LINE = re.compile(r'"?sep=(.)"?[,;]*(?:\r\n?|\n)', re.IGNORECASE)  # Excel's way to name it
_SAMPLE_LENGTH = 20_000
_INVISIBLE = "\0\ufeff\u200b"  # characters that pasting can leave at either end of a cell


class Row(NamedTuple):
    number: int
    """From 1, as a spreadsheet shows it."""
    cells: dict[int, str]
    """The cells that are not empty, by column from 0."""


class Sheet(NamedTuple):
    title: str
    """Empty unless the file has several sheets."""
    rows: list[Row]
    """Those that are not empty."""
    is_hidden: bool = False
    is_turned: bool = False
    """Whether `rows` are the file's columns, as when the names run across the top."""

    def place(self, row: Row, column: int | None = None) -> str:
        """Where a row or one of its cells is in the file, such as "row 3, column B"."""
        number, letter = row.number, column
        if self.is_turned:
            number, letter = 0 if column is None else column + 1, row.number - 1
        parts = (
            self.title and f"sheet {short_repr(self.title)}",
            f"row {number}" if number else "",
            "" if letter is None else f"column {letters(letter)}",
        )
        return ", ".join(filter(None, parts))

    def turned(self) -> "Sheet":
        """With a row for each column."""
        columns: defaultdict[int, dict[int, str]] = defaultdict(dict)
        for row in self.rows:
            for column, cell in row.cells.items():
                columns[column][row.number - 1] = cell
        return self._replace(rows=[Row(at + 1, columns[at]) for at in sorted(columns)], is_turned=True)


def letters(column: int) -> str:
    """A column as a spreadsheet names it: A to Z, then AA."""
    before, letter = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + letter)


def read_csv(text: str) -> Sheet:
    if named := _DELIMITER_LINE.match(text):
        return Sheet("", _split(text[named.end() :], named[1]))
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fit(_split(text[:_SAMPLE_LENGTH], delimiter)))
    return Sheet("", _split(text, delimiter))


def _fit(rows: Sequence[Row]) -> tuple[int, int]:
    """How well a delimiter suits a file: the moves that it leaves readable, then the rows it splits alike.

    `csv.Sniffer` cannot tell, since the games themselves may be full of commas and semicolons.
    """
    moves = sum(count_moves(cell) or 0 for row in rows for cell in row.cells.values() if has_move(cell))
    widths = Counter(max(row.cells) for row in rows if max(row.cells) > 0)
    return moves, max(widths.values(), default=0)


def _split(text: str, delimiter: str) -> list[Row]:
    def reader(lines: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    try:
        return rows_of(reader(io.StringIO(text, newline=""), strict=True))
    except csv.Error:  # read each line alone, so that a stray quote cannot swallow the rows after it
        lines = (line.rstrip("\r\n")[: csv.field_size_limit()] for line in io.StringIO(text, newline=""))
        return rows_of(next(reader([line], strict=False)) for line in lines)


def rows_of(grid: Iterable[Sequence[object]], first_column: int = 0) -> list[Row]:
    """The rows of a grid that are not empty."""
    rows = []
    for number, values in enumerate(grid, 1):
        if any(values):
            cells = {at: text for at, value in enumerate(values, first_column) if (text := _text(value))}
            if cells:
                rows.append(Row(number, cells))
    return rows


def _text(value: object) -> str:
    """A cell as it was typed."""
    if isinstance(value, datetime.timedelta) and value.days == 0:
        value = (datetime.datetime.min + value).time()
    if isinstance(value, datetime.time) and not value.second:  # the move 12:3, stored as 12:03:00
        return f"{value.hour}:{value.minute:02}"
    text = unicodedata.normalize("NFC", str(value)).strip().strip(_INVISIBLE)
    if text.removesuffix(".0").isdecimal():  # a whole number that was stored as a float
        return text.removesuffix(".0")
    # Both ="..." and an apostrophe are ways to tell a spreadsheet that a cell is text.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else re.sub("(^|[;,])'", r"\1", text)
