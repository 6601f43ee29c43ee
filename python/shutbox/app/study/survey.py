"""The simple rule, "fewest tiles, highest first", held against best play in every position of a box."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest
from math import fsum
from typing import NamedTuple

from shutbox import Rules
from shutbox._rules.rolls import Roll, roll_chances
from shutbox._rules.rules import Tiles, without
from shutbox.app.solutions import solution, tied

_CHOICES_KEPT = 1000


class Choice(NamedTuple):
    """A position with a roll that has several moves. Other rolls with the same moves count with it."""

    open_tiles: Tiles
    roll: Roll
    chance: float
    """That a turn played by the simple rule comes to it."""
    cost: float
    """The mean points that the simple rule's move loses. Exactly 0 if that move is best."""
    more_tiles_better: bool
    """Whether a move beats all of those with the fewest tiles."""


class DiceChoice(NamedTuple):
    """A position in which one die may be rolled, and it matters whether it is."""

    open_tiles: Tiles
    one_is_better: bool
    at_stake: float
    """The mean points lost by choosing wrongly."""


@dataclass(frozen=True)
class Survey:
    """Only positions that some play can reach are in it."""

    share_best: float | None
    """Of the choices of tiles met by following the rule, the share where it is best, if any are met."""
    exceptions: tuple[Choice, ...]
    """The choices that it gets wrong, those that cost it most in the long run first."""
    ordinary: tuple[Choice, ...]
    """The commonest choices that it gets right."""
    more_tiles_example: Choice | None
    """Where shutting more tiles than needed gains most, if it ever does."""
    dice_choices: tuple[DiceChoice, ...]


@lru_cache(maxsize=32)
def survey(rules: Rules) -> Survey:
    choices: list[Choice] = []
    dice_choices = []
    # By the number of open tiles, so that every way into a position is added up before it is left.
    reached: list[dict[Tiles, float]] = [*({} for _ in rules.tiles), {rules.tiles: 1.0}]
    for positions in reversed(reached[1:]):
        for open_tiles, chance in positions.items():
            if dice_choice := _dice_choice(rules, open_tiles):
                dice_choices.append(dice_choice)
            rolls = _rolls_by_moves(rules, open_tiles)
            left = {move: without(open_tiles, move) for move in set[Tiles]().union(*rolls)}
            values = {move: solution(rules).value(tiles) for move, tiles in left.items()}
            for tiles in left.values():
                reached[len(tiles)].setdefault(tiles, 0.0)
            for moves, (roll, roll_chance) in rolls.items():
                reached[len(left[moves[0]])][left[moves[0]]] += chance * roll_chance
                if len(moves) > 1:
                    choices.append(Choice(open_tiles, roll, chance * roll_chance, *_judge(moves, values)))
    return _summed_up(choices, dice_choices)


def _rolls_by_moves(rules: Rules, open_tiles: Tiles) -> dict[tuple[Tiles, ...], tuple[Roll, float]]:
    """Each list of moves on offer, with a roll that gives it and its chance with the simple player's dice."""
    plain_dice = rules._engine.plain_dice(open_tiles)
    found: dict[tuple[Tiles, ...], tuple[Roll, float]] = {}
    for dice in reversed(rules.dice_options(open_tiles)):
        for roll, chance in roll_chances(rules, dice).items():
            if moves := rules.moves(open_tiles, roll):
                first, so_far = found.get(moves, (roll, 0.0))
                found[moves] = first, so_far + chance * (dice == plain_dice)
    return found


def _judge(moves: tuple[Tiles, ...], values: Mapping[Tiles, float]) -> tuple[float, bool]:
    """A `Choice`'s last two fields. The simple rule makes the first move in the engine's order."""
    best = min(map(values.__getitem__, moves))
    if tied(values[moves[0]], best):
        return 0.0, False
    best_of_fewest = min(values[move] for move in moves if len(move) == len(moves[0]))
    return values[moves[0]] - best, not tied(best_of_fewest, best)


def _dice_choice(rules: Rules, open_tiles: Tiles) -> DiceChoice | None:
    (dice, best), *others = solution(rules).dice_values(open_tiles).items()
    if not others or tied(best, others[0][1]):
        return None
    return DiceChoice(open_tiles, dice == 1, others[0][1] - best)


def _summed_up(choices: list[Choice], dice_choices: list[DiceChoice]) -> Survey:
    right = [choice for choice in choices if not choice.cost]
    wrong = [choice for choice in choices if choice.cost]
    met = fsum(choice.chance for choice in choices)
    return Survey(
        share_best=fsum(choice.chance for choice in right) / met if met else None,
        exceptions=tuple(nlargest(_CHOICES_KEPT, wrong, key=lambda c: (c.chance * c.cost, c.cost))),
        ordinary=tuple(nlargest(_CHOICES_KEPT, right, key=lambda c: c.chance)),
        more_tiles_example=max((c for c in wrong if c.more_tiles_better), key=lambda c: c.cost, default=None),
        dice_choices=tuple(dice_choices),
    )
