"""A server with handlers made for trying the channel: `python trial.py PORT [BASE_PATH]`."""

import json
import sys
import threading

from shutbox.app import play
from shutbox.app.launch import launch

_released = threading.Event()


def echo(request):
    return request


def fail(request):
    raise ValueError("a secret")


def stall(request):
    _released.wait()
    return request


def release(request):
    _released.set()
    return json.dumps("released").encode()


if __name__ == "__main__":
    trials = {name: f"trial:{name}" for name in ("echo", "fail", "stall", "release")}
    sys.modules["trial"] = sys.modules["__main__"]  # Streamlit takes over the name `__main__`.
    play.HANDLERS = getattr(play, "HANDLERS", {}) | trials
    sys.exit(launch(port=int(sys.argv[1]), open_browser=False, base_path="".join(sys.argv[2:])))
