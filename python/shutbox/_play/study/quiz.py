"""Practice: questions from the positions where the simple rule is wrong, and a streak of right answers."""

from random import Random
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from shutbox import Rules
from shutbox._play.solutions import is_best, solution
from shutbox._play.study.survey import CHOICES_KEPT, kept_survey
from shutbox._rules.rules import Tiles
from shutbox._solution.survey import Choice

Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]


class Quiz(Struct):
    """One visitor's practice under one set of rules. No question comes again until all have been asked.

    A question is stored as an index into the survey's exceptions followed by its ordinary choices.
    """

    link: str
    counted_under: str = ""
    """The link of the rules that the counts below belong to. If `link` differs, the quiz starts again."""
    seed: Count = 0
    """Changes with each question, so that a request that is sent twice draws the same one."""
    mixed: bool = False
    """Whether half of the questions are ones that the simple rule gets right."""
    asked: Annotated[list[Count], Meta(max_length=2 * CHOICES_KEPT)] = []
    """The present question comes last."""
    answer: Tiles | None = None
    streak: Count = 0
    best_streak: Count = 0
    right: Count = 0
    answered: Count = 0

    def question(self, rules: Rules) -> Choice | None:
        choices = _choices(rules)
        return choices[self.asked[-1]] if self.asked and self.asked[-1] < len(choices) else None

    def ask(self, rules: Rules) -> None:
        """Draw the next question, if there is any. The more the rule's move costs, the likelier it is."""
        choices, exceptions = _choices(rules), len(kept_survey(rules).exceptions)
        ordinary = range(exceptions, len(choices)) if self.mixed else range(0)
        pools = [pool for pool in (range(exceptions), ordinary) if pool]
        random = Random(self.seed)
        self.seed, self.answer = random.randrange(10**9), None
        if not pools:
            self.asked = []
            return
        pool = random.choice(pools)
        self.asked = [index for index in self.asked if index < len(choices)]
        fresh = sorted(set(pool).difference(self.asked))
        if not fresh:
            self.asked, fresh = [index for index in self.asked if index not in pool], list(pool)
        self.asked += random.choices(fresh, [choices[index].cost or 1.0 for index in fresh])

    def choose(self, rules: Rules, move: Tiles) -> None:
        """Judge an answer. Only the first legal one to the present question counts."""
        question = self.question(rules)
        if question is None or self.answer is not None:
            return
        if move not in rules.moves(question.open_tiles, question.roll):
            return
        right = is_best(solution(rules), question.open_tiles, question.roll, move)
        self.answer = move
        self.answered += 1
        self.right += right
        self.streak = self.streak + 1 if right else 0
        self.best_streak = max(self.best_streak, self.streak)


def _choices(rules: Rules) -> tuple[Choice, ...]:
    found = kept_survey(rules)
    return (*found.exceptions, *found.ordinary)
