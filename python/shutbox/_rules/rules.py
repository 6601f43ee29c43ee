"""The rules of a box. The engine checks them and answers every question about them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeAlias

from shutbox import _core
from shutbox._base import notebook
from shutbox._base.checks import instance
from shutbox._base.errors import InvalidRulesError, short_repr
from shutbox._base.language import ENGLISH, _, worded_in
from shutbox._base.words import listed
from shutbox._rules.wording import rule_sentences

if TYPE_CHECKING:
    from pandas import DataFrame

Tiles: TypeAlias = tuple[int, ...]
Faces: TypeAlias = tuple[int, ...]
#: The total where nothing else matters; otherwise the faces.
Roll: TypeAlias = int | Faces
TilesIn: TypeAlias = Iterable[SupportsIndex]
RollIn: TypeAlias = Iterable[SupportsIndex] | SupportsIndex


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """One way to play. Frozen, hashable, and equal to any rules with the same fields.

    Args:
        tiles: `n` for tiles 1 to n, or distinct tile numbers from 1 to 24.
        dice: How many dice, from 1 to 4.
        sides: At least 2, with `dice * sides` at most 24.
        one_die: Whether one die may be rolled near the end: "optional" (`True`), "forced" or
            "never" (`False`).
        one_die_when: "high-shut" when every open tile is at most `sides`; "low-total" when the open tiles
            that are not covered add up to at most `sides`; or the most that those may add up to.
        matching: "total" for any tiles that add up to the roll; "one-tile" for one tile, equal to a die or
            the total; "each-die" for the total's tile, or one tile for every die if the faces all differ;
            "either" for the moves of both of those.
        max_tiles: The most tiles that one move may shut.
        scoring: The "sum" of the open tiles, their "count", their "digits" read in rising order, or
            "front-double" for the sum with front tiles counted twice.
        shut_wins: Whether shutting the box ends the round at once.
        rows: With 2, the same numbers stand behind `tiles` in reverse order. The back tile that shows n is
            `100 + n`, and can be shut only once the tile in front of it is.
        reach_behind: Whether one move may shut a tile and the tile behind it.
        targets: What of two dice the tiles may add up to: any of "sum", "difference" and "product".
        unlucky: A total, or "doubles": such a roll has no move.
        first_tile: The first move of a turn must shut this front tile.
    """

    __module__ = "shutbox"

    tiles: Tiles
    dice: int
    sides: int
    one_die: str
    one_die_when: str | int
    matching: str
    max_tiles: int | None
    scoring: str
    shut_wins: bool
    rows: int
    reach_behind: bool
    targets: tuple[str, ...]
    unlucky: int | str | None
    first_tile: int | None

    if TYPE_CHECKING:  # set by __init__, but not a field

        @property
        def _engine(self) -> _core.Rules: ...

    def __init__(
        self,
        tiles: SupportsIndex | TilesIn = 9,
        *,
        dice: int = 2,
        sides: int = 6,
        one_die: str | bool = "optional",
        one_die_when: str | int = "high-shut",
        matching: str = "total",
        max_tiles: int | None = None,
        scoring: str = "sum",
        shut_wins: bool = False,
        rows: int = 1,
        reach_behind: bool = True,
        targets: str | Iterable[str] = ("sum",),
        unlucky: int | str | None = None,
        first_tile: int | None = None,
    ) -> None:
        engine = _core.Rules({name: value for name, value in locals().items() if name != "self"})
        vars(self).update(engine.values(), _engine=engine)

    @classmethod
    def named(cls, name: str) -> Self:
        """The rules of a box that people own, such as "classic", "two-rows" or "Times tables"."""
        return cls(**_BOXES[box_name(name)])

    @property
    def all_tiles(self) -> Tiles:
        """The full box: `tiles`, and then any back row."""
        return self._engine.all_tiles()

    def number(self, tile: SupportsIndex) -> int:
        """What a tile of this box shows."""
        return self._engine.number(tile)

    def moves(self, open_tiles: TilesIn, roll: RollIn) -> tuple[Tiles, ...]:
        """Every legal move: fewest tiles first, then highest numbers first, then front tiles first.

        `roll` is the faces or, where that decides the moves, just their total.
        """
        return self._engine.moves(open_tiles, roll)

    def dice_options(self, open_tiles: TilesIn) -> tuple[int, ...]:
        """The numbers of dice that may be rolled, rising. Empty for a shut box."""
        return self._engine.dice_options(open_tiles)

    def rolls(self, dice: int | None = None) -> dict[Roll, Fraction]:
        """Each distinct roll of `dice`, or else of all the dice, and its chance.

        A roll is its total if only totals matter under these rules, and otherwise its faces, rising.
        """
        rolls = self._engine.rolls(self.dice if dice is None else dice)
        all_ways, by_total = sum(ways for _roll, ways in rolls), self._engine.goes_by_total()
        return {roll[0] if by_total else tuple(roll): Fraction(ways, all_ways) for roll, ways in rolls}

    def end_chance(self, open_tiles: TilesIn | None, dice: int | None = None) -> Fraction:
        """The chance that the next roll, of `dice` or else the most allowed, has no move."""
        tiles = self.all_tiles if open_tiles is None else self._engine.check_open(open_tiles)
        if not tiles and dice is None:
            return Fraction(1)
        count = self.dice_options(tiles)[-1] if dice is None else self._engine.check_dice(tiles, dice)
        return Fraction(self._engine.ways_without_a_move(tiles, count), self.sides**count)

    def score(self, open_tiles: TilesIn) -> int:
        """The score of a turn that ends with these tiles open."""
        return self._engine.score(open_tiles)

    def possible_scores(self) -> tuple[int, ...]:
        """The score of every position, rising and without repeats."""
        return tuple(self._engine.possible_scores())

    def describe(self) -> str:
        """The rules in plain sentences, one to a line."""
        with worded_in(ENGLISH):
            return "\n".join(rule_sentences(self))

    def to_frame(self) -> "DataFrame":
        """A row for each field: its `name`, its `value` and its `default`."""
        return notebook.frame(
            {
                "name": RULE_NAMES,
                "value": [getattr(self, name) for name in RULE_NAMES],
                "default": [getattr(DEFAULT_RULES, name) for name in RULE_NAMES],
            }
        )

    def _repr_html_(self) -> str:
        return notebook.card(repr(self), notebook.table([line] for line in self.describe().splitlines()))

    def __repr__(self) -> str:
        from_one = self.tiles[-1] == len(self.tiles)
        parts = [f"{name}={value!r}" for name, value in unusual(self).items()]
        return f"Rules({', '.join([repr(len(self.tiles) if from_one else self.tiles), *parts])})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, self.tiles, **unusual(self)), ()


def unusual(rules: Rules) -> dict[str, Any]:
    """Each field, other than the tiles, that is not at its default."""
    values = {name: getattr(rules, name) for name in RULE_NAMES[1:]}
    return {name: value for name, value in values.items() if value != getattr(DEFAULT_RULES, name)}


def box_name(text: str) -> str:
    """The name of a named box, however it is spaced or capitalised."""
    letters = re.sub(r"[\s_-]", "", instance(text, str, "a box's name").lower())
    for name in _BOXES:
        if name.replace("-", "") == letters:
            return name
    names = listed(_BOXES, "or")
    raise InvalidRulesError(
        _("there is no box called {name}: choose {names}", name=short_repr(text), names=names)
    )


def without(open_tiles: Tiles, move: Tiles) -> Tiles:
    return tuple(tile for tile in open_tiles if tile not in move)


DEFAULT_RULES = Rules()
RULE_NAMES = tuple(field.name for field in fields(Rules))
_BOXES = {name: values for name, values, _in_rotation in _core.boxes()}
