"""Boxes as text and as pixels."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from shutbox import Rules
from shutbox._base.words import added, tile_name
from shutbox._rules.questions import covered, layout
from shutbox._rules.rules import Faces, Tiles

Frame: TypeAlias = str | NDArray[np.uint8]

# Every length is a multiple of 16, as video encoders like a frame's to be.
_MARGIN, _CELL, _ROW = 16, 48, 64
_LEAST_CELLS = 8  # room for four dice and a caption
_FELT, _WOOD, _COVERED, _SHUT, _INK, _IVORY = "#1d5c3f", "#e8c58a", "#93794e", "#143f2b", "#2b1c0c", "#fbf7ec"
_PIPS = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}


class Box(NamedTuple):
    open_tiles: Tiles
    roll: Faces | None
    score: int | None
    """Once the turn is over."""
    name: str = ""


def rendered(mode: str | None, rules: Rules, boxes: Sequence[Box]) -> Frame | None:
    """What `render` gives in this mode. In "human" it prints."""
    if mode is None:
        return None
    if mode == "rgb_array":
        return np.concatenate([_pixels(rules, box) for box in boxes])
    text = "\n".join(_text(rules, box) for box in boxes)
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None


def _text(rules: Rules, box: Box) -> str:
    """A line for each row, the back one first."""
    rows = layout(rules)
    widths = [max(len(tile_name(tile)) for tile in column) for column in zip(*rows, strict=True)]
    lines = [
        " ".join(
            f"[{tile_name(tile) if tile in box.open_tiles else '':>{width}}]"
            for tile, width in zip(row, widths, strict=True)
        )
        for row in reversed(rows)
    ]
    notes = [box.name, box.roll and f"roll {added(box.roll)}", box.score is not None and f"score {box.score}"]
    return "  ".join(["\n".join(lines), *(note for note in notes if isinstance(note, str) and note)])


def _pixels(rules: Rules, box: Box) -> NDArray[np.uint8]:
    rows, hidden = layout(rules), covered(rules, box.open_tiles)
    width = 2 * _MARGIN + _CELL * max(len(rows[0]), _LEAST_CELLS)
    image = Image.new("RGB", (width, 2 * _MARGIN + _ROW * len(rows) + _CELL), _FELT)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(26)
    for level, row in enumerate(reversed(rows)):
        for place, tile in enumerate(row):
            x, y = (width - _CELL * len(row)) // 2 + _CELL * place, _MARGIN + _ROW * level
            is_open = tile in box.open_tiles
            colour = _COVERED if tile in hidden else _WOOD if is_open else _SHUT
            pen.rounded_rectangle((x + 3, y, x + _CELL - 3, y + _ROW - 8), 6, colour)
            if is_open:
                pen.text((x + _CELL / 2, y + _ROW / 2 - 4), str(rules.number(tile)), _INK, font, "mm")
    y = _MARGIN + _ROW * len(rows)
    for place, face in enumerate(box.roll or ()):
        x = _MARGIN + _CELL * place + 3
        pen.rounded_rectangle((x, y + 3, x + 42, y + 45), 8, _IVORY)
        if face not in _PIPS:
            pen.text((x + 21, y + 24), str(face), _INK, font, "mm")
        for pip in _PIPS.get(face, ()):
            left, top = x + 6 + 11 * (pip % 3), y + 9 + 11 * (pip // 3)
            pen.ellipse((left, top, left + 8, top + 8), _INK)
    caption = f"{box.name}   {'' if box.score is None else f'score {box.score}'}".strip()
    pen.text((width - _MARGIN - 3, y + 24), caption, _IVORY, ImageFont.load_default(18), "rm")
    return np.array(image)
