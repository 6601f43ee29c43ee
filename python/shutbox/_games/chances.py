"""A player's answer as chances: a mapping from moves, or numbers of dice, to how likely each is."""

from collections.abc import Callable, Mapping
from math import fsum, isfinite
from typing import Any, TypeAlias

from shutbox import _core
from shutbox._base.errors import IllegalMoveError, short_repr
from shutbox._rules.rules import Tiles
from shutbox._rules.state import State

Choice: TypeAlias = int | Tiles
"""A number of dice, or a move."""
Chances: TypeAlias = list[tuple[Choice, float]]
"""Choices in rising order, each with a chance above 0. The chances add up to 1."""

_ROUNDING = 1e-5  # a neural network's chances have single precision
_FIRST_STREAM = 2**32  # lower streams of a seed give dice, and the built-in players' luck


def as_number(chance: Any) -> float | None:
    """A finite number of any type as a float, and anything else as `None`."""
    try:
        return float(chance) if not isinstance(chance, str | bytes) and isfinite(chance) else None
    except (TypeError, ValueError, OverflowError):
        return None


def checked_chances(answer: Mapping[Any, Any], check: Callable[[Any], Choice]) -> Chances:
    """Raises `IllegalMoveError` unless they add up to 1. Each choice above 0 must pass `check`."""
    chances: dict[Any, float] = {}
    for given, chance in answer.items():
        if (number := as_number(chance)) is None or not 0 <= number <= 1 + _ROUNDING:
            raise IllegalMoveError(
                f"the chance of {short_repr(given)} must be from 0 to 1, not {short_repr(chance)}"
            )
        if number:
            choice = check(given)
            chances[choice] = chances.get(choice, 0.0) + number
    total = fsum(chances.values())
    if abs(total - 1) > _ROUNDING:
        raise IllegalMoveError(f"its chances add up to {total:g}, not 1")
    return [(choice, chances[choice] / total) for choice in sorted(chances)]


def drawn(chances: Chances, seed: int, state: State) -> Choice:
    """One of the choices, by its chance. The draw follows from the game's seed and the point in the turn.

    So it keeps no state, takes nothing from the dice, and comes out the same in a resumed game.
    """
    if len(chances) == 1:
        return chances[0][0]
    point_in_turn = 2 * len(state.open_tiles) + (state.roll is not None)  # each move shuts a tile
    left = _core.random_word(_core.random_word(seed, _FIRST_STREAM + state.seat), point_in_turn) / 2**64
    for choice, chance in chances:
        if (left := left - chance) < 0:
            return choice
    return chances[-1][0]
