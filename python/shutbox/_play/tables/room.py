"""A table with visitors at it. Each change is made in turn, stored, and only then told."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

import msgspec

from shutbox._play.errors import RefusedError
from shutbox._play.tables import views
from shutbox._play.tables.messages import (
    Act,
    Answer,
    Delete,
    Invitation,
    Invite,
    Move,
    Notice,
    Order,
    Question,
    TurnedAway,
    Update,
)
from shutbox._play.tables.roster import Member
from shutbox._play.tables.shared_match import News
from shutbox._play.tables.store import Change, OvertakenError, Store, Stored
from shutbox._play.tables.table import Table


class Services(NamedTuple):
    """What a room needs of the server around it."""

    store: Store
    in_thread: Callable[[Callable[[], Any], str], Awaitable[Any]]
    """Does work that may be slow, on behalf of an address."""
    invite: Callable[[str, str], Invitation]
    """The invitation to a code, for a browser that has the app at an address."""
    clock: Callable[[], float]


@dataclass(eq=False)
class Visitor:
    """One connection. A member may have several, or none."""

    address: str
    send: Callable[[bytes], None]
    room: "Room | None" = None
    member: int | None = None

    def tell(self, notice: Notice) -> None:
        self.send(msgspec.json.encode(notice))


class Room:
    """Hold `lock` to call any method. A refusal is a `ShutboxError`, and has changed nothing."""

    def __init__(self, code: str, services: Services) -> None:
        self.code = code
        self.lock = asyncio.Lock()
        self.users = 0
        """How many are using the room or waiting to. The hall forgets it when there are none."""
        self.table: Table | None = None
        self.host_missed_since: float | None = None
        self._services = services
        self._visitors: list[Visitor] = []
        self._stored = Stored(0, {})

    async def load(self, address: str) -> Table | None:
        """The table, if there is one with this code."""
        if self.table is None and (stored := await self._services.store.load(self.code)):
            self.table = await self._services.in_thread(lambda: Table.from_parts(stored.parts), address)
            self._stored = stored
        return self.table

    async def enter(self, visitor: Visitor, key: str, name: str | None) -> None:
        table = self._table
        member = table.roster.holder(key)
        if member is None:
            await self._change(lambda table, _: table.join(name or "", key), visitor.address)
        elif member.stand_in:
            await self._change(lambda *_: setattr(member, "stand_in", False), visitor.address)
        member = table.roster.holder(key)
        assert member is not None
        visitor.member = member.id
        self._visitors.append(visitor)
        self._count_heads(member.id)

    def depart(self, visitor: Visitor) -> None:
        if visitor in self._visitors:
            self._visitors.remove(visitor)
            self._count_heads(visitor.member)
        visitor.member = None

    async def act(self, visitor: Visitor, act: Act) -> None:
        table, action, answer = self._table, act.action, Answer(act.number)
        member = None if visitor.member is None else table.roster.find(visitor.member)
        if member is None:
            raise RefusedError("You are not at this table.")
        services, address = self._services, visitor.address
        if isinstance(action, Invite):
            invitation = await services.in_thread(partial(services.invite, self.code, action.page), address)
            visitor.tell(Answer(act.number, invitation=invitation))
        elif isinstance(action, Question):
            visitor.tell(
                await services.in_thread(partial(views.answer, table, member, action, act.number), address)
            )
        elif act.number <= member.acted:
            visitor.tell(answer)
        elif isinstance(action, Delete):
            table.check_host(member)
            await self._services.store.delete(self.code)
            self.close("The host has deleted this table.")
        else:
            is_move = isinstance(action, Move)
            news = await self._change(partial(_apply, member, act), address, quick=is_move)
            told = views.concerned_by_move(table, member.id) if is_move else table.present
            self._publish(told, news, (visitor, answer))

    async def pass_on_hosting(self) -> None:
        await self._change(lambda table, _: table.pass_on_hosting(), "")
        self._publish(self._table.present, {})

    def close(self, message: str, why: Literal["gone", "later"] = "gone") -> None:
        """Send everyone away, and forget the table."""
        for visitor in self._visitors:
            visitor.member = None
            visitor.tell(TurnedAway(why, message))
        self._visitors, self.table, self.host_missed_since = [], None, None

    @property
    def _table(self) -> Table:
        if self.table is None:
            raise RefusedError("You are not at this table.")
        return self.table

    async def _change(
        self, work: Callable[[Table, News], object], address: str, *, quick: bool = False
    ) -> News:
        """Make a change and store it, or else leave the table as it was. Only `quick` work cannot solve."""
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
            self.close(str(error), "later")
            raise
        except BaseException:
            self._take_back(table)
            raise
        self._stored = Stored(version + 1, after)
        return news

    def _take_back(self, table: Table) -> None:
        if table.parts() != self._stored.parts:
            self.table = Table.from_parts(self._stored.parts)
            self.table.present = table.present

    def _count_heads(self, member: int | None) -> None:
        """Tell those who need to know that a member has come or gone."""
        table = self._table
        before = table.present
        table.present = {one.member for one in self._visitors if one.member is not None}
        told = views.onlookers(table) if before != table.present else set()
        self._publish(told | {member} if member is not None else told, {})

    def _publish(
        self, members: Collection[int], news: News, asked: tuple[Visitor, Answer] | None = None
    ) -> None:
        """Show the table to some members, and the door to any visitor who has ceased to be one."""
        table = self._table
        by_id: dict[int | None, Member] = {member.id: member for member in table.roster.members}
        for visitor in self._visitors[:]:
            if visitor.member not in by_id:
                self._visitors.remove(visitor)
                table.present.discard(visitor.member)
                visitor.member = None
                visitor.tell(TurnedAway("gone", "You are no longer at this table."))
        now = views.Views(self.code, table)
        seen = {id: now.of(by_id[id]) for id in table.present if id in members}
        for visitor in self._visitors:
            if visitor.member in seen:
                answer = asked[1] if asked and asked[0] is visitor else None
                scenes = news.get(visitor.member, [])
                visitor.tell(Update(self._stored.version, seen[visitor.member], scenes, answer))
        self._miss_the_host()

    def _miss_the_host(self) -> None:
        """The wait for an absent host counts only while someone is there to take over."""
        table = self._table
        if table.roster.host in table.present or table.heir() is None:
            self.host_missed_since = None
        elif self.host_missed_since is None:
            self.host_missed_since = self._services.clock()


def _apply(member: Member, act: Act, table: Table, news: News) -> None:
    action = act.action
    if isinstance(action, Move):
        table.move(member, action, act.step, news)
    elif isinstance(action, Order):
        table.order(member, action, news)
    else:
        table.leave(member)
    member.acted = act.number
