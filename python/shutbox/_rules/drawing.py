"""A box as a notebook draws it."""

from shutbox._base import notebook, svg
from shutbox._base.words import listed, tiles_listed
from shutbox._rules.questions import covered, layout
from shutbox._rules.rules import Faces, Rules, Tiles


def drawn_box(rules: Rules, open_tiles: Tiles, roll: Faces | None = None) -> str:
    behind = covered(rules, open_tiles)
    rows = [
        [svg.Drawn(rules.number(tile), tile in open_tiles, tile in behind) for tile in row]
        for row in layout(rules)
    ]
    label = f"Open tiles: {tiles_listed(open_tiles)}" + (f". Roll: {listed(roll)}" if roll else "")
    return notebook.picture(svg.box(rows, roll or (), label))
