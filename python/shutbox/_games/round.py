"""The engine's round, a state machine that reports events. Each action gives a new `Round`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

from shutbox import _core
from shutbox._games.terms import TERMS
from shutbox._rules.rules import Faces, RollIn, Rules, Tiles, TilesIn
from shutbox._rules.state import State


@dataclass(frozen=True, slots=True)
class Rolled:
    seat: int
    faces: Faces
    """For a roll that was given as a total, some faces that make it."""
    has_move: bool


@dataclass(frozen=True, slots=True)
class Shut:
    seat: int
    tiles: Tiles


@dataclass(frozen=True, slots=True)
class TurnEnded:
    seat: int
    score: int
    open_tiles: Tiles
    why: Literal["no-move", "shut", "cut-off"]
    """A turn is cut off when another seat wins the round at once."""


@dataclass(frozen=True, slots=True)
class TurnPassed:
    """Another seat is now to roll."""

    seat: int


@dataclass(frozen=True, slots=True)
class RoundEnded:
    winners: tuple[int, ...]


Event: TypeAlias = Rolled | Shut | TurnEnded | TurnPassed | RoundEnded
_EVENTS: dict[str, Any] = {kind.__name__: kind for kind in (Rolled, Shut, TurnEnded, TurnPassed, RoundEnded)}


def check_order(order: str) -> str:
    return str(TERMS["order"].checked("order", order))


class Round:
    __slots__ = ("_engine", "state")

    def __init__(self, engine: _core.Round, rules: Rules, order: str) -> None:
        self._engine = engine
        self.state = State(rules, *engine.view(), order)

    @classmethod
    def new(cls, rules: Rules, players: int, order: str) -> Self:
        return cls(
            _core.Round(rules._engine, check_order(order) == "rolls", players),
            rules,
            order,
        )

    @classmethod
    def at(
        cls, rules: Rules, players: int = 1, scores: Sequence[int] = (), open_tiles: TilesIn | None = None
    ) -> Self:
        """A round of whole turns, in which the seat after `scores` has `open_tiles` left.

        With none left, that seat has shut the box, and the round stands as it does after that.
        """
        return cls(_core.Round.after(rules._engine, players, scores, open_tiles), rules, "turns")

    @property
    def is_over(self) -> bool:
        return self._engine.is_over()

    @property
    def winners(self) -> tuple[int, ...]:
        return self._engine.winners()

    @property
    def seat_scores(self) -> tuple[int | None, ...]:
        """Each seat's score, as soon as it has one."""
        return tuple(score for *_, score in self._engine.seats())

    def check_ready_to_roll(self) -> None:
        self._engine.check_ready_to_roll()

    def roll(self, roll: RollIn) -> tuple[Self, tuple[Event, ...]]:
        """Play these faces, or a total that decides the moves and the number of dice."""
        return self._after(*self._engine.roll(roll))

    def shut(self, tiles: TilesIn) -> tuple[Self, tuple[Event, ...]]:
        return self._after(*self._engine.shut(tiles))

    def _after(self, engine: _core.Round, events: list[tuple[Any, ...]]) -> tuple[Self, tuple[Event, ...]]:
        told = tuple([_EVENTS[event[0]](*event[1:]) for event in events])
        return type(self)(engine, self.state.rules, self.state.order), told

    def __reduce__(self) -> tuple[Any, ...]:
        return _resumed, (self.state.rules, self.state.order, self._engine.seats(), self.state.seat)


def _resumed(rules: Rules, order: str, seats: Any, seat: int) -> Round:
    return Round(_core.Round.resume(rules._engine, order == "rolls", seats, seat), rules, order)
