"""Splitting a finished turn into luck and skill."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from typing import TypeVar

from shutbox._base.checks import instance, whole
from shutbox._base.errors import ArgumentError
from shutbox._games.game import Game
from shutbox._rules.rules import Faces, Tiles
from shutbox._rules.state import Decision
from shutbox._solution.solution import kept_solution

Choice = TypeVar("Choice", Tiles, int)


@dataclass(frozen=True)
class Review:
    """A turn in points, against play for the lowest mean score: `score == expected - luck + cost`."""

    score: int
    expected: float
    """The mean score of perfect play."""
    luck: float
    """The points that the dice saved; negative for bad luck."""
    cost: float
    """The points that the choices lost."""
    decisions: tuple[Decision, ...]
    """Each choice with more than one option, in order. A choice that is best, or tied, costs exactly 0."""
    expectations: tuple[tuple[float, float], ...]
    """For each of the seat's steps, the expected final score just after the roll, and after the move."""


def review(game: Game, seat: int = 0) -> Review:
    """Was it bad luck or bad play? Reviews the finished turn of a seat, counted from 0."""
    seat = whole(seat, "seat", 0, instance(game, Game, "game").state.players - 1)
    if seat >= len(game.scores):
        raise ArgumentError(f"seat {seat} has not finished a turn, so there is nothing to review")
    solution, score = kept_solution(game.rules), game.scores[seat]
    decisions: list[Decision] = []
    expectations, luck = [], []
    for step in (step for step in game.history if step.seat == seat):
        ranked_dice = solution._engine.ranked_dice(step.open_tiles)
        before = _weigh(ranked_dice, len(step.roll), step.open_tiles, None, decisions)
        rolled = moved = float(score)
        if step.shut:
            ranked_moves = solution._engine.ranked_moves(step.open_tiles, step.roll)
            rolled = ranked_moves[0][1]
            moved = _weigh(ranked_moves, step.shut, step.open_tiles, step.roll, decisions)
        luck.append(before - rolled)
        expectations.append((rolled, moved))
    cost = fsum(decision.cost for decision in decisions)
    return Review(score, solution.value(), fsum(luck), cost, tuple(decisions), tuple(expectations))


def _weigh(
    ranked: Sequence[tuple[Choice, float, float]],
    chosen: Choice,
    open_tiles: Tiles,
    roll: Faces | None,
    decisions: list[Decision],
) -> float:
    """The value of the choice made. It is added to `decisions` if there was another."""
    value, loss = next((value, loss) for choice, value, loss in ranked if choice == chosen)
    if len(ranked) > 1:
        decisions.append(Decision(open_tiles, roll, chosen, ranked[0][0], loss))
    return value
