"""The simple rule, "fewest tiles, highest first", held against perfect play wherever any play can lead."""

from dataclasses import dataclass
from typing import NamedTuple

from shutbox import _core
from shutbox._rules.rolls import by_total
from shutbox._rules.rules import Faces, Roll, Tiles
from shutbox._solution.solution import Solution


class Choice(NamedTuple):
    """A position with a roll that has several moves. Other rolls with the same moves count with it."""

    open_tiles: Tiles
    roll: Roll
    chance: float
    """That a turn played by the simple rule comes to it."""
    cost: float
    """The mean points that the simple rule's move loses. Exactly 0 if that move is best."""


class DiceChoice(NamedTuple):
    """A position in which one die may be rolled, and it matters whether it is."""

    open_tiles: Tiles
    one_is_better: bool
    at_stake: float
    """The mean points lost by choosing wrongly."""


@dataclass(frozen=True)
class Survey:
    share_best: float | None
    """Of the choices of tiles met by following the rule, the share where it is best, if any are met."""
    exceptions: tuple[Choice, ...]
    """The choices that it gets wrong, those that cost it most in the long run first."""
    ordinary: tuple[Choice, ...]
    """The commonest choices that it gets right."""
    more_tiles_example: Choice | None
    """Where shutting more tiles than needed gains most, if it ever does."""
    dice_choices: tuple[DiceChoice, ...]


def survey(solution: Solution, keep: int) -> Survey:
    """Lists at most `keep` exceptions, and as many ordinary choices."""
    as_total = by_total(solution.rules)

    def choice(found: tuple[Tiles, Faces, float, float]) -> Choice:
        open_tiles, faces, chance, cost = found
        return Choice(open_tiles, sum(faces) if as_total else tuple(sorted(faces)), chance, cost)

    share, exceptions, ordinary, example, dice = _core.survey(solution._engine, keep)
    return Survey(
        share_best=share,
        exceptions=tuple(map(choice, exceptions)),
        ordinary=tuple(map(choice, ordinary)),
        more_tiles_example=None if example is None else choice(example),
        dice_choices=tuple(map(DiceChoice._make, dice)),
    )
