"""All of a server's tables. It reads each message, applies the limits, and passes it to its table."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import assert_never

from shutbox._base.errors import PlayerError, SaveError, ShutboxError
from shutbox._play import channel, words
from shutbox._play.channel import PUSH
from shutbox._play.errors import Refusal, RefusedError
from shutbox._play.tables import codes, messages
from shutbox._play.tables.messages import Act, Answer, Create, Created, Enter, Request
from shutbox._play.tables.table import Table
from shutbox.app.server.tables.database import StoreError
from shutbox.app.server.tables.limits import Limits, RateLimiter, rate_limit_key
from shutbox.app.server.tables.live_table import Connection, LiveTable, Services

_DAY = 24 * 60 * 60
_CLEAN_UP_SECONDS = 60 * 60

_log = logging.getLogger(__name__)


class TableServer:
    """For each browser: `connect`, `receive` its messages in turn, and `disconnect`. Call `tick` often."""

    def __init__(self, services: Services, limits: Limits, first_letters: str = codes.LETTERS) -> None:
        self._services = services
        self._limits = limits
        self._first_letters = first_letters
        self._tables: dict[str, LiveTable] = {}
        self._connections_by_address: Counter[str] = Counter()
        self._connections = 0
        self._messages = RateLimiter(limits.messages, services.clock)
        self._new_tables = RateLimiter(limits.new_tables, services.clock)
        self._wrong_codes = RateLimiter(limits.wrong_codes, services.clock)
        self._next_clean_up = 0.0

    def connect(self, address: str, send: Callable[[bytes], None]) -> Connection | None:
        """A new connection. If there are too many, the browser is told so, and the result is `None`."""
        connection, limits = Connection(rate_limit_key(address), send), self._limits
        if self._connections >= limits.connections:
            connection.push(Refusal("This server is full. Try again in a while.", "busy"))
        elif self._connections_by_address[connection.address] >= limits.connections_for_an_address:
            connection.push(Refusal("Too many people are connected from your network.", "busy"))
        else:
            self._connections += 1
            self._connections_by_address[connection.address] += 1
            return connection
        return None

    async def disconnect(self, connection: Connection) -> None:
        self._connections -= 1
        self._connections_by_address[connection.address] -= 1
        if not self._connections_by_address[connection.address]:
            del self._connections_by_address[connection.address]
        await self._leave_table(connection)

    async def receive(self, connection: Connection, message: bytes) -> None:
        """Answer a message, whatever it holds."""
        id, name, body = channel.unwrap(message) or (PUSH, "", b"")
        reply: Created | Answer | Refusal
        try:
            if not self._messages.take(connection):
                raise RefusedError("That is too fast. Wait a moment, and try again.", "busy")
            reply = await self._answer(connection, messages.read(name, body))
        except Exception as error:
            reply = _refusal(error)
        if id != PUSH or isinstance(reply, Refusal):
            connection.send(channel.wrap(id, reply))

    async def tick(self) -> None:
        """Do what falls due with time: replace hosts who stay away, and delete idle tables."""
        now = self._services.clock()
        for limiter in (self._messages, self._new_tables, self._wrong_codes):
            limiter.prune()
        await self._services.store.erase_deleted()
        try:
            if now >= self._next_clean_up:
                self._next_clean_up = now + _CLEAN_UP_SECONDS
                days = self._limits.idle_days
                for code in await self._services.store.delete_idle(now - days * _DAY):
                    async with self._locked(code) as live:
                        live.close(f"Nobody had played at this table for {days} days, so it was deleted.")
            for code in [code for code, live in self._tables.items() if self._needs_new_host(live)]:
                async with self._locked(code) as live:
                    if self._needs_new_host(live):
                        await live.pass_on_hosting()
        except StoreError as error:
            _log.warning("%s (%s)", error, error.__cause__)

    def _needs_new_host(self, live: LiveTable) -> bool:
        since = live.host_absent_since
        return since is not None and self._services.clock() - since >= self._limits.host_away_seconds

    async def _answer(self, connection: Connection, request: Request) -> Created | Answer:
        match request:
            case Create():
                return await self._create(connection, request)
            case Enter():
                await self._enter(connection, request)
                return Answer()
            case Act():
                if connection.table is None:
                    raise RefusedError("You are not at a table.")
                async with connection.table.lock:
                    return await connection.table.act(connection, request)
            case _:
                assert_never(request)

    async def _create(self, connection: Connection, request: Create) -> Created:
        key = codes.key_of(request.secret)
        parts = Table.founded(request.kind, request.name, key).parts()
        if not self._new_tables.take(connection.address):
            raise RefusedError(
                "Too many tables have been made from your network. Try again in a few minutes.", "busy"
            )
        code = await self._services.store.create(
            key,
            parts,
            self._services.clock(),
            lambda: codes.new_code(self._first_letters),
            self._limits.tables,
        )
        if code is None:
            raise RefusedError(
                "This server has all the tables that it can hold. Try again another day.", "busy"
            )
        return Created(code)

    async def _enter(self, connection: Connection, request: Enter) -> None:
        await self._leave_table(connection)
        code, key = codes.read_code(request.code), codes.key_of(request.secret)
        if code is None:
            raise RefusedError(f"That is not a table's code, which has {codes.LENGTH} letters and no vowels.")
        not_before = time.monotonic() + self._limits.wrong_code_pause
        async with self._locked(code) as live:
            table = await live.load(connection.address)
            is_member = table is not None and table.roster.holder(key) is not None
            may_try = is_member or self._wrong_codes.take(connection.address)
            if table is not None and may_try:
                if not is_member:
                    self._wrong_codes.give_back(connection.address)
                    if request.name is None:
                        raise RefusedError(table.name, "no_name")
                await live.enter(connection, key, request.name)
                connection.table = live
                live.users += 1
                return
        # Past the limit a right code is refused in the same words and time, or guessing would go on.
        await asyncio.sleep(not_before - time.monotonic())
        if not may_try:
            raise RefusedError(
                "Too many wrong codes have come from your network. Try again in a minute.", "busy"
            )
        raise RefusedError("There is no table with that code. It may have been deleted.", "no_table")

    async def _leave_table(self, connection: Connection) -> None:
        if connection.table is not None:
            async with self._locked(connection.table.code) as live:
                connection.table = None
                live.users -= 1
                live.disconnect(connection)

    @asynccontextmanager
    async def _locked(self, code: str) -> AsyncIterator[LiveTable]:
        """The one `LiveTable` for a code, with its lock held. It stays in memory only while it is in use."""
        live = self._tables.get(code) or self._tables.setdefault(code, LiveTable(code, self._services))
        live.users += 1
        try:
            async with live.lock:
                yield live
        finally:
            live.users -= 1
            if not live.users:
                del self._tables[code]


def _refusal(error: Exception) -> Refusal:
    """What to tell the browser. A fault of ours is logged and not shown, as it could name a seed."""
    if isinstance(error, StoreError):
        _log.warning("%s (%s)", error, error.__cause__)
        return Refusal(words.sentence(str(error)), "busy")
    if isinstance(error, RefusedError) and error.cause == "no_name":
        return Refusal(str(error), error.cause)
    if isinstance(error, ShutboxError) and not isinstance(error, PlayerError | SaveError):
        return channel.refusal(error)
    _log.error("A table's request failed", exc_info=error)
    return Refusal("Something went wrong on the server, and nothing was changed.")
