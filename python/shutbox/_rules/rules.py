"""The rules of a box. The engine checks them and answers every question about them."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from shutbox import _core
from shutbox._base.checks import flag, instance, is_flag
from shutbox._base.words import describe

Tiles: TypeAlias = tuple[int, ...]
Faces: TypeAlias = tuple[int, ...]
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
        one_die_when: "high-shut" when every open tile is at most `sides`, or "low-total" when the open
            tiles add up to at most `sides`.
        matching: "total" for any tiles that add up to the roll; "one-tile" for one tile, equal to a die or
            the total; "each-die" for the total's tile, or one tile for every die if the faces all differ.
        max_tiles: The most tiles that one move may shut.
        scoring: The "sum" of the open tiles, their "count", or their "digits" read in rising order.
        shut_wins: Whether shutting the box ends the round at once.
    """

    tiles: Tiles
    dice: int
    sides: int
    one_die: str
    one_die_when: str
    matching: str
    max_tiles: int | None
    scoring: str
    shut_wins: bool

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
        one_die_when: str = "high-shut",
        matching: str = "total",
        max_tiles: int | None = None,
        scoring: str = "sum",
        shut_wins: bool = False,
    ) -> None:
        if is_flag(one_die):
            one_die = "optional" if one_die else "never"
        given = {"one_die": one_die, "one_die_when": one_die_when, "matching": matching, "scoring": scoring}
        words = {name: _word(word, name) for name, word in given.items()}
        shut_wins = flag(shut_wins, "shut_wins")
        engine = _core.Rules(tiles, dice, sides, max_tiles, list(words.values()), shut_wins)
        vars(self).update(
            words,
            tiles=engine.tiles(),
            dice=int(dice),
            sides=int(sides),
            max_tiles=None if max_tiles is None else int(max_tiles),
            shut_wins=shut_wins,
            _engine=engine,
        )

    def moves(self, open_tiles: TilesIn, roll: RollIn) -> tuple[Tiles, ...]:
        """Every legal move: fewest tiles first, then highest tiles first.

        `roll` is the faces or, under "total" matching, just their total.
        """
        return self._engine.moves(open_tiles, roll)

    def dice_options(self, open_tiles: TilesIn) -> tuple[int, ...]:
        """The numbers of dice that may be rolled, rising. Empty for a shut box."""
        return self._engine.dice_options(open_tiles)

    def score(self, open_tiles: TilesIn) -> int:
        """The score of a turn that ends with these tiles open."""
        return self._engine.score(open_tiles)

    def describe(self) -> str:
        """The rules in plain sentences, one to a line."""
        return describe(self)

    def __repr__(self) -> str:
        from_one = self.tiles[-1] == len(self.tiles)
        parts = [repr(len(self.tiles) if from_one else self.tiles)]
        for name in RULE_NAMES[1:]:
            if getattr(self, name) != getattr(DEFAULT_RULES, name):
                parts.append(f"{name}={getattr(self, name)!r}")
        return f"Rules({', '.join(parts)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, **asdict(self)), ()


def without(open_tiles: Tiles, move: Tiles) -> Tiles:
    return tuple(tile for tile in open_tiles if tile not in move)


def _word(word: object, name: str) -> str:
    """`word` as a plain string that the engine can read."""
    return instance(word, str, name).encode(errors="replace").decode()


DEFAULT_RULES = Rules()
RULE_NAMES = tuple(field.name for field in fields(Rules))
