"""The Adviser's answers: the moves in order of merit, and the roll to come."""

from math import fsum
from typing import NamedTuple

from shutbox import Solution
from shutbox._rules.rolls import Roll, roll_chances
from shutbox._rules.rules import Tiles, without
from shutbox.app.solutions import for_goal, is_best, solution, tied
from shutbox.app.study.position import Position


class Prospects(NamedTuple):
    """What is left to play for. Each figure is the best there is, by playing on for that figure."""

    mean_score: float
    shut_chance: float
    win_chance: float | None


class Option(NamedTuple):
    move: Tiles
    prospects: Prospects
    as_good_as_best: bool


class NextRoll(NamedTuple):
    dice: int
    fatal_rolls: list[Roll]
    """The rolls that would end the turn."""
    risk: float
    """The chance of one of them."""

    @property
    def is_hopeless(self) -> bool:
        return tied(self.risk, 1)


def prospects(position: Position, open_tiles: Tiles) -> Prospects:
    return Prospects(
        solution(position.rules).value(open_tiles),
        solution(position.rules, "shut").value(open_tiles),
        _best_play(position).value(open_tiles) if position.goal == "win" else None,
    )


def options(position: Position, roll: Roll) -> list[Option]:
    """Every move for the roll, best first for the position's goal."""
    play, tiles = _best_play(position), position.open_tiles
    return [
        Option(move, prospects(position, without(tiles, move)), is_best(play, tiles, roll, move))
        for move in play.move_values(tiles, roll)
    ]


def next_roll(position: Position) -> NextRoll | None:
    """What to roll at the position's open tiles; `None` if the box is shut."""
    dice = _best_play(position).best_dice(position.open_tiles)
    if dice is None:
        return None
    chances = roll_chances(position.rules, dice)
    fatal = [roll for roll in chances if not position.rules.moves(position.open_tiles, roll)]
    return NextRoll(dice, fatal, fsum(chances[roll] for roll in fatal))


def _best_play(position: Position) -> Solution:
    return for_goal(position.rules, position.goal, position.players, position.scores)
