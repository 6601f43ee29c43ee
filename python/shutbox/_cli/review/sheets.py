"""Reads the cells of a spreadsheet: a CSV file in any usual dialect, or a workbook."""

import csv
import datetime
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from shutbox import SaveError

from .cells import count_moves, has_move

MAX_UNPACKED_BYTES = 100_000_000

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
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


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes) -> list[Sheet]:
    """The visible sheets of an .xlsx, .ods or .xls file."""
    import python_calamine as calamine  # the other commands need not load it

    try:
        if data.startswith(_ZIP):
            _check_unpacked_size(data)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [
            one.name for one in book.sheets_metadata if one.visible == calamine.SheetVisibleEnum.Visible
        ]
        sheets = [
            Sheet(title, _rows(sheet.iter_rows(), first_column=sheet.start[1]))
            for title in titles
            if (sheet := book.get_sheet_by_name(title)).start
        ]
    except (SaveError, MemoryError):
        raise
    except Exception as error:  # a damaged archive raises errors of many kinds
        raise SaveError(
            f"the file cannot be read as a workbook ({error}): in a spreadsheet program, save it as CSV"
        ) from None
    return sheets if len(sheets) > 1 else [Sheet("", sheets[0].rows if sheets else [])]


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 1_000_000
            raise SaveError(f"the workbook is too large: the limit is {limit} MB unpacked, so save it as CSV")
        if archive.testzip():  # also fails if a member is longer than it says
            raise zipfile.BadZipFile("it is damaged")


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
        return _rows(reader(io.StringIO(text, newline=""), strict=True))
    except csv.Error:  # read each line alone, so that a stray quote cannot swallow the rows after it
        lines = (line.rstrip("\r\n")[: csv.field_size_limit()] for line in io.StringIO(text, newline=""))
        return _rows(next(reader([line], strict=False)) for line in lines)


def _rows(grid: Iterable[Sequence[object]], first_column: int = 0) -> list[Row]:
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
    return text[2:-1] if text.startswith('="') and text.endswith('"') else re.sub("(^|;)'", r"\1", text)
