"""The steps that Practice climbs. Each has its problems and a sentence that teaches it, for the rules."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

from shutbox._base.language import N_, _
from shutbox._base.words import listed, tiles_listed
from shutbox._play import words
from shutbox._play.practice.progress import StepName
from shutbox._play.problems import Problem, is_clear, losses
from shutbox._play.solutions import solution
from shutbox._play.study import figures
from shutbox._play.study.card import one_die_advice
from shutbox._play.study.survey import kept_survey
from shutbox._rules.rolls import numbers_of
from shutbox._rules.rules import Rules, Tiles
from shutbox._solution.survey import Choice

MOST_BUTTONS = 8

#: Of the survey's exceptions, and of its ordinary choices, how many are looked at.
_CONSIDERED = 400
#: Problems are asked in order of importance, but shuffled in groups of this many.
_GROUP = 10


class Step(NamedTuple):
    name: StepName
    problems: tuple[Problem, ...]
    """The most important first."""
    advice: str = ""
    """For a step that teaches a rule of thumb, its sentence before translation."""
    example: Problem | None = None
    """Of that rule. It is not asked."""

    def problem(self, place: int, seed: int) -> Problem:
        """What is asked after `place` others. None comes again until all have been asked."""
        lap, index = divmod(place, len(self.problems))
        start = index - index % _GROUP
        group = self.problems[start : start + _GROUP]
        return Random(f"{seed} {lap} {start}").sample(group, len(group))[index % _GROUP]


class _Case(NamedTuple):
    """A choice of tiles from the survey, with what the steps need to know of it."""

    problem: Problem
    chance: float
    moves: tuple[Tiles, ...]
    """The simple rule's move first."""
    best: Tiles
    is_clear: bool
    importance: float
    """The points a turn that someone loses here by guessing."""

    @property
    def look(self) -> tuple[int, ...]:
        """What the buttons show at a glance: how many there are, and the sizes of the shortest two."""
        return min(len(self.moves), MOST_BUTTONS), len(self.moves[0]), len(self.moves[1])


_Merit: TypeAlias = Callable[[Rules, Tiles], int]
"""How much a rule of thumb likes a move."""

_HOW_MANY: dict[str, _Merit] = {
    N_("It is usually best to shut as few tiles as you can."): lambda rules, move: -len(move),
    N_("It is usually best to shut as many tiles as you can."): lambda rules, move: len(move),
}
_WHICH: dict[str, _Merit] = {
    N_("If two moves shut the same number of tiles, the one with the highest tile is often best."): (
        lambda rules, move: max(map(rules.number, move))
    ),
    N_("If two moves shut the same number of tiles, it is often best to keep the lowest tile open."): (
        lambda rules, move: min(map(rules.number, move))
    ),
}


@lru_cache(maxsize=32)
def course(rules: Rules) -> tuple[Step, ...]:
    """The steps in order, without those that these rules give nothing to ask about."""
    survey = kept_survey(rules)
    surveyed = (*survey.ordinary[:_CONSIDERED], *survey.exceptions[:_CONSIDERED])
    cases = sorted((_case(rules, choice) for choice in surveyed), key=lambda case: -case.importance)
    # The second step is for the moves that the first leaves to choose from: those of the best move's size.
    steps = (
        _rule_of_thumb(rules, "tiles", _HOW_MANY, [(case, case.moves) for case in cases]),
        _rule_of_thumb(rules, "pair", _WHICH, [(case, _of_best_size(case)) for case in cases]),
        Step("dice", _dice_problems(rules)),
        Step("exceptions", _exceptions_and_lookalikes(cases)),
    )
    return tuple(step for step in steps if step.problems)


def title(rules: Rules, step: Step) -> str:
    match step.name:
        case "tiles":
            return _("Few tiles or many?")
        case "pair":
            return _("Which pair?") if _has_pairs(rules, step) else _("Which tiles?")
        case "dice":
            return _("One die or two?") if rules.dice == 2 else _("One die or all the dice?")
        case "exceptions":
            return _("The exceptions")


def lesson(rules: Rules, step: Step) -> str:
    """The same for all of a step's problems, so that it gives none of them away."""
    if step.name == "dice":
        return one_die_advice(rules).rule
    if step.name == "exceptions":
        return _(
            "“Fewest tiles, highest first” is wrong in {share} of choices, but in half of these questions: "
            "think about which rolls each move leaves you.",
            share=figures.percent(1 - (kept_survey(rules).share_best or 0)),
        )
    if step.example is None:
        return _(step.advice)
    best, other, *_rest = losses(rules, step.example)
    example = _(
        "With {tiles} open and a roll of {roll}, shut {best}, not {other}.",
        tiles=tiles_listed(step.example.open_tiles),
        roll=listed(numbers_of(step.example.roll or ())),
        best=words.named(rules, best),
        other=words.named(rules, other),
    )
    return f"{_(step.advice)} {example}"


def _has_pairs(rules: Rules, step: Step) -> bool:
    open_tiles, roll = step.problems[0]
    return len(solution(rules).best_move(open_tiles, roll or ()) or ()) == 2


def _case(rules: Rules, choice: Choice) -> _Case:
    problem = Problem(choice.open_tiles, choice.roll)
    lost, best = losses(rules, problem), solution(rules).best_move(choice.open_tiles, choice.roll)
    moves = rules.moves(choice.open_tiles, choice.roll)
    return _Case(
        problem, choice.chance, moves, best or (), is_clear(lost), choice.chance * fmean(lost.values())
    )


def _of_best_size(case: _Case) -> tuple[Tiles, ...]:
    return tuple(move for move in case.moves if len(move) == len(case.best))


def _rule_of_thumb(
    rules: Rules, name: StepName, candidates: dict[str, _Merit], cases: list[tuple[_Case, tuple[Tiles, ...]]]
) -> Step:
    """Teaches the candidate that most often picks the best from each case's moves, and asks where it does."""

    def solved_by(merit: _Merit) -> list[_Case]:
        solved = []
        for case, moves in cases:
            others = [move for move in moves if move != case.best]
            if others and merit(rules, case.best) > max(merit(rules, move) for move in others):
                solved.append(case)
        return solved

    solved = {advice: solved_by(merit) for advice, merit in candidates.items()}
    advice = max(solved, key=lambda advice: sum(case.chance for case in solved[advice]))
    clear = [case for case in solved[advice] if case.is_clear]
    example = min(clear[1:], key=lambda case: (len(case.moves), len(case.problem.open_tiles)), default=None)
    problems = tuple(case.problem for case in clear if case is not example)
    return Step(name, problems, advice, example and example.problem)


def _dice_problems(rules: Rules) -> tuple[Problem, ...]:
    """Where the lesson holds: as many for one die as for more, unless one of them is never right."""
    misfits = set(one_die_advice(rules).exceptions)
    by_answer: dict[bool, list[Problem]] = {True: [], False: []}
    for choice in sorted(kept_survey(rules).dice_choices, key=lambda choice: -choice.at_stake):
        problem, alike = Problem(choice.open_tiles, None), by_answer[choice.one_is_better]
        if len(alike) < _GROUP and choice not in misfits and is_clear(losses(rules, problem)):
            alike.append(problem)
    return tuple(chain(*zip(*filter(None, by_answer.values()), strict=False)))


def _exceptions_and_lookalikes(cases: list[_Case]) -> tuple[Problem, ...]:
    """Each exception to the simple rule, with a problem that looks the same but where the rule holds."""
    clear = [case for case in cases if case.is_clear]
    lookalikes = defaultdict(list)
    for case in reversed(clear):
        if case.best == case.moves[0]:
            lookalikes[case.look].append(case.problem)
    problems = []
    for case in clear:
        if case.best != case.moves[0] and lookalikes[case.look]:
            problems += [case.problem, lookalikes[case.look].pop()]
    return tuple(problems)
