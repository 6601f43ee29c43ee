"""One line on how well a finished turn was played, apart from its luck."""

from collections.abc import Sequence

from msgspec import Struct

from shutbox._base.language import _, ngettext
from shutbox._games.chances import Choice
from shutbox._play import words
from shutbox._play.solutions import is_best, ranked, solution
from shutbox._play.why.question import WhyQuestion, why_question
from shutbox._rules.rules import Rules
from shutbox._rules.state import Decision
from shutbox._solution.solution import Solution

#: A move is hard if it beats the simple rule's by at least so many points.
_HARD_POINTS = 0.1


class Verdict(Struct):
    text: str
    why: WhyQuestion | None = None
    """About the choice that the text names last."""


def verdict(for_goal: Solution, choices: Sequence[Decision], unaided: Sequence[Decision]) -> Verdict:
    """`choices` come from `judged_choices`. Only an `unaided` one that is best `for_goal` is praised."""
    rules = for_goal.rules
    if not choices:
        return Verdict(_("You had no choice to make, so it was all luck."))
    lines, why = [], None
    mistakes = [one for one in choices if one.cost and one.chosen != one.best]
    if not mistakes:
        is_aided = len(unaided) < len(choices)
        lines.append(
            _("Every choice was perfect, with help from Hint.")
            if is_aided
            else _("Every choice was perfect!")
        )
    hardest = max(unaided, key=lambda one: _gain_over_simple_rule(for_goal, one), default=None)
    if hardest and hardest.roll and _gain_over_simple_rule(for_goal, hardest) >= _HARD_POINTS:
        lines.append(_("{tiles} was hard to find. Well done!", tiles=words.named(rules, hardest.chosen)))
        why = _why(rules, hardest, rules.moves(hardest.open_tiles, hardest.roll)[0])
    if mistakes:
        costliest = max(mistakes, key=lambda one: one.cost)
        lines.append(_mistake(rules, costliest, len(mistakes) == 1))
        why = _why(rules, costliest, costliest.best)
    return Verdict(" ".join(lines), why)


def _gain_over_simple_rule(for_goal: Solution, choice: Decision) -> float:
    rules, open_tiles, roll = for_goal.rules, choice.open_tiles, choice.roll
    if roll is None or choice.cost or not is_best(for_goal, open_tiles, roll, choice.chosen):
        return 0.0
    scores = ranked(solution(rules), open_tiles, roll)
    return scores[rules.moves(open_tiles, roll)[0]] - scores[choice.chosen]


def _why(rules: Rules, choice: Decision, other: Choice) -> WhyQuestion:
    return why_question(solution(rules), "score", choice.open_tiles, choice.roll, choice.chosen, other)


def _mistake(rules: Rules, mistake: Decision, is_only: bool) -> str:
    chosen, points = mistake.chosen, words.points(mistake.cost)
    if isinstance(chosen, int) and is_only:
        return ngettext(
            "Your only mistake, rolling {count} die, cost {points} points.",
            "Your only mistake, rolling {count} dice, cost {points} points.",
            chosen,
            points=points,
        )
    if isinstance(chosen, int):
        return ngettext(
            "Your biggest mistake, rolling {count} die, cost {points} points.",
            "Your biggest mistake, rolling {count} dice, cost {points} points.",
            chosen,
            points=points,
        )
    tiles = words.move(rules, chosen)
    if is_only:
        return _("Your only mistake, shutting {tiles}, cost {points} points.", tiles=tiles, points=points)
    return _("Your biggest mistake, shutting {tiles}, cost {points} points.", tiles=tiles, points=points)
