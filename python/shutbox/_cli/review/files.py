"""Finds the turns in a file: recorded games as text, a saved game or match, or a class's spreadsheet."""

from collections.abc import Iterator, Sequence

from shutbox import Game, Match, Rules, SaveError, ShutboxError, _core
from shutbox._base import saving
from shutbox._base.errors import shown
from shutbox._base.progress import report
from shutbox._base.words import runs
from shutbox._games.game import seat_scores
from shutbox._games.notation import lines_of, order_of

from .columns import ColumnFlags, find_columns, moves_in
from .rows import add_sheet
from .sheets import Sheet, is_workbook, read_csv, read_workbook
from .turns import FIRST_TURN_WITHIN, Found, Problem, Turn

MAX_BYTES = 16_000_000

# Given a free choice, the library mistakes short class lists for rarer encodings.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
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
    text = _decoded(data, encoding)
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


def _decoded(data: bytes, encoding: str | None) -> str:
    from charset_normalizer import from_bytes  # the other commands need not load it

    if encoding:
        try:
            return data.decode(encoding).encode().decode("utf-8-sig")  # without a byte-order mark
        except LookupError:
            raise ShutboxError(f"there is no encoding {encoding!r}: try cp1251 or mac-roman, say") from None
        except UnicodeError:
            raise SaveError(f"the file is not text in {encoding}") from None
    text = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise SaveError("the file is not text in utf-16, utf-8 or cp1252: if it is text, give its --encoding")
    return str(text)


def _from_sheets(sheets: Sequence[Sheet], rules: Rules, order: str, flags: ColumnFlags) -> Found:
    """Of several sheets, those with no move in them are passed over."""
    found = Found(rules)
    tops = [sheet._replace(rows=sheet.rows[:FIRST_TURN_WITHIN]) for sheet in sheets]
    played = [sheet for sheet, top in zip(sheets, tops, strict=True) if any(map(moves_in, top.rows))]
    for sheet in played or tops[:1]:  # the first sheet's faults show why none has a move
        try:
            columns = find_columns(sheet.rows, flags)
        except SaveError as error:
            raise SaveError(f"in sheet {shown(sheet.title)}, {error}") if sheet.title else error from None
        if columns.games:
            add_sheet(found, sheet, columns, order)
    return found


def _from_text(text: str, rules: Rules, order: str) -> Found:
    found, order, lines = Found(rules), order_of(text, order), lines_of(text)
    for lines_of_round in _rounds(lines):
        if found.is_hopeless:
            break
        report(lines_of_round[0][0] / lines[-1][0])
        found.add_lines([(f"line {number}", line) for number, line in lines_of_round], order)
    return found


def _rounds(lines: Sequence[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """Numbered lines in runs with no blank line or comment between; but singly if too many for a round."""
    texts = dict(lines)
    for numbers in runs(texts):
        run = [(number, texts[number]) for number in numbers]
        yield from [run] if len(run) <= _core.MAX_PLAYERS else ([line] for line in run)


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
        seated = saving.converted(document.get("contestants"), list[saving.Document])
        stand_ins = {str(one.get("name")): "simple" for one in seated}
        match = Match.from_json(text, players=stand_ins)
    else:
        return Game.from_json(text), {}
    return match.game, {seat: match.contestants[index].name for seat, index in enumerate(match.seats)}
