"""Hint: the best choice now, and one line on what the next best would cost."""

from typing import Any

from shutbox import Game, Rules
from shutbox._base.words import dice_in_words
from shutbox._rules.rules import Tiles
from shutbox.app.play import words
from shutbox.app.play.goals import best_play, goal_in_force
from shutbox.app.solutions import ranked, solution, tied

_CHANCES = {"shut": "chance to shut the box", "win": "chance to win the round"}


def hint(game: Game, goal: str) -> dict[str, Any]:
    state = game.state
    goal = goal_in_force(goal, game)
    values = ranked(best_play(goal, game, state.seat), state.open_tiles, state.roll)
    best, *others = values
    if others:
        comparison = _comparison(game, goal, values, best, others[0])
    else:
        comparison = "There is no choice of dice here." if state.roll is None else "It is the only move."
    return {
        "tiles": [] if state.roll is None else best,
        "dice": best if state.roll is None else None,
        "message": [f"{order(state.rules, best)}.", comparison],
    }


def order(rules: Rules, choice: int | Tiles) -> str:
    """Such as "Shut 5 + 7" or "Roll 1 die"."""
    return f"Roll {named(rules, choice)}" if isinstance(choice, int) else f"Shut {named(rules, choice)}"


def named(rules: Rules, choice: int | Tiles) -> str:
    return dice_in_words(choice) if isinstance(choice, int) else words.move(rules, choice)


def _comparison(
    game: Game, goal: str, values: dict[Any, float], best: int | Tiles, other: int | Tiles
) -> str:
    state = game.state
    next_best = f"The next best, {named(state.rules, other)},"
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
