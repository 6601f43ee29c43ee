"""Decides which columns of a sheet hold the names and the games, or asks if that is in doubt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from shutbox import SaveError
from shutbox._base.errors import shown
from shutbox._base.words import listed

from .cells import has_move, is_date_or_time
from .sheets import Row

# The headings that are known, as `_plain` writes them. `_OTHER` are those of neither names nor games.
_PERSON = "(pupil|student|learner|player|child)"
_NAME = re.compile(rf"((what is )?your |{_PERSON}('?s)? ?)?(full ?)?names?|{_PERSON}s?|who( are you)?")
_PART_OF_NAME = re.compile(
    rf"(your |{_PERSON}('?s)? ?)?(first|middle|last|given|family|fore|sur|vor|nach) ?names?"
)
_NICKNAME = re.compile(r"(.* )?(nick|user|screen|display) ?names?")
_GAME = re.compile(r"(game|turn|round|roll)s? ?\d*")
_ROLL = re.compile(r"roll ?\d+")
_SCORE = re.compile(r"(final |your )?scores? ?\d*")
_OTHER = re.compile(r"(.* )?(comment|remark|note|feedback|date|time)s?|timestamp|lesson|class|total")

_NUMBER = re.compile(r"[\W\d]+(e[-+]?\d+)?", re.IGNORECASE)
_ABSENT = ("absent", "away", "ill", "sick")
_TOP_ROWS = 100  # the headings are looked for among these
_MOST_LISTED = 8


class ColumnFlags(NamedTuple):
    """The values of `--names` and `--games`, each a heading or a column's letter."""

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
    flags_to_check: list[str]
    """`--names` or `--games`, if those columns were chosen by their cells with no heading to confirm it."""

    @property
    def has_known_headings(self) -> bool:
        return any(map(_is_known, self.heading_row.cells.values()))

    def in_words(self) -> str:
        """The end of a sentence: "names from column A ('Name'), and games from column B ('Game')"."""
        names = f"names from {_listed(self.names, self.heading_row)}" if self.names else "no names"
        words = f"{names}, and games from {_listed(sorted(self.games), self.heading_row)}."
        if self.flags_to_check:
            words += f" If that is wrong, give {listed(self.flags_to_check, 'or')}."
        return words


def find_columns(rows: Sequence[Row], flags: ColumnFlags) -> Columns:
    """Raises `SaveError` if a flag names no column, or if several columns could hold the names."""
    top = _heading_row(rows[:_TOP_ROWS], flags)
    body = [row for row in rows if row.number > top.number]
    names = _flagged(flags.names, "--names", top, rows)
    games = set(_flagged(flags.games, "--games", top, rows)) or _game_columns(top, body, names)
    if both := sorted(games.intersection(names)):
        raise SaveError(f"{_listed(both, top)} cannot be in both --names and --games")
    names = names or _name_columns(top, body, games)
    scores = [column for column in _headed(top, _SCORE) if column not in games]
    to_check = []
    if not flags.names and set(names).isdisjoint(_headed(top, _NAME, _PART_OF_NAME)):
        to_check.append("--names")
    if not flags.games and len(games) > 1 and not games.issubset(_headed(top, _GAME)):
        to_check.append("--games")
    return Columns(top, names, games, set(_headed(top, _ROLL)), scores, to_check)


def letters(column: int) -> str:
    """A column as a spreadsheet names it: A to Z, then AA."""
    before, letter = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + letter)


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
            raise SaveError(f"{flag}: there is no column {shown(value)}, only {_listed(used, top)}")
        if len(found) > 1:
            raise SaveError(f"{flag}: {_listed(found, top)} have the same heading, so give a letter")
        columns += found
    return list(dict.fromkeys(columns))


def _game_columns(top: Row, body: Sequence[Row], names: Sequence[int]) -> set[int]:
    """The columns that hold a move, and those numbered along with them, as `Roll 4` is with `Roll 3`."""
    others = {*names, *_headed(top, _NAME, _PART_OF_NAME, _SCORE, _OTHER)}
    found: set[int] = set()
    for row in body:
        found.update(at for at, cell in row.cells.items() if at not in found and has_move(cell))
    found = found - others or found  # a pupil may be called "3:3"
    if found.isdisjoint(top.cells):  # no cell under a heading has a move, so go by the headings
        found.update(_headed(top, _GAME))
    series = {at: re.sub(r"\d+", "#", _plain(cell)) for at, cell in top.cells.items() if _is_numbered(cell)}
    found_series = {series[column] for column in found if column in series}
    return found.union(at for at, one in series.items() if one in found_series).difference(names)


def _is_numbered(heading: str) -> bool:
    return any(map(str.isdigit, heading))


def _name_columns(top: Row, body: Sequence[Row], games: set[int]) -> list[int]:
    """The columns headed as names or, if there is no such heading, the only one that could hold them."""
    played = [row for row in body if not games.isdisjoint(row.cells)]
    filled: defaultdict[int, list[str]] = defaultdict(list)
    for row in played:
        for column, cell in row.cells.items():
            if column not in games and not is_date_or_time(cell):
                filled[column].append(cell)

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


def _which_names(columns: Sequence[int], top: Row, filled: Mapping[int, Sequence[str]]) -> SaveError:
    examples = (
        f"{_label(at, top)} with {shown(filled[at][0]) if at in filled else 'nothing'}"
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
    """In lower case, with single spaces and no punctuation at the end."""
    return " ".join(heading.casefold().replace("_", " ").replace("\u2019", "'").split()).rstrip(":*?. ")


def _is_known(heading: str) -> bool:
    return any(kind.fullmatch(_plain(heading)) for kind in (_NAME, _PART_OF_NAME, _GAME, _SCORE))


def _headed(top: Row, *kinds: re.Pattern[str]) -> list[int]:
    return [at for at, cell in top.cells.items() if any(kind.fullmatch(_plain(cell)) for kind in kinds)]


def _label(column: int, top: Row) -> str:
    return letters(column) + (f" ({shown(top.cells[column])})" if column in top.cells else "")


def _listed(columns: Iterable[int], top: Row) -> str:
    labels = [_label(column, top) for column in columns]
    if len(labels) > _MOST_LISTED:
        labels[_MOST_LISTED - 1 : -1] = ["..."]
    return f"column{'s' * (len(labels) > 1)} {listed(labels)}"
