"""Practice: questions from the positions where the simple rule is wrong, and a streak of right answers."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from shutbox import Rules
from shutbox._rules.rolls import Roll
from shutbox._rules.rules import Tiles
from shutbox.app.solutions import is_best, solution
from shutbox.app.study.advice import Option, options
from shutbox.app.study.position import Position
from shutbox.app.study.survey import Choice, survey


class Question(NamedTuple):
    open_tiles: Tiles
    roll: Roll
    moves: tuple[Tiles, ...]
    """Shuffled, since the engine's order would give the simple rule's move away."""


@dataclass
class Quiz:
    """One visitor's practice under one set of rules. No question comes again until all have been asked."""

    rules: Rules
    random: Random = field(default_factory=Random)
    mixed: bool = False
    """Whether half of the questions are ones that the simple rule gets right."""
    question: Question | None = None
    answer: Tiles | None = None
    streak: int = 0
    best_streak: int = 0
    right: int = 0
    answered: int = 0
    _asked: set[Choice] = field(default_factory=set)

    def ask(self) -> None:
        """Draw the next question, if there is any. The more the rule's move costs, the likelier it is."""
        found = survey(self.rules)
        ordinary = found.ordinary if self.mixed else ()
        pools = [pool for pool in (found.exceptions, ordinary) if pool]
        self.question = self.answer = None
        if not pools:
            return
        pool = self.random.choice(pools)
        if self._asked.issuperset(pool):
            self._asked.difference_update(pool)
        fresh = [choice for choice in pool if choice not in self._asked]
        (choice,) = self.random.choices(fresh, [choice.cost or 1.0 for choice in fresh])
        self._asked.add(choice)
        moves = self.rules.moves(choice.open_tiles, choice.roll)
        self.question = Question(choice.open_tiles, choice.roll, tuple(self.random.sample(moves, len(moves))))

    def ranking(self, question: Question) -> list[Option]:
        return options(Position(self.rules, question.open_tiles), question.roll)

    def is_right(self, question: Question, move: Tiles) -> bool:
        return is_best(solution(self.rules), question.open_tiles, question.roll, move)

    def choose(self, question: Question, move: Tiles) -> None:
        """Mark an answer. Only the first one to the present question counts."""
        if question != self.question or self.answer is not None:
            return
        right = self.is_right(question, move)
        self.answer = move
        self.answered += 1
        self.right += right
        self.streak = self.streak + 1 if right else 0
        self.best_streak = max(self.best_streak, self.streak)
