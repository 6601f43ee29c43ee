"""Play on: the form that gives a later end to a match that has ended."""

from dataclasses import dataclass, replace
from typing import Any, Self

from shutbox._base.language import _, ngettext
from shutbox._games.match import Match
from shutbox._games.terms import TERM_FIELDS
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control
from shutbox._play.terms import EditableTerms
from shutbox._play.viewer import Viewer

#: Two more rounds turn the best of three into the best of five.
_MORE_ROUNDS = 2


@dataclass(frozen=True)
class LaterEnd:
    """Only the ends that the match has can be moved, so the same standings go on deciding it."""

    match: Match
    viewer: Viewer
    terms: EditableTerms

    @classmethod
    def suggested(cls, match: Match, viewer: Viewer) -> Self:
        """Each end that was reached moves on: the rounds by two, and the limit past everyone's points."""
        rounds, limit = match.rounds, match.points_limit
        if rounds == match.round_number:
            rounds = min(rounds + _MORE_ROUNDS, TERM_FIELDS["rounds"].highest_in_app)
        if limit:
            limit = min(limit * (max(match.points) // limit + 1), TERM_FIELDS["points_limit"].highest_in_app)
        return cls(match, viewer, replace(EditableTerms.of(match), rounds=rounds, points_limit=limit))

    def changed(self, name: str, value: Any) -> Self:
        if name not in (least := self._least()):
            raise RefusedError(_("Only the end of the match can be changed."))
        terms = replace(self.terms, **{name: value})
        if value is None or value < least[name]:
            raise RefusedError(_("To play on, make it {least} or more.", least=least[name]))
        return replace(self, terms=terms)

    def controls(self) -> list[Control]:
        match, terms = self.match, self.terms
        returning = [
            self._comes_back(index) for index in terms.still_in(match.points) if index not in match.seats
        ]
        return [
            *(
                Control(name, _(TERM_FIELDS[name].label), "number", getattr(terms, name))
                for name in self._least()
            ),
            Control("notes", "", "lines", [_("Everyone keeps their score."), *returning, *terms.describe()]),
        ]

    def _comes_back(self, index: int) -> str:
        name, points = self.viewer.name_of(self.match, index), self.match.points[index]
        if index == self.viewer.you:
            return ngettext(
                "You went out earlier, and come back in with {count} point.",
                "You went out earlier, and come back in with {count} points.",
                points,
            )
        return ngettext(
            "{name} went out earlier, and comes back in with {count} point.",
            "{name} went out earlier, and comes back in with {count} points.",
            points,
            name=name,
        )

    def _least(self) -> dict[str, int]:
        """For each end that the match has, the lowest value that leaves another round to play."""
        match = self.match
        points = max(match.points) if match.lowest_total else sorted(match.points)[1]
        least = {"rounds": match.round_number + 1, "points_limit": points + 1}
        return {name: value for name, value in least.items() if getattr(match, name)}
