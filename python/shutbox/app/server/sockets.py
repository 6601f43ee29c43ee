"""What our WebSockets share: the checks of origin and size, and the heartbeat."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from urllib.parse import urlsplit

import streamlit as st
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from shutbox.app.server.files import own_version
from shutbox.app.server.options import Options

_HEARTBEAT = "."
_OUTDATED = "!"


def address_of(socket: WebSocket) -> str:
    """The client's address. Uvicorn takes it from `X-Forwarded-For` behind a proxy that it trusts."""
    return socket.client.host if socket.client else ""


async def accept(socket: WebSocket, options: Options) -> bool:
    """Accept a connection if its origin is allowed. A page of another release is told to reload."""
    if not _is_allowed(socket.headers.get("host"), socket.headers.get("origin"), options):
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return False
    await socket.accept()
    if socket.query_params.get("files", own_version()) != own_version():
        await send(socket, _OUTDATED)
    return True


async def messages(socket: WebSocket, limit: int) -> AsyncIterator[bytes]:
    """Each text message, until the client leaves, or sends binary data or more than `limit` bytes."""
    while (event := await socket.receive())["type"] == "websocket.receive":
        text = event.get("text")
        if text is None:
            await close(socket, status.WS_1003_UNSUPPORTED_DATA, "Messages must be text.")
            return
        if text == _HEARTBEAT:
            await send(socket, _HEARTBEAT)
        elif len(message := text.encode()) <= limit:
            yield message
        else:
            await close(socket, status.WS_1009_MESSAGE_TOO_BIG, f"A message may have {limit:,} bytes.")
            return


async def send(socket: WebSocket, text: str) -> None:
    """Send a text. If the client has left, do nothing: `messages` will end."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_text(text)
    # Let the event loop notice a failed write. Until it has, asyncio logs a warning for each further one.
    await asyncio.sleep(0)


async def close(socket: WebSocket, code: int, reason: str) -> None:
    """Close the connection, unless the client already has."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(code, reason)


def _is_allowed(host: str | None, origin: str | None, options: Options) -> bool:
    urls = [f"//{host or ''}", options.public_url or "", *st.get_option("server.corsAllowedOrigins")]
    # Browsers always send an origin. Another program could send any, so it need not send one.
    return origin is None or _site(origin) in {_site(url) for url in urls} - {""}


def _site(url: str) -> str:
    """The host and port, leaving out a default port."""
    try:
        return urlsplit(url).netloc.lower().removesuffix(":80").removesuffix(":443")
    except ValueError:
        return ""
