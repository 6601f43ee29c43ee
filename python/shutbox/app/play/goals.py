"""The goal that Hint plays for, and how it ranks a choice. The coach judges by the same."""

from typing import Any

from shutbox import Game, Solution
from shutbox._rules import Tiles
from shutbox.app.solutions import offers_to_win, solution, tied, to_win


def goal_in_force(goal: str, game: Game) -> str:
    """The goal set, unless that is winning a round to which it does not apply."""
    state = game.state
    return "score" if goal == "win" and not offers_to_win(state.rules, state.players) else goal


def best_play(goal: str, game: Game, seat: int) -> Solution:
    state = game.state
    goal = goal_in_force(goal, game)
    if goal == "win":
        return to_win(state.rules, state.players, game.scores[:seat])
    return solution(state.rules, "shut" if goal == "shut" else "score")


def ranked(play: Solution, open_tiles: Tiles, roll: Tiles | None) -> dict[Any, float]:
    """The value of each move for the roll or, before a roll, of each number of dice. Best first."""
    return play.dice_values(open_tiles) if roll is None else play.move_values(open_tiles, roll)


def is_best(play: Solution, open_tiles: Tiles, roll: Tiles | None, choice: int | Tiles) -> bool:
    values = ranked(play, open_tiles, roll)
    return tied(values[choice], next(iter(values.values())))
