"""What every table has: members, a host and a game. `MatchTable` and `ClassTable` add the rest."""

import hmac
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, assert_never

import msgspec
from msgspec import Struct

from shutbox._base.words import counted
from shutbox._play.actions import Change, NewGame
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, Option
from shutbox._play.tables import limits
from shutbox._play.tables.codes import key_of
from shutbox._play.tables.messages import (
    Answer,
    Command,
    HostAction,
    Kind,
    KindCommand,
    KindQuestion,
    LetIn,
    Manage,
    Move,
    Rename,
    Reopen,
    Stage,
)
from shutbox._play.tables.report import ClassReport
from shutbox._play.tables.roster import Member, Roster
from shutbox._play.tables.setup import Setup
from shutbox._play.tables.shared_match import News, SharedMatch
from shutbox._play.view import MatchView

HEAD = "table"


class Head(Struct):
    """The part of the stored form that every table has."""

    kind: Kind
    roster: Roster
    setup: dict[str, Any]
    starts: int


class Table(ABC):
    """A refused action raises a `ShutboxError`. After any other, call `settle` unless `is_settled`.

    The store keeps a table as named parts, each a JSON text. A subclass is made from them.
    """

    kind: ClassVar[Kind]
    seats: ClassVar[int]
    host_plays: ClassVar[bool]
    hosts_way_back: ClassVar[str]
    """Advice to a host who types their name on another device."""
    idle_days: ClassVar[int]
    """It is deleted after so many days without a change."""

    def __init__(self, head: Head, parts: Mapping[str, str]) -> None:
        self.roster = head.roster
        self.setup = Setup.from_saved(head.setup)
        self.present: set[int] = set()
        """The members who are connected, which is not stored."""
        self._starts = head.starts

    # Members

    @property
    def host(self) -> Member:
        return next(member for member in self.roster.members if member.id == self.roster.host)

    @property
    def has_free_seat(self) -> bool:
        return len(self.roster.seated) < self.seats

    def check_host(self, member: Member) -> None:
        if member.id != self.roster.host:
            raise RefusedError("Only the host can do that.")

    def join(self, name: str, key: str, *, returning: bool) -> None:
        """With `returning`, someone whose name is taken says that it is theirs.

        Not the host's, whose place a slip of the finger must not give away.
        """
        self.roster.make_room(name, self.present)
        known = self.roster.named(name)
        if known and known.id == self.roster.host:
            raise RefusedError(f"The host has that name. If that is you, {self.hosts_way_back}.")
        if known and known.key is not None:
            if not returning:
                raise RefusedError(
                    "Someone here has that name. If it is not you, choose another.", "name_taken"
                )
            self.roster.add_claim(known, key)
        elif self.setup.locked and not known:
            raise RefusedError(f"{self.name} is closed to newcomers.")
        else:
            seated = self._seats_newcomers and self.has_free_seat and not self.roster.asks_host
            self.roster.add(name, seated=seated, key=key)

    def set_host_key(self, member: Member, host_key: str, own_key: str) -> None:
        """Replace the host's key, and sign them out everywhere but in the browser that has `own_key`."""
        self.check_host(member)
        self.roster.host_key, member.key, member.other_keys = key_of(host_key), own_key, ()

    def add_hosts_computer(self, host_key: str, key: str) -> None:
        if not hmac.compare_digest(self.roster.host_key or "", key_of(host_key)):
            raise RefusedError("That is not this class's key. It may have been replaced by a new one.")
        self.host.other_keys = (key, *self.host.other_keys)[: limits.HOSTS_COMPUTERS - 1]

    def leave(self, member: Member) -> None:
        if not self.may_leave(member):
            raise RefusedError("You cannot leave this table now, but you can close its page.")
        if member.id == self.roster.host:
            self.pass_on_hosting()
        self._remove(member)

    def may_leave(self, member: Member) -> bool:
        """Whether a member can give up their seat. Someone without one just closes the page."""
        return self.next_host() is not None if member.id == self.roster.host else member.seated

    def next_host(self) -> Member | None:
        """Who would take over from the host, if anyone."""
        return None

    def host_wait_minutes(self) -> int:
        """How long `next_host` waits for an absent host."""
        return 0

    def host_absence(self) -> list[str]:
        """A sentence on what will happen, while an absent host is waited for."""
        successor = None if self.roster.host in self.present else self.next_host()
        if successor is None:
            return []
        wait = counted(self.host_wait_minutes(), "minute")
        return [f"If the host is away for {wait}, {successor.name} takes over."]

    def pass_on_hosting(self) -> None:
        if (successor := self.next_host()) is not None:
            self.roster.make_host(successor)

    def host_actions(self, member: Member) -> tuple[HostAction, ...]:
        """What the host can do about a member now."""
        if member.claims is not None:
            return "approve", "remove"
        return tuple(action for action, possible in self._possible_actions(member).items() if possible)

    def command(self, member: Member, command: Command, news: News, time: float) -> None:
        self.check_host(member)
        match command:
            case NewGame():
                if self.stage == "playing":
                    raise RefusedError("The game has already started.")
                if reason := self.why_not_start():
                    raise RefusedError(reason)
                self._starts += 1
                self.roster.asks_host = False
                self._put_away()
                self._start(news, time)
            case Reopen():
                self._put_away()
            case Change(name, value):
                self.setup = self.setup.changed(name, value, started=self.stage != "lobby")
            case Manage(action, id):
                self._manage(action, id)
            case LetIn(ids):
                self._let_in(ids)
            case Rename(id, name):
                self.roster.rename(self._manageable("rename", id), name)
            case _:
                self._kind_command(command)

    def _let_in(self, ids: list[int]) -> None:
        for member in filter(None, map(self.roster.find, ids)):
            if member.claims is not None:
                self.roster.approve(member)
            elif "seat" in self.host_actions(member):
                self._seat(member)

    def _manageable(self, action: HostAction, id: int) -> Member:
        member = self.roster.find(id)
        if member is None or action not in self.host_actions(member):
            raise RefusedError("That can no longer be done.")
        return member

    def _manage(self, action: HostAction, id: int) -> None:
        member = self._manageable(action, id)
        match action:
            case "seat":
                self._seat(member)
            case "unseat":
                member.seated = False
            case "stand_in":
                member.stand_in = True
            case "make_host":
                self.roster.make_host(member)
            case "approve":
                self.roster.approve(member)
            case "remove":
                self.roster.asks_host |= member.key is not None and member.claims is None
                self._remove(member)
            case "rename":
                raise RefusedError("Give the new name.")
            case _:
                assert_never(action)

    def _seat(self, member: Member) -> None:
        member.seated = True

    def _remove(self, member: Member) -> None:
        self.roster.remove(member)

    @property
    @abstractmethod
    def _seats_newcomers(self) -> bool:
        """Whether someone who joins now is given a free seat."""

    @abstractmethod
    def _possible_actions(self, member: Member) -> dict[HostAction, object]: ...

    @abstractmethod
    def _kind_command(self, command: KindCommand) -> None: ...

    # The game

    @property
    @abstractmethod
    def stage(self) -> Stage: ...

    @abstractmethod
    def why_not_start(self) -> str:
        """Empty if it can."""

    @abstractmethod
    def game_of(self, member: int) -> SharedMatch | None:
        """The match on a member's screen."""

    def move(self, member: Member, move: Move, step: int, news: News) -> None:
        game = self.game_of(member.id)
        if game is None:
            raise RefusedError("You have no game to play just now.")
        if step != game.step:
            raise RefusedError("The game had moved on, so that was not played.")
        self._move(member, game, move, news)

    @abstractmethod
    def is_settled(self) -> bool: ...

    @abstractmethod
    def settle(self, news: News) -> None:
        """Do all that follows from an action without a person. This may solve, and so be slow."""

    @property
    def _first_step(self) -> int:
        """Where a game's steps count from, so that no move meant for one game fits the next."""
        return self._starts << 24

    @abstractmethod
    def _start(self, news: News, time: float) -> None: ...

    @abstractmethod
    def _move(self, member: Member, game: SharedMatch, move: Move, news: News) -> None: ...

    @abstractmethod
    def _put_away(self) -> None:
        """Go back to the lobby, keeping what is kept of a game."""

    # What members see, which `views.py` puts together

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def about(self) -> Sequence[str]:
        """What will be played, in sentences."""

    @abstractmethod
    def controls(self) -> Sequence[Control]:
        """The host's settings."""

    @abstractmethod
    def boards(self) -> Callable[[Member, SharedMatch], MatchView | None]:
        """A function that gives each member's view of their game, for as long as nothing changes."""

    @abstractmethod
    def earlier_games(self) -> int:
        """How many finished matches or lessons can be looked up."""

    @abstractmethod
    def waiting_for_seats(self) -> list[Member]:
        """Those whom the host should be asked about."""

    @abstractmethod
    def answer(self, member: Member, question: KindQuestion, archive: Mapping[str, str]) -> Answer:
        """`archive` holds the parts that `archived_parts` named. This may solve."""

    def computer_levels(self) -> Sequence[Option]:
        """The computer players that can be added now."""
        return ()

    def report(self) -> ClassReport | None:
        return None

    def plays_alone(self, member: int) -> bool:
        """Whether a member sees their own box and nothing of the others."""
        return False

    # The stored form

    def parts(self) -> dict[str, str]:
        head = Head(self.kind, self.roster, self.setup.saved, self._starts)
        return {HEAD: msgspec.json.encode(head).decode()}

    def archived_parts(self, member: Member, question: KindQuestion) -> list[str]:
        """The parts, beyond those that stay in memory, that the answer to a question needs."""
        return []

    def take_archive_changes(self) -> dict[str, str | None]:
        """Such parts to write or, where `None`, to delete. Each change is given once."""
        return {}
