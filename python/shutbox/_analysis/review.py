"""Splitting a finished turn into luck and skill."""

from dataclasses import dataclass
from math import fsum
from typing import TYPE_CHECKING

from shutbox._base import notebook
from shutbox._base.checks import instance, whole
from shutbox._base.errors import ArgumentError
from shutbox._games.game import Game, seat_scores
from shutbox._rules.rules import Faces, Tiles
from shutbox._rules.state import Decision, decisions_table
from shutbox._solution.goals import Goal
from shutbox._solution.solution import kept_solution, ranked_choices, solve, value_of_ending

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Review:
    """A turn against perfect play. For the lowest score it is in points: `score == expected - luck + cost`.

    For another goal it is in that goal's units, and the score's payoff is `expected + luck - cost`.
    """

    score: int
    expected: float
    """The value of the full box."""
    luck: float
    """What the dice gained; negative for bad luck."""
    cost: float
    """What the choices lost."""
    decisions: tuple[Decision, ...]
    """Each choice with more than one option, in order. A choice that is best, or tied, costs exactly 0."""
    expectations: tuple[tuple[float, float], ...]
    """For each of the seat's steps, the value just after the roll, and after the move."""

    def to_frame(self) -> "DataFrame":
        """A row for each of `decisions`."""
        return notebook.records_frame(Decision, self.decisions)

    def _repr_html_(self) -> str:
        figures = {"Expected": self.expected, "Gained by luck": self.luck, "Lost by choices": self.cost}
        rows = [(name, notebook.figure(figure, 4)) for name, figure in figures.items()]
        title = f"A turn that scored {self.score}"
        return notebook.card(title, notebook.table(rows), decisions_table(self.decisions))


def review(game: Game, seat: int = 0, *, goal: Goal = "score") -> Review:
    """Was it bad luck or bad play? Reviews the finished turn of a seat, counted from 0.

    `goal` is what perfect play is for, as in `solve`.
    """
    seat = whole(seat, "seat", 0, instance(game, Game, "game").state.players - 1)
    score = seat_scores(game)[seat]
    if score is None:
        raise ArgumentError(f"seat {seat} has not finished a turn, so there is nothing to review")
    solution = kept_solution(game.rules, goal) if isinstance(goal, str) else solve(game.rules, goal)
    ending = value_of_ending(solution, score)
    decisions: list[Decision] = []

    def weigh(open_tiles: Tiles, roll: Faces | None, chosen: Tiles | int) -> tuple[float, float]:
        """The values of the best choice and of the one made, which is a decision if there was another."""
        ranked = ranked_choices(solution, open_tiles, roll)
        best, best_value, _ = ranked[0]
        value, loss = next((value, loss) for choice, value, loss in ranked if choice == chosen)
        if len(ranked) > 1:
            decisions.append(Decision(open_tiles, roll, chosen, best, loss))
        return best_value, value

    expectations, changes, moved = [], [], solution.value()
    for step in (step for step in game.history if step.seat == seat):
        _, before = weigh(step.open_tiles, None, len(step.roll))
        rolled, moved = weigh(step.open_tiles, step.roll, step.shut) if step.shut else (ending, ending)
        changes.append((before, rolled))
        expectations.append((rolled, moved))
    # A turn that another seat cut off ends where it stood, which is luck too.
    changes.append((moved, ending))
    luck = fsum(before - after if goal == "score" else after - before for before, after in changes)
    cost = fsum(decision.cost for decision in decisions)
    return Review(score, solution.value(), luck, cost, tuple(decisions), tuple(expectations))
