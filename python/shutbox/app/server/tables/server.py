"""All of a server's tables. It reads each message, applies the limits, and passes it to its table."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import assert_never

from shutbox._base.errors import PlayerError, SaveError, ShutboxError
from shutbox._base.language import N_, _
from shutbox._play import channel
from shutbox._play.channel import PUSH
from shutbox._play.errors import Refusal, RefusedError
from shutbox._play.tables import codes, messages
from shutbox._play.tables.kinds import new_table
from shutbox._play.tables.messages import (
    Act,
    AddKey,
    Answer,
    Classes,
    Create,
    Created,
    Enter,
    Found,
    KeyRequest,
    ListClasses,
    Look,
    ReplaceKey,
    Request,
)
from shutbox._play.tables.names import name_key
from shutbox._play.tables.table import Table
from shutbox.app.server.tables import keys
from shutbox.app.server.tables.database import StoreError
from shutbox.app.server.tables.limits import Limits, RateLimiter, rate_limit_key
from shutbox.app.server.tables.live_table import Connection, LiveTable, Services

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
        self._messages = RateLimiter(limits.messages, services.clock)
        self._new_tables = RateLimiter(limits.new_tables, services.clock)
        self._wrong_codes = RateLimiter(limits.wrong_codes, services.clock)
        self._next_clean_up = 0.0

    def connect(self, address: str, send: Callable[[bytes], None]) -> Connection | None:
        """A new connection. If there are too many, the browser is told so, and the result is `None`."""
        connection, limits = Connection(rate_limit_key(address), send), self._limits
        if self._connections_by_address.total() >= limits.connections:
            connection.turn_away(N_("This server is full. Try again in a while."), "busy")
        elif self._connections_by_address[connection.address] >= limits.connections_for_an_address:
            connection.turn_away(N_("Too many people are connected from your network."), "busy")
        else:
            self._connections_by_address[connection.address] += 1
            return connection
        return None

    async def disconnect(self, connection: Connection) -> None:
        self._connections_by_address[connection.address] -= 1
        if not self._connections_by_address[connection.address]:
            del self._connections_by_address[connection.address]
        await self._leave_table(connection)

    async def receive(self, connection: Connection, message: bytes) -> None:
        """Answer a message, whatever it holds."""
        id, name, body = channel.unwrap(message) or (PUSH, "", b"")
        reply: Created | Classes | Found | Answer | Refusal
        try:
            if not self._messages.take(connection):
                raise RefusedError(_("That is too fast. Wait a moment, and try again."), "busy")
            reply = await self._answer(connection, messages.read(name, body))
        except Exception as error:
            reply = _refusal(error)
        if id != PUSH or isinstance(reply, Refusal):
            connection.send(channel.wrap(id, reply))

    async def tick(self) -> None:
        """Do what falls due with time: replace absent hosts, notice new keys, and erase what is old."""
        now = self._services.clock()
        for limiter in (self._messages, self._new_tables, self._wrong_codes):
            limiter.prune()
        await self._services.store.clean_up()
        try:
            await self._follow_keys()
            if now >= self._next_clean_up:
                self._next_clean_up = now + _CLEAN_UP_SECONDS
                await self._clean_up(now)
            for code in [code for code, live in self._tables.items() if live.needs_new_host]:
                async with self._locked(code) as live:
                    if live.needs_new_host:
                        await live.pass_on_hosting()
        except StoreError as error:
            _log.warning("This server cannot keep tables just now. %s (%s)", error, error.__cause__)

    def _classes_with_teachers(self) -> dict[str, Table]:
        return {code: live.table for code, live in self._tables.items() if live.table and live.has_teacher}

    async def _follow_keys(self) -> None:
        """Sign out the teachers whose key has been replaced, here or by `shutbox classes`."""
        if classes := self._classes_with_teachers():
            stored = await self._services.store.run(lambda database: keys.keys_of(database, classes))
            for code in [code for code, table in classes.items() if stored[code] != table.teachers_keys]:
                async with self._locked(code) as live:
                    await live.load("")

    async def _clean_up(self, now: float) -> None:
        store = self._services.store
        await store.note_visits(self._classes_with_teachers(), now)
        for code in await store.delete_idle(now):
            async with self._locked(code) as live:
                live.close(N_("Nobody had played here for a long time, so the table was deleted."))
        for code in await store.due_for_erasure(now):
            async with self._locked(code) as live:
                await live.erase_due()

    async def _answer(self, connection: Connection, request: Request) -> Created | Classes | Found | Answer:
        match request:
            case Create():
                return await self._create(connection, request)
            case ListClasses() | AddKey() | ReplaceKey():
                return await self._classes(request)
            case Look():
                return await self._look(connection, request)
            case Enter():
                await self._enter(connection, request)
                return Answer()
            case Act():
                if connection.table is None:
                    raise RefusedError(_("You are not at a table."))
                async with connection.table.lock:
                    return await connection.table.act(connection, request)
            case _:
                assert_never(request)

    async def _create(self, connection: Connection, request: Create) -> Created:
        key = codes.key_of(request.secret)
        table = new_table(request.kind, request.name, key)
        if request.kind == "class":
            if request.teachers_secret is None:
                raise RefusedError(_("A class needs a teacher's key."))
            table.teachers_keys = frozenset({codes.key_of(request.teachers_secret)})
        if not self._new_tables.take(connection.address):
            raise RefusedError(
                _("Too many tables have been made from your network. Try again in a few minutes."), "busy"
            )
        code = await self._services.store.create(
            key,
            table,
            self._services.clock(),
            lambda: codes.new_code(self._first_letters),
            self._limits.tables,
        )
        if code is None:
            raise RefusedError(
                _("This server has all the tables that it can hold. Try again another day."), "busy"
            )
        return Created(code)

    async def _classes(self, request: KeyRequest) -> Classes:
        store, key = self._services.store, codes.key_of(request.secret)
        if not store.exists():
            return Classes([])
        match request:
            case ListClasses():
                work = partial(keys.classes, keys=[key])
            case AddKey(teacher=teacher, earlier=earlier):
                work = partial(keys.add_key, key=key, teacher=teacher, earlier=map(codes.key_of, earlier))
            case ReplaceKey(earlier=earlier):
                work = partial(keys.replace_key, key=key, earlier=[codes.key_of(earlier)])
        classes = await store.run(work)
        if isinstance(request, ReplaceKey):
            with suppress(StoreError):  # The next tick tries again.
                await self._follow_keys()
        return Classes(classes)

    async def _look(self, connection: Connection, request: Look) -> Found:
        held = [codes.key_of(secret) for secret in request.secrets]
        async with self._found(connection, request.code, held) as (_live, table):
            names = [member.name if member else None for member in map(table.members_by_key().get, held)]
            wanted = name_key(request.name)
            yours = (at for at, name in enumerate(names) if name and name_key(name) == wanted)
            return Found(table.name, table.kind, names, next(yours, None))

    async def _enter(self, connection: Connection, request: Enter) -> None:
        await self._leave_table(connection)
        connection.key = codes.key_of(request.secret)
        async with self._found(connection, request.code, [connection.key]) as (live, _table):
            await live.enter(connection, request)
            connection.table = live
            live.users += 1

    @asynccontextmanager
    async def _found(
        self, connection: Connection, typed: str, held: list[str]
    ) -> AsyncIterator[tuple[LiveTable, Table]]:
        """The table with a code, locked. Guessing at codes is limited, but not for its members."""
        code = codes.read_code(typed)
        if code is None:
            raise RefusedError(
                _(
                    "That is not a code. A code has {length} letters, and no vowels.",
                    length=codes.LENGTH,
                )
            )
        not_before = time.monotonic() + self._limits.wrong_code_pause
        async with self._locked(code) as live:
            table = await live.load(connection.address)
            is_member = table is not None and not table.members_by_key().keys().isdisjoint(held)
            may_try = is_member or self._wrong_codes.take(connection.address)
            if table is not None and may_try and (is_member or not table.is_removed):
                if not is_member:
                    self._wrong_codes.give_back(connection.address)
                yield live, table
                return
        # Past the limit a right code is refused in the same words and time, or guessing would go on.
        await asyncio.sleep(not_before - time.monotonic())
        if not may_try:
            raise RefusedError(
                _("Too many wrong codes have come from your network. Try again in a minute."), "busy"
            )
        raise RefusedError(_("There is no table with that code. It may have been deleted."), "no_table")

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
        _log.warning("This server cannot keep tables just now. %s (%s)", error, error.__cause__)
        said = _("This server cannot keep tables just now."), _(str(error)), _("Playing alone still works.")
        return Refusal(" ".join(said), "busy")
    if isinstance(error, ShutboxError) and not isinstance(error, PlayerError | SaveError):
        return channel.refusal(error)
    _log.error("A table's request failed", exc_info=error)
    return Refusal(_("Something went wrong on the server, and nothing was changed."))
