"""Bots that fail in a contest, and what the tests need to watch their processes."""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

GIVE_UP_SECONDS = 120  # only so that a hang fails
AMPLE = 60  # a timeout that no working bot meets, however loaded the machine is

posix = pytest.mark.skipif(os.name != "posix", reason="uses signals and sessions")


def without_time_to_warm_up(monkeypatch):
    """So that a bot which hangs at its first decision costs only its timeout."""
    monkeypatch.setattr("shutbox._games.remote.bot._EXTRA_SECONDS_TO_WARM_UP", 0)


def command(folder, code, name="bot.py"):
    """A `cmd:` bot whose `code` sets `reply` from `asked`, for each question after the greeting."""
    body = "\n".join(f"    {line}" for line in code.splitlines())
    (path := Path(folder, name)).write_text(
        "import json, os, sys, time\n"
        "input()\n"
        "print(json.dumps({'protocol': 1, 'chooses_dice': False}), flush=True)\n"
        "for line in sys.stdin:\n"
        "    asked = json.loads(line)\n"
        "    reply = {'tiles': asked['moves'][0]}\n"
        f"{body}\n"
        "    print(json.dumps(reply), flush=True)\n"
    )
    return f"cmd:{shlex.join([sys.executable, '-S', str(path)])}"


def start_sleeper(folder, *, leaves_session=True):
    """Starts a child that sleeps, and notes its id and ours in a file of `folder`."""
    child = subprocess.Popen(["sleep", "600"], start_new_session=leaves_session)
    Path(folder, f"{child.pid}.new").write_text(f"{os.getpid()} {child.pid}")
    Path(folder, f"{child.pid}.new").rename(Path(folder, f"{child.pid}.ids"))


def noted(folder):
    return [int(word) for path in Path(folder).glob("*.ids") for word in path.read_text().split()]


def alive(ids):
    def lives(number):
        try:
            return psutil.Process(number).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [number for number in ids if lives(number)]


def descendants(number=None):
    return {child.pid for child in psutil.Process(number).children(recursive=True)}


def wait_until(condition):
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
