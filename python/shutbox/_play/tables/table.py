"""A table: who is at it, what they play, and who may do what. It knows nothing of connections or disks."""

from collections.abc import Mapping
from itertools import count
from typing import Any, Self

import msgspec
from msgspec import Struct

from shutbox._core import MAX_PLAYERS
from shutbox._games.match import Contestant
from shutbox._play import computers
from shutbox._play.actions import Change, NewGame, NextRound
from shutbox._play.errors import RefusedError
from shutbox._play.tables import limits
from shutbox._play.tables.lesson import Lesson
from shutbox._play.tables.messages import (
    AddComputer,
    Command,
    EndClass,
    HostAction,
    Kind,
    Manage,
    Move,
    Reopen,
    Stage,
)
from shutbox._play.tables.roster import Member, Roster
from shutbox._play.tables.setup import Setup
from shutbox._play.tables.shared_match import News, SharedMatch

_HEAD = "table"
_MATCH = "match"


class _Head(Struct):
    kind: Kind
    roster: Roster
    setup: dict[str, Any]
    starts: int


class Table:
    """A refused action raises a `ShutboxError`. After any other, call `settle` unless `is_settled`."""

    def __init__(self, kind: Kind, roster: Roster, setup: Setup, starts: int = 0) -> None:
        self.kind = kind
        self.roster = roster
        self.setup = setup
        self.shared: SharedMatch | None = None
        self.lesson: Lesson | None = None
        self.present: set[int] = set()
        """The members who are connected, which is not stored."""
        self._starts = starts

    @classmethod
    def founded(cls, kind: Kind, name: str, key: str) -> Self:
        roster = Roster()
        roster.host = roster.add(name, seated=kind == "match", key=key).id
        return cls(kind, roster, Setup())

    @property
    def host(self) -> Member:
        return next(member for member in self.roster.members if member.id == self.roster.host)

    @property
    def name(self) -> str:
        return f"{self.host.name}'s {'table' if self.kind == 'match' else 'class'}"

    @property
    def stage(self) -> Stage:
        if self.shared is not None:
            return "over" if self.shared.match.is_over else "playing"
        if self.lesson is not None:
            return "over" if self.lesson.is_over else "playing"
        return "lobby"

    @property
    def has_free_seat(self) -> bool:
        return len(self.roster.seated) < (MAX_PLAYERS if self.kind == "match" else limits.PUPILS)

    def play_of(self, member: int) -> SharedMatch | None:
        """The match on a member's screen."""
        pupil = self.lesson and self.lesson.pupils.get(member)
        return pupil.play if pupil else self.shared

    def why_not_start(self) -> str:
        """Empty if it can."""
        seated = self.roster.seated
        if self.kind == "class":
            return "" if seated else "Waiting for the first pupil to join."
        if len(seated) < 2:
            return "Waiting for a second player. Invite a friend, or add a computer player."
        return "" if any(member.key for member in seated) else "A person must have one of the seats."

    def host_actions(self, member: Member) -> tuple[HostAction, ...]:
        """What the host can do about a member now."""
        is_other, is_here, stage = member.id != self.roster.host, member.id in self.present, self.stage
        plays = stage == "playing" and self.shared is not None and member.id in self.shared.members
        possible: dict[HostAction, object] = {
            "seat": not member.seated and self.has_free_seat and (is_other or self.kind == "match"),
            "unseat": member.seated and member.key and stage == "lobby",
            "stand_in": plays and member.key and not is_here and not member.stand_in,
            # A pupil who became host could read the class's dice.
            "make_host": is_other and is_here and (self.kind == "match" or not member.seated),
            "remove": is_other and (member.key or not plays),
        }
        return tuple(action for action, can in possible.items() if can)

    def may_leave(self, member: Member) -> bool:
        """Not a watcher, who just goes; nor a pupil whose results the host needs; nor the last person."""
        if member.id == self.roster.host:
            return self.next_host() is not None
        return member.seated and self.lesson is None

    def next_host(self) -> Member | None:
        """Who would take over from the host. A class stays with its teacher."""
        others = (one for one in self.roster.seated if one.id in self.present and one.id != self.roster.host)
        return next(others, None) if self.kind == "match" else None

    def join(self, name: str, key: str) -> Member:
        if self.setup.locked:
            raise RefusedError("The host has closed this table to newcomers.")
        self.roster.make_room(name, self.present)
        return self.roster.add(name, seated=self.stage == "lobby" and self.has_free_seat, key=key)

    def leave(self, member: Member) -> None:
        if not self.may_leave(member):
            raise RefusedError("You cannot leave this table now, but you can close its page.")
        if member.id == self.roster.host:
            self.pass_on_hosting()
        self._remove(member)

    def pass_on_hosting(self) -> None:
        if (successor := self.next_host()) is not None:
            self.roster.host = successor.id

    def move(self, member: Member, move: Move, step: int, news: News) -> None:
        play = self.play_of(member.id)
        if isinstance(move, NextRound) and self.kind == "match":
            self.check_host(member)
        elif play is not None and member.id not in play.members:
            raise RefusedError("You are watching.")
        if play is None:
            raise RefusedError("You have no game to play just now.")
        if step != play.step:
            raise RefusedError("The game had moved on, so that was not played.")
        (self.lesson or play).move(member.id, move, news)

    def command(self, member: Member, command: Command, news: News) -> None:
        self.check_host(member)
        match command:
            case NewGame():
                self._start(news)
            case Change(name, value):
                self.setup = self.setup.changed(name, value, started=self.stage != "lobby")
            case AddComputer(level):
                self._add_computer(level)
            case Manage(action, id):
                self._manage(action, id)
            case Reopen():
                self.shared = self.lesson = None
            case EndClass():
                if self.lesson is None:
                    raise RefusedError("No class is being played.")
                self.lesson.end()

    def check_host(self, member: Member) -> None:
        if member.id != self.roster.host:
            raise RefusedError("Only the host can do that.")

    def is_computer_played(self, id: int) -> bool:
        """Whether the computer plays a seat: its own, one handed to it, or that of someone who has gone."""
        member = self.roster.find(id)
        return member is None or member.key is None or member.stand_in

    def is_settled(self) -> bool:
        if self.shared is not None:
            return self.shared.is_settled(self.is_computer_played)
        return self.lesson is None or self.lesson.is_settled()

    def settle(self, news: News) -> None:
        """Do all that follows from an action without a person. This may solve, and so be slow."""
        if self.shared is not None:
            self.shared.settle(self.is_computer_played, news)
        if self.lesson is not None:
            self.lesson.settle()

    def parts(self) -> dict[str, str]:
        """The table as the store keeps it."""
        head = _Head(self.kind, self.roster, self.setup.saved, self._starts)
        parts = {_HEAD: msgspec.json.encode(head).decode()}
        if self.shared is not None:
            parts[_MATCH] = self.shared.to_json()
        return parts if self.lesson is None else parts | self.lesson.parts()

    @classmethod
    def from_parts(cls, parts: Mapping[str, str]) -> Self:
        head = msgspec.json.decode(parts[_HEAD], type=_Head)
        table = cls(head.kind, head.roster, Setup.from_saved(head.setup), head.starts)
        table.shared = SharedMatch.from_json(parts[_MATCH]) if _MATCH in parts else None
        table.lesson = Lesson.from_parts(table.setup.terms.rules, parts)
        return table

    @property
    def _first_step(self) -> int:
        """Where a game's steps count from, so that no move meant for one game fits the next."""
        return self._starts << 24

    def _start(self, news: News) -> None:
        if self.stage == "playing":
            raise RefusedError("The game has already started.")
        if reason := self.why_not_start():
            raise RefusedError(reason)
        seated, terms = self.roster.seated, self.setup.terms
        self._starts += 1
        if self.kind == "class":
            self.lesson = Lesson.begin(terms.rules, self.setup.turns, same_dice=self.setup.same_dice)
            for member in seated:
                self.lesson.admit(member.id, member.name, self._first_step)
            return
        contestants = [
            Contestant(one.name)
            if one.level is None
            else computers.contestant(one.name, one.level, terms, len(seated))
            for one in seated
        ]
        self.shared = SharedMatch(terms.start(contestants), [one.id for one in seated], self._first_step)
        self.shared.begin(news)

    def _add_computer(self, level: str) -> None:
        if self.kind == "class" or self.stage == "playing":
            raise RefusedError("A computer player can be added to a table, before a match.")
        if level not in computers.LEVELS:
            raise RefusedError("There is no such computer player.")
        if not self.has_free_seat:
            raise RefusedError(f"All {MAX_PLAYERS} seats are taken.")
        names = (f"Computer {number}" if number > 1 else "Computer" for number in count(1))
        self.roster.add(next(name for name in names if not self.roster.has(name)), seated=True, level=level)

    def _manage(self, action: HostAction, id: int) -> None:
        member = self.roster.find(id)
        if member is None or action not in self.host_actions(member):
            raise RefusedError("That can no longer be done.")
        match action:
            case "seat" | "unseat":
                member.seated = action == "seat"
                if self.lesson is not None and not self.lesson.is_over:
                    self.lesson.admit(member.id, member.name, self._first_step)
            case "stand_in":
                member.stand_in = True
            case "make_host":
                self.roster.host = member.id
            case "remove":
                self._remove(member)

    def _remove(self, member: Member) -> None:
        self.roster.members.remove(member)
        if self.lesson is not None:
            self.lesson.dismiss(member.id)
