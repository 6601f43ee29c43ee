"""Tiles, dice, lists and chances in the reader's language, and text that is safe to print."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from math import floor, log10

from shutbox import _core
from shutbox._base.language import current_language, ngettext, percentage, pgettext

_ROUNDING_ERROR = 1e-12
_CONTROL_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of some names and emoji
#: Spanish changes "y" and "o" before a word that starts with the same sound: "Ana e Inés", "7 u 8".
_SPANISH_EXCEPTIONS = {"and": (r"h?[ií](?![aeou])", "{} e {}"), "or": (r"h?[oó]|8|11\b", "{} u {}")}


def printable(text: str) -> str:
    """Text with its control characters written as escapes, so that a terminal shows and never obeys them."""
    if text.isprintable():
        return text
    return "".join(repr(letter)[1:-1] if _is_control(letter) else letter for letter in text)


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in _CONTROL_CATEGORIES and letter not in _JOINERS


def listed(items: Iterable[object], last: str = "and") -> str:
    """Such as "1, 2 and 4". `last` is "and" or "or"."""
    *start, end = [str(item) for item in items] or [pgettext("an empty list", "none")]
    language, (sound, pattern) = current_language(), _SPANISH_EXCEPTIONS[last]
    if not (language.code.partition("-")[0] == "es" and re.match(sound, end, re.IGNORECASE)):
        pattern = language.list_patterns[last]
    return pattern.format(", ".join(start), end) if start else end


def tile_name(tile: int) -> str:
    """As people read and type it: "9", or "b9" for the back tile that shows 9."""
    return f"b{tile - _core.BACK_ROW}" if tile > _core.BACK_ROW else str(tile)


def tiles_listed(tiles: Iterable[int], last: str = "and") -> str:
    """Such as "1, 2 and b9"."""
    return listed(map(tile_name, tiles), last)


def added(tiles: Iterable[int]) -> str:
    """Such as "5 + 7" or "1 + b9"."""
    return " + ".join(map(tile_name, tiles))


def counted(count: int, noun: str) -> str:
    """Such as "1 game" or "2,000 games". It is English: the app uses `ngettext`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: float, decimals: int = 2, *, aligned: bool = True) -> str:
    """A small chance gets more decimals, to keep two digits. Only what is certain reads as 100%.

    Unless it is to be `aligned` with others in a column of text, 0% and 100% have no decimals.
    """
    if not 0 < chance < 1 - _ROUNDING_ERROR:
        return percentage(chance > 0, decimals if aligned else 0)
    decimals = max(decimals, -1 - floor(log10(chance)))
    return percentage(min(chance, 1 - 10 ** (-2 - decimals)), decimals)


def dice_in_words(count: int) -> str:
    return ngettext("{count} die", "{count} dice", count)


def runs(numbers: Iterable[int]) -> list[list[int]]:
    """Rising numbers, split wherever one is skipped."""
    return [[n for _at, n in run] for _gap, run in groupby(enumerate(numbers), lambda it: it[1] - it[0])]
