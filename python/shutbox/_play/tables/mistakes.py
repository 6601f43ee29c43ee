"""The positions in which a class goes wrong most often."""

from collections import Counter
from math import fsum

from msgspec import Struct

from shutbox._base.language import _, ngettext
from shutbox._play import words
from shutbox._play.box import BoxView, box_view
from shutbox._play.errors import RefusedError
from shutbox._play.problems import Problem
from shutbox._play.solutions import solution
from shutbox._play.study.worksheet import Worksheet, worksheet
from shutbox._play.why.question import Explained, why_question
from shutbox._rules.rules import Rules, Tiles
from shutbox._rules.state import Decision

_MOST_SHOWN = 6


class Discussion(Struct):
    """A position in which the class went wrong, as the projector shows it."""

    box: BoxView
    question: str
    tally: str
    best: list[int]
    answer: Explained


class _Position:
    """The mistakes made in one position. Nothing about it depends on the order in which they came."""

    def __init__(self) -> None:
        self.mistakes: Counter[Decision] = Counter()

    def order(self) -> tuple[object, ...]:
        """Sorts the commonest first, and then the costliest."""
        cost = fsum(one.cost * times for one, times in self.mistakes.items())
        return -self.mistakes.total(), -cost, min((one.open_tiles, one.roll or ()) for one in self.mistakes)

    def example(self) -> Decision:
        """One with the choice that was made most often."""
        choices = Counter(one.chosen for one in self.mistakes.elements())
        return min(self.mistakes, key=lambda one: (-choices[one.chosen], one.chosen, one.roll or ()))


class CommonMistakes:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._positions: dict[tuple[Tiles, int | None], _Position] = {}
        # A position only ever moves up, so the leaders need be compared only with the one that was added to.
        self._leaders: list[_Position] = []

    def add(self, mistake: Decision) -> None:
        # Rolls that allow the same moves are one position. There can be hundreds, so their hash is kept.
        moves = None if mistake.roll is None else hash(self._rules.moves(mistake.open_tiles, mistake.roll))
        position = self._positions.setdefault((mistake.open_tiles, moves), _Position())
        position.mistakes[mistake] += 1
        self._leaders = sorted({*self._leaders, position}, key=_Position.order)[:_MOST_SHOWN]

    def worksheet(self) -> Worksheet:
        """The positions that were missed most often, as exercises to print."""
        commonest = sorted(self._positions.values(), key=_Position.order)
        problems = (Problem(one.open_tiles, one.roll) for one in map(_Position.example, commonest))
        sheet = worksheet(self._rules, problems)
        if not sheet.exercises:
            raise RefusedError(
                _("No mistake so far has one clear answer, so a worksheet has nothing to ask.")
            )
        return sheet

    def discussions(self) -> list[Discussion]:
        return [self._discussion(one.example(), one.mistakes.total()) for one in self._leaders]

    def _discussion(self, mistake: Decision, times: int) -> Discussion:
        rules, roll = self._rules, mistake.roll
        box = box_view(rules, mistake.open_tiles, dice=roll)
        box.resting = roll is None
        if roll is None:
            question = _("How many dice would you roll?")
        else:
            question = _("The roll is {roll}. What would you shut?", roll=words.roll(rules, roll))
        tally = ngettext("Missed {count} time", "Missed {count} times", times)
        # Translators: {best} and {chosen} are tiles, as in "2 + 5", or dice, as in "1 die".
        answer = _(
            "The best choice is {best}. Choosing {chosen} costs {cost} points on average.",
            best=words.named(rules, mistake.best),
            chosen=words.named(rules, mistake.chosen),
            cost=words.points(mistake.cost),
        )
        best = [] if isinstance(mistake.best, int) else list(mistake.best)
        why = why_question(solution(rules), "score", mistake.open_tiles, roll, mistake.best, mistake.chosen)
        return Discussion(box, question, tally, best, Explained(answer, why))
