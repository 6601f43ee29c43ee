"""Decides which columns of a sheet hold the names and the games, or asks if that is in doubt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from shutbox import SaveError
from shutbox._base.errors import short_repr
from shutbox._base.words import listed

from .cells import has_move, is_date_or_time
from .sheets import Row, Sheet, letters
from .translations import in_english

# The headings that are known, as `_plain` writes them. `_OTHER` are those of neither names nor games.
_PERSON = "(pupil|student|learner|player|child)"
_NAME = re.compile(rf"((what is )?your |{_PERSON}('?s)? ?)?(full ?)?names?|{_PERSON}s?|who( are you)?")
_PART_OF_NAME = re.compile(
    rf"(your |{_PERSON}('?s)? ?)?(first|middle|last|given|family|fore|sur|vor|nach) ?names?"
)
_NICKNAME = re.compile(r"(.* )?(nick|user|screen|display) ?names?")
_ROLL_WORD = "(roll|wurf|lancer|tirada)"
_ROLL = re.compile(rf"{_ROLL_WORD} ?\d+")
_GAME = re.compile(rf"(game|turn|round|spiel|runde|partie|partida|{_ROLL_WORD})s? ?\d*")
_SCORE = re.compile(r"(final |your )?(scores?|points|punkte|puntos) ?\d*")
_OTHER = re.compile(r"(.* )?(comment|remark|note|feedback|date|time)s?|timestamp|lesson|class|total")

# What numbers or dates a game, a row or a sheet, and so is nobody's name.
_COUNTER = re.compile(
    rf"{_GAME.pattern}|{_SCORE.pattern}|total|(attempt|try|lesson|week|day|sheet|tabelle|feuil|hoja) ?\d*"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)day"
)
_NUMBER = re.compile(r"[\W\d]+(e[-+]?\d+)?", re.IGNORECASE)
_ABSENT = ("absent", "away", "ill", "sick")
_TOP_ROWS = 100  # the headings are looked for among these
_MOST_LISTED = 8


class ColumnFlags(NamedTuple):
    """The values of `--names` and `--games`, each a heading or a column's letter.

    `names` may instead be the number of a row of names, or "sheet" for the sheets' titles.
    """

    names: Sequence[str] = ()
    games: Sequence[str] = ()


@dataclass
class Columns:
    """What each column of a sheet is for. Columns count from 0."""

    heading_row: Row
    """Row 0, with no cells, if the sheet has no headings."""
    names: list[int]
    games: set[int]
    rolls: set[int]
    """Those headed `Roll 1`, `Roll 2` and so on."""
    scores: list[int]
    player: str
    """Whose sheet it is, if it is named after them."""
    taken: str
    """The end of a sentence: "names from column A ('Name'), and games from column B ('Game')."."""

    @property
    def has_known_headings(self) -> bool:
        return any(map(_is_known, self.heading_row.cells.values()))


def find_columns(sheet: Sheet, flags: ColumnFlags) -> tuple[Sheet, Columns]:
    """The sheet, turned if the names run across its top, and its columns.

    Raises `SaveError` if a flag names no column, or if several columns could hold the names.
    """
    rows = sheet.rows
    top = _heading_row(rows[:_TOP_ROWS], flags)
    asked = " ".join(map(_plain, flags.names))
    elsewhere = "" if asked in map(_plain, top.cells.values()) else asked  # a heading goes before all else
    row_of_names = next((row for row in rows if str(row.number) == elsewhere), None)
    top, across = row_of_names or top, bool(row_of_names)
    by_title = elsewhere == "sheet" and bool(sheet.title)
    body = [row for row in rows if row.number > top.number]
    names = [] if across or by_title else _flagged(flags.names, "--names", top, rows)
    games = set(_flagged(flags.games, "--games", top, rows)) or _game_columns(top, body, names)
    if both := sorted(games.intersection(names)):
        raise SaveError(f"{_listed(both, top)} cannot be in both --names and --games")

    to_check = []
    if not flags.names:
        names = _name_columns(top, body, games)
        if set(names).isdisjoint(_headed(top, _NAME, _PART_OF_NAME)):
            to_check.append("--names")
            # With no heading to say where the names are, they may also be the headings, or the title.
            others = [column for column in names if not _numbers_the_rows(column, body)]
            across = _are_names(top, games) and all(column > min(games) for column in others)
            by_title = bool(sheet.title) and not others and not _COUNTER.fullmatch(_plain(sheet.title))
    if across and games:
        return _names_across(sheet, top, games, flags, _offer(to_check))
    if not flags.games and len(games) > 1 and not games.issubset(_headed(top, _GAME)):
        to_check.append("--games")
    source, player = f"names from {_listed(names, top)}" if names else "no names", ""
    if by_title:
        source, player, names = "the name from its title", sheet.title, []
    taken = f"{source}, and games from {_listed(sorted(games), top)}.{_offer(to_check)}"
    scores = _score_columns(top, body, names, games)
    return sheet, Columns(top, names, games, set(_headed(top, _ROLL)), scores, player, taken)


def _offer(flags: Sequence[str]) -> str:
    """A sentence on the flags for what was chosen by its cells, with no heading to confirm it."""
    return f" If that is wrong, give {listed(flags, 'or')}." if flags else ""


def _names_across(
    sheet: Sheet, top: Row, games: set[int], flags: ColumnFlags, offer: str
) -> tuple[Sheet, Columns]:
    """A sheet with a column for each player, turned so that they have a row each."""
    players = set(games)
    if not flags.games:  # someone with no move to be seen is a player too
        players |= {at for at in top.cells if at > min(games)}.difference(_headed(top, _SCORE, _OTHER))
    turned = sheet._replace(rows=[row for row in sheet.rows if row.number >= top.number]).turned()
    # A first column such as "Game 1, Game 2, Score" serves as the headings.
    labels = Row(0, turned.rows[0].cells if turned.rows[0].number <= min(games) else {})
    rows, names = [row for row in turned.rows if row.number - 1 in players], [top.number - 1]
    played = {at for row in rows for at in row.cells}.difference(names, _headed(labels, _SCORE, _OTHER))
    taken = f"names from row {top.number}, and games from {_listed(sorted(players), top)}.{offer}"
    columns = Columns(labels, names, played, set(_headed(labels, _ROLL)), _headed(labels, _SCORE), "", taken)
    return turned._replace(rows=rows), columns


def _are_names(top: Row, games: set[int]) -> bool:
    """Whether the headings above the games could be players' names."""
    headings = [_plain(top.cells[at]) for at in games if at in top.cells]
    if any(_COUNTER.fullmatch(one) or _NUMBER.fullmatch(one) for one in headings):
        return False
    return len(set(map(_series, headings))) > 1 or any(re.match(rf"{_PERSON} ?\d", one) for one in headings)


def _numbers_the_rows(column: int, body: Sequence[Row]) -> bool:
    cells = [row.cells[column].rstrip(".") for row in body if column in row.cells]
    return all(cell == str(number) for number, cell in enumerate(cells, 1))


def _score_columns(top: Row, body: Sequence[Row], names: Sequence[int], games: set[int]) -> list[int]:
    """Those headed as scores or, failing that, those of whole numbers that follow a column of games."""
    if headed := [column for column in _headed(top, _SCORE) if column not in games]:
        return headed
    after = {column + 1 for column in games}.difference(games, names, _headed(top, _COUNTER, _OTHER))
    for row in body:
        after.difference_update(at for at, cell in row.cells.items() if not cell.isdecimal())
    return sorted(after.intersection(top.cells))


def _heading_row(rows: Sequence[Row], flags: ColumnFlags) -> Row:
    """The row with the most known headings or, failing that, the fullest with a word above the first game."""
    given = {_plain(heading) for heading in (*flags.names, *flags.games)}
    first_game = next((row for row in rows if moves_in(row)), None)
    under = moves_in(first_game) if first_game else []

    def known(row: Row) -> int:
        return sum(_is_known(cell) or _plain(cell) in given for cell in row.cells.values())

    def may_be_headings(row: Row) -> bool:
        if first_game and row.number >= first_game.number:  # an example game may stand above the headings
            return known(row) > 1 and not moves_in(row)
        words = (_plain(row.cells.get(column, "")) for column in under)
        return known(row) > 0 or any(word[:1].isalpha() and word not in _ABSENT for word in words)

    return max(
        filter(may_be_headings, rows), key=lambda row: (known(row), len(row.cells)), default=Row(0, {})
    )


def _flagged(values: Sequence[str], flag: str, top: Row, rows: Sequence[Row]) -> list[int]:
    """The columns that a flag's values name. A heading goes before a letter."""
    used = sorted({column for row in rows for column in row.cells}) if values else []
    columns = []
    for value in values:
        found = [column for column, heading in top.cells.items() if _plain(heading) == _plain(value)]
        found = found or [column for column in used if letters(column) == value.strip().upper()]
        if not found:
            raise SaveError(f"{flag}: there is no column {short_repr(value)}, only {_listed(used, top)}")
        if len(found) > 1:
            raise SaveError(f"{flag}: {_listed(found, top)} have the same heading, so give a letter")
        columns += found
    return list(dict.fromkeys(columns))


def _game_columns(top: Row, body: Sequence[Row], names: Sequence[int]) -> set[int]:
    """The columns that hold a move, and those in a series with them, as `Roll 4` is with `Roll 3`."""
    others = {*names, *_headed(top, _NAME, _PART_OF_NAME, _SCORE, _OTHER)}
    found: set[int] = set()
    for row in body:
        found.update(at for at, cell in row.cells.items() if at not in found and has_move(cell))
    found = found - others or found  # a pupil may be called "3:3"
    if found.isdisjoint(top.cells):  # no cell under a heading has a move, so go by the headings
        found.update(_headed(top, _GAME))
    series = {at: _series(heading) for at, heading in top.cells.items()}
    found_series = {series[column] for column in found if column in series}
    found.update(at for at, one in series.items() if one in found_series and at not in others)
    return found.difference(names)


def _series(heading: str) -> tuple[int, str]:
    """What `Roll 1` shares with `Roll 2`, and `First roll` with `Last roll`: its length and last word."""
    words = re.findall(r"\d\w*|[^\W\d]+", heading.casefold())
    return len(words), next(filter(str.isalpha, reversed(words)), "")


def _name_columns(top: Row, body: Sequence[Row], games: set[int]) -> list[int]:
    """The columns headed as names or, if there is no such heading, the only one that could hold them."""
    played = [row for row in body if not games.isdisjoint(row.cells)]
    found: defaultdict[int, list[str]] = defaultdict(list)
    for row in played:
        for column, cell in row.cells.items():
            if column not in games and not is_date_or_time(cell):
                found[column].append(cell)
    filled = {column: cells for column, cells in found.items() if not _are_counters(cells)}

    # A name may be in several columns, as in "First name, Last name" or "Name, Surname".
    whole, parts = ([at for at in _headed(top, kind) if at in filled] for kind in (_NAME, _PART_OF_NAME))
    if len(whole) > 1 or (whole and len(parts) > 1):
        raise _which_names(sorted(whole + parts), top, filled)
    if whole or parts:
        return sorted(whole + parts)
    if len(nicknames := [at for at in _headed(top, _NICKNAME) if at in filled]) == 1:
        return nicknames

    ruled_out, last = set(_headed(top, _GAME, _SCORE, _OTHER)), max(top.cells, default=inf)
    others = [at for at in sorted(filled) if at not in ruled_out and at <= last]
    words = [at for at in others if not all(map(_NUMBER.fullmatch, filled[at]))]
    possible = sorted({*words, *top.cells.keys() & others})  # pupils' numbers count only under a heading
    if possible and set(_headed(top, _NAME)) - games:  # a column for names was left empty
        raise _which_names(sorted({*possible, *_headed(top, _NAME)}), top, filled)
    if len(words) == 1 and len(filled[words[0]]) == len(played):  # with gaps, it could be remarks
        return words
    if len(possible) > 1:
        raise _which_names(possible, top, filled)
    return possible


def _are_counters(cells: Sequence[str]) -> bool:
    """Whether all are like "Monday", or at least half like "Game 2"."""
    counters = [cell for cell in map(_plain, cells) if _COUNTER.fullmatch(cell)]
    return len(counters) == len(cells) or 2 * sum(cell[-1].isdigit() for cell in counters) >= len(cells)


def _which_names(columns: Sequence[int], top: Row, filled: Mapping[int, Sequence[str]]) -> SaveError:
    examples = (
        f"{_label(at, top)} with {short_repr(filled[at][0]) if at in filled else 'nothing'}"
        for at in columns[:_MOST_LISTED]
    )
    return SaveError(
        f"the names could be in column {listed(examples, 'or')}: "
        "choose with --names and a heading or a letter, and repeat it to join columns"
    )


def moves_in(row: Row) -> list[int]:
    """The columns in which a row has a move."""
    return [column for column, cell in row.cells.items() if has_move(cell)]


def _plain(heading: str) -> str:
    """In lower case, with single spaces and no punctuation at the end. A record sheet's are in English."""
    words = heading.casefold().replace("_", " ").replace("\u2019", "'").split()
    return in_english(" ".join(words).rstrip(":*?. "))


def _is_known(heading: str) -> bool:
    return any(kind.fullmatch(_plain(heading)) for kind in (_NAME, _PART_OF_NAME, _GAME, _SCORE))


def _headed(top: Row, *kinds: re.Pattern[str]) -> list[int]:
    return [at for at, cell in top.cells.items() if any(kind.fullmatch(_plain(cell)) for kind in kinds)]


def _label(column: int, top: Row) -> str:
    return letters(column) + (f" ({short_repr(top.cells[column])})" if column in top.cells else "")


def _listed(columns: Iterable[int], top: Row) -> str:
    labels = [_label(column, top) for column in columns]
    if len(labels) > _MOST_LISTED:
        labels[_MOST_LISTED - 1 : -1] = ["..."]
    return f"column{'s' * (len(labels) > 1)} {listed(labels)}"
