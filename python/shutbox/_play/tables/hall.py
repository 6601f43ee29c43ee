"""The way in to all of a server's tables. It reads each message, applies the limits, and answers."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from shutbox._base.errors import PlayerError, SaveError, ShutboxError
from shutbox._play import words
from shutbox._play.errors import RefusedError
from shutbox._play.tables import codes, messages
from shutbox._play.tables.limits import Allowance, Limits, household
from shutbox._play.tables.messages import Act, Answer, Create, Created, Enter, TurnedAway
from shutbox._play.tables.room import Room, Services, Visitor
from shutbox._play.tables.store import StoreError
from shutbox._play.tables.table import Table

_DAY = 24 * 60 * 60
_SWEEP_SECONDS = 60 * 60

_log = logging.getLogger(__name__)


class _BusyError(RefusedError):
    """A limit has been met, and the same request may be granted later."""


class Hall:
    """For each connection: `arrive`, `receive` its messages in turn, and `depart`. Call `tend` often."""

    def __init__(self, services: Services, limits: Limits, first_letters: str = codes.LETTERS) -> None:
        self._services = services
        self._limits = limits
        self._first_letters = first_letters
        self._rooms: dict[str, Room] = {}
        self._connections: Counter[str] = Counter()
        self._connected = 0
        self._messages = Allowance(limits.messages, services.clock)
        self._new_tables = Allowance(limits.new_tables, services.clock)
        self._wrong_codes = Allowance(limits.wrong_codes, services.clock)
        self._next_sweep = 0.0

    def arrive(self, address: str, send: Callable[[bytes], None]) -> Visitor | None:
        """`None`, once it has been told so, if there is no room for another connection."""
        visitor, limits = Visitor(household(address), send), self._limits
        if self._connected >= limits.connections:
            visitor.tell(TurnedAway("later", "This server is full. Try again in a while."))
        elif self._connections[visitor.address] >= limits.connections_for_an_address:
            visitor.tell(TurnedAway("later", "Too many people are connected from your network."))
        else:
            self._connected += 1
            self._connections[visitor.address] += 1
            return visitor
        return None

    async def depart(self, visitor: Visitor) -> None:
        self._connected -= 1
        self._connections[visitor.address] -= 1
        if not self._connections[visitor.address]:
            del self._connections[visitor.address]
        await self._leave_room(visitor)

    async def receive(self, visitor: Visitor, message: bytes) -> None:
        """Answer a message, whatever it holds."""
        request = None
        try:
            is_in_time = self._messages.take(visitor)
            request = messages.read(message)
            if not is_in_time:
                raise _BusyError("That is too fast. Wait a moment, and try again.")
            if isinstance(request, Create):
                await self._create(visitor, request)
            elif isinstance(request, Enter):
                await self._enter(visitor, request)
            elif visitor.room is None:
                raise RefusedError("You are not at a table.")
            else:
                async with visitor.room.lock:
                    await visitor.room.act(visitor, request)
        except Exception as error:
            reason = _reason(error)
            if isinstance(request, Act):
                visitor.tell(Answer(request.number, refused=reason))
            else:
                visitor.tell(
                    TurnedAway("later" if isinstance(error, _BusyError | StoreError) else "refused", reason)
                )

    async def tend(self) -> None:
        """Do what time alone brings about: replace hosts who stay away, and delete idle tables."""
        now = self._services.clock()
        for allowance in (self._messages, self._new_tables, self._wrong_codes):
            allowance.tidy()
        try:
            if now >= self._next_sweep:
                self._next_sweep = now + _SWEEP_SECONDS
                days = self._limits.idle_days
                for code in await self._services.store.delete_idle(now - days * _DAY):
                    async with self._room(code) as room:
                        room.close(f"Nobody had played at this table for {days} days, so it was deleted.")
            for code in [code for code, room in self._rooms.items() if self._has_lost_its_host(room)]:
                async with self._room(code) as room:
                    if self._has_lost_its_host(room):
                        await room.pass_on_hosting()
        except StoreError as error:
            _log.warning("%s (%s)", error, error.__cause__)

    def _has_lost_its_host(self, room: Room) -> bool:
        since = room.host_missed_since
        return since is not None and self._services.clock() - since >= self._limits.host_away_seconds

    async def _create(self, visitor: Visitor, request: Create) -> None:
        key = codes.key_of(request.secret)
        parts = Table.founded(request.kind, request.name, key).parts()
        if not self._new_tables.take(visitor.address):
            raise _BusyError("Too many tables have been made from your network. Try again in a few minutes.")
        code = await self._services.store.create(
            key,
            parts,
            self._services.clock(),
            lambda: codes.new_code(self._first_letters),
            self._limits.tables,
        )
        if code is None:
            raise _BusyError("This server has all the tables that it can hold. Try again another day.")
        visitor.tell(Created(code))

    async def _enter(self, visitor: Visitor, request: Enter) -> None:
        await self._leave_room(visitor)
        code, key = codes.read_code(request.code), codes.key_of(request.secret)
        if code is None:
            raise RefusedError(f"That is not a table's code, which has {codes.LENGTH} letters and no vowels.")
        not_before = time.monotonic() + self._limits.wrong_code_pause
        async with self._room(code) as room:
            table = await room.load(visitor.address)
            is_member = table is not None and table.roster.holder(key) is not None
            may_try = is_member or self._wrong_codes.take(visitor.address)
            if table is not None and may_try:
                if not is_member:
                    self._wrong_codes.give_back(visitor.address)
                if is_member or request.name is not None:
                    await room.enter(visitor, key, request.name)
                    visitor.room = room
                    room.users += 1
                else:
                    visitor.tell(TurnedAway("stranger", table.name))
                return
        # Past the limit a right code is refused in the same words and time, or guessing would go on.
        await asyncio.sleep(not_before - time.monotonic())
        if not may_try:
            raise _BusyError("Too many wrong codes have come from your network. Try again in a minute.")
        visitor.tell(TurnedAway("gone", "There is no table with that code. It may have been deleted."))

    async def _leave_room(self, visitor: Visitor) -> None:
        if visitor.room is not None:
            async with self._room(visitor.room.code) as room:
                visitor.room = None
                room.users -= 1
                room.depart(visitor)

    @asynccontextmanager
    async def _room(self, code: str) -> AsyncIterator[Room]:
        """The one room for a code, locked. It stays in memory only while someone uses it."""
        room = self._rooms.get(code) or self._rooms.setdefault(code, Room(code, self._services))
        room.users += 1
        try:
            async with room.lock:
                yield room
        finally:
            room.users -= 1
            if not room.users:
                del self._rooms[code]


def _reason(error: Exception) -> str:
    """What to tell a visitor. A fault of ours is logged and not shown, as it could name a seed."""
    if isinstance(error, StoreError):
        _log.warning("%s (%s)", error, error.__cause__)
    elif not isinstance(error, ShutboxError) or isinstance(error, PlayerError | SaveError):
        _log.error("A table's request failed", exc_info=error)
        return "Something went wrong on the server, and nothing was changed."
    return words.sentence(str(error))
