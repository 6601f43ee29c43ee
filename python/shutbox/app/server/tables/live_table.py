"""A table in memory, with the browsers connected to it. Each change is made, stored, and only then sent."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, assert_never

from shutbox._base.language import N_, Language, _, current_language, worded_in
from shutbox._play import channel
from shutbox._play.actions import AskHint
from shutbox._play.errors import Cause, Refusal, RefusedError
from shutbox._play.scenes import Scene
from shutbox._play.tables import codes, limits, views
from shutbox._play.tables.kinds import table_from_parts
from shutbox._play.tables.messages import (
    Act,
    Answer,
    Command,
    Enter,
    Erase,
    GameQuestion,
    Invitation,
    Invite,
    KindQuestion,
    Leave,
    Move,
    ShowLastMatch,
    Update,
)
from shutbox._play.tables.roster import Member
from shutbox._play.tables.shared_match import News
from shutbox._play.tables.table import Table
from shutbox.app.server.tables import keys
from shutbox.app.server.tables.database import StoreError
from shutbox.app.server.tables.store import Change, OvertakenError, Store, Stored

_NOT_HERE = N_("You are no longer at this table.")


class Services(NamedTuple):
    """What the tables need of the server around them."""

    store: Store
    in_thread: Callable[[Callable[[], Any], str], Awaitable[Any]]
    """Does work that may be slow, and counts it against an address."""
    invite: Callable[[str, str], Invitation]
    """The invitation to a code, for a browser that has the app at an address."""
    clock: Callable[[], float]


@dataclass(eq=False)
class Connection:
    """One browser tab. A member may have several, or none."""

    address: str
    send: Callable[[bytes], None]
    language: Language = field(default_factory=current_language)
    key: str = ""
    """The hash of its secret, once it has asked to enter."""
    table: "LiveTable | None" = None
    member: int | None = None

    def push(self, message: Update | Refusal) -> None:
        self.send(channel.wrap(channel.PUSH, message))

    def turn_away(self, reason: str, cause: Cause) -> None:
        """Say that it is at no table. The reason is in `N_`, since it may come of another's request."""
        self.member = None
        with worded_in(self.language):
            self.push(Refusal(_(reason), cause))


class LiveTable:
    """Hold `lock` to call any method. A refusal is a `ShutboxError`, and has changed nothing."""

    def __init__(self, code: str, services: Services) -> None:
        self.code = code
        self.lock = asyncio.Lock()
        self.users = 0
        """How many are using this object or waiting to. The server drops it when there are none."""
        self.table: Table | None = None
        self._host_absent_since: float | None = None
        self._services = services
        self._connections: list[Connection] = []
        self._stored = Stored(0, {})

    async def load(self, address: str) -> Table | None:
        """The table, if there is one with this code. A class's keys are read afresh."""
        store = self._services.store
        if self.table is None and (stored := await store.load(self.code)):
            self.table = await self._services.in_thread(lambda: table_from_parts(stored.parts), address)
            self._stored = stored
        if self.table is not None and self.table.kind == "class":
            found = (await store.run(lambda database: keys.keys_of(database, [self.code])))[self.code]
            if found != self.table.teachers_keys:
                self.table.teachers_keys = found
                self._publish_to_all()
        return self.table

    async def enter(self, connection: Connection, request: Enter) -> None:
        table, key, address = self._table, connection.key, connection.address
        member, name = table.members_by_key().get(key), request.name
        if key in table.teachers_keys:
            await self._note_visit()
        elif member is not None:
            if member.stand_in:
                await self._change(lambda *_: setattr(member, "stand_in", False), address)
        elif name is not None:
            others = [codes.key_of(secret) for secret in request.others]
            await self._change(lambda *_: table.join(name, key, others, returning=request.returning), address)
        else:
            raise RefusedError(_(_why_out(table, None)), "no_table")
        self._connections.append(connection)
        self._publish_presence(connection)

    def disconnect(self, connection: Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)
            self._publish_presence(connection)
        connection.member = None

    async def act(self, connection: Connection, act: Act) -> Answer:
        table, action = self._table, act.action
        member = table.roster.find(connection.member)
        if member is None:
            raise RefusedError(_(_NOT_HERE))
        services, address = self._services, connection.address
        if isinstance(action, Invite | GameQuestion | KindQuestion):
            return await self._answer(member, action, address)
        if act.id in member.done:
            return Answer()
        if not isinstance(action, Move | Leave):
            table.check_host(member)
        archive = await services.store.load_parts(self.code, table.archived_parts(action))

        def apply(table: Table, news: News) -> None:
            if isinstance(action, Move):
                table.move(member, action, act.step, news)
            elif isinstance(action, Command):
                table.command(action, act.starts, news, services.clock(), archive)
            elif isinstance(action, Leave):
                table.leave(member)
            else:
                assert_never(action)
            table.note_done(member, act.id)

        news = await self._change(apply, address, quick=isinstance(action, Move))
        if isinstance(action, Move):
            self._publish(views.concerned_by_move(table, member.id), news)
        elif table.is_deleted:
            self._send_away(member, N_("It has been deleted for good."))
            self.close(N_("The host has deleted this table."))
        else:
            if isinstance(action, Leave):
                self._send_away(member, N_("You have left."))
            elif isinstance(action, Erase):
                await services.store.clean_up(after_erasure=True)
            self._publish_to_all(news)
        return Answer()

    async def erase_due(self) -> None:
        """Erase what was removed from a class long enough ago."""
        store, table = self._services.store, await self.load("")
        if table is None:
            return
        archive = await store.load_parts(self.code, table.archived_parts(None))
        await self._change(lambda *_: table.erase_due(self._services.clock(), archive), "")
        await store.clean_up(after_erasure=True)
        if table.is_deleted:
            self.close(N_("This class has been erased."))
        else:
            self._publish_to_all()

    @property
    def has_teacher(self) -> bool:
        """Whether it is a class whose teacher is connected."""
        table = self.table
        return table is not None and table.kind == "class" and table.roster.host in table.present

    @property
    def needs_new_host(self) -> bool:
        since = self._host_absent_since
        return since is not None and self._services.clock() - since >= 60 * self._table.host_wait_minutes()

    async def pass_on_hosting(self) -> None:
        await self._change(lambda table, _news: table.pass_on_hosting(), "")
        self._publish_to_all()

    def close(self, message: str, cause: Cause = "no_table") -> None:
        """Tell everyone that they are no longer at the table, and drop it from memory."""
        for connection in self._connections:
            connection.turn_away(message, cause)
        self._connections, self.table, self._host_absent_since = [], None, None

    @property
    def _table(self) -> Table:
        if self.table is None:
            raise RefusedError(_(_NOT_HERE))
        return self.table

    async def _note_visit(self) -> None:
        """A teacher can look at their class even while the store cannot be written to."""
        store, now = self._services.store, self._services.clock()
        with suppress(StoreError):
            await store.note_visits([self.code], now)
            self._table.kept_until = store.keep_days and now + store.keep_days * limits.DAY

    def _send_away(self, member: Member, message: str) -> None:
        """Disconnect a member who has gone by their own wish, which is no error."""
        for connection in [one for one in self._connections if one.member == member.id]:
            self._connections.remove(connection)
            connection.turn_away(message, "left")

    async def _change(
        self, work: Callable[[Table, News], object], address: str, *, quick: bool = False
    ) -> News:
        """Make a change and store it, or else leave the table as it was.

        Work runs in a thread, since it may solve a box, unless it is `quick`.
        """
        table, services = self._table, self._services
        news: dict[int, dict[Language, list[Scene]]] = {member: {} for member in table.present}
        for connection in self._connections:
            if connection.member in news:
                news[connection.member][connection.language] = []
        version, before = self._stored
        try:
            if quick:
                work(table, news)
            else:
                await services.in_thread(lambda: work(table, news), address)
            if not table.is_settled():
                await services.in_thread(lambda: table.settle(news), address)
            after = table.parts()
            changed = {
                name: after.get(name) for name in before | after if after.get(name) != before.get(name)
            }
            changed |= table.take_archive_changes()
            if table.is_deleted:
                await services.store.delete(self.code)
            else:
                await services.store.save(
                    Change(self.code, version + 1, services.clock(), changed, table.keeping())
                )
        except OvertakenError as error:
            self.close(str(error), "busy")
            raise
        except BaseException:
            self._roll_back(table)
            raise
        self._stored = Stored(version + 1, after)
        return news

    def _roll_back(self, table: Table) -> None:
        if table.is_deleted or table.take_archive_changes() or table.parts() != self._stored.parts:
            self.table = stored = table_from_parts(self._stored.parts)
            stored.present, stored.teachers_keys = table.present, table.teachers_keys
            stored.kept_until = table.kept_until

    async def _answer(
        self, member: Member, question: Invite | GameQuestion | KindQuestion, address: str
    ) -> Answer:
        table, services = self._table, self._services
        if isinstance(question, Invite):
            invite = partial(services.invite, self.code, question.page)
            return Answer(invitation=await services.in_thread(invite, address))
        if not table.is_let_in(member):
            raise RefusedError(_("You have not been let in yet."))
        if isinstance(question, GameQuestion):
            work = partial(views.game_answer, table, member, question)
        else:
            if not isinstance(question, ShowLastMatch):
                table.check_host(member)
            archive = await services.store.load_parts(self.code, table.archived_parts(question))
            work = partial(table.answer, member, question, archive)
        answer: Answer = await services.in_thread(work, address)
        if isinstance(question, AskHint) and table.kind == "class":
            await self._change(lambda *_: table.note_hint(member), address, quick=True)
        return answer

    def _identify_connections(self) -> None:
        """Find each connection's member by its key, and disconnect any whose key no longer fits one."""
        table = self._table
        ids = {key: member.id for key, member in table.members_by_key().items()}
        for connection in self._connections:
            if connection.key in ids:
                connection.member = ids[connection.key]
            else:
                connection.turn_away(_why_out(table, connection.member), "no_table")
        self._connections = [one for one in self._connections if one.member is not None]
        table.present = {one.member for one in self._connections if one.member is not None}

    def _publish_to_all(self, news: News | None = None) -> None:
        self._identify_connections()
        self._publish(self._table.present, news or {})

    def _publish_presence(self, connection: Connection) -> None:
        """A tab has connected or disconnected: update its member's view, and those that list who is here."""
        table, before = self._table, self._table.present
        self._identify_connections()
        told = views.onlookers(table) if before != table.present else set()
        self._publish({*told, connection.member}, {})

    def _publish(self, members: Collection[int | None], news: News) -> None:
        """Send the table's view to these members, in the language of each of their tabs."""
        table = self._table
        told = {one.id: one for one in table.roster.members if one.id in members}
        tabs = [(one, told[one.member]) for one in self._connections if one.member in told]
        for language in {connection.language for connection, _member in tabs}:
            with worded_in(language):
                now = views.Views(self.code, table)
                for connection, member in tabs:
                    if connection.language is language:
                        scenes = news.get(member.id, {}).get(language, [])
                        connection.push(Update(now.of(member), scenes))
        self._time_absent_host()

    def _time_absent_host(self) -> None:
        """The wait for an absent host counts only while someone is there to take over."""
        table = self._table
        if table.roster.host in table.present or table.next_host() is None:
            self._host_absent_since = None
        elif self._host_absent_since is None:
            self._host_absent_since = self._services.clock()


def _why_out(table: Table, member: int | None) -> str:
    """What to tell a browser whose secret no longer lets it in as that member, in `N_`."""
    if table.kind == "class" and member == table.roster.host:
        return N_("Your teacher's key has been replaced. Type the new one to go on.")
    if table.is_removed:
        return N_("The teacher has removed this class.")
    if table.roster.find(member):
        return N_("Your seat has moved to another device.")
    return N_("You are no longer in this class.") if table.kind == "class" else _NOT_HERE
