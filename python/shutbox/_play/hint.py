"""Hint: the best choice now, and one line on what the next best would cost."""

from typing import Any

from msgspec import Struct

from shutbox._games.match import Match
from shutbox._play import words
from shutbox._play.errors import RefusedError
from shutbox._play.goals import best_play, goal_in_force
from shutbox._play.solutions import ranked, solution, tied
from shutbox._rules.rules import Tiles
from shutbox._rules.state import State

_CHANCES = {"shut": "chance to shut the box", "win": "chance to win the round"}


class Hint(Struct):
    tiles: Tiles
    dice: int | None
    message: list[str]


def hint(match: Match, goal: str = "score") -> Hint:
    if match.game.is_over:
        raise RefusedError("the round is over, so there is nothing to hint at")
    state = match.game.state
    values = ranked(best_play(goal, match, state.seat), state.open_tiles, state.roll)
    best, *others = values
    if others:
        comparison = _comparison(state, goal_in_force(goal, match), values, best, others[0])
    else:
        comparison = "There is no choice of dice here." if state.roll is None else "It is the only move."
    message = [f"{words.order(state.rules, best)}.", comparison]
    return Hint((), best, message) if state.roll is None else Hint(best, None, message)


def _comparison(
    state: State, goal: str, values: dict[Any, float], best: int | Tiles, other: int | Tiles
) -> str:
    next_best = f"The next best, {words.named(state.rules, other)},"
    if goal in _CHANCES and not tied(values[best], values[other]):
        better, worse = words.chances(values[best], values[other])
        return f"{next_best} cuts the {_CHANCES[goal]} from {better} to {worse}."
    scores = ranked(solution(state.rules), state.open_tiles, state.roll)
    if tied(scores[best], scores[other]):
        return f"{next_best} is just as good."
    cost = f"costs {words.points(scores[other] - scores[best])} points on average"
    if goal in _CHANCES:
        return f"{next_best} has the same {_CHANCES[goal]} but {cost}."
    return f"{next_best} {cost}."
