"""Who is looking at a match. It decides what each contestant is called, and whose turns can be played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from shutbox._base.language import _
from shutbox._base.words import listed
from shutbox._games.match import Match
from shutbox._play.words import YOU


class Wordings(NamedTuple):
    """One sentence, in `N_`, for each kind of subject that it can have. `{names}` is all but the viewer."""

    you: str
    one_other: str
    you_and_others: str
    others: str


@dataclass(frozen=True)
class Viewer:
    you: int | None
    """The contestant who is spoken to as "you", if any."""
    plays: frozenset[int]
    """The contestants whom this screen controls."""
    names: tuple[str, ...] = ()
    """What to call each contestant, in place of their names in the match."""

    @classmethod
    def at_one_screen(cls, match: Match, names: Sequence[str] = ()) -> Self:
        """All the people of a match, around one browser or terminal."""
        people = [index for index, one in enumerate(match.contestants) if one.player is None]
        return cls(people[0] if len(people) == 1 else None, frozenset(people), tuple(names))

    def name_of(self, match: Match, index: int) -> str:
        return self.names[index] if self.names else match.contestants[index].name

    def label_of(self, match: Match, index: int) -> str:
        """A contestant in a list or over a column, where the viewer is "You". It is not for sentences."""
        return _(YOU) if index == self.you else self.name_of(match, index)

    def other_at(self, match: Match, seat: int) -> str | None:
        """The name of whoever has a seat, or `None` if that is the viewer."""
        index = match.seats[seat]
        return None if index == self.you else self.name_of(match, index)

    def plays_at(self, match: Match, seat: int) -> bool:
        return match.seats[seat] in self.plays

    def sentence(self, match: Match, about: Sequence[int], wordings: Wordings, **values: object) -> str:
        """The wording that suits the contestants whom it is `about`, filled in."""
        others = [self.name_of(match, index) for index in about if index != self.you]
        if self.you in about:
            wording = wordings.you_and_others if others else wordings.you
        else:
            wording = wordings.others if len(others) > 1 else wordings.one_other
        return _(wording, names=listed(others), **values)
