"""No process outlives a run, however it ends."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from support.entrants import GIVE_UP_SECONDS, alive, descendants, noted, start_sleeper, wait_until

from shutbox import tournament

pytestmark = pytest.mark.slow

if sys.platform != "linux":  # A mark would come too late: Windows has no `signal.SIGKILL`.
    pytest.skip("only Linux follows a child out of its session", allow_module_level=True)

BOT = """
import threading
from support.entrants import start_sleeper

def choose(state):
    start_sleeper({folder!r}, leaves_session={leaves_session})
    threading.Event().wait()
"""


@contextmanager
def started(line, folder):
    command = subprocess.Popen(
        [sys.executable, "-m", "shutbox", *line.split()],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": f"{folder}:{Path(__file__).parents[2]}"},
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield command
    finally:
        command.kill()


@pytest.mark.parametrize(
    "then", [lambda state: state.moves[0], lambda state: os._exit(1)], ids=["ends", "crashes"]
)
def test_a_bots_own_children_end_with_it(then, tmp_path):
    def bot(state):
        start_sleeper(tmp_path)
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
    with started(line, tmp_path) as command:
        wait_until(lambda: noted(tmp_path) or command.poll() is not None)
        started_by_it = descendants(command.pid)
        command.send_signal(sent)
        said = command.communicate(timeout=GIVE_UP_SECONDS)[1]
    assert (command.returncode, b"Traceback" in said) == (status, False)
    assert len(started_by_it) >= 3
    wait_until(lambda: not alive({*started_by_it, *noted(tmp_path)}))


def test_ctrl_c_while_a_worker_is_still_loading_is_quiet(tmp_path):
    (tmp_path / "bot.py").write_text("def choose(state): return state.moves[0]")
    (tmp_path / "sitecustomize.py").write_text(
        "import sys, time\n"
        "if sys.argv[0] == '-c':\n"
        "    open('loading', 'w').close()\n"
        f"    time.sleep({GIVE_UP_SECONDS})\n"
    )
    with started("simulate bot.py --processes 1", tmp_path) as command:
        wait_until(lambda: (tmp_path / "loading").exists() or command.poll() is not None)
        os.killpg(command.pid, signal.SIGINT)
        assert command.communicate(timeout=GIVE_UP_SECONDS)[1].strip() == b"Stopped."
