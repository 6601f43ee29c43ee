"""All that matters of a match of two before a turn."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self, TypeAlias

from shutbox._games.match import Match, round_scores, terms_of
from shutbox._games.terms import MatchTerms

Scores: TypeAlias = Mapping[int, int | None]
"""A finished round: the score of each contestant who was in it, or `None` for one who had no turn."""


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


class Totals(NamedTuple):
    """Each contestant's rounds won and points, between two rounds."""

    wins: tuple[int, ...]
    points: tuple[int, ...]

    @classmethod
    def before_round(cls, match: Match) -> Self:
        """As they were when the present round began."""
        now = cls(match.wins, match.points)
        return now.without(terms_of(match), round_scores(match)) if match.game.is_over else now

    def including(self, terms: MatchTerms, scores: Scores) -> Self:
        return self._changed(terms, scores, 1)

    def without(self, terms: MatchTerms, scores: Scores) -> Self:
        return self._changed(terms, scores, -1)

    def standing(self, terms: MatchTerms, round_number: int, seats: Sequence[int]) -> MatchStanding:
        """At the start of a round, in which two contestants have these `seats`."""
        (first, second), (wins, points) = seats, self
        return MatchStanding(
            rounds_left=terms.rounds and terms.rounds - round_number + 1,
            lead=points[second] - points[first] if terms.is_on_points else wins[first] - wins[second],
            to_limit=terms.points_limit and terms.points_limit - points[first],
        )

    def _changed(self, terms: MatchTerms, scores: Scores, sign: int) -> Self:
        wins, points = list(self.wins), list(self.points)
        lowest = min(score for score in scores.values() if score is not None)
        for index, penalty in terms.penalties(scores).items():
            wins[index] += sign * (scores[index] == lowest)
            points[index] += sign * ((scores[index] or 0) + penalty)
        return type(self)(tuple(wins), tuple(points))


def standing_of(match: Match, seat: int) -> MatchStanding:
    """Before a seat's turn in the present round, which has two seats. The turn must have begun."""
    standing = Totals.before_round(match).standing(terms_of(match), match.round_number, match.seats)
    return standing._replace(first_score=match.game.scores[0]) if seat else standing
