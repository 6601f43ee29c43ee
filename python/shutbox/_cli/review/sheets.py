"""Finding names and games in a spreadsheet that was saved as CSV, in whatever dialect and layout."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shutbox import SaveError
from shutbox._games.handwriting import TurnReader

_DELIMITERS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
_NAME_HEADING = re.compile(r"(?:.*name|pupil|student|player|child|who)s?", re.IGNORECASE)
_GAME_HEADING = re.compile(r"(?:game|turn|round)s?[\s_]*\d*", re.IGNORECASE)
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AP]M)?"
_DATE_OR_TIME = re.compile(
    rf"(?:\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{1,4}})?,?\s*(?:{_CLOCK}(?:[-+]\d\d:?\d\d)?)?"
)
_MOVE = re.compile(r"\d\s*(?::|-*>|\u2192|=)\s*b?\d", re.IGNORECASE)

Row = list[str]


class Entry(NamedTuple):
    """A cell that should hold a game. It is empty if a named row has none."""

    place: str
    name: str
    text: str


class Sheet:
    """The columns are told by what they hold, so the headings may be in any language, or missing."""

    def __init__(self, rows: Sequence[Row]) -> None:
        width = max(map(len, rows), default=0)
        self._lengths = [len(row) for row in rows]
        self._rows = [[_tidy(cell) for cell in row] + [""] * (width - len(row)) for row in rows]
        games = [(at, column) for at, row in enumerate(self._rows) for column in _games_in(row)]
        self.game_count = len(games)
        self._games = sorted({column for _, column in games})
        self._header_at = self._find_header(games[0][0] if games else len(rows))
        self._header = self._rows[self._header_at] if self._header_at >= 0 else [""] * width
        self._games = self._games or _headed(self._header, _GAME_HEADING)
        self._names = self._find_names()

    @property
    def has_names(self) -> bool:
        return bool(self._games and self._names)

    def entries(self) -> Iterator[Entry]:
        for at in range(self._header_at + 1, len(self._rows)):
            row, place = self._rows[at], f"row {at + 1}"
            if row == self._header:
                continue
            name = " ".join(" ".join(row[column] for column in self._names).split())
            cells = self._game_cells(at)
            for column, text in cells.items():
                yield Entry(f"{place}, column {_letters(column)}" if len(cells) > 1 else place, name, text)
            if name and not cells:
                yield Entry(place, name, "")

    def _game_cells(self, at: int) -> dict[int, str]:
        row = self._rows[at]
        last = self._lengths[self._header_at] - 1 if self._header_at >= 0 else len(row)
        cells = {column: row[column] for column in self._games if column <= last}
        if last in cells:  # typed by hand with no quotes, a game's own commas spill past the last heading
            cells[last] = ", ".join(filter(None, row[last:]))
        return {column: text for column, text in cells.items() if text}

    def _find_header(self, first_game: int) -> int:
        """The row of headings, among any titles and notes above the first game; or -1."""
        above = list(enumerate(self._rows[:first_game]))
        known = (at for at, row in above if _headed(row, _GAME_HEADING))
        named = (at for at, row in above if _headed(row, _NAME_HEADING) and sum(map(bool, row)) > 1)
        wordy = (at for at, row in above if any(row[column][:1].isalpha() for column in self._games))
        return next(known, next(named, next(wordy, -1)))

    def _find_names(self) -> list[int]:
        others = [column for column in range(len(self._header)) if column not in self._games]
        if headed := [column for column in _headed(self._header, _NAME_HEADING) if column in others]:
            return headed
        played = [row for row in self._rows[self._header_at + 1 :] if any(row[c] for c in self._games)]

        def names_in(column: int) -> int:
            return len({row[column] for row in played if _is_like_a_name(row[column])})

        if (likeliest := max(others, key=names_in, default=None)) is not None and names_in(likeliest):
            return [likeliest]
        return [column for column in others if self._header[column]][:1]


def read_sheet(text: str) -> Sheet:
    """The reading that finds names, and the most games, among those with each usual delimiter."""
    delimiters = _DELIMITERS
    if named := _SEPARATOR_LINE.match(text):
        text, delimiters = text[named.end() :], named[1]
    readings = [_rows(text, delimiter) for delimiter in delimiters]
    sheets = [(Sheet(rows), rows) for rows in readings]
    return max(sheets, key=lambda one: (one[0].has_names, one[0].game_count > 0, _evenness(one[1])))[0]


def _rows(text: str, delimiter: str) -> list[Row]:
    def read(lines: Iterator[str] | list[str], strict: bool) -> list[Row]:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict))

    try:
        return read(io.StringIO(text, newline=""), strict=True)
    except csv.Error:  # a stray quote must not swallow the rows after it
        return [
            read([line[: csv.field_size_limit()]], strict=False)[0] for line in re.split(r"\r\n?|\n", text)
        ]


def _evenness(rows: Sequence[Row]) -> int:
    """How many rows are as long as the commonest length: with the wrong delimiter, few are."""
    lengths = [len(row) for row in rows if row]
    return max(map(lengths.count, set(lengths)), default=0)


def _tidy(cell: str) -> str:
    """Without the marks that keep a spreadsheet from reading text as a time or a formula."""
    cell = cell.strip().strip("\0\ufeff\u200b")
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell.removeprefix("'")


def _headed(row: Row, heading: re.Pattern[str]) -> list[int]:
    return [column for column, cell in enumerate(row) if heading.fullmatch(cell.rstrip(":* "))]


def _games_in(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row) if _is_like_a_game(cell)]


def is_date_or_time(cell: str) -> bool:
    return bool(cell and _DATE_OR_TIME.fullmatch(cell))


def _is_like_a_game(cell: str) -> bool:
    if len(cell) < len("8:8 8") or is_date_or_time(cell):
        return False
    try:
        return TurnReader(cell.splitlines()[0], "").is_like_a_game
    except SaveError:
        return False


def _is_like_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not _MOVE.search(cell)


def _letters(column: int) -> str:
    """A column as a spreadsheet names it: A to Z, then AA."""
    before, letter = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + letter)
