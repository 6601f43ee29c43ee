"""A worksheet: positions to think about, and an answer key. `board/study/paper/worksheet.js` prints it."""

from collections.abc import Iterable
from itertools import islice, zip_longest
from random import Random
from typing import TypeAlias

from msgspec import Struct

from shutbox import Rules
from shutbox._base.language import _
from shutbox._play import words
from shutbox._play.box import Tile, box_view
from shutbox._play.solutions import ranked, solution, tied
from shutbox._play.study import figures
from shutbox._play.study.card import rules_in_words
from shutbox._play.study.survey import kept_survey
from shutbox._rules.parse import tiles_text
from shutbox._rules.rolls import Roll
from shutbox._rules.rules import Tiles
from shutbox._solution.survey import Choice

Problem: TypeAlias = tuple[Tiles, Roll | None]
"""The open tiles with a roll to play or, with `None`, the number of dice to choose."""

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
    best: list[str]
    """Every choice that is tied for best."""
    mean_score: str
    """From the best choice on, with perfect play."""
    worse: list[str]
    """The next best choices, each with the points that it loses."""


class Worksheet(Struct):
    rules: str
    rows: tuple[tuple[Tile, ...], ...]
    """The box, front row first."""
    exercises: list[Exercise]


def worksheet(rules: Rules, problems: Iterable[Problem]) -> Worksheet:
    """The first `MOST_PROBLEMS` of the problems, answered for the lowest score. Each must offer a choice."""
    exercises = [_exercise(rules, *problem) for problem in islice(problems, MOST_PROBLEMS)]
    return Worksheet(rules_in_words(rules), box_view(rules, rules.all_tiles).rows, exercises)


def typical_problems(rules: Rules) -> list[Problem]:
    """A mix that is always the same for the same rules, so that a key can be printed again later.

    Half are exceptions to the simple rule and two are about the dice, if there are that many. The rest are
    common choices that the rule gets right, so that "not the obvious move" is no clue. The list is empty if
    no choice ever matters.
    """
    survey = kept_survey(rules)
    by_stake = sorted(survey.dice_choices, key=lambda choice: -choice.at_stake)
    dice: list[Problem] = [
        (choice.open_tiles, None)
        for one_die in (True, False)
        for choice in islice((each for each in by_stake if each.one_is_better == one_die), 1)
    ]
    exceptions, ordinary = _problems(rules, survey.exceptions), _problems(rules, survey.ordinary)
    mix = [*exceptions[:_EXCEPTIONS], *dice, *ordinary, *exceptions[_EXCEPTIONS:]][:MOST_PROBLEMS]
    return Random(0).sample(mix, len(mix))


def _problems(rules: Rules, choices: Iterable[Choice]) -> list[Problem]:
    """The first choices that have a wrong answer, no two with the same tiles, and with varied rolls first."""
    rolls: dict[Tiles, Roll] = {}
    for open_tiles, roll, _chance, _cost in islice(choices, _CHOICES_CONSIDERED):
        values = solution(rules).move_values(open_tiles, roll).values()
        if not tied(min(values), max(values)):
            rolls.setdefault(open_tiles, roll)
    by_roll: dict[Roll, list[Problem]] = {}
    for open_tiles, roll in rolls.items():
        by_roll.setdefault(roll, []).append((open_tiles, roll))
    return [problem for one_of_each in zip_longest(*by_roll.values()) for problem in one_of_each if problem]


def _exercise(rules: Rules, open_tiles: Tiles, roll: Roll | None) -> Exercise:
    values = ranked(solution(rules), open_tiles, roll)
    lowest = min(values.values())
    best = [words.named(rules, choice) for choice, value in values.items() if tied(value, lowest)]
    worse = [
        _("{choice} loses {points}", choice=words.named(rules, choice), points=words.points(value - lowest))
        for choice, value in values.items()
        if not tied(value, lowest)
    ]
    if len(worse) > _WORSE_LISTED:
        worse[_WORSE_LISTED:] = [_("the rest at least as much")]
    roll_text = "" if roll is None else words.roll(rules, roll)
    question = (
        _("You roll {roll}. What do you shut?", roll=roll_text) if roll else _("How many dice do you roll?")
    )
    return Exercise(
        open_tiles, question, tiles_text(open_tiles), roll_text, best, figures.mean(lowest), worse
    )
