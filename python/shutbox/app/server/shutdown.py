"""Makes the server stop promptly on SIGINT or SIGTERM, whatever its clients are doing.

Streamlit creates the Uvicorn server and passes on no setting for this. The server is found through the signal
handler that it installs, which works under `shutbox` and `streamlit run` alike.
"""

import asyncio
import signal
import threading
from collections.abc import Callable
from types import FrameType

import uvicorn

_DISCONNECT_AFTER_SECONDS = 1
_CANCEL_AFTER_SECONDS = 3


def stop_promptly(on_signal: Callable[[], None]) -> None:
    """On either signal, call `on_signal` at once and disconnect the remaining clients a second later.

    Call this while the app starts up. The app's own shutdown hook would be too late, since Uvicorn first
    waits for every request to finish.
    """
    server = getattr(signal.getsignal(signal.SIGTERM), "__self__", None)
    if not isinstance(server, uvicorn.Server) or threading.current_thread() is not threading.main_thread():
        return
    # For a request that goes on even without its client.
    server.config.timeout_graceful_shutdown = _CANCEL_AFTER_SECONDS
    loop = asyncio.get_running_loop()

    def disconnect_all() -> None:
        for connection in list(server.server_state.connections):
            connection.transport.abort()

    def handle(number: int, frame: FrameType | None) -> None:
        on_signal()
        loop.call_soon_threadsafe(loop.call_later, _DISCONNECT_AFTER_SECONDS, disconnect_all)
        server.handle_exit(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
