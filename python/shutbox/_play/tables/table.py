"""What every table has: members, a host and a game. `MatchTable` and `ClassTable` add the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias, assert_never

import msgspec
from msgspec import Struct

from shutbox._base.language import _, ngettext
from shutbox._play.actions import Change, NewGame
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, Option
from shutbox._play.tables import limits
from shutbox._play.tables.messages import (
    Answer,
    Command,
    EndLesson,
    Erase,
    HostAction,
    Kind,
    KindCommand,
    KindQuestion,
    LetIn,
    Manage,
    Move,
    RemovedItem,
    Rename,
    Restore,
    Stage,
    TableAction,
    ToLobby,
)
from shutbox._play.tables.report import ClassReport
from shutbox._play.tables.roster import Member, Roster
from shutbox._play.tables.setup import Setup
from shutbox._play.tables.shared_match import News, SharedMatch
from shutbox._play.view import MatchView

HEAD = "table"

Archive: TypeAlias = Mapping[str, str]
"""The parts that `Table.archived_parts` named."""


class Keeping(NamedTuple):
    """What the store must know, without reading a table, to erase things in time."""

    idle_days: int | None
    """It is erased after so many days without a change or, if `None`, never."""
    next_erasure: float | None = None
    """When to call `Table.erase_due`."""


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
    hosts_name_taken: ClassVar[str]
    """What to tell someone who types the host's name, in `N_`."""

    def __init__(self, head: Head, parts: Mapping[str, str]) -> None:
        self.roster = head.roster
        self.setup = Setup.from_saved(head.setup)
        self.starts = head.starts
        self.is_deleted = False
        """Whether an action has left nothing to store."""
        # The server sets these three, which are in none of the parts.
        self.present: set[int] = set()
        """The members who are connected."""
        self.teachers_keys: frozenset[str] = frozenset()
        self.kept_until: float | None = None

    # Members

    @property
    def host(self) -> Member:
        return next(member for member in self.roster.members if member.id == self.roster.host)

    @property
    def has_free_seat(self) -> bool:
        return len(self.roster.seated) < self.seats

    def _check_free_seat(self) -> None:
        if not self.has_free_seat:
            raise RefusedError(_("All {seats} seats are taken.", seats=self.seats))

    def check_host(self, member: Member) -> None:
        if member.id != self.roster.host:
            raise RefusedError(_("Only the host can do that."))

    def members_by_key(self) -> dict[str, Member]:
        """Whom each secret lets in, by its hash. A removed class lets in only its teacher."""
        members = () if self.is_removed else self.roster.members
        return {key: one for one in members for key in one.keys} | dict.fromkeys(
            self.teachers_keys, self.host
        )

    def is_let_in(self, member: Member) -> bool:
        """Whether a member may see anything of the others."""
        return member.claims is None

    def join(self, name: str, key: str, other_keys: Sequence[str], *, returning: bool) -> None:
        """`other_keys` are those of the browser's other secrets.

        With `returning`, someone whose name is taken says that it is theirs. Not the host's, whose place a
        slip of the finger must not give away.
        """
        self.roster.make_room(name, self.present)
        known = self.roster.named(name)
        if known and known.id == self.roster.host:
            raise RefusedError(_(self.hosts_name_taken))
        if known and not known.computer:
            if not returning:
                raise RefusedError(
                    _("Someone here has that name. If it is not you, choose another."), "name_taken"
                )
            self.roster.add_claim(known, key)
        elif self.setup.locked and not known:
            raise RefusedError(_("{table} is closed to newcomers.", table=self.name))
        else:
            new = self.roster.add(name, key)
            new.shares_device = any(own in other_keys for one in self.roster.members for own in one.keys)
            new.seated = self._seats_newcomer(new) and self.has_free_seat and not self.roster.asks_host

    def note_done(self, member: Member, action_id: int) -> None:
        """A host may have many actions on their way, from several devices. Anyone else has one."""
        most = limits.HOSTS_ACTIONS if member.id == self.roster.host else 1
        member.done = (*member.done, action_id)[-most:]

    def leave(self, member: Member) -> None:
        if not self.may_leave(member):
            raise RefusedError(_("You cannot leave this table now, but you can close its page."))
        if member.id == self.roster.host:
            self.pass_on_hosting()
        self.roster.remove(member)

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
        wait = ngettext(
            "If the host is away for {count} minute, {name} takes over.",
            "If the host is away for {count} minutes, {name} takes over.",
            self.host_wait_minutes(),
            name=successor.name,
        )
        return [wait]

    def pass_on_hosting(self) -> None:
        if (successor := self.next_host()) is not None:
            self.roster.make_host(successor)

    def host_actions(self, member: Member) -> tuple[HostAction, ...]:
        """What the host can do about a member now."""
        if member.claims is not None:
            return "approve", "remove"
        return tuple(action for action, possible in self._possible_actions(member).items() if possible)

    def command(self, command: Command, starts: int, news: News, time: float, archive: Archive) -> None:
        """The host's. `starts` is what their screen had, which may be long out of date after a break."""
        if self.is_removed and not isinstance(command, Restore | Erase):
            raise RefusedError(_("This class has been removed. Bring it back first."))
        if starts != self.starts and isinstance(command, NewGame | ToLobby | EndLesson):
            raise RefusedError(_("Another game had been started since then, so nothing was changed."))
        match command:
            case NewGame():
                if self.stage == "playing":
                    raise RefusedError(_("The game has already started."))
                if reason := self.why_not_start():
                    raise RefusedError(reason)
                self.starts += 1
                self.roster.asks_host = False
                self._put_away()
                self._start(news, time)
            case ToLobby():
                self._put_away()
            case Change(name, value):
                self.setup = self.setup.changed(name, value, started=self.stage != "lobby")
            case Manage(action, id):
                self._manage(action, id, time)
            case LetIn(ids):
                self._let_in(ids)
            case Rename(id, name):
                self.roster.rename(self._manageable("rename", id), name)
            case _:
                self._kind_command(command, time, archive)

    def _let_in(self, ids: list[int]) -> None:
        for member in filter(None, map(self.roster.find, ids)):
            if member.claims is not None:
                self.roster.approve(member)
            elif "seat" in self.host_actions(member):
                self._seat(member)

    def _manageable(self, action: HostAction, id: int) -> Member:
        member = self.roster.find(id)
        if member is None or action not in self.host_actions(member):
            raise RefusedError(_("That can no longer be done."))
        return member

    def _manage(self, action: HostAction, id: int, time: float) -> None:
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
                self._dismiss(member, time)
            case "rename" | "merge":
                raise RefusedError(_("Give the other name."))
            case _:
                assert_never(action)

    def _seat(self, member: Member) -> None:
        member.seated = True

    def _dismiss(self, member: Member, time: float) -> None:
        self.roster.asks_host |= not member.computer and member.claims is None
        self.roster.remove(member)

    @abstractmethod
    def _seats_newcomer(self, newcomer: Member) -> bool:
        """Whether someone who joins now is given a free seat, without the host's being asked."""

    @abstractmethod
    def _possible_actions(self, member: Member) -> dict[HostAction, object]: ...

    @abstractmethod
    def _kind_command(self, command: KindCommand, time: float, archive: Archive) -> None: ...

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
            raise RefusedError(_("You have no game to play just now."))
        if step != game.step:
            raise RefusedError(_("The game had moved on, so that was not played."))
        self._move(member, game, move, news)

    def note_hint(self, member: Member) -> None:
        """Record that a pupil was given a hint. Only a class does."""
        raise NotImplementedError

    @abstractmethod
    def is_settled(self) -> bool: ...

    @abstractmethod
    def settle(self, news: News) -> None:
        """Do all that follows from an action without a person. This may solve, and so be slow."""

    @property
    def first_step(self) -> int:
        """Where a game's steps count from, so that no move meant for one game fits the next."""
        return self.starts << 24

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
    def waiting(self) -> list[Member]:
        """Those who want a seat or their own back, and whom the host should be asked about."""

    @abstractmethod
    def answer(self, member: Member, question: KindQuestion, archive: Archive) -> Answer:
        """This may solve."""

    def computer_levels(self) -> Sequence[Option]:
        """The computer players that can be added now."""
        return ()

    def report(self, member: Member) -> ClassReport | None:
        return None

    @property
    def is_removed(self) -> bool:
        return False

    def removed(self) -> list[RemovedItem]:
        return []

    def plays_alone(self, member: int) -> bool:
        """Whether a member sees their own box and nothing of the others."""
        return False

    # The stored form

    def parts(self) -> dict[str, str]:
        head = Head(self.kind, self.roster, self.setup.saved, self.starts)
        return {HEAD: msgspec.json.encode(head).decode()}

    @abstractmethod
    def keeping(self) -> Keeping: ...

    def erase_due(self, time: float, archive: Archive) -> None:
        """Erase what was removed long enough ago. Only a class keeps such things."""
        raise NotImplementedError

    def archived_parts(self, action: TableAction | None) -> list[str]:
        """The parts, beyond those that stay in memory, that an action needs. `None` is for `erase_due`."""
        return []

    def take_archive_changes(self) -> dict[str, str | None]:
        """Such parts to write or, where `None`, to delete. Each change is given once."""
        return {}
