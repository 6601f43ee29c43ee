"""Who is looking at a match. It decides who is called "You", and whose turns can be played."""

from dataclasses import dataclass
from typing import Self

from shutbox._games.match import Match
from shutbox._play.words import YOU


@dataclass(frozen=True)
class Viewer:
    """`you` is the contestant who is called "You", if any. `plays` holds those whom this screen controls."""

    you: int | None
    plays: frozenset[int]

    @classmethod
    def at_one_screen(cls, match: Match) -> Self:
        """All the people of a match, around one browser or terminal."""
        people = [index for index, one in enumerate(match.contestants) if one.player is None]
        return cls(people[0] if len(people) == 1 else None, frozenset(people))

    @classmethod
    def seated(cls, index: int) -> Self:
        return cls(index, frozenset({index}))

    def name_of(self, match: Match, index: int) -> str:
        return YOU if index == self.you else match.contestants[index].name

    def name_at(self, match: Match, seat: int) -> str:
        return self.name_of(match, match.seats[seat])

    def plays_at(self, match: Match, seat: int) -> bool:
        return match.seats[seat] in self.plays


WATCHER = Viewer(None, frozenset())
