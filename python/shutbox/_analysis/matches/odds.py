"""The odds of a match of two. What has been worked out for a set of terms is kept between turns."""

from copy import copy
from functools import lru_cache

from shutbox import _core
from shutbox._analysis.matches.standing import MatchStanding, standing_of
from shutbox._analysis.matches.work import MOST_SITUATIONS, MOST_WORK, work_to_solve
from shutbox._base.checks import instance
from shutbox._base.errors import ArgumentError
from shutbox._games.match import Match, terms_of
from shutbox._games.terms import MatchTerms
from shutbox._rules.rules import Rules
from shutbox._solution.solution import Solution, kept_solution

# A share this near to 0 or 1 is taken for it, or rounding errors would choose the moves in a lost match.
_ROUNDING = 1e-13


def match_odds(match: Match) -> tuple[float, float]:
    """Each contestant's share of a match as it stands, if both play perfectly for it from now on.

    A shared win counts a half. Raises `ArgumentError` unless there are two contestants, who take whole turns
    in a match that must end and is not too long to solve.
    """
    if (players := len(instance(match, Match, "match").contestants)) != 2:
        raise ArgumentError(f"match_odds covers matches of 2 contestants, not {players}")
    check_can_play_for_match(terms_of(match))
    if match.is_over:
        return (0 in match.winners) / len(match.winners), (1 in match.winners) / len(match.winners)
    if match.game.is_over:
        match = copy(match)
        match.next_round()
    state = match.game.state
    play = Solution(match.rules, match_payoffs(terms_of(match), standing_of(match, state.seat)))
    if state.roll is None:
        share = play.value(state.open_tiles)
    else:
        share = max(play.move_values(state.open_tiles, state.roll).values())
    return (share, 1 - share) if match.current == 0 else (1 - share, share)


def check_can_play_for_match(terms: MatchTerms) -> None:
    """Raises `ArgumentError` unless a match of two on these terms can be solved once it is near its end."""
    if terms.order != "turns":
        raise ArgumentError("match_odds covers matches of whole turns, not of one roll each")
    terms.rules._engine.check_can_play_to_win()
    if terms.rounds is not None:
        return
    if terms.points_limit is None and not terms.shut_wins_match:
        raise ArgumentError("this match has no end: give it rounds, a points_limit or shut_wins_match")
    shut_chance = kept_solution(terms.rules, "shut").value()
    if terms.ends_only_when_shut and shut_chance == 0:
        raise ArgumentError("this match has no end: it goes on until a box is shut, and this box cannot be")
    if shut_chance == 1 and not (terms.shut_wins_match or terms.shut_penalty):
        raise ArgumentError("this match has no end: this box can be shut every time, so nobody need score")


def match_payoffs(terms: MatchTerms, standing: MatchStanding) -> list[float]:
    """For the turn that is next, the share of the match that each possible score gives its player.

    The terms must pass `check_can_play_for_match`. Raises `ArgumentError` if there is too much work.
    """
    if work_to_solve(terms, standing) > MOST_WORK:
        raise ArgumentError(
            "this match is too long to solve from here: it needs fewer rounds, a lower points limit or "
            "penalty, or a box with fewer tiles or scores"
        )
    matches = win_matches(
        terms.rules, terms.is_on_points, terms.rotate, terms.shut_wins_match, terms.shut_penalty
    )
    payoffs = matches.payoffs(*standing)
    if matches.situations_kept() > MOST_SITUATIONS:
        win_matches.cache_clear()
    return [float(round(share)) if min(share, 1 - share) < _ROUNDING else share for share in payoffs]


@lru_cache(maxsize=16)
def win_matches(
    rules: Rules, on_points: bool, rotate: bool, shut_wins_match: bool, shut_penalty: int
) -> _core.WinMatches:
    return _core.WinMatches(rules._engine, on_points, rotate, shut_wins_match, shut_penalty)
