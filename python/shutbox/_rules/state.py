"""The frozen records that games hand out."""

from dataclasses import dataclass

from shutbox._rules.rules import Faces, Rules, Tiles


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
    """The scores of the turns that are finished."""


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


def state_at(
    rules: Rules,
    open_tiles: Tiles,
    roll: Faces | None,
    seat: int = 0,
    players: int = 1,
    scores: tuple[int, ...] = (),
) -> State:
    """The state of a turn that is not over."""
    if roll is None:
        return State(rules, open_tiles, None, (), rules.dice_options(open_tiles), seat, players, scores)
    return State(rules, open_tiles, roll, rules.moves(open_tiles, roll), (), seat, players, scores)
