"""Refuses a request whose `Host` is not a name of this server, on our routes and on Streamlit's.

Otherwise any web page could use a server that is meant for this computer alone, by pointing its own domain at
127.0.0.1 (DNS rebinding).
"""

from fnmatch import fnmatchcase
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from shutbox.app.server import addresses
from shutbox.app.server.options import Options

_NOT_PUBLIC = (
    "Shut the Box does not answer at this address. To use it behind a proxy or a tunnel, start it with "
    "--public-url and the address that visitors open, or set SHUTBOX_PUBLIC_URL."
)
_NOT_LISTED = "Shut the Box does not answer at this address, which is not in Streamlit's server.allowedHosts."


class HostCheck:
    """Middleware. `server.allowedHosts` decides if it is set, as for Streamlit's own socket."""

    def __init__(self, app: ASGIApp, options: Options) -> None:
        self._app = app
        self._patterns = [name.strip().lower().rstrip(".") for name in st.get_option("server.allowedHosts")]
        self._bound_to = st.get_option("server.address") or "0.0.0.0"
        self._own_names = {self._bound_to.lower(), _name_in(options.public_url or "")} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._allows(scope):
            await self._app(scope, receive, send)
        else:
            await PlainTextResponse(_NOT_LISTED if self._patterns else _NOT_PUBLIC, 403)(scope, receive, send)

    def _allows(self, scope: Scope) -> bool:
        name = _name_in(f"//{Headers(scope=scope).get('host', '')}")
        if self._patterns:
            return any(fnmatchcase(name, pattern) for pattern in self._patterns)
        # The connection's own address also tells when a name, such as this computer's, stands for loopback.
        if addresses.is_every_address(self._bound_to) or not addresses.is_loopback(scope["server"][0]):
            return True
        return addresses.is_loopback(name) or name in self._own_names


def _name_in(url: str) -> str:
    """The host's name as a browser would send it, or "" if there is none."""
    try:
        return (urlsplit(url).hostname or "").rstrip(".").encode("idna").decode()
    except ValueError:
        return ""
