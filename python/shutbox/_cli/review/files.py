"""Finds the turns in a file: recorded games as text, a saved game or match, or a class's spreadsheet."""

from collections.abc import Sequence

from shutbox import Game, Match, Rules, SaveError, ShutboxError, _core
from shutbox._base import saving
from shutbox._base.errors import short_repr
from shutbox._base.progress import report
from shutbox._base.words import runs
from shutbox._games.game import seat_scores
from shutbox._games.notation import lines_of, order_of

from .cells import has_move, is_move_like_a_time
from .columns import ColumnFlags, find_columns
from .rows import add_sheet
from .sheets import Sheet, read_csv
from .turns import FIRST_TURN_WITHIN, Found, Line, LineReader, Problem, Turn
from .workbooks import is_workbook, read_workbook

MAX_BYTES = 16_000_000

# Given a free choice, the library mistakes short class lists for rarer encodings.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_NO_FLAGS = ColumnFlags()


def read_file(
    data: bytes,
    rules: Rules,
    order: str,
    *,
    is_sheet: bool,
    encoding: str | None = None,
    flags: ColumnFlags = _NO_FLAGS,
) -> Found:
    """A saved game brings its own rules. Unless `is_sheet`, text is a sheet only if it reads better so."""
    if len(data) > MAX_BYTES:
        raise SaveError(f"the file is too large: the limit is {MAX_BYTES // 1_000_000} MB")
    if is_workbook(data):
        return _from_sheets(read_workbook(data), rules, order, flags)
    read_as = encoding or encoding_of(data)
    found = _from_any_text(decoded(data, read_as), rules, order, is_sheet, flags)
    if not encoding and read_as == "cp1252" and not data.isascii():  # any single-byte text would pass for it
        found.notes.append("Read the file as Windows-1252. If the names look wrong, give its --encoding.")
    return found


def _from_any_text(text: str, rules: Rules, order: str, is_sheet: bool, flags: ColumnFlags) -> Found:
    if text.lstrip().startswith("{"):
        return _saved(text)
    if is_sheet or any(flags):
        return _from_sheets([read_csv(text)], rules, order, flags)
    as_text = _from_text(text, rules, order)
    if not as_text.problems:
        return as_text
    try:
        as_sheet = _from_sheets([read_csv(text)], rules, order, flags)
    except SaveError:
        if as_text.turns:
            return as_text
        raise
    return max(as_text, as_sheet, key=_quality)


def _quality(found: Found) -> tuple[bool, int]:
    """Higher for the better reading of a file. Those with no turn all tie."""
    return bool(found.turns), (len(found.turns) - len(found.problems) if found.turns else 0)


def encoding_of(data: bytes) -> str:
    import chardet  # the other commands need not load it

    guess = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES, compat_names=False)
    return guess["encoding"] or "utf-8"


def decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).encode().decode("utf-8-sig")  # without a byte-order mark
    except LookupError:
        raise ShutboxError(f"there is no encoding {encoding!r}: try cp1251 or mac-roman, say") from None
    except UnicodeError:
        raise SaveError(f"the file is not text in {encoding}: if it is text, give its --encoding") from None


def _from_sheets(sheets: Sequence[Sheet], rules: Rules, order: str, flags: ColumnFlags) -> Found:
    """Of several sheets, those with no move in them are left out, with a note."""
    found = Found(rules)
    played = {sheet.title for sheet in sheets if _has_moves(sheet)}
    if not played:  # the first sheet's faults show why none has a move
        sheets = [sheets[0]._replace(rows=sheets[0].rows[:FIRST_TURN_WITHIN])]
    for sheet in sheets:
        before = len(found.columns)
        if sheet.title in played or not played:
            _add_columns(found, sheet, order, flags)
        if len(found.columns) == before:
            why = "it is hidden" if sheet.is_hidden else "no game was found in it"
            found.notes.append(f"Left out sheet {short_repr(sheet.title)}, as {why}.")
    return found


def _has_moves(sheet: Sheet) -> bool:
    cells = (cell for row in sheet.rows[:FIRST_TURN_WITHIN] for cell in row.cells.values())
    return any(has_move(cell) or is_move_like_a_time(cell) for cell in cells)


def _add_columns(found: Found, sheet: Sheet, order: str, flags: ColumnFlags) -> None:
    try:
        sheet, columns = find_columns(sheet, flags)
    except SaveError as error:
        raise SaveError(f"in sheet {short_repr(sheet.title)}, {error}") if sheet.title else error from None
    if columns.games:
        add_sheet(found, sheet, columns, order)


def _from_text(text: str, rules: Rules, order: str) -> Found:
    found, order, texts = Found(rules), order_of(text, order), dict(lines_of(text))
    last = max(texts, default=0)
    for numbers in runs(texts):  # lines with no blank line or comment between
        reader, run = LineReader(found), [Line(f"line {number}", texts[number]) for number in numbers]
        size = len(run) if len(run) <= _core.MAX_PLAYERS else 1  # they may be a round, unless too many
        for start in range(0, len(run), size):
            if found.is_hopeless:
                return found
            report(numbers[start] / last)
            reader.add(run[start : start + size], order)
        reader.close()
    return found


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
    from shutbox._play.solo.names import shown_names

    document = saving.read_json(text)
    if document.get("format") == app_save.FORMAT:
        save = app_save.read_export(text.encode())
        match, names = save.match, shown_names(save.match, save.names)
    elif document.get("format") == "shutbox-match":
        # Nobody is asked to play, so any player can stand in for those that a save cannot hold.
        seated = saving.converted(document.get("contestants"), list[saving.Document])
        stand_ins = {str(one.get("name")): "simple" for one in seated}
        match = Match.from_json(text, players=stand_ins)
        names = [one.name for one in match.contestants]
    else:
        return Game.from_json(text), {}
    return match.game, {seat: names[index] for seat, index in enumerate(match.seats)}
