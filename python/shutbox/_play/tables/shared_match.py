"""One match, whose contestants sit at different screens."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeAlias

import msgspec

from shutbox._base.language import Language, worded_in
from shutbox._games.match import Match, match_from_dict, match_to_dict
from shutbox._play.actions import NextRound
from shutbox._play.errors import RefusedError
from shutbox._play.scenes import Scene
from shutbox._play.session import Session
from shutbox._play.sheet import Sheet
from shutbox._play.tables.messages import Move
from shutbox._play.viewer import WATCHER, Viewer

News: TypeAlias = Mapping[int, Mapping[Language, list[Scene]]]
"""The scenes that one change to the table has produced so far, for each connected member, by language."""


class _Saved(msgspec.Struct):
    match: dict[str, Any]
    members: list[int]
    sheet: Sheet
    step: int
    previous: dict[str, Any] | None


class SharedMatch(Session):
    """`members` holds each contestant's member id. A pupil's game is a match of one, with no score sheet.

    `step` counts the actions so far, so that a move made on an outdated view can be refused.
    """

    def __init__(self, match: Match, members: Sequence[int], step: int, sheet: Sheet | None = None) -> None:
        super().__init__(match, (sheet or Sheet()) if len(members) > 1 else None)
        self.members = list(members)
        self.step = step
        self._previous: dict[str, Any] | None = None

    def viewer(self, member: int) -> Viewer:
        return Viewer.seated(self.members.index(member)) if member in self.members else WATCHER

    def viewer_just_now(self, member: int) -> Viewer:
        """`WATCHER` for a member whose turn it is not, and who did not roll last. They all see the same."""
        match, to_play = self.match, self.to_play
        last = [self.members[match.seats[step.seat]] for step in match.game.history[-1:]]
        return self.viewer(member) if to_play in (None, member) or member in last else WATCHER

    @property
    def to_play(self) -> int | None:
        """The member whose turn it is."""
        current = self.match.current
        return None if current is None else self.members[current]

    def begin(self, news: News) -> None:
        self._add_scenes(news)

    def move(self, member: int, move: Move, news: News) -> None:
        """A member's roll or move, or the next round. The table says who may start that."""
        finished = match_to_dict(self.match) if isinstance(move, NextRound) else None
        if not finished and member != self.to_play:
            raise RefusedError("It is not your turn.")
        self.apply(move)
        self._previous = finished or self._previous
        self._add_scenes(news)

    def is_settled(self, is_computer_played: Callable[[int], bool]) -> bool:
        """Whether `settle` has nothing to do, so that the match waits for a person."""
        member = self.to_play
        return member is not None and not is_computer_played(member)

    def settle(self, is_computer_played: Callable[[int], bool], news: News) -> None:
        """Make the computer's rolls and moves, and score a finished round. This may solve."""
        for _ in self.play_computers(lambda index: is_computer_played(self.members[index])):
            self._add_scenes(news)
        self.record_round()

    def previous_round(self) -> Match | None:
        """The match as the last round left it, for whoever had not yet asked the coach about that."""
        return None if self._previous is None else match_from_dict(self._previous)

    @property
    def has_previous_round(self) -> bool:
        return self._previous is not None

    def to_json(self) -> str:
        sheet = self.sheet or Sheet()
        saved = _Saved(match_to_dict(self.match), self.members, sheet, self.step, self._previous)
        return msgspec.json.encode(saved).decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        saved = msgspec.json.decode(text, type=_Saved)
        shared = cls(match_from_dict(saved.match), saved.members, saved.step, saved.sheet)
        shared._previous = saved.previous
        return shared

    def _after_step(self) -> None:
        self.step += 1

    def _add_scenes(self, news: News) -> None:
        scenes: dict[tuple[Viewer, Language], list[Scene]] = {}
        for member, by_language in news.items():
            viewer = self.viewer_just_now(member)
            for language, seen in by_language.items():
                if (viewer, language) not in scenes:
                    with worded_in(language):
                        scenes[viewer, language] = self.scenes(viewer)
                seen += scenes[viewer, language]
