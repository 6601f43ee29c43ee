"""Tiles, dice and lists in plain words."""

from collections.abc import Iterable

from shutbox import _core


def listed(items: Iterable[object], last: str = "and") -> str:
    """Such as "1, 2 and 4"."""
    *start, end = [str(item) for item in items] or ["none"]
    return f"{', '.join(start)} {last} {end}" if start else end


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
    """Such as "1 game" or "2,000 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def dice_in_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"
