"""The goal that Hint plays for. The coach judges by the same."""

from shutbox._games.match import Match
from shutbox._play.solutions import for_goal
from shutbox._play.terms import Terms
from shutbox._solution.solution import Solution

GOALS = {"score": "Lowest score", "shut": "Shutting the box", "win": "Winning the round"}


def goal_in_force(goal: str, match: Match) -> str:
    """The goal set, unless that is winning a round where it is not the thing to play for."""
    return "score" if goal == "win" and Terms.of(match).why_not_to_win(len(match.seats)) else goal


def best_play(goal: str, match: Match, seat: int) -> Solution:
    return for_goal(match.rules, goal_in_force(goal, match), len(match.seats), match.game.scores[:seat])
