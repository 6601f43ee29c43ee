"""Starts the app's server in this process, so that stopping the process stops everything."""

import errno
import os
import re
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from shutbox import ShutboxError
from shutbox._games.players import PlayerIn
from shutbox._play.computers import offer_bot
from shutbox.app.server import addresses
from shutbox.app.server.options import Options

DEFAULT_PORT = 8450

_LAST_PORT = 65535
_POLL_SECONDS = 0.05
_CONNECT_SECONDS = 0.1


def launch(
    *,
    host: str = "127.0.0.1",
    port: int = DEFAULT_PORT,
    open_browser: bool = True,
    data: str | os.PathLike[str] | None = None,
    bots: Mapping[str, PlayerIn] | None = None,
    base_path: str = "",
    public_url: str | None = None,
    keep_days: int | None = None,
) -> int:
    """Serve the app until Ctrl-C or SIGTERM, and return the exit status.

    `data` is the folder for the tables, and `bots` are further opponents for Play, by name. The app is served
    under `base_path`. `public_url` is the address that visitors open, which it needs behind a proxy. With
    `keep_days`, a class is erased so long after its teacher's last visit.

    Raises `ShutboxError` if the server could not listen on that host and port.
    """
    from shutbox.app.greeting import greet  # Every command imports this module, and few need that one.

    base_path = _checked_path(base_path)
    options = Options()
    options = replace(
        options,
        data=Path(options.data if data is None else data).expanduser().absolute(),
        public_url=_checked_url(public_url or options.public_url),
        keep_days=options.keep_days if keep_days is None else keep_days,
    )
    _check_address(host, port)
    for name, bot in (bots or {}).items():
        offer_bot(name, bot)

    def announce() -> None:
        greet(host, port, base_path, options.public_url)
        if open_browser:
            webbrowser.open(addresses.url(host, port, base_path))

    stopped = threading.Event()
    threading.Thread(target=_once_listening, args=(host, port, announce, stopped), daemon=True).start()
    try:
        _serve(host, port, base_path, options)
    except KeyboardInterrupt:
        pass
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    finally:
        stopped.set()
    return 0


def _check_address(host: str, port: int) -> None:
    if isinstance(port, bool) or not isinstance(port, int) or not 1 <= port <= _LAST_PORT:
        raise ShutboxError(f"the port must be a whole number from 1 to {_LAST_PORT}, not {port!r}")
    bad_host = (
        f"cannot listen on {host!r}: the host must be an address of this computer, "
        "such as 127.0.0.1, or 0.0.0.0 for all of them"
    )
    if not isinstance(host, str) or not host or "/" in host:
        raise ShutboxError(bad_host)
    taken = (
        f"port {port} is taken. If Shut the Box is already running, open {addresses.url(host, port)}. "
        "Otherwise choose another with --port; the browser keeps a separate save for each port"
    )
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            if os.name != "nt":  # On Windows this option would allow binding a port that is in use.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))
    except (TypeError, UnicodeError) as error:
        raise ShutboxError(bad_host) from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ShutboxError(taken) from error
        if error.errno == errno.EACCES:
            raise ShutboxError(f"not allowed to listen on port {port}: choose another with --port") from error
        raise ShutboxError(bad_host) from error
    # Windows and macOS let one program listen on 0.0.0.0 while another has the same port on 127.0.0.1.
    if _is_listening(host, port):
        raise ShutboxError(taken)


def _is_listening(host: str, port: int) -> bool:
    try:
        # Without a timeout, Windows takes two seconds to refuse a connection.
        socket.create_connection((addresses.reached_at(host), port), _CONNECT_SECONDS).close()
    except OSError:
        return False
    return True


def _checked_path(base_path: str) -> str:
    path = base_path.strip("/")
    if path and not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in path.split("/")):
        raise ShutboxError(f"the base path must be like games/shutbox, not {base_path!r}")
    return path


def _checked_url(public_url: str | None) -> str | None:
    if public_url is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(public_url)
        if parts.scheme in ("http", "https") and parts.hostname and not (parts.query or parts.fragment):
            return public_url.rstrip("/")
    raise ShutboxError(f"the public address must be like https://example.org/shutbox, not {public_url!r}")


def _serve(host: str, port: int, base_path: str, options: Options) -> None:
    import streamlit as st

    from shutbox.app.server import streamlit_internals
    from shutbox.app.server.routes import SCRIPT, middleware

    streamlit_internals.read_config_beside(SCRIPT)
    # Once it has shut down, Uvicorn raises the signal again, which by default would kill the process.
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Given here, these win over any Streamlit settings in the user's environment.
    config = {
        "server.address": host,
        "server.port": port,
        "server.baseUrlPath": base_path,
        "server.headless": True,
        "browser.gatherUsageStats": False,
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
    }
    st.App(SCRIPT, middleware=middleware(options)).run(config=config)


def _once_listening(host: str, port: int, action: Callable[[], None], stopped: threading.Event) -> None:
    while not stopped.wait(_POLL_SECONDS):
        if _is_listening(host, port):
            action()
            return
