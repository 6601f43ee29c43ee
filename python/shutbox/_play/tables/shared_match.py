"""One match, whose contestants sit at different screens."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeAlias

import msgspec

from shutbox._games.match import Match, match_from_dict, match_to_dict
from shutbox._games.players import get_player
from shutbox._games.referee import Referee
from shutbox._play import computers
from shutbox._play.actions import NextRound, Roll
from shutbox._play.errors import RefusedError
from shutbox._play.scenes import Scene, scenes, turn_begins
from shutbox._play.sheet import Sheet
from shutbox._play.tables.messages import Move
from shutbox._play.viewer import WATCHER, Viewer

News: TypeAlias = Mapping[int, list[Scene]]
"""The scenes of one change, which are added up for each member who is there to see them."""


class _Saved(msgspec.Struct):
    match: dict[str, Any]
    members: list[int]
    sheet: Sheet
    step: int
    previous: dict[str, Any] | None


class SharedMatch:
    """`members` has the member who is each contestant. A pupil's game is a match with one."""

    def __init__(self, match: Match, members: Sequence[int], step: int) -> None:
        self.match = match
        self.members = list(members)
        self.sheet = Sheet()
        self.step = step
        self._previous: dict[str, Any] | None = None

    def viewer(self, member: int) -> Viewer:
        return Viewer.seated(self.members.index(member)) if member in self.members else WATCHER

    @property
    def to_play(self) -> int | None:
        """The member whose turn it is."""
        current = self.match.current
        return None if current is None else self.members[current]

    def begin(self, news: News) -> None:
        self._tell(news, _beginning)

    def move(self, member: int, move: Move, news: News) -> None:
        """A member's roll or move, or the next round. The table says who may start that."""
        if isinstance(move, NextRound):
            finished = match_to_dict(self.match)
            self.match.next_round()
            self._previous = finished
            self._moved(news, _beginning)
            return
        if member != self.to_play:
            raise RefusedError("It is not your turn.")
        if isinstance(move, Roll):
            self.match.game.roll(move.dice)
        else:
            self.match.game.shut(move.tiles)
        self._moved(news, scenes)

    def is_settled(self, is_minded: Callable[[int], bool]) -> bool:
        """Whether `settle` has nothing to do, so that the match waits for a person."""
        member = self.to_play
        return member is not None and not is_minded(member)

    def settle(self, is_minded: Callable[[int], bool], news: News) -> None:
        """Play for the members whom the computer minds, and score a finished round. This may solve."""
        while (member := self.to_play) is not None and is_minded(member):
            if computers.is_computers_turn(self.match):
                computers.step(self.match)
            else:
                Referee(get_player("best")).act(self.match.game)
            self._moved(news, scenes)
        if self.match.game.is_over:
            self.sheet.record(self.match)

    def previous_round(self) -> Match | None:
        """The match as the last round left it, for whoever had not yet asked the coach about that."""
        return None if self._previous is None else match_from_dict(self._previous)

    @property
    def has_previous_round(self) -> bool:
        return self._previous is not None

    def to_json(self) -> str:
        saved = _Saved(match_to_dict(self.match), self.members, self.sheet, self.step, self._previous)
        return msgspec.json.encode(saved).decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        saved = msgspec.json.decode(text, type=_Saved)
        shared = cls(match_from_dict(saved.match), saved.members, saved.step)
        shared.sheet, shared._previous = saved.sheet, saved.previous
        return shared

    def _moved(self, news: News, show: Callable[[Match, Viewer], list[Scene]]) -> None:
        self.step += 1
        self._tell(news, show)

    def _tell(self, news: News, show: Callable[[Match, Viewer], list[Scene]]) -> None:
        for member, seen in news.items():
            seen += show(self.match, self.viewer(member))


def _beginning(match: Match, viewer: Viewer) -> list[Scene]:
    return [turn_begins(match, viewer)]
