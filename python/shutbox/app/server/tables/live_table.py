"""A table in memory, with the browsers connected to it. Each change is made, stored, and only then sent."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, assert_never

from shutbox._play import channel
from shutbox._play.errors import Cause, Refusal, RefusedError
from shutbox._play.tables import views
from shutbox._play.tables.messages import (
    Act,
    Answer,
    Command,
    Delete,
    Invitation,
    Invite,
    Leave,
    Move,
    Question,
    Update,
)
from shutbox._play.tables.roster import Member
from shutbox._play.tables.shared_match import News
from shutbox._play.tables.table import Table
from shutbox.app.server.tables.store import Change, OvertakenError, Store, Stored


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
    table: "LiveTable | None" = None
    member: int | None = None

    def push(self, message: Update | Refusal) -> None:
        self.send(channel.wrap(channel.PUSH, message))


class LiveTable:
    """Hold `lock` to call any method. A refusal is a `ShutboxError`, and has changed nothing."""

    def __init__(self, code: str, services: Services) -> None:
        self.code = code
        self.lock = asyncio.Lock()
        self.users = 0
        """How many are using this object or waiting to. The server drops it when there are none."""
        self.table: Table | None = None
        self.host_absent_since: float | None = None
        self._services = services
        self._connections: list[Connection] = []
        self._stored = Stored(0, {})

    async def load(self, address: str) -> Table | None:
        """The table, if there is one with this code."""
        if self.table is None and (stored := await self._services.store.load(self.code)):
            self.table = await self._services.in_thread(lambda: Table.from_parts(stored.parts), address)
            self._stored = stored
        return self.table

    async def enter(self, connection: Connection, key: str, name: str | None) -> None:
        table = self._table
        member = table.roster.holder(key)
        if member is None:
            await self._change(lambda table, _: table.join(name or "", key), connection.address)
        elif member.stand_in:
            await self._change(lambda *_: setattr(member, "stand_in", False), connection.address)
        member = table.roster.holder(key)
        assert member is not None
        connection.member = member.id
        self._connections.append(connection)
        self._publish_presence(member.id)

    def disconnect(self, connection: Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)
            self._publish_presence(connection.member)
        connection.member = None

    async def act(self, connection: Connection, act: Act) -> Answer:
        table, action = self._table, act.action
        member = None if connection.member is None else table.roster.find(connection.member)
        if member is None:
            raise RefusedError("You are not at this table.")
        services, address = self._services, connection.address
        if isinstance(action, Invite):
            invitation = await services.in_thread(partial(services.invite, self.code, action.page), address)
            return Answer(invitation=invitation)
        if isinstance(action, Question):
            answer: Answer = await services.in_thread(partial(views.answer, table, member, action), address)
            return answer
        if act.number <= member.acted:
            return Answer()
        if isinstance(action, Delete):
            table.check_host(member)
            await services.store.delete(self.code)
            self.close("The host has deleted this table.")
            return Answer()
        is_move = isinstance(action, Move)
        news = await self._change(partial(_apply, member, action, act), address, quick=is_move)
        self._publish(views.concerned_by_move(table, member.id) if is_move else table.present, news)
        return Answer()

    async def pass_on_hosting(self) -> None:
        await self._change(lambda table, _: table.pass_on_hosting(), "")
        self._publish(self._table.present, {})

    def close(self, message: str, cause: Cause = "no_table") -> None:
        """Tell everyone that they are no longer at the table, and drop it from memory."""
        for connection in self._connections:
            connection.member = None
            connection.push(Refusal(message, cause))
        self._connections, self.table, self.host_absent_since = [], None, None

    @property
    def _table(self) -> Table:
        if self.table is None:
            raise RefusedError("You are not at this table.")
        return self.table

    async def _change(
        self, work: Callable[[Table, News], object], address: str, *, quick: bool = False
    ) -> News:
        """Make a change and store it, or else leave the table as it was.

        Work runs in a thread, since it may solve a box, unless it is `quick`.
        """
        table, services = self._table, self._services
        news: News = {member: [] for member in table.present}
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
            await services.store.save(Change(self.code, version + 1, services.clock(), changed))
        except OvertakenError as error:
            self.close(str(error), "busy")
            raise
        except BaseException:
            self._roll_back(table)
            raise
        self._stored = Stored(version + 1, after)
        return news

    def _roll_back(self, table: Table) -> None:
        if table.parts() != self._stored.parts:
            self.table = Table.from_parts(self._stored.parts)
            self.table.present = table.present

    def _publish_presence(self, member: int | None) -> None:
        """A member has connected or disconnected: update their own view, and those that list who is here."""
        table = self._table
        before = table.present
        table.present = {one.member for one in self._connections if one.member is not None}
        told = views.onlookers(table) if before != table.present else set()
        self._publish(told | {member} if member is not None else told, {})

    def _publish(self, members: Collection[int], news: News) -> None:
        """Send the table's view to these members, and disconnect anyone who was removed."""
        table = self._table
        by_id: dict[int | None, Member] = {member.id: member for member in table.roster.members}
        for connection in self._connections[:]:
            if connection.member not in by_id:
                self._connections.remove(connection)
                table.present.discard(connection.member)
                connection.member = None
                connection.push(Refusal("You are no longer at this table.", "no_table"))
        now = views.Views(self.code, table)
        seen = {id: now.of(by_id[id]) for id in table.present if id in members}
        for connection in self._connections:
            if connection.member in seen:
                connection.push(Update(seen[connection.member], news.get(connection.member, [])))
        self._time_absent_host()

    def _time_absent_host(self) -> None:
        """The wait for an absent host counts only while someone is there to take over."""
        table = self._table
        if table.roster.host in table.present or table.next_host() is None:
            self.host_absent_since = None
        elif self.host_absent_since is None:
            self.host_absent_since = self._services.clock()


def _apply(member: Member, action: Move | Command | Leave, act: Act, table: Table, news: News) -> None:
    if isinstance(action, Move):
        table.move(member, action, act.step, news)
    elif isinstance(action, Command):
        table.command(member, action, news)
    elif isinstance(action, Leave):
        table.leave(member)
    else:
        assert_never(action)
    member.acted = act.number
