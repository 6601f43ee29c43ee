"""One match, whose contestants sit at different screens."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeAlias

import msgspec
from msgspec import Struct

from shutbox._base.language import Language, _, worded_in
from shutbox._games.match import Match, match_from_dict, match_to_dict
from shutbox._play.actions import NextRound
from shutbox._play.errors import RefusedError
from shutbox._play.scenes import Scene
from shutbox._play.session import Session
from shutbox._play.sheet import LuckAndCost, ScoreSheet, Sheet, score_sheet
from shutbox._play.tables.messages import Move
from shutbox._play.tables.names import computer_name
from shutbox._play.tables.turn_result import Hinted
from shutbox._play.viewer import Viewer

News: TypeAlias = Mapping[int, Mapping[Language, list[Scene]]]
"""The scenes that one change to the table has produced so far, for each connected member, by language."""


class Seat(Struct, omit_defaults=True):
    """Who a contestant is, whom the match knows by a number. A person may leave, so their name is here."""

    member: int
    name: str = ""
    computer: int = 0
    """As in `Member`."""
    expert_played: bool = False
    """Whether Expert has rolled or moved in this person's place."""

    @property
    def display_name(self) -> str:
        if self.expert_played:
            # Translators: a player's name, once the computer player Expert has played in their place.
            return _("{name} with Expert", name=self.name)
        return computer_name(self.computer) if self.computer else self.name


class _Saved(Struct):
    match: dict[str, Any]
    seats: list[Seat]
    sheet: Sheet
    step: int
    previous: dict[str, Any] | None
    hinted: list[Hinted]


class SharedMatch(Session):
    """`members` holds each contestant's member id. A pupil's game is a match of one, with no score sheet.

    `step` counts the actions so far, so that a move made on an outdated view can be refused.
    """

    def __init__(self, match: Match, seats: Sequence[Seat], step: int, sheet: Sheet | None = None) -> None:
        super().__init__(match, (sheet or Sheet()) if len(seats) > 1 else None)
        self._seats = list(seats)
        self.members = [seat.member for seat in seats]
        self.step = step
        self.hinted: list[Hinted] = []
        """In a pupil's present turn."""
        self._previous: dict[str, Any] | None = None

    def viewer(self, member: int | None) -> Viewer:
        """A watcher, unless the member has a seat. A result is not "yours" if Expert had a hand in it."""
        names = tuple(seat.display_name for seat in self._seats)
        if member is None or member not in self.members:
            return Viewer(None, frozenset(), names)
        index = self.members.index(member)
        is_shared = self._seats[index].expert_played and self.match.game.is_over
        return Viewer(None if is_shared else index, frozenset({index}), names)

    def viewers_just_now(self) -> Callable[[int], Viewer]:
        """Each member's viewer. All but who is to play and who rolled last are one watcher."""
        match, to_play = self.match, self.to_play
        if to_play is None:
            return self.viewer
        last = [self.members[match.seats[step.seat]] for step in match.game.history[-1:]]
        own, watcher = {member: self.viewer(member) for member in {to_play, *last}}, self.viewer(None)
        return lambda member: own.get(member, watcher)

    @property
    def to_play(self) -> int | None:
        """The member whose turn it is."""
        current = self.match.current
        return None if current is None else self.members[current]

    def move(self, member: int, move: Move, news: News) -> None:
        """A member's roll or move, or the next round. The table says who may start that."""
        finished = match_to_dict(self.match) if isinstance(move, NextRound) else None
        if not finished and member != self.to_play:
            raise RefusedError(_("It is not your turn."))
        self.apply(move)
        if finished:
            self._previous, self.hinted = finished, []
        self.add_scenes(news)

    def note_hint(self) -> None:
        state = self.match.game.state
        if (place := (state.open_tiles, state.roll is not None)) not in self.hinted:
            self.hinted.append(place)

    def is_settled(self, is_computer_played: Callable[[int], bool]) -> bool:
        """Whether `settle` has nothing to do, so that the match waits for a person."""
        member = self.to_play
        return member is not None and not is_computer_played(member)

    def settle(self, is_computer_played: Callable[[int], bool], news: News) -> None:
        """Make the computer's rolls and moves, and score a finished round. This may solve."""
        player = self.match.current
        for _step in self.play_computers(lambda index: is_computer_played(self.members[index])):
            assert player is not None
            self._seats[player].expert_played = not self._seats[player].computer
            self.add_scenes(news)
            player = self.match.current
        self.record_round()

    def score_sheet(self, viewer: Viewer) -> ScoreSheet:
        """Nobody is given the credit for Expert's luck and choices."""
        sheet = (self.sheet or Sheet()).up_to_date(self.match)
        sheet.tallies = tuple(
            LuckAndCost() if seat.expert_played else tally
            for seat, tally in zip(self._seats, sheet.tallies, strict=False)
        )
        return score_sheet(self.match, sheet, viewer)

    def previous_round(self) -> Match | None:
        """The match as the last round left it, for whoever had not yet asked the coach about that."""
        return None if self._previous is None else match_from_dict(self._previous)

    @property
    def has_previous_round(self) -> bool:
        return self._previous is not None

    def to_json(self) -> str:
        sheet = self.sheet or Sheet()
        saved = _Saved(match_to_dict(self.match), self._seats, sheet, self.step, self._previous, self.hinted)
        return msgspec.json.encode(saved).decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        saved = msgspec.json.decode(text, type=_Saved)
        shared = cls(match_from_dict(saved.match), saved.seats, saved.step, saved.sheet)
        shared._previous, shared.hinted = saved.previous, saved.hinted
        return shared

    def add_scenes(self, news: News) -> None:
        """Add those of the latest action, or of a new round's start, for each member in the news."""
        scenes: dict[tuple[Viewer, Language], list[Scene]] = {}
        viewer_of = self.viewers_just_now()
        for member, by_language in news.items():
            viewer = viewer_of(member)
            for language, seen in by_language.items():
                if (viewer, language) not in scenes:
                    with worded_in(language):
                        scenes[viewer, language] = self.scenes(viewer)
                seen += scenes[viewer, language]

    def _after_step(self) -> None:
        self.step += 1
