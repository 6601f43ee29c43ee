"""Runs the app under a sub-path, with handlers made for trying the channel."""

import sys
import threading

from shutbox import Rules, solve
from shutbox._base.progress import report

BASE_PATH = "games/box"

_stalled = threading.Semaphore(0)


def command(server):
    return [sys.executable, __file__, str(server.port)]


def echo(request):
    return request


def fail(request):
    raise ValueError("a secret")


def stall(request):
    """Never answers. If asked with 1, it is busy in the engine meanwhile."""
    _stalled.release()
    while request == b"1":
        solve(Rules(20, dice=4), threads=1)
        report(1)
    threading.Event().wait()


def await_stalled(request):
    for _ in range(int(request)):
        _stalled.acquire()
    return request


if __name__ == "__main__":
    from shutbox._play.channel import HANDLERS
    from shutbox.app.launch import launch

    sys.modules["trial"] = sys.modules["__main__"]  # Streamlit takes over the name `__main__`.
    trials = {name: f"trial:{name}" for name in ("echo", "fail", "stall", "await_stalled")}
    HANDLERS.update(trials)
    sys.exit(launch(port=int(sys.argv[1]), open_browser=False, base_path=BASE_PATH))
