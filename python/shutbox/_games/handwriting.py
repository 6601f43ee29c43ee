"""One line of a recorded game, however it was typed: where its rolls and their tiles begin and end.

A line is read as numbers with gaps between them. An "arrow" (a colon, `->` and the like) leads from a roll to
its tiles, a plus or times sign joins dice or tiles, and a semicolon separates rolls. A space or a comma may
either join or separate, as in `5 3: 8 12: 3 9`, so there the legal moves decide.
"""

import re
import unicodedata
from collections.abc import Callable
from enum import IntEnum
from math import prod
from typing import NamedTuple

from shutbox import _core
from shutbox._base.errors import SaveError, short_repr


class _Gap(IntEnum):
    """What stands before a number. The higher it is, the more surely a new roll begins there."""

    ARROW = 0  # 12:3
    JOIN = 1  # 3+9
    TIGHT = 2  # 3,9
    SPACE = 3  # 3 9
    WIDE = 4  # 3, 9
    PART = 5  # 3; 9


class _Number(NamedTuple):
    gap: _Gap
    name: str
    start: int
    end: int


# A player's name and a colon, at the start of a line. The name is in double quotes or begins with a letter.
# If it holds a digit a space must follow the colon, so that the start of `Ann 8:8` is not taken for a name.
NAME = re.compile(r'("[^"]*"|(?![Bb] ?\d|(?i:roll(?:s|ed)?\b))[^\W\d_](?:[^\d:]*|[^:+>]*(?=:\s))):')
_DASH = r"[-\u2010-\u2015\u2212]"
# What begins an item of a list: a bullet, a dash or a number such as `1.`
_BULLET = (
    rf"(?:{_DASH}|[*\u00b7\u2022\u2023\u2043\u25a0-\u25ff\uf0a7\uf0b7]|[+o](?=\s)|[0-9]{{1,3}}[.)](?![0-9]))"
)
_START = re.compile(rf'(?:(?:{_BULLET}\s*){{1,4}}(?=[\w"(]))?(?:{NAME.pattern})?')
_DRAWN_ARROW = r"[\u2192\u21a6\u21d2\u21e8\u2794-\u27bf\u27f6\u27f9\u2b95\uf0e0\uf0e8]"
_LOST_ARROW = r"\?(?=\s*b?[0-9])"  # what is saved for an arrow in an encoding that has none
_ARROW = rf"(?:{_DASH}|=){{0,3}}>|:|{_DRAWN_ARROW}|{_LOST_ARROW}|\bshuts?\b"
_TIMES = r"[x*\u00d7\u00b7\u22c5]"
_TOKEN = re.compile(
    rf"""(?P<number>(?:\bb\ ?)?[0-9]{{1,6}}(?![0-9]))
    | (?P<arrow>{_ARROW}) | (?P<equals>=) | (?P<dash>{_DASH}+)
    | (?P<join>[+&]|\band\b|(?<=[0-9])\ *{_TIMES}\ *(?=[0-9]))
    | (?P<part>[;|]|\broll(?:s|ed)?\b|\bthen\b|\bx\b|\bnone\b|\bno\ move\b|\bend\b|\bstuck\b)
    | (?P<comma>[,/.\u3001\u060c])
    | (?P<space>\s)
    | (?P<unseen>[()\[\]\u200b-\u200f\ufe0f])
    | (?P<unknown>\w+|.)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII | re.DOTALL,
)
_WORKING = rf"[0-9]{{1,2}}(?: *(?:\+|{_TIMES}|{_DASH}) *[0-9]{{1,2}}){{1,3}}"
_STATED_RESULT = re.compile(rf"(?<![0-9])({_WORKING}) *= *([0-9]{{1,2}})(?![0-9]| *\+)", re.IGNORECASE)
HOW = "write a roll, a colon and the tiles, as in 5+3:8"
_HAS_ARROW = re.compile(_ARROW, re.IGNORECASE)


def split_name(line: str) -> tuple[str, str]:
    """The name that heads a line, if any, and the rest. A list's bullet or number is part of neither."""
    line = unicodedata.normalize("NFKC", line).strip()
    start = _START.match(line)
    assert start, "every part of it is optional"
    return (start[1] or "").strip('"* '), line[start.end() :]


def ends_in_tiles(text: str) -> bool:
    """Whether it stops in or just after the tiles of a move, and not after a roll that has none."""
    return bool(re.search(rf"(?:{_ARROW})(?:\s*\w+\s*\+)*\s*\w*[,;]?$", text))


class TurnReader:
    """Reads one seat's line a roll at a time: `take_roll`, then `take_tiles`, while it `has_more`.

    `place` says in error messages where the line is, such as "line 3".
    """

    def __init__(self, text: str, place: str) -> None:
        self.place = place
        self._text = _without_stated_results(split_name(text)[1])
        self._numbers = self._scan()
        # A "word" is a roll with its tiles. All but `_rolls` are indices into `_numbers`, for the last word.
        self._rolls = self._word_start = self._word_end = self._tiles_start = 0

    @property
    def has_more(self) -> bool:
        return self._word_end < len(self._numbers)

    @property
    def move_count(self) -> int:
        """How many of the line's rolls are followed by tiles."""
        return sum(number.gap is _Gap.ARROW for number in self._numbers)

    @property
    def is_like_a_game(self) -> bool:
        """Whether it has a move and at least three numbers, which a range such as `4-5` has not."""
        return len(self._numbers) > 2 and self.move_count > 0

    @property
    def roll(self) -> list[str]:
        """The numbers of the roll that was taken last."""
        return self._names(self._word_start, self._tiles_start)

    def take_roll(self) -> None:
        start = self._word_end
        end = self._next_arrow(start)
        gaps = [number.gap for number in self._numbers[start + 1 : end]]
        # The dice of one roll have gaps of one kind. A wider gap, as in "5+3 12", begins another roll.
        if gaps and (max(gaps) is _Gap.PART or max(gaps) > min(gaps)):
            end = start + 1 + gaps.index(max(gaps))
        self._rolls += 1
        self._word_start, self._tiles_start, self._word_end = start, end, end

    def take_tiles(self, is_move: Callable[[list[str]], bool]) -> list[str]:
        """The tiles after the roll, if any. Where they could end in several places, `is_move` decides."""
        start = self._tiles_start
        if not self.has_more or self._numbers[start].gap is not _Gap.ARROW:
            return []
        ends = self._possible_ends(start)
        legal = [end for end in ends if is_move(self._names(start, end))]
        self._word_end = max(legal or ends, key=lambda end: (ends[end], end))
        if sum(ends[end] == ends[self._word_end] for end in legal) > 1:
            raise self.error("it is not clear where the tiles end: join them with +, as in 3+9")
        return self._names(start, self._word_end)

    def error(self, cause: str) -> SaveError:
        """An error about the roll that was taken last."""
        word = self._text[self._numbers[self._word_start].start : self._numbers[self._word_end - 1].end]
        return SaveError(f"{self.place}, roll {self._rolls} ({short_repr(word)}): {cause}")

    def error_after(self, cause: str) -> SaveError:
        """An error about a roll that is missing at the end."""
        return SaveError(f"{self.place}, roll {self._rolls + 1} is missing: {cause}")

    def _names(self, start: int, end: int) -> list[str]:
        return [number.name for number in self._numbers[start:end]]

    def _next_arrow(self, start: int) -> int:
        later = range(start + 1, len(self._numbers))
        return next((at for at in later if self._numbers[at].gap is _Gap.ARROW), len(self._numbers))

    def _possible_ends(self, start: int) -> dict[int, _Gap]:
        """Where tiles that begin at `start` may end, each with the gap that is there."""
        limit = self._next_arrow(start)
        ends: dict[int, _Gap] = {}
        for at in range(start + 1, min(limit, start + _core.HIGHEST_TILE + 1)):
            if (gap := self._numbers[at].gap) is not _Gap.JOIN:
                ends[at] = gap
            if gap is _Gap.PART:
                return ends
        if limit == len(self._numbers):
            return ends | {limit: _Gap.JOIN}
        if not ends:
            self._word_end = limit + 1
            raise self.error("put a space between the tiles and the next roll")
        return ends

    def _scan(self) -> list[_Number]:
        tokens = list(_TOKEN.finditer(self._text))
        kinds = {token.lastgroup for token in tokens}
        # A dash is the arrow, as in `8-8`, only in a line that has no other kind.
        arrows = {"arrow", "equals"} if kinds & {"arrow", "equals"} else {"dash"}
        numbers: list[_Number] = []
        between: list[str] = []
        for token in tokens:
            if token.lastgroup == "unknown":
                raise self._unknown(token)
            if token.lastgroup == "number":
                name = token[0].lower().replace(" ", "")
                numbers.append(_Number(_gap(between) if numbers else _Gap.PART, name, *token.span()))
                between = []
            else:
                between.append("arrow" if token.lastgroup in arrows else str(token.lastgroup))
        if not numbers and not re.fullmatch(rf"\s*{_DASH}+", self._text):
            raise SaveError(f"{self.place} has no roll: {HOW}, or - for a seat that has not rolled")
        if "join" in between:
            raise self._unknown(next(token for token in reversed(tokens) if token.lastgroup == "join"))
        return numbers

    def _unknown(self, token: re.Match[str]) -> SaveError:
        """An error about a token that the notation does not allow there, naming the roll that it is in."""
        before = self._text[: token.start()]
        roll = len(_HAS_ARROW.findall(before)) + (0 if ends_in_tiles(before) else 1)
        word = re.split(r"\s", before)[-1] + re.split(r"\s", self._text[token.start() :])[0]
        return SaveError(
            f"{self.place}, roll {roll} ({short_repr(word)}): {short_repr(token[0])} is out of place: {HOW}"
        )


def _gap(between: list[str]) -> _Gap:
    if "part" in between:
        return _Gap.PART
    if "arrow" in between:
        return _Gap.ARROW
    if "join" in between:
        return _Gap.JOIN
    if "space" not in between:
        return _Gap.TIGHT
    return _Gap.SPACE if between == ["space"] else _Gap.WIDE


def _without_stated_results(text: str) -> str:
    """Rewrites `5+3=8: 8` as `5+3: 8`, and likewise a product or a difference, if it is right.

    A line with no other arrow is left alone: there `=` is the arrow.
    """

    def without(found: re.Match[str]) -> str:
        numbers = list(map(int, re.findall("[0-9]+", found[1])))
        results = sum(numbers), prod(numbers), max(numbers) - min(numbers)
        return found[1] if int(found[2]) in results else found[0]

    return _STATED_RESULT.sub(without, text) if _HAS_ARROW.search(text) else text
