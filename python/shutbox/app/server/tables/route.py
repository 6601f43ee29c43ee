"""The WebSocket route to the tables: it carries messages to and from the `TableServer`."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from starlette import status
from starlette.websockets import WebSocket

from shutbox._base.language import worded_in
from shutbox.app.server import sockets
from shutbox.app.server.invitations import invitation
from shutbox.app.server.languages import language_of
from shutbox.app.server.options import Options
from shutbox.app.server.tables.limits import MESSAGE_BYTES, Limits
from shutbox.app.server.tables.live_table import Services
from shutbox.app.server.tables.server import TableServer
from shutbox.app.server.tables.store import Store
from shutbox.app.server.workers import Stopped, Workers

_TICK_SECONDS = 2
_MOST_UNSENT = 256

_log = logging.getLogger(__name__)


class TablesRoute:
    def __init__(self, workers: Workers, options: Options) -> None:
        self._options = options
        self._store = Store(options.data, options.keep_days)
        services = Services(self._store, workers.run, partial(invitation, options), time.time)
        self._server = TableServer(services, Limits(), options.code_letters)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """For as long as the server runs."""
        await self._store.lock_folder()
        ticking = asyncio.create_task(self._tick())
        try:
            yield
        finally:
            ticking.cancel()
            self._store.close()

    async def serve(self, socket: WebSocket) -> None:
        if await sockets.accept(socket, self._options):
            with worded_in(language_of(socket)):
                await self._talk_to(socket)

    async def _talk_to(self, socket: WebSocket) -> None:
        """A browser's messages wait in a queue, so that a slow reader holds up no table."""
        unsent: asyncio.Queue[bytes | None] = asyncio.Queue()

        def send(message: bytes) -> None:
            # A browser that falls this far behind is disconnected, and catches up when it reconnects.
            if unsent.qsize() <= _MOST_UNSENT:
                unsent.put_nowait(message if unsent.qsize() < _MOST_UNSENT else None)

        connection = self._server.connect(sockets.address_of(socket), send)
        if connection is None:
            unsent.put_nowait(None)
            await _send_each(socket, unsent)
            return
        sending = asyncio.create_task(_send_each(socket, unsent))
        try:
            async for message in sockets.messages(socket, MESSAGE_BYTES):
                await self._server.receive(connection, message)
        except Stopped:
            pass
        finally:
            sending.cancel()
            await self._server.disconnect(connection)

    async def _tick(self) -> None:
        while True:
            try:
                await self._server.tick()
            except Exception:
                _log.exception("The tables' periodic work failed")
            await asyncio.sleep(_TICK_SECONDS)


async def _send_each(socket: WebSocket, unsent: asyncio.Queue[bytes | None]) -> None:
    while (message := await unsent.get()) is not None:
        await sockets.send(socket, message.decode())
    await sockets.close(socket, status.WS_1013_TRY_AGAIN_LATER, "Come back later.")
