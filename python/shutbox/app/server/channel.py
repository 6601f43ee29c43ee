"""The WebSocket over which Play and the study pages reach their handlers in `_play/channel.py`."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket

from shutbox._base.language import worded_in
from shutbox._play.channel import MESSAGE_LIMIT, answer
from shutbox.app.server import sockets
from shutbox.app.server.languages import language_of
from shutbox.app.server.options import Options
from shutbox.app.server.workers import Stopped, Workers

_MOST_WAITING = 8


async def serve_channel(workers: Workers, options: Options, socket: WebSocket) -> None:
    """Answer one browser in order. Reading goes on during a slow answer, for heartbeats and shutdown."""
    if not await sockets.accept(socket, options):
        return
    waiting: asyncio.Queue[bytes] = asyncio.Queue(_MOST_WAITING)
    answering = asyncio.create_task(_answer_each(workers, socket, waiting))
    try:
        async for message in sockets.messages(socket, MESSAGE_LIMIT):
            await waiting.put(message)
    finally:
        answering.cancel()


async def _answer_each(workers: Workers, socket: WebSocket, waiting: asyncio.Queue[bytes]) -> None:
    with suppress(Stopped), worded_in(language_of(socket)):
        while True:
            work = partial(answer, await waiting.get())
            reply = await workers.run(work, sockets.address_of(socket))
            await sockets.send(socket, reply.decode())
