"""What our WebSockets share: the checks of origin and size, and the heartbeat. The other end is `line.js`."""

from collections.abc import AsyncIterator
from contextlib import suppress
from urllib.parse import urlsplit

from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit import config

from shutbox.app.server.files import own_version
from shutbox.app.server.options import Options

_HEARTBEAT = "."
_OUTDATED = "!"


def address_of(socket: WebSocket) -> str:
    """The visitor's address. Uvicorn takes it from `X-Forwarded-For` behind a proxy that it trusts."""
    return socket.client.host if socket.client else ""


async def accept(socket: WebSocket, options: Options) -> bool:
    """Accept a connection unless another site's page asks for it. A page of another release is told so."""
    origin = socket.headers.get("origin")
    own = [f"//{socket.headers.get('host', '')}", options.public_url or ""]
    allowed = {_site(url) for url in (*own, *config.get_option("server.corsAllowedOrigins"))} - {""}
    # Only a program that is no browser can leave the origin out, and it could as well invent one.
    if origin is not None and _site(origin) not in allowed:
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return False
    await socket.accept()
    if socket.query_params.get("files", own_version()) != own_version():
        await send(socket, _OUTDATED)
    return True


async def messages(socket: WebSocket, limit: int) -> AsyncIterator[bytes]:
    """Each text that arrives, until the visitor leaves or sends something else, or over `limit` bytes."""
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
    """Send a text, unless the visitor has left, which whoever reads from the socket will notice."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_text(text)


async def close(socket: WebSocket, code: int, reason: str) -> None:
    """Hang up, unless the visitor already has."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(code, reason)


def _site(url: str) -> str:
    """The host and port, without a port that goes without saying."""
    try:
        return urlsplit(url).netloc.lower().removesuffix(":80").removesuffix(":443")
    except ValueError:
        return ""
