"""What Hint and the computer play for in a turn of a match, and what the coach accepts."""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from shutbox._analysis.matches.odds import match_payoffs
from shutbox._analysis.matches.standing import MatchStanding, Totals, standing_of
from shutbox._base.language import N_, _
from shutbox._games.game import Game
from shutbox._games.match import Match, terms_of
from shutbox._games.terms import MatchTerms
from shutbox._play.solutions import for_goal, is_quick_match, is_quick_round, to_win
from shutbox._rules.rules import Rules
from shutbox._solution.solution import Solution

GoalName: TypeAlias = Literal["score", "shut", "win", "match"]
"""The lowest mean score, or the best chance to shut the box, to win the round or to win the match."""

#: The goals that need no match.
GOALS = {"score": N_("Lowest score"), "shut": N_("Shutting the box"), "win": N_("Winning the round")}
HINT_GOALS = {"match": N_("Winning the game"), **GOALS}


class Aim(NamedTuple):
    """What one turn is played for, and perfect play for that."""

    goal: GoalName
    play: Solution


def aim(goal: GoalName, match: Match, seat: int) -> Aim:
    """The aim of a seat's turn in the present round, for someone who has chosen `goal`.

    "match" gives way to "win" where it cannot be worked out or is already decided, and "win" to what
    `_without_match` says.
    """
    if goal == "match" and (play := _for_match(match, seat)):
        return Aim("match", play)
    if goal in ("match", "win"):
        goal = _without_match(terms_of(match), len(match.seats))
    return Aim(goal, for_goal(match.rules, goal, len(match.seats), match.game.scores[:seat]))


def round_aim(game: Game, seat: int) -> Aim | None:
    """Playing for the round, whatever decides the match, if that can be worked out."""
    players = game.state.players
    if game.order != "turns" or not is_quick_round(game.rules, players):
        return None
    return Aim("win", to_win(game.rules, players, game.scores[:seat]))


def goal_note(goal: GoalName, terms: MatchTerms, players: int) -> str:
    """For a form: what a match will begin with in place of "win" or "match", and why. Otherwise ""."""
    start = MatchStanding(terms.rounds, 0, terms.points_limit)
    if goal not in ("win", "match") or (goal == "match" and players == 2 and is_quick_match(terms, start)):
        return ""
    instead = _without_match(terms, players)
    if instead == "win":
        return ""
    if instead == "shut":
        return _("Only a shut box wins this match, so playing to win aims for that.")
    if players < 2:
        return _("Playing to win needs an opponent, so the aim is the lowest score.")
    if terms.order == "rolls":
        return _("Playing to win is not worked out for one roll each, so the aim is the lowest score.")
    if not terms.is_on_points:
        return _("Playing to win is too costly to work out for these rules, so the aim is the lowest score.")
    if goal == "match" and (terms.rounds or terms.points_limit):
        return _("Until this match is near its end, playing to win aims for the lowest score.")
    return _("Winning a round is no help in a match decided on points, so the aim is the lowest score.")


def _without_match(terms: MatchTerms, players: int) -> GoalName:
    """The goal that serves best for winning, of those that ignore how the match stands."""
    if players > 1 and terms.ends_only_when_shut:
        return "shut"
    if terms.is_on_points or terms.order == "rolls" or not is_quick_round(terms.rules, players):
        return "score"
    return "win"


def _for_match(match: Match, seat: int) -> Solution | None:
    """Two who are left in play a match of two, however many began it."""
    terms, seats = terms_of(match), match.seats
    if terms.order != "turns":
        return None
    if len(seats) == 2 and is_quick_match(terms, standing := standing_of(match, seat)):
        return _in_match_of_two(terms, standing)
    if 0 < seat == len(seats) - 1 and terms.is_on_points:
        totals, scores = Totals.before_round(match), match.game.scores[:seat]
        return _in_last_turn(terms, match.round_number, totals, seats, scores)
    return None


@lru_cache(maxsize=64)
def _in_match_of_two(terms: MatchTerms, standing: MatchStanding) -> Solution | None:
    return _unless_decided(terms.rules, match_payoffs(terms, standing))


@lru_cache(maxsize=64)
def _in_last_turn(
    terms: MatchTerms, round_number: int, totals: Totals, seats: tuple[int, ...], earlier: tuple[int, ...]
) -> Solution | None:
    """For the last seat, after the `earlier` scores. `None` unless the match ends whatever it scores."""
    payoffs = []
    for score in terms.rules.possible_scores():
        scores = dict(zip(seats, (*earlier, score), strict=True))
        ending = terms.ending(round_number, scores, *totals.including(terms, scores))
        if ending is None:
            return None
        payoffs.append((seats[-1] in ending.winners) / len(ending.winners))
    return _unless_decided(terms.rules, payoffs)


def _unless_decided(rules: Rules, payoffs: list[float]) -> Solution | None:
    return Solution(rules, payoffs) if min(payoffs) < max(payoffs) else None
