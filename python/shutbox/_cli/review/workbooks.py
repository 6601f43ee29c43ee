"""Reads the sheets of an .xlsx, .ods or .xls file, unless that would take too much memory."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator

from shutbox import SaveError

from .sheets import Sheet, letters, rows_of

MAX_UNPACKED_BYTES = 100_000_000
MAX_CELLS = 5_000_000
"""From A1 to the last row and column in use. The library holds them all in memory, the empty ones too."""

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)([\s/][^<>]*)?>")
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]{1,9})"')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes) -> list[Sheet]:
    """The sheets that are not empty. Those that are hidden are not read."""
    import python_calamine as calamine  # the other commands need not load it

    try:
        if data.startswith(_ZIP):
            _check_archive(data)
        book, sheets = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)), []
        for about in book.sheets_metadata:
            if about.visible != calamine.SheetVisibleEnum.Visible:
                sheets.append(Sheet(about.name, [], is_hidden=True))
            elif (sheet := book.get_sheet_by_name(about.name)).start and sheet.end:
                _check_extent([(sheet.end[0] + 1, sheet.end[1] + 1)])
                sheets.append(Sheet(about.name, rows_of(sheet.iter_rows(), first_column=sheet.start[1])))
    except (SaveError, MemoryError):
        raise
    except Exception as error:  # a damaged archive raises errors of many kinds
        raise SaveError(
            f"the file cannot be read as a workbook ({error}): in a spreadsheet program, save it as CSV"
        ) from None
    return sheets if len(sheets) > 1 else [Sheet("", sheets[0].rows if sheets else [])]


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 1_000_000
            raise SaveError(f"the workbook is too large: the limit is {limit} MB unpacked, so save it as CSV")
        if archive.testzip():  # also fails if a member is longer than it says
            raise zipfile.BadZipFile("it is damaged")
        for name in archive.namelist():
            if name == "content.xml":
                _check_extent(_ods_cells(archive.read(name)))
            elif name.startswith("xl/worksheets/"):
                _check_extent(_xlsx_cells(archive.read(name)))


def _check_extent(cells: Iterable[tuple[int, int]]) -> None:
    """`cells` has the row and column, from 1, of each cell that is in use."""
    height = width = 0
    for row, column in cells:
        height, width = max(height, row), max(width, column)
        if height * width > MAX_CELLS:
            raise SaveError(
                f"a sheet reaches as far as cell {letters(width - 1)}{height}, and the limit is "
                f"{MAX_CELLS:,} cells: delete what has strayed into that row or column, or save it as CSV"
            )


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    for cell in _XLSX_CELL.finditer(xml):
        yield int(cell[2]), sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(cell[1][::-1]))


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """There a cell has no address, but a tag may stand for many rows or cells."""
    row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        kind, attributes = tag.groups(b"")
        count = int(repeats[1]) if (repeats := _ODS_REPEATS.search(attributes)) else 1
        if kind == b"table":
            row = 0
        elif kind == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in attributes:
                yield row, column
