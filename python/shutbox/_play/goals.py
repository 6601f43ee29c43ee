"""What Hint and the computer play for in a match. The coach judges by Hint's goal."""

from shutbox._games.match import Match, terms_of
from shutbox._games.terms import MatchTerms
from shutbox._play.solutions import for_goal, offers_to_win
from shutbox._solution.solution import Solution

GOALS = {"score": "Lowest score", "shut": "Shutting the box", "win": "Winning the round"}


def playing_to_win(terms: MatchTerms, players: int) -> tuple[str, str]:
    """The goal that "playing to win" means under these terms, and why, unless that goal is "win"."""
    if players < 2:
        why = "Playing to win needs an opponent"
    elif terms.ends_only_when_shut:
        return "shut", "Only a shut box wins this match, so playing to win aims for that."
    elif terms.is_on_points:
        why = "Winning a round is no help in a match decided on points"
    elif terms.order == "rolls":
        why = "Playing to win is not worked out for one roll each"
    elif not offers_to_win(terms.rules, players):
        why = "Playing to win is too costly to work out for these rules"
    else:
        return "win", ""
    return "score", f"{why}, so the aim is the lowest score."


def goal_in_force(goal: str, match: Match) -> str:
    """The given goal, except that "win" is replaced as `playing_to_win` says."""
    return playing_to_win(terms_of(match), len(match.seats))[0] if goal == "win" else goal


def best_play(goal: str, match: Match, seat: int) -> Solution:
    return for_goal(match.rules, goal_in_force(goal, match), len(match.seats), match.game.scores[:seat])
