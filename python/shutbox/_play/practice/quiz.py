"""Which question Practice asks next, and what an answer does to the player's progress."""

from datetime import date
from typing import Literal

from msgspec import Struct

from shutbox._games.chances import Choice
from shutbox._play.practice.course import Step, course
from shutbox._play.practice.progress import STEP_NAMES, Count, Progress, StepName
from shutbox._play.problems import Problem, losses
from shutbox._play.why.question import AnyChoice, Numbers
from shutbox._rules.rules import Rules

_RUN_TO_CLIMB = 5


class Asked(Struct, frozen=True):
    """The question on show. The page keeps it, since another tab may change the save meanwhile."""

    open_tiles: Numbers
    roll: AnyChoice | None
    source: Literal["own", "again"] | StepName
    """One of the player's own mistakes, a question that they missed here, or a step's next."""
    played: AnyChoice | None = None
    """For an own mistake, what was chosen in the game."""
    place: Count = 0
    """For a step's question, its place in the step."""

    @property
    def problem(self) -> Problem:
        return Problem(self.open_tiles, self.roll)


def next_question(rules: Rules, progress: Progress, today: date) -> Asked | None:
    """The player's new mistakes come first. Then those that are due again take turns with the step's."""
    due, step = progress.due(today), step_reached(rules, progress)
    if due and (due[0].day is None or progress.answered % 2 == 0 or step is None):
        missed = due[0]
        return Asked(*missed.problem, "again" if missed.played is None else "own", missed.played)
    if step is None:
        return None
    # A problem that is to come back anyway is passed over, unless all are.
    places = range(progress.place, progress.place + len(step.problems))
    place = next((at for at in places if not progress.find(step.problem(at, progress.seed))), places[0])
    return Asked(*step.problem(place, progress.seed), step.name, place=place)


def count_answer(rules: Rules, progress: Progress, asked: Asked, chosen: Choice, today: date) -> None:
    loss, step = losses(rules, asked.problem)[chosen], step_reached(rules, progress)
    progress.count_answer(asked.problem, loss, today)
    if step is None or step.name != asked.source:
        return
    progress.place, progress.run = asked.place + 1, 0 if loss else progress.run + 1
    later = course(rules)[course(rules).index(step) + 1 :]
    if later and progress.run >= run_to_climb(step):
        progress.step, progress.place, progress.run = later[0].name, 0, 0


def step_reached(rules: Rules, progress: Progress) -> Step | None:
    """`None` if these rules have no steps."""
    steps, reached = course(rules), STEP_NAMES.index(progress.step)
    return next(
        (step for step in steps if STEP_NAMES.index(step.name) >= reached), steps[-1] if steps else None
    )


def run_to_climb(step: Step) -> int:
    """How many of a step's questions must be right in a row."""
    return min(_RUN_TO_CLIMB, len(step.problems))
