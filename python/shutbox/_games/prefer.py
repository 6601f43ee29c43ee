"""A player made of plain preferences, with no code."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from shutbox import _core
from shutbox._base.checks import instance
from shutbox._base.errors import ArgumentError, short_repr
from shutbox._rules.questions import plain_dice
from shutbox._rules.rules import Tiles
from shutbox._rules.state import State
from shutbox._solution.solution import required

PREFER = "prefer:"
PREFERENCES = ("fewest-tiles", "most-tiles", "highest-tile", "spare-low", "safest")
_KEEPS = tuple(f"keep-{number}" for number in range(1, _core.HIGHEST_TILE + 1))


class PlainDice:
    """Rolls one die when that is allowed and could shut the box."""

    def choose_dice(self, state: State) -> int:
        return required(plain_dice(instance(state, State, "state").rules, state.open_tiles), "roll")


@dataclass(frozen=True, init=False, repr=False)
class Prefer(PlainDice):
    """A player. Each preference in turn narrows the moves, and the first that is left is played.

    It rolls as a function does. Its `str`, such as "prefer:safest,keep-1", is its name as a player.

    Args:
        preferences: "fewest-tiles" or "most-tiles"; "highest-tile" for the move whose highest number is
            highest; "spare-low" for the one whose lowest is highest; "safest" for the least `end_chance`
            afterwards, which is none for a shut box; "keep-N" for a move without the number N.
    """

    __module__ = "shutbox"

    preferences: tuple[str, ...]

    if TYPE_CHECKING:  # set by __init__, but not a field

        @property
        def _engine(self) -> _core.Preferences: ...

    def __init__(self, *preferences: str) -> None:
        for place, name in enumerate(preferences):
            if instance(name, str, "a preference") not in (*PREFERENCES, *_KEEPS):
                raise ArgumentError(
                    f"there is no preference {short_repr(name)}: choose {', '.join(PREFERENCES)}, "
                    f"or {_KEEPS[0]} to {_KEEPS[-1]}"
                )
            if name in preferences[:place]:
                raise ArgumentError(f"the preference {short_repr(name)} is given twice")
        vars(self).update(preferences=preferences, _engine=_core.Preferences(preferences))

    def choose_tiles(self, state: State) -> Tiles:
        rules = instance(state, State, "state").rules
        return required(
            state.roll and self._engine.choose(rules._engine, state.open_tiles, state.roll), "move"
        )

    def __str__(self) -> str:
        return PREFER + ",".join(self.preferences)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.preferences))})"

    def __reduce__(self) -> tuple[type[Self], tuple[str, ...]]:
        return type(self), self.preferences


def prefer_named(name: str) -> Prefer:
    """The player whose `str` this is. There may be spaces around each preference."""
    listed = name.removeprefix(PREFER).strip()
    return Prefer(*map(str.strip, listed.split(",") if listed else []))
