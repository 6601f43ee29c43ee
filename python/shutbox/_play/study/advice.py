"""The Adviser's answers: the moves in order of merit, and the roll to come."""

from itertools import islice
from typing import NamedTuple

from shutbox import Solution
from shutbox._play.solutions import for_goal, is_best, solution
from shutbox._play.study.position import Position
from shutbox._rules.rolls import Roll, roll_chances
from shutbox._rules.rules import Tiles, without

#: On two rows a roll can have hundreds of moves.
MOVES_LISTED = 20


class Prospects(NamedTuple):
    """The best figures within reach from a position. Each assumes perfect play for that one figure."""

    mean_score: float
    shut_chance: float
    win_chance: float | None


class RankedMove(NamedTuple):
    move: Tiles
    prospects: Prospects
    as_good_as_best: bool


class NextRoll(NamedTuple):
    dice: int
    fatal_rolls: list[Roll]
    """The rolls that would end the turn."""
    risk: float
    """The chance of one of them."""


def prospects(position: Position, open_tiles: Tiles) -> Prospects:
    return Prospects(
        solution(position.rules).value(open_tiles),
        solution(position.rules, "shut").value(open_tiles),
        best_play(position).value(open_tiles) if position.goal == "win" else None,
    )


def ranked_moves(position: Position, roll: Roll) -> list[RankedMove]:
    """The moves for the roll, best first for the position's goal, up to `MOVES_LISTED`."""
    play, tiles = best_play(position), position.open_tiles
    return [
        RankedMove(move, prospects(position, without(tiles, move)), is_best(play, tiles, roll, move))
        for move in islice(play.move_values(tiles, roll), MOVES_LISTED)
    ]


def next_roll(position: Position, open_tiles: Tiles) -> NextRoll | None:
    """What to roll with those tiles open; `None` if the box is shut."""
    rules, dice = position.rules, best_play(position).best_dice(open_tiles)
    if dice is None:
        return None
    fatal = [roll for roll in roll_chances(rules, dice) if not rules.moves(open_tiles, roll)]
    return NextRoll(dice, fatal, float(rules.end_chance(open_tiles, dice)))


def best_play(position: Position) -> Solution:
    return for_goal(position.rules, position.goal, position.players, position.scores)
