"""No process outlives a run, however it ends."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from contest.entrants import GIVE_UP_SECONDS, alive, descendants, noted, start_family, wait_until

from shutbox import tournament

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux follows a child out of its session"
)

BOT = """
import threading
from contest.entrants import start_family

def choose(state):
    start_family({folder!r}, leaves_session={leaves_session})
    threading.Event().wait()
"""


@pytest.mark.parametrize(
    "then", [lambda state: state.moves[0], lambda state: os._exit(1)], ids=["ends", "crashes"]
)
def test_a_bots_own_children_end_with_it(then, tmp_path):
    def bot(state):
        start_family(tmp_path)
        return then(state)

    tournament([bot, "best"], deals=1, seed=1, on_error="forfeit")
    assert noted(tmp_path)
    assert alive(noted(tmp_path)) == []


@pytest.mark.parametrize(
    ("line", "sent", "status"),
    [
        ("tournament bot.py best --timeout 600", signal.SIGINT, 130),
        ("tournament bot.py best --timeout 600", signal.SIGTERM, 143),
        ("tournament bot.py best --timeout 600", signal.SIGKILL, -9),
        ("tournament bot.py best --on-error forfeit --processes 1", signal.SIGKILL, -9),
        ("simulate bot.py --processes 2", signal.SIGTERM, 143),
        ("simulate bot.py --processes 1", signal.SIGKILL, -9),
    ],
)
def test_a_signal_to_the_command_leaves_nothing_running(line, sent, status, tmp_path):
    (tmp_path / "bot.py").write_text(BOT.format(folder=str(tmp_path), leaves_session="tournament" in line))
    command = subprocess.Popen(
        [sys.executable, "-m", "shutbox", *line.split()],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_until(lambda: noted(tmp_path) or command.poll() is not None)
        started = descendants(command.pid)
        command.send_signal(sent)
        said = command.communicate(timeout=GIVE_UP_SECONDS)[1]
    finally:
        command.kill()
    assert (command.returncode, b"Traceback" in said) == (status, False)
    assert len(started) >= 3
    wait_until(lambda: not alive({*started, *noted(tmp_path)}))
