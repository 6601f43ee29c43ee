"""Starts the app's server in this process, so that stopping the process stops everything."""

import errno
import io
import os
import re
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Mapping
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


def launch(
    *,
    host: str = "127.0.0.1",
    port: int = DEFAULT_PORT,
    open_browser: bool = True,
    data: str | os.PathLike[str] | None = None,
    bots: Mapping[str, PlayerIn] | None = None,
    base_path: str = "",
    public_url: str | None = None,
) -> int:
    """Serve the app until Ctrl-C or SIGTERM, and return the exit status.

    `data` is the folder for the tables, and `bots` are further opponents for Play, by name. The app is served
    under `base_path`. `public_url` is its address in invitations, where the host's own would not do.

    Raises `ShutboxError` if the server could not listen on that host and port.
    """
    base_path = _checked_path(base_path)
    options = Options()
    options = replace(
        options,
        data=Path(options.data if data is None else data).expanduser().absolute(),
        public_url=_checked_url(public_url or options.public_url),
    )
    _check_address(host, port)
    for name, bot in (bots or {}).items():
        offer_bot(name, bot)
    stopped = threading.Event()
    greeting = _greeting(host, port, base_path, options.public_url)
    url = addresses.url(host, port, base_path) if open_browser else None
    threading.Thread(target=_greet, args=(host, port, greeting, url, stopped), daemon=True).start()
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
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            if os.name != "nt":  # On Windows this option would allow binding a port that is in use.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))
    except (TypeError, UnicodeError) as error:
        raise ShutboxError(bad_host) from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ShutboxError(
                f"port {port} is taken. If Shut the Box is already running, open "
                f"{addresses.url(host, port)}. Otherwise choose another with --port; "
                "the browser keeps a separate save for each port"
            ) from error
        if error.errno == errno.EACCES:
            raise ShutboxError(f"not allowed to listen on port {port}: choose another with --port") from error
        raise ShutboxError(bad_host) from error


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

    from shutbox.app.server.front import SCRIPT, front

    # Streamlit reads its configuration beside the script that it takes to have been launched.
    sys.argv = [str(SCRIPT)]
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
    st.App(SCRIPT, middleware=front(options)).run(config=config)


def _greet(host: str, port: int, greeting: str, url: str | None, stopped: threading.Event) -> None:
    """Once the server listens, say where it is, and open `url`."""
    while not stopped.wait(_POLL_SECONDS):
        try:
            socket.create_connection((addresses.reached_at(host), port), timeout=1).close()
        except OSError:
            continue
        print(greeting, flush=True)
        if url:
            webbrowser.open(url)
        return


def _greeting(host: str, port: int, base_path: str, public_url: str | None) -> str:
    lines = [f"Shut the Box is at {addresses.url(host, port, base_path)}"]
    if shared := public_url or addresses.network_url(host, port, base_path):
        lines.append(f"On a phone{'' if public_url else ' on the same network'}, open {shared}")
        lines += _qr_code(shared)
        lines.append("Anyone who can reach that address can play; each browser keeps its own game.")
    elif addresses.is_every_address(host):
        lines.append(f"On a phone on the same network, open http://<this computer's address>:{port}")
    lines.append("Press Ctrl-C to stop.")
    return "\n".join(lines)


def _qr_code(url: str) -> list[str]:
    """The lines of a QR code, or none where the output could not show it."""
    import segno

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    try:
        drawing.getvalue().encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return []
    # The blocks are the light squares, so the colours are set, whatever the terminal's own are.
    line = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() else "{}"
    return [line.format(row) for row in drawing.getvalue().splitlines()]
