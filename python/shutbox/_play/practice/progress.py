"""What the save keeps for Practice: under each set of rules, the step reached and the problems missed."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Literal, Self, TypeAlias, get_args

from msgspec import Meta, Struct

from shutbox._base.errors import SaveError
from shutbox._base.saving import Document, converted
from shutbox._games.chances import Choice
from shutbox._play.problems import Problem, losses
from shutbox._play.solutions import check_rules
from shutbox._rules.questions import check_open
from shutbox._rules.rolls import by_total
from shutbox._rules.rules import Roll, Rules, Tiles
from shutbox._rules.saved import rules_from_dict, rules_to_dict
from shutbox._rules.state import Decision

MOST_RULE_SETS = 12
MOST_MISSED = 200
"""Under all rules together."""
MOST_NOT_YET_ASKED = 10
"""Of the player's own mistakes under one set of rules."""
DAYS_TO_WAIT = (1, 3)
"""After the first right answer in a row, and the second. With the third, a problem is mastered."""
QUESTIONS_BETWEEN = 3
"""The fewest that are asked before a problem that was missed comes back on the same day."""

StepName: TypeAlias = Literal["tiles", "pair", "dice", "exceptions"]
STEP_NAMES: tuple[StepName, ...] = get_args(StepName)
Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**53)]


class Missed(Struct, array_like=True):
    """A problem that the player got wrong, and has not yet mastered."""

    open_tiles: Tiles
    roll: Roll | None
    cost: Annotated[float, Meta(ge=0)]
    """What the wrong choice lost."""
    played: Choice | None = None
    """The choice that was made in a game. `None` if it was missed only in Practice."""
    day: date | None = None
    """When Practice last asked it."""
    number: Count = 0
    """How many questions had been answered then."""
    right: Annotated[int, Meta(ge=0, le=len(DAYS_TO_WAIT))] = 0
    """In a row."""

    @property
    def problem(self) -> Problem:
        return Problem(self.open_tiles, self.roll)

    def is_due(self, today: date, answered: int) -> bool:
        if self.day is None:
            return True
        days = abs((today - self.day).days)  # A clock that was once set far ahead must not hold it back.
        if self.right:
            return days >= DAYS_TO_WAIT[self.right - 1]
        return days > 0 or answered - self.number >= QUESTIONS_BETWEEN


class Progress(Struct, omit_defaults=True):
    """Under one set of rules."""

    missed: list[Missed] = []
    step: StepName = "tiles"
    place: Count = 0
    """How many of the step's problems have been answered."""
    run: Count = 0
    """How many of those were right, since the last that was not."""
    seed: Count = 0
    """Shuffles the steps' problems."""
    answered: Count = 0
    right: Count = 0
    streak: Count = 0
    best_streak: Count = 0

    def find(self, problem: Problem) -> Missed | None:
        return next((one for one in self.missed if one.problem == problem), None)

    def due(self, today: date) -> list[Missed]:
        """The player's new mistakes, then what was last answered wrongly. The costliest first."""
        due = [one for one in self.missed if one.is_due(today, self.answered)]
        return sorted(due, key=lambda one: (one.day is not None, one.right, -one.cost))

    def count_answer(self, problem: Problem, loss: float, today: date) -> None:
        """`loss` is 0 for a right answer."""
        missed = self.find(problem)
        was_due = missed is not None and missed.is_due(today, self.answered)
        self.answered += 1
        self.right += not loss
        self.streak = 0 if loss else self.streak + 1
        self.best_streak = max(self.best_streak, self.streak)
        if loss and missed is None:
            self.missed.append(missed := Missed(*problem, round(loss, 2)))
        if missed and (loss or was_due):
            missed.day, missed.number, missed.right = today, self.answered, 0 if loss else missed.right + 1
            if missed.right > len(DAYS_TO_WAIT):
                self.missed.remove(missed)


class _Saved(Struct):
    rules: Document
    progress: Progress


class PracticeRecord(dict[Rules, Progress]):
    """The progress under each set of rules, the latest last. Change it through `keep` or `note_mistakes`."""

    @property
    def answered(self) -> int:
        return sum(progress.answered for progress in self.values())

    def note_mistakes(self, rules: Rules, choices: Iterable[Decision]) -> None:
        """Remember the clear mistakes among the choices of a turn that the player made alone."""
        progress = self.get(rules) or Progress()
        for one in (one for one in choices if one.cost and one.chosen != one.best):
            roll = one.roll and (sum(one.roll) if by_total(rules) else tuple(sorted(one.roll)))
            problem = Problem(one.open_tiles, roll)
            if loss := losses(rules, problem)[one.chosen]:
                mistake = Missed(*problem, round(loss, 2), one.chosen)
                if earlier := progress.find(problem):
                    progress.missed.remove(earlier)
                progress.missed.append(mistake)
        waiting = sorted((one for one in progress.missed if one.day is None), key=lambda one: -one.cost)
        for mistake in waiting[MOST_NOT_YET_ASKED:]:
            progress.missed.remove(mistake)
        if progress.missed:
            self.keep(rules, progress)

    def keep(self, rules: Rules, progress: Progress) -> None:
        """Store it as the latest. Past a limit the oldest rules give way, those never practised first."""
        self.pop(rules, None)
        if len(self) >= MOST_RULE_SETS:
            del self[min(self, key=lambda other: self[other].answered > 0)]
        self[rules] = progress
        for _ in range(self._missed - MOST_MISSED):
            oldest = next(one.missed for one in self.values() if one.missed)
            oldest.remove(min(oldest, key=lambda one: one.cost))

    @property
    def _missed(self) -> int:
        return sum(len(progress.missed) for progress in self.values())

    def to_list(self) -> list[_Saved]:
        return [_Saved(rules_to_dict(rules), progress) for rules, progress in self.items()]

    @classmethod
    def from_list(cls, saved: list[Document]) -> Self:
        """Raises a `ShutboxError` for what Practice could not have written. Nothing is solved."""
        if len(saved) > MOST_RULE_SETS:
            raise SaveError(f"there are {len(saved)} sets of rules, and the limit is {MOST_RULE_SETS}")
        record = cls({rules_from_dict(one.rules): one.progress for one in converted(saved, list[_Saved])})
        if record._missed > MOST_MISSED:
            raise SaveError(f"there are {record._missed} missed questions, and the limit is {MOST_MISSED}")
        for rules, progress in record.items():
            check_rules(rules)
            for missed in progress.missed:
                choices = choices_in(rules, missed.problem)
                if len(choices) < 2 or missed.played not in (None, *choices):
                    raise SaveError("a missed question does not fit its rules")
        return record


def choices_in(rules: Rules, problem: Problem) -> tuple[Choice, ...]:
    """The simple rule's move first. Raises `IllegalMoveError` if the rules have no such position or roll."""
    open_tiles = check_open(rules, problem.open_tiles)
    return rules.dice_options(open_tiles) if problem.roll is None else rules.moves(open_tiles, problem.roll)
