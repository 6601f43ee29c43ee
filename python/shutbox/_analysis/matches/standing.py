"""All that matters of a match of two before a turn."""

from typing import NamedTuple

from shutbox._games.match import Match, terms_of


class MatchStanding(NamedTuple):
    """As the first seat of the present round sees it. The match is not over."""

    rounds_left: int | None
    """The present round included; `None` if there is no last round."""
    lead: int
    """How many more rounds it has won than the second seat or, if points decide, how many fewer it has."""
    to_limit: int | None
    """How many more points would bring it to the points limit, if there is one."""
    first_score: int | None = None
    """Its score in the present round, once it is the second seat's turn. The other fields leave that out."""


def standing_of(match: Match) -> MatchStanding:
    """For a match of two whose present round is not over."""
    (first, second), wins, points = match.seats, match.wins, match.points
    on_points = terms_of(match).is_on_points
    return MatchStanding(
        rounds_left=match.rounds and match.rounds - match.round_number + 1,
        lead=points[second] - points[first] if on_points else wins[first] - wins[second],
        to_limit=match.points_limit and match.points_limit - points[first],
        first_score=next(iter(match.game.scores), None),
    )
