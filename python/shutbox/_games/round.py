"""The engine's round, a state machine that reports events. Each action gives a new `Round`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

from shutbox import _core
from shutbox._games.terms import TERM_FIELDS
from shutbox._rules.rules import Faces, RollIn, Rules, Tiles, TilesIn
from shutbox._rules.state import state_of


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
    return str(TERM_FIELDS["order"].checked("order", order))


class Round:
    __slots__ = ("_engine", "is_over", "state")

    def __init__(self, engine: _core.Round, rules: Rules, order: str) -> None:
        self._engine = engine
        self.is_over = engine.is_over()
        finished: tuple[int, ...] = ()
        if order == "rolls":
            finished = tuple([seat for seat, score in enumerate(self.seat_scores) if score is not None])
        self.state = state_of(rules, engine.view(), order, finished)

    @classmethod
    def new(cls, rules: Rules, players: int, order: str) -> Self:
        return cls(_core.Round(rules._engine, check_order(order) == "rolls", players), rules, order)

    @classmethod
    def at(
        cls, rules: Rules, players: int = 1, scores: Sequence[int] = (), open_tiles: TilesIn | None = None
    ) -> Self:
        """A round of whole turns, in which the seat after `scores` has `open_tiles` left.

        With none left, that seat has shut the box, and the round stands as it does after that.
        """
        return cls(_core.Round.after(rules._engine, players, scores, open_tiles), rules, "turns")

    @property
    def winners(self) -> tuple[int, ...]:
        return self._engine.winners()

    @property
    def seat_scores(self) -> tuple[int | None, ...]:
        """Each seat's score, as soon as it has one."""
        return tuple(score for *_, score in self._engine.seats())

    @property
    def events(self) -> tuple[Event, ...]:
        """What the action that gave this round brought about. A copy of the round has none."""
        return tuple(_EVENTS[kind](*fields) for kind, *fields in self._engine.events())

    def throw(self, dice: int | None, generator: int) -> tuple["Round", Faces, int]:
        """Roll seeded dice. Also gives their faces, and the generator's state after them."""
        engine, faces, generator = self._engine.throw(dice, generator)
        return Round(engine, self.state.rules, self.state.order), faces, generator

    def roll(self, roll: RollIn) -> tuple["Round", Faces]:
        """Play these faces, or a total that decides the moves and the number of dice."""
        engine, faces = self._engine.roll(roll)
        return Round(engine, self.state.rules, self.state.order), faces

    def shut(self, tiles: TilesIn) -> tuple["Round", Tiles]:
        engine, shut = self._engine.shut(tiles)
        return Round(engine, self.state.rules, self.state.order), shut

    def __reduce__(self) -> tuple[Any, ...]:
        return _resumed, (self.state.rules, self.state.order, self._engine.seats(), self.state.seat)


def _resumed(rules: Rules, order: str, seats: Any, seat: int) -> Round:
    return Round(_core.Round.resume(rules._engine, order == "rolls", seats, seat), rules, order)
