"""Which choices of a finished turn were mistakes, for the coach, the score sheet and the statistics."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import fsum

from shutbox._analysis.review import review
from shutbox._games.chances import Choice
from shutbox._games.match import Match
from shutbox._play.goals import Aim, GoalName, aim, round_aim
from shutbox._play.solutions import ranked, tied
from shutbox._rules.state import Decision


def accepted_aims(goal: GoalName, match: Match, seat: int) -> list[Aim]:
    """What a turn may be played for: Hint's `goal` first, then the match and the round."""
    aims = aim(goal, match, seat), aim("match", match, seat), round_aim(match.game, seat)
    return [one for one in aims if one]


def best_for(aims: Sequence[Aim], decision: Decision, choice: Choice) -> Aim | None:
    """The first aim for which no choice had a better chance, unless all were sure to win, or all to lose."""
    for one in aims:
        values = ranked(one.play, decision.open_tiles, decision.roll)
        highest, lowest = max(values.values()), min(values.values())
        if one.goal != "score" and tied(values[choice], highest) and highest > 0 and not tied(lowest, 1):
            return one
    return None


def judged_choices(match: Match, seat: int, goal: GoalName) -> list[Decision]:
    """A turn's unforced choices. One that was best for an accepted aim counts as best, but keeps its cost."""
    turn = review(match.game, seat)
    aims = accepted_aims(goal, match, seat) if turn.cost else []
    return [
        replace(one, best=one.chosen) if one.cost and best_for(aims, one, one.chosen) else one
        for one in turn.decisions
    ]


def points_lost(choices: Iterable[Decision]) -> float:
    """What the mistakes among `judged_choices` cost. A choice that was best for winning loses nothing."""
    return fsum(one.cost for one in choices if one.chosen != one.best)
