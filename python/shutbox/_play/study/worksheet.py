"""A worksheet: positions to think about, and an answer key. `board/study/paper/worksheet.js` prints it."""

from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from random import Random

from msgspec import Struct

from shutbox import Rules
from shutbox._base.language import _
from shutbox._play import words
from shutbox._play.box import TileRows, tile_rows
from shutbox._play.problems import Problem, is_clear, losses
from shutbox._play.solutions import ranked, solution
from shutbox._play.study import figures
from shutbox._play.study.card import rules_in_words
from shutbox._play.study.survey import kept_survey
from shutbox._play.why.comparison import compare
from shutbox._play.why.question import WhyQuestion, why_question
from shutbox._play.why.reason import reason
from shutbox._rules.parse import tiles_text
from shutbox._rules.rolls import Roll
from shutbox._rules.rules import Tiles
from shutbox._solution.survey import Choice

MOST_PROBLEMS = 12
"""What one page holds."""

_EXCEPTIONS = 6
_CHOICES_CONSIDERED = 100
_WORSE_LISTED = 3


class Exercise(Struct):
    """A problem in words, with its row of the key."""

    open: Tiles
    question: str
    tiles_text: str
    roll_text: str
    """Empty if the question is how many dice to roll."""
    best: str
    mean_score: str
    """From the best choice on, with perfect play."""
    worse: list[str]
    """The next best choices, each with the points that it loses."""
    reason: str
    """Why the best is better than the next best."""
    why: WhyQuestion


class Worksheet(Struct):
    rules: str
    rows: TileRows
    exercises: list[Exercise]


def worksheet(rules: Rules, problems: Iterable[Problem]) -> Worksheet:
    """The first `MOST_PROBLEMS` of the problems that have one clear answer for the lowest score."""
    exercises = [_exercise(rules, one) for one in islice(_clear(rules, problems), MOST_PROBLEMS)]
    return Worksheet(rules_in_words(rules), tile_rows(rules), exercises)


def typical_problems(rules: Rules) -> list[Problem]:
    """A mix that is always the same for the same rules, so that a key can be printed again later.

    Half are exceptions to the simple rule and two are about the dice, if there are that many. The rest are
    common choices that the rule gets right, so that "not the obvious move" is no clue. The list is empty if
    no choice makes a clear difference.
    """
    survey = kept_survey(rules)
    by_stake = sorted(survey.dice_choices, key=lambda choice: -choice.at_stake)
    dice: list[Problem] = []
    for one_die in (True, False):
        alike = (Problem(each.open_tiles, None) for each in by_stake if each.one_is_better == one_die)
        dice += islice(_clear(rules, islice(alike, _CHOICES_CONSIDERED)), 1)
    exceptions, ordinary = _problems(rules, survey.exceptions), _problems(rules, survey.ordinary)
    mix = [*exceptions[:_EXCEPTIONS], *dice, *ordinary, *exceptions[_EXCEPTIONS:]][:MOST_PROBLEMS]
    return Random(0).sample(mix, len(mix))


def _clear(rules: Rules, problems: Iterable[Problem]) -> Iterator[Problem]:
    return (problem for problem in problems if is_clear(losses(rules, problem)))


def _problems(rules: Rules, choices: Iterable[Choice]) -> list[Problem]:
    """The first choices that have a clear answer, no two with the same tiles, and with varied rolls first."""
    considered = (Problem(one.open_tiles, one.roll) for one in islice(choices, _CHOICES_CONSIDERED))
    by_tiles: dict[Tiles, Problem] = {}
    for problem in _clear(rules, considered):
        by_tiles.setdefault(problem.open_tiles, problem)
    by_roll: dict[Roll | None, list[Problem]] = {}
    for problem in by_tiles.values():
        by_roll.setdefault(problem.roll, []).append(problem)
    return [problem for one_of_each in zip_longest(*by_roll.values()) for problem in one_of_each if problem]


def _exercise(rules: Rules, problem: Problem) -> Exercise:
    (open_tiles, roll), play, lost = problem, solution(rules), losses(rules, problem)
    best, *others = lost
    worse = [
        _("{choice} loses {points}", choice=words.named(rules, choice), points=words.points(lost[choice]))
        for choice in others
    ]
    if len(worse) > _WORSE_LISTED:
        # Translators: it ends a list such as "2 + 5 loses 1.2": every other choice loses as much or more.
        worse[_WORSE_LISTED:] = [_("the rest at least as much")]
    roll_text = "" if roll is None else words.roll(rules, roll)
    question = (
        _("You roll {roll}. What do you shut?", roll=roll_text) if roll else _("How many dice do you roll?")
    )
    return Exercise(
        open=open_tiles,
        question=question,
        tiles_text=tiles_text(open_tiles),
        roll_text=roll_text,
        best=words.named(rules, best),
        mean_score=figures.mean(ranked(play, *problem)[best]),
        worse=worse,
        reason=reason(compare(play, "score", *problem, best, others[0])),
        why=why_question(play, "score", *problem, best, others[0]),
    )
