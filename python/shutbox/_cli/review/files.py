"""The turns in a file: recorded games as text, a saved game or match, or a class's spreadsheet."""

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from shutbox import Game, Match, Rules, SaveError, ShutboxError, _core
from shutbox._base import saving
from shutbox._games.game import seat_scores
from shutbox._games.handwriting import TurnReader
from shutbox._games.notation import lines_of, order_of, replay

from .sheets import Entry, Sheet, is_date_or_time, read_sheet

MAX_BYTES = 16_000_000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Turn(NamedTuple):
    name: str
    place: str
    game: Game
    seat: int


class Problem(NamedTuple):
    name: str
    place: str
    message: str


@dataclass
class Found:
    """The finished turns of a file, and what is wrong with the rest."""

    rules: Rules
    turns: list[Turn] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def read_file(data: bytes, rules: Rules, order: str, *, is_sheet: bool, encoding: str | None = None) -> Found:
    """A saved game brings its own rules. Text with a column of names is a sheet, if it reads better so."""
    text = _decoded(data, encoding)
    if text.lstrip().startswith("{"):
        return _saved(text)
    sheet = read_sheet(text)
    if is_sheet:
        return _from_sheet(sheet, rules, order)
    # The commas in a comment, or between rolls, can look like columns.
    readings = [_from_text(text, rules, order)]
    if sheet.has_names:
        readings.append(_from_sheet(sheet, rules, order))
    return max(readings, key=lambda found: (bool(found.turns), len(found.turns) - len(found.problems)))


def _from_sheet(sheet: Sheet, rules: Rules, order: str) -> Found:
    found = Found(rules)
    for entry in sheet.entries():
        _add_cell(found, entry, order)
    return found


def _from_text(text: str, rules: Rules, order: str) -> Found:
    found, order = Found(rules), order_of(text, order)
    for run in _games_in(text):
        _add_game(found, run, order)
    return found


def _decoded(data: bytes, encoding: str | None) -> str:
    if len(data) > MAX_BYTES:
        raise SaveError(f"the file is too large: the limit is {MAX_BYTES // 1_000_000} MB")
    if data.startswith(_WORKBOOKS):
        raise SaveError("this is a workbook, not text: in the spreadsheet program, save it as CSV")
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if not marked and data[:200].count(0) > len(data[:200]) // 4:  # UTF-16 with no mark
        marked = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or marked or "utf-8").removeprefix("\ufeff")
    except LookupError:
        raise ShutboxError(
            f"there is no encoding {encoding!r}: try one such as cp1251 or mac-roman"
        ) from None
    except UnicodeError:
        if encoding or marked:
            raise SaveError(f"the file is not text in {encoding or marked}") from None
        return data.decode("cp1252", errors="replace")  # Excel's plain "CSV" in the West


def _saved(text: str) -> Found:
    game, names = _saved_round(text)
    found = Found(game.rules)
    for seat, score in enumerate(seat_scores(game)):
        place, name = f"seat {seat + 1}", names.get(seat, "")
        if score is not None:
            found.turns.append(Turn(name or place.capitalize(), place, game, seat))
        elif not game.is_over:
            found.problems.append(Problem(name, place, f"{place}: the turn is not finished"))
    return found


def _saved_round(text: str) -> tuple[Game, dict[int, str]]:
    """A saved game, or the present round of a match or of the app's export; and who sits where."""
    from shutbox._play.solo import document as app_save  # the other commands need not load the app's parts

    document = saving.read_json(text)
    if document.get("format") == app_save.FORMAT:
        match = app_save.read_export(text.encode()).match
    elif document.get("format") == "shutbox-match":
        # Nobody is asked to play, so any player can stand in for those that a save cannot hold.
        stand_ins = {
            saving.field(one, "name", str): "simple" for one in saving.field(document, "contestants", list)
        }
        match = Match.from_json(text, players=stand_ins)
    else:
        return Game.from_json(text), {}
    return match.game, {seat: match.contestants[index].name for seat, index in enumerate(match.seats)}


def _add_cell(found: Found, entry: Entry, order: str) -> None:
    place, name, cell = entry
    turns, problems = len(found.turns), len(found.problems)
    _add_game(found, [(place, line) for _, line in lines_of(cell)], order_of(cell, order), name)
    if len(found.turns) == turns and is_date_or_time(cell):
        cause = f"the spreadsheet has made it a date or a time, {cell}: format the column as text"
        found.problems[problems:] = [Problem(name, place, f"{place}: {cause}")]
    elif (len(found.turns), len(found.problems)) == (turns, problems):
        found.problems.append(Problem(name, place, f"{place}: there is no game"))


def _games_in(text: str) -> Iterator[list[tuple[str, str]]]:
    """The lines, in runs that no blank line or comment parts."""
    run: list[tuple[str, str]] = []
    last = 0
    for number, line in lines_of(text):
        if run and number > last + 1:
            yield run
            run = []
        run.append((f"line {number}", line))
        last = number
    yield run


def _add_game(found: Found, lines: Sequence[tuple[str, str]], order: str, name: str = "") -> None:
    """Adds lines as the seats of one round if they make one, and otherwise each as a turn of its own."""
    try:
        found.turns += _round(found.rules, lines, order, name)
    except SaveError as error:
        if len(lines) == 1:
            found.problems.append(Problem(name, lines[0][0], str(error)))
        else:
            for line in lines:
                _add_game(found, [line], order, name)


def _round(rules: Rules, lines: Sequence[tuple[str, str]], order: str, name: str) -> list[Turn]:
    if not 1 <= len(lines) <= _core.MAX_PLAYERS:
        raise SaveError("these lines are not one round")
    seats = [TurnReader(text, place) for place, text in lines]
    if not any(line.has_more for line in seats):
        return []
    game = Game(rules, players=len(seats), order=order)
    replay(seats, game)
    if not game.is_over:
        raise seats[0].error_after("the turn is not over: end it with the roll that had no move")
    return [
        Turn(name or line.name or line.place.capitalize(), line.place, game, seat)
        for seat, (line, score) in enumerate(zip(seats, seat_scores(game), strict=True))
        if score is not None
    ]
