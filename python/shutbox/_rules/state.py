"""The frozen records that games hand out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from shutbox._base import notebook
from shutbox._base.words import added, dice_in_words, listed, tiles_listed
from shutbox._rules.drawing import drawn_box
from shutbox._rules.rules import Faces, Rules, Tiles

_MOST_MOVES_SHOWN = 12


@dataclass(frozen=True, slots=True)
class State:
    """What a player can see. It tells nothing of future dice."""

    rules: Rules
    open_tiles: Tiles
    roll: Faces | None
    """The faces that await a move, or `None` before a roll."""
    moves: tuple[Tiles, ...]
    """The legal moves; empty unless a roll awaits one."""
    dice_options: tuple[int, ...]
    """The numbers of dice that may be rolled now; empty unless it is time to roll."""
    seat: int
    players: int
    scores: tuple[int, ...]
    """The scores of the turns that are finished. In the order "rolls", none until the round ends."""
    boxes: tuple[Tiles, ...]
    """Each seat's open tiles."""
    order: str
    finished_seats: tuple[int, ...]
    """In the order "rolls", the seats whose turn is over. With whole turns it is empty: `scores` tells."""

    def _repr_html_(self) -> str:
        if self.moves:
            shown = [added(move) for move in self.moves[:_MOST_MOVES_SHOWN]]
            more = len(self.moves) - len(shown)
            now = f"To shut {listed([*shown, f'one of {more} more'] if more else shown, 'or')}"
        elif self.dice_options:
            now = f"To roll {listed(map(dice_in_words, self.dice_options), 'or')}"
        else:
            now = "Over"
        parts = []
        for seat, tiles in enumerate(self.boxes):
            score = f"score {self.scores[seat]}" if seat < len(self.scores) else ""
            if self.players > 1:
                doing = score or ("to play" if seat == self.seat else "")
                parts.append(notebook.note(f"Seat {seat}: {doing}" if doing else f"Seat {seat}"))
            elif score:
                now += f": {score}"
            parts.append(drawn_box(self.rules, tiles, self.roll if seat == self.seat else None))
        return notebook.card(now, *parts)


class _UnfrozenState:
    __slots__ = State.__slots__


def state_of(rules: Rules, fields: tuple[Any, ...], order: str, finished_seats: tuple[int, ...]) -> State:
    """As `State(...)`, but several times as fast: a frozen class is slow to set its own fields."""
    new: Any = _UnfrozenState()
    new.rules, new.order, new.finished_seats = rules, order, finished_seats
    new.open_tiles, new.roll, new.moves, new.dice_options, new.seat, new.players, new.scores, new.boxes = (
        fields
    )
    new.__class__ = State
    return new  # type: ignore[no-any-return]


@dataclass(frozen=True, slots=True)
class Step:
    """One settled roll: the tiles open before it, and those it shut (none, if it ended the turn)."""

    seat: int
    open_tiles: Tiles
    roll: Faces
    shut: Tiles


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice of tiles or, when `roll` is `None`, of a number of dice, and the points that it cost."""

    open_tiles: Tiles
    roll: Faces | None
    chosen: Tiles | int
    best: Tiles | int
    cost: float


def state_at(rules: Rules, open_tiles: Tiles, roll: Faces | None) -> State:
    """The state of a lone player's turn that is not over."""
    moves, options = (
        ((), rules.dice_options(open_tiles)) if roll is None else (rules.moves(open_tiles, roll), ())
    )
    return State(rules, open_tiles, roll, moves, options, 0, 1, (), (open_tiles,), "turns", ())


def choice_in_words(choice: Tiles | int) -> str:
    """Such as "2 + 7" or "1 die". Choosing nothing is how a grade records a forfeit."""
    if not choice:
        return "forfeit"
    return dice_in_words(choice) if isinstance(choice, int) else added(choice)


def decisions_table(decisions: Iterable[Decision]) -> str:
    """For a notebook. Nothing, if there are none."""
    rows = [
        (
            tiles_listed(one.open_tiles),
            listed(one.roll) if one.roll else "",
            choice_in_words(one.chosen),
            choice_in_words(one.best),
            notebook.figure(one.cost),
        )
        for one in decisions
    ]
    return notebook.table(rows, ["Open", "Roll", "Chosen", "Best", "Cost"]) if rows else ""
