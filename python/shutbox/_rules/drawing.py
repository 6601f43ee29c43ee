"""A box as a notebook draws it."""

from shutbox._base import notebook, svg
from shutbox._base.words import listed, tiles_listed
from shutbox._rules.questions import covered, layout
from shutbox._rules.rules import Faces, Rules, Tiles

_WOOD, _IVORY, _INK = "#7a4a22", "#f6e7c4", "#2d2115"
_TILE, _PITCH = 30, 34


def drawn_box(rules: Rules, open_tiles: Tiles, roll: Faces | None = None) -> str:
    """The rows of the box, the back one on top, with the dice beside it."""
    rows, behind, faces = layout(rules), covered(rules, open_tiles), roll or ()
    width, height = len(rows[0]) * _PITCH + 12, len(rows) * (_PITCH + 8) + 12
    shapes = [f'<rect width="{width}" height="{height}" rx="8" fill="{_WOOD}"/>']
    for depth, row in enumerate(reversed(rows)):
        for place, tile in enumerate(row):
            left, top = 8 + place * _PITCH, 8 + depth * (_PITCH + 8)
            number = rules.number(tile) if tile in open_tiles else None
            opacity = 0.15 if tile not in open_tiles else 0.6 if tile in behind else 1
            shapes.append(_face(left, top, _TILE + 8, number, _IVORY, opacity))
    for place, face in enumerate(faces):
        shapes.append(_face(width + 10 + place * _PITCH, height - _TILE - 12, _TILE, face, "#fff", 1))
    label = f"Open tiles: {tiles_listed(open_tiles)}" + (f". Roll: {listed(roll)}" if roll else "")
    return notebook.picture(svg.document(width + 12 + len(faces) * _PITCH, height, label, shapes))


def _face(left: int, top: int, height: int, number: int | None, fill: str, opacity: float) -> str:
    shape = f'x="{left}" y="{top}" width="{_TILE}" height="{height}" rx="4"'
    shown = "" if number is None else svg.text(left + _TILE / 2, top + height / 2 + 6, str(number), 17, _INK)
    return f'<rect {shape} fill="{fill}" stroke="{_INK}" opacity="{opacity}"/>{shown}'
