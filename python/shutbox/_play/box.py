"""The data from which any page draws a box: its tiles, its dice and the legal moves."""

from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from shutbox._base.language import _
from shutbox._base.words import tile_name
from shutbox._rules.questions import covered, instruction, layout, sums_for
from shutbox._rules.rules import Faces, Rules, Tiles


class Tile(Struct, frozen=True):
    id: int
    number: int
    name: str


TileRows: TypeAlias = tuple[tuple[Tile, ...], ...]
"""The front row first. Each tile of a second row stands behind the one in the same place."""


class LegalMoves(Struct):
    """The legal moves for a roll, so that a page can check each tapped tile without another request."""

    moves: tuple[Tiles, ...]
    sums: tuple[int, ...]
    """The totals that the picked tiles may make. Empty under rules where tiles are not added up."""
    prompt: str


class BoxView(Struct):
    rows: TileRows
    open: Tiles
    covered: Tiles
    """The open back tiles whose front tile is still up."""
    choice: LegalMoves | None
    dice: Faces
    sides: int
    resting: bool
    """Whether the dice wait to be rolled."""
    label: str
    """Text shown beside the dice, such as the score."""
    idle: str
    """What a tap on a tile is told while `choice` is `None`, such as "Roll first"."""


def box_view(
    rules: Rules,
    open_tiles: Tiles,
    roll: Faces | int | None = None,
    *,
    dice: Faces | None = None,
) -> BoxView:
    """The box with `roll` to play. `dice` are the faces to draw, if not those of the roll."""
    if dice is None:
        dice = (rules.sides,) * rules.dice if roll is None else () if isinstance(roll, int) else roll
    return BoxView(
        rows=tile_rows(rules),
        open=open_tiles,
        covered=covered(rules, open_tiles),
        choice=None if roll is None else _choice(rules, open_tiles, roll),
        dice=dice,
        sides=rules.sides,
        resting=roll is None,
        label="",
        # Translators: said to a player who taps a tile before rolling the dice.
        idle=_("Roll first") if roll is None else _("This roll has no move"),
    )


def _choice(rules: Rules, open_tiles: Tiles, roll: Faces | int) -> LegalMoves | None:
    moves = rules.moves(open_tiles, roll)
    if not moves:
        return None
    return LegalMoves(moves, sums_for(rules, roll), instruction(rules, open_tiles, roll).removesuffix("."))


@lru_cache(maxsize=256)
def tile_rows(rules: Rules) -> TileRows:
    return tuple(
        tuple(Tile(tile, rules.number(tile), tile_name(tile)) for tile in row) for row in layout(rules)
    )
