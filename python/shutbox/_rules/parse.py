"""Lists of tiles and numbers, as people type them. The app shows the errors about tiles."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice

from shutbox import _core
from shutbox._base.errors import ArgumentError, short_repr
from shutbox._base.language import N_, _
from shutbox._base.words import runs, tile_name, tiles_listed
from shutbox._rules.rules import Tiles

_MAX_LENGTH = 200
_ALL_TILES = range(1, _core.HIGHEST_TILE + 1)
_SEPARATOR = re.compile(r"(?:[\s,;+&]|\band\b)+")
_DASH = re.compile(r"\s*(?:[-\u2010-\u2015\u2212]|\.\.\.?|\bto\b)\s*")
_NUMBER = re.compile(r"[0-9]{1,18}")
_TILES = re.compile(r"(b?)([0-9]{1,18})(?:-(b?)([0-9]{1,18}))?")


def parse_numbers(text: str, what: str) -> tuple[int, ...]:
    """Whole numbers between commas, spaces or plus signs, in the order given. `what` names them in errors."""
    words = _words(_tidy(text, what))
    for word in words:
        if not _NUMBER.fullmatch(word):
            raise ArgumentError(
                f"{what} must be whole numbers, such as 3,4, but {short_repr(word)} is not one"
            )
    return tuple(map(int, words))


def parse_tiles(text: str, among: Iterable[int] | None = None) -> Tiles:
    """Reads `1,4,5`, `1 4 5`, `1+4+5`, `1-9`, `b9`, and `145` if it means only one set of those `among`."""
    box = frozenset(_ALL_TILES if among is None else among)
    text = _tidy(text, "the tiles")
    if re.fullmatch(r"[0-9]{2,}", text):
        return _run_together(text, box)
    tiles: list[int] = []
    for word in _words(re.sub(r"\b(?:back|b)\s*(?=[0-9])", "b", text)):
        for tile in _named_by(word, box):
            if tile in tiles:
                raise ArgumentError(_("tile {tile} is given twice", tile=tile_name(tile)))
            tiles.append(tile)
    return tuple(sorted(tiles))


def parse_box(text: str) -> int | Tiles:
    """The `tiles` of `Rules`: one number for the tiles from 1 up to it, or a list."""
    return int(text) if re.fullmatch(r" *[0-9]{1,2} *", text) else parse_tiles(text)


def tiles_text(tiles: Tiles) -> str:
    """Rising tiles as `parse_tiles` reads them, such as "1-9" or "1 3 5-8 b9"."""
    return " ".join(
        f"{tile_name(run[0])}-{tile_name(run[-1])}" if len(run) > 2 else " ".join(map(tile_name, run))
        for run in runs(tiles)
    )


def _tidy(text: str, what: str) -> str:
    if len(text) > _MAX_LENGTH:
        raise ArgumentError(f"{what} must be at most {_MAX_LENGTH} characters long, not {len(text):,}")
    text = unicodedata.normalize("NFKC", text).lower().strip()
    if text[:1] + text[-1:] in ("()", "[]", "{}"):
        text = text[1:-1].strip()
    return _DASH.sub("-", text)


def _words(text: str) -> list[str]:
    return [word for word in _SEPARATOR.split(text) if word]


def _named_by(word: str, box: frozenset[int]) -> list[int]:
    found = _TILES.fullmatch(word)
    if not found or (found[3] and not found[1]):
        if max(box, default=0) > _core.BACK_ROW:
            why = _(
                "{word} is not a tile: write tiles as 1,4,5 or 1-9, and back tiles as b9",
                word=short_repr(word),
            )
        else:
            why = _("{word} is not a tile: write tiles as 1,4,5 or 1-9", word=short_repr(word))
        raise ArgumentError(why)
    back, numbers = found[1], [int(found[2]), int(found[4] or found[2])]
    for number in numbers:
        if number + (_core.BACK_ROW if back else 0) not in box:
            tile = back + str(number)
            raise ArgumentError(
                _("there is no tile {tile}: choose from {tiles}", tile=tile, tiles=_all_of(box))
            )
    # The back row stands in falling order, so either direction is natural there.
    first, last = sorted(number + _core.BACK_ROW for number in numbers) if back else numbers
    if first > last:
        raise ArgumentError(
            _("the range {word} runs backwards: write {last}-{first}", word=word, last=last, first=first)
        )
    return [tile for tile in box if first <= tile <= last]


def _all_of(box: frozenset[int]) -> str:
    return f"1-{_core.HIGHEST_TILE}" if box == frozenset(_ALL_TILES) else tiles_listed(sorted(box))


def _run_together(digits: str, box: frozenset[int]) -> Tiles:
    readings = list(islice(_readings(digits, box), 2))
    if not readings:
        fault = N_("{digits} is not a list of different tiles: choose from {tiles}")
        raise ArgumentError(_(fault, digits=short_repr(digits), tiles=_all_of(box)))
    if len(readings) > 1:
        first, second = (",".join(map(str, tiles)) + "," * (len(tiles) == 1) for tiles in readings)
        raise ArgumentError(
            _(
                '{digits} could mean "{first}" or "{second}": write it with commas, like that',
                digits=digits,
                first=first,
                second=second,
            )
        )
    return readings[0]


def _readings(digits: str, box: frozenset[int]) -> Iterator[Tiles]:
    """Each set of tiles whose numbers, in some order, spell the digits."""
    seen = set()
    paths = [(0, frozenset[int]())]
    while paths:
        at, tiles = path = paths.pop()
        if path in seen:
            continue
        seen.add(path)
        if at == len(digits):
            yield tuple(sorted(tiles))
        for word in sorted({digits[at : at + 1], digits[at : at + 2]}, reverse=True):
            if word[:1] not in ("", "0") and int(word) in box - tiles:
                paths.append((at + len(word), tiles | {int(word)}))
