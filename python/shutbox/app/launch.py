"""Starts the app's server in this process, so that stopping the process stops everything."""

import errno
import ipaddress
import os
import socket
import threading
import webbrowser
from pathlib import Path

from shutbox import ShutboxError

DEFAULT_PORT = 8450

_SCRIPT = Path(__file__).with_name("main.py")
_LAST_PORT = 65535
_POLL_SECONDS = 0.05


def launch(*, host: str = "127.0.0.1", port: int = DEFAULT_PORT, open_browser: bool = True) -> int:
    """Serve the app until Ctrl-C or SIGTERM, and return the exit status.

    Raises `ShutboxError` if the server could not listen on that host and port.
    """
    _check_address(host, port)
    stopped = threading.Event()
    threading.Thread(target=_greet, args=(host, port, open_browser, stopped), daemon=True).start()
    try:
        _serve(host, port)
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
                f"port {port} is taken. If Shut the Box is already running, open {_url(host, port)}. "
                "Otherwise choose another with --port; the browser keeps a separate save for each port"
            ) from error
        if error.errno == errno.EACCES:
            raise ShutboxError(f"not allowed to listen on port {port}: choose another with --port") from error
        raise ShutboxError(bad_host) from error


def _serve(host: str, port: int) -> None:
    from streamlit import net_util
    from streamlit.web import cli

    # Streamlit asks a web service for this computer's public address whenever a page from another
    # origin tries to connect, and has no setting against it.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    # Given as flags, these win over any Streamlit settings in the user's environment.
    options = {
        "server.address": host,
        "server.port": port,
        "server.baseUrlPath": "",
        "server.headless": "true",
        "browser.gatherUsageStats": "false",
        "logger.hideWelcomeMessage": "true",
        "logger.level": "warning",
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    cli.main(["run", str(_SCRIPT), *flags], prog_name="streamlit")


def _greet(host: str, port: int, open_browser: bool, stopped: threading.Event) -> None:
    """Once the server listens, say where it is and open it."""
    while not stopped.wait(_POLL_SECONDS):
        try:
            socket.create_connection((_reached_at(host), port), timeout=1).close()
        except OSError:
            continue
        print(_greeting(host, port), flush=True)
        if open_browser:
            webbrowser.open(_url(host, port))
        return


def _greeting(host: str, port: int) -> str:
    lines = [f"Shut the Box is at {_url(host, port)}"]
    if _is_every_address(host):
        address = _network_address() or "<this computer's address>"
        lines.append(f"On a phone on the same network, open {_url(address, port)}")
        lines.append("Anyone on that network can open it; each browser keeps its own game.")
    lines.append("Press Ctrl-C to stop.")
    return "\n".join(lines)


def _is_every_address(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_unspecified
    except ValueError:
        return False


def _reached_at(host: str) -> str:
    if not _is_every_address(host):
        return host
    return "::1" if ":" in host else "127.0.0.1"


def _url(host: str, port: int) -> str:
    host = _reached_at(host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_address() -> str | None:
    """This computer's address on its network, if it has one."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as route:
            # Connecting a datagram socket sends nothing: it only asks the system for a route. The
            # address is one reserved for documentation.
            route.connect(("192.0.2.1", 9))
            return str(route.getsockname()[0])
    except OSError:
        return None
