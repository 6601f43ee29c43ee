"""Draws the box and the dice as text, which reads the same without colour."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from shutbox._play.box import BoxView, Tile

_WOOD, _OPEN, _FAINT = "yellow", "bold", "dim"
_PLAIN = str.maketrans("┌┬┐├┼┤└┴┘╭╮╰╯─│░●", "+++++++++..''-|.o")
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def picture(box: BoxView, width: int, *, ascii_only: bool) -> Text:
    """The tiles, back row on top and wrapped to `width`. The dice go beside them if they fit, or below."""
    cell = 5 if len(box.rows) > 1 or max(tile.number for tile in box.rows[0]) > 9 else 3
    if len(box.rows[0]) * (cell + 1) >= width:
        cell = max(len(_face(tile, box)) for row in box.rows for tile in row)
    across = max(1, (width - 1) // (cell + 1))
    lines = [
        line
        for start in range(0, len(box.rows[0]), across)
        for line in _rack([row[start : start + across] for row in reversed(box.rows)], box, cell)
    ]
    dice = _dice(box.dice, box.sides) if box.dice and box.choice else []
    if dice and len(lines) <= len(dice) and len(lines[0]) + len(dice[0]) + 3 <= width:
        margin = [Text(" " * len(lines[0]))] * ((len(dice) - len(lines)) // 2)
        lines = [Text("   ").join(pair) for pair in zip(margin + lines + margin, dice, strict=True)]
    else:
        lines += dice
    drawn = Text("\n").join(lines)
    if ascii_only:
        drawn.plain = drawn.plain.translate(_PLAIN)
    return drawn


def in_brief(box: BoxView | None) -> str:
    """A box on one line, with a dot for each tile that is shut."""
    tiles = [tile for row in box.rows for tile in row] if box else []
    return " ".join(tile.name if box and tile.id in box.open else ".".rjust(len(tile.name)) for tile in tiles)


def _face(tile: Tile, box: BoxView) -> str:
    return f"({tile.name})" if tile.id in box.covered else tile.name


def _rack(rows: Sequence[Sequence[Tile]], box: BoxView, cell: int) -> Iterator[Text]:
    def rail(corners: str) -> Text:
        return Text(corners[0] + corners[1].join(["─" * cell] * len(rows[0])) + corners[2], _WOOD)

    def drawn(tile: Tile) -> tuple[str, str]:
        if tile.id not in box.open:
            return "░" * cell, _FAINT
        return _face(tile, box).center(cell), _FAINT if tile.id in box.covered else _OPEN

    for index, row in enumerate(rows):
        yield rail("├┼┤" if index else "┌┬┐")
        yield Text.assemble(("│", _WOOD), *(part for tile in row for part in (drawn(tile), ("│", _WOOD))))
    yield rail("└┴┘")


def _dice(faces: Sequence[int], sides: int) -> list[Text]:
    def die(face: int) -> list[str]:
        middle = _PIPS[face] if sides <= len(_PIPS) else (" " * 5, str(face).center(5), " " * 5)
        return ["╭───────╮", *(f"│ {line} │" for line in middle), "╰───────╯"]

    return [Text(" ".join(parts)) for parts in zip(*map(die, faces), strict=True)]
