"""The board's channel: requests to named handlers, answered in order. The other end is `channel.js`.

A request is `ID NAME JSON`. Its reply is `ID ok JSON`, or `ID failed` and a sentence.
"""

import asyncio
import logging
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name

from starlette import status
from starlette.websockets import WebSocket

from shutbox.app.server import sockets
from shutbox.app.server.options import Options
from shutbox.app.server.workers import Stopped, Workers

MESSAGE_LIMIT = 4 * 2**20
"""The most bytes in a request. `channel.js` has the same figure."""

_MOST_WAITING = 8
_HEAD = re.compile(rb"(\d{1,15}) ([a-z_-]{1,40}) ")

_log = logging.getLogger(__name__)


class Channel:
    """Serves `handlers`, each named as `"module:function"` and imported when it is first asked for."""

    def __init__(self, handlers: Mapping[str, str], workers: Workers, options: Options) -> None:
        self._handlers = handlers
        self._workers = workers
        self._options = options

    async def serve(self, socket: WebSocket) -> None:
        """Talk to one browser. Reading goes on during a slow answer, for the heartbeat and a shutdown."""
        if not await sockets.accept(socket, self._options):
            return
        waiting: asyncio.Queue[tuple[str, str, bytes]] = asyncio.Queue(_MOST_WAITING)
        answering = asyncio.create_task(self._answer_each(socket, waiting))
        try:
            async for message in sockets.messages(socket, MESSAGE_LIMIT):
                head = _HEAD.match(message)
                if head is None:
                    await sockets.close(socket, status.WS_1007_INVALID_FRAME_PAYLOAD_DATA, "Not a request.")
                    return
                await waiting.put((head[1].decode(), head[2].decode(), message[head.end() :]))
        finally:
            answering.cancel()

    async def _answer_each(self, socket: WebSocket, waiting: asyncio.Queue[tuple[str, str, bytes]]) -> None:
        with suppress(Stopped):
            while True:
                number, name, request = await waiting.get()
                await sockets.send(socket, f"{number} {await self._answer(socket, name, request)}")

    async def _answer(self, socket: WebSocket, name: str, request: bytes) -> str:
        path = self._handlers.get(name)
        if path is None:
            return f"failed The server has nothing called {name}. Reload the page."
        try:
            reply = await self._workers.run(lambda: _handler(path)(request), sockets.address_of(socket))
            return f"ok {reply.decode()}"
        except Exception:
            _log.exception("The handler %r failed", name)
            return "failed Something went wrong on the server."


@cache
def _handler(path: str) -> Callable[[bytes], bytes]:
    handler: Callable[[bytes], bytes] = resolve_name(path)
    return handler
