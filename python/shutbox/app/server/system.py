"""Adjusts what the operating system and Python would otherwise do to a busy server."""

import asyncio
import gc
import socket
import sys
from contextlib import suppress
from typing import Any

# An open page takes five files: two sockets, and three for its Streamlit session. There may be 10,000 pages.
_MOST_FILES = 65_536
_MOST_FILES_ON_MACOS = 24_576  # It reports no limit, and may refuse more than this.
_RETRY_SECONDS = 0.01
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def allow_many_connections() -> None:
    """Raise this process's limit on open files, which is often 1,024 or 256, as far as it may."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_FILES_ON_MACOS if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def collect_garbage_less_often() -> None:
    """Let the objects of requests in flight be freed before a collection counts them as long-lived.

    Enough of those start a full collection, which stops a server with thousands of players for half a second.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def retry_failed_accepts(loop: asyncio.AbstractEventLoop) -> None:
    """Keep Windows' event loop listening after a client hangs up while it is being accepted.

    That loop closes the listening socket after any failed accept (CPython's issue 93821). The other loop that
    Windows has does not, but it is limited to 512 sockets. Elsewhere, this does nothing.
    """
    proactor = getattr(loop, "_proactor", None)
    if proactor is None:
        return
    accept_once = proactor.accept

    async def accept(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept_once(listener)
            except OSError:
                if listener.fileno() == -1:  # The server has closed it.
                    raise
                await asyncio.sleep(_RETRY_SECONDS)

    proactor.accept = lambda listener: loop.create_task(accept(listener))
