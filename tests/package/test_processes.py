"""Behaviour that takes a process of its own: caps, Ctrl-C, forks and terminals."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals, limits and terminals"),
    pytest.mark.slow,
]

SUPPORT = Path(__file__).parents[1] / "support"
GIVE_UP_SECONDS = 300  # only so that a hang fails


def python(*arguments):
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, timeout=GIVE_UP_SECONDS
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_bad_input_gets_a_clear_refusal_everywhere():
    *complaints, total = python(SUPPORT / "bad_input.py").splitlines()
    assert complaints == []
    assert int(total.split()[0]) > 3000


def test_the_300_solves_in_under_400_megabytes():
    code = """
import pathlib, shutbox
print(shutbox.solve(shutbox.Rules(24, dice=4)).value())
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""
    value, kilobytes = map(float, python("-c", code).split())
    assert 0 < value < 300
    assert kilobytes * 1024 < 400e6


def test_a_grade_with_a_million_mistakes_stays_under_300_megabytes():
    code = """
import pathlib, shutbox
print(len(shutbox.evaluate("random", shutbox.Rules(15, dice=4)).mistakes))
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""
    mistakes, kilobytes = map(int, python("-c", code).split())
    assert mistakes > 10**6
    assert kilobytes * 1024 < 300e6


def test_a_box_too_large_for_the_memory_is_an_error():
    code = """
import resource, shutbox
resource.setrlimit(resource.RLIMIT_AS, (120_000 * 1024,) * 2)
try:
    shutbox.solve(shutbox.Rules(24))
except MemoryError as error:
    print(error)
"""
    assert python("-c", code) == "there is not enough memory for a box this large: it needs 135 MB more\n"


@pytest.mark.parametrize(
    "work",
    [
        "solve(Rules(24, dice=4, matching='each-die'))",
        "solve(Rules(16, dice=4, matching='one-tile')).exact()",
        "solve(Rules(12, rows=2, dice=4, max_tiles=6))",
        "solve(Rules(24, dice=4, one_die_when=300))",
        "simulate('best', games=10**15)",
        "simulate('random', games=10**15)",
        "evaluate('best', Rules(22, dice=4))",
        "seat_odds(Rules(12, dice=4, matching='one-tile'), 8)",
        "match_odds(Match(['A', 'B'], Rules(12), points_limit=400))",
    ],
)
def test_long_calls_free_the_gil_and_stop_on_ctrl_c(work):
    """A second thread presses Ctrl-C, which it can only do while the call has let go of the GIL."""
    code = f"""
import os, signal, threading
from shutbox import *
from shutbox._base.progress import watching
signal.signal(signal.SIGINT, signal.default_int_handler)
busy, reports = threading.Event(), []
threading.Thread(target=lambda: busy.wait() and os.kill(os.getpid(), signal.SIGINT), daemon=True).start()
try:
    with watching(lambda done: (reports.append(done), busy.set())):
        {work}
except KeyboardInterrupt:
    print("stopped", len(reports))
"""
    word, reports = python("-c", code).split()
    assert word == "stopped"
    assert int(reports) < 10


def test_a_forked_child_can_still_use_threads():
    code = """
import os
from shutbox import *
def work():
    return solve(Rules(18), threads=2).value(), simulate("best", games=2_000_000, seed=1)
before = work()
if (child := os.fork()) == 0:
    os._exit(0 if work() == before else 1)
print(os.waitpid(child, 0)[1])
"""
    assert python("-W", "ignore::DeprecationWarning", "-c", code).strip() == "0"


@pytest.mark.parametrize(
    "arguments",
    [
        ["odds", "--tiles", "24", "--dice", "4", "--one-die-when", "300"],
        ["simulate", "--games", "1000000000000"],
        ["simulate", f"{SUPPORT / 'bots.py'}:first_move", "--games", "50000000", "--processes", "2"],
    ],
    ids=["odds", "simulate", "processes"],
)
def test_a_terminal_gets_a_progress_bar_and_a_quiet_stop(arguments):
    ours, theirs = os.openpty()
    command = subprocess.Popen(
        [sys.executable, "-m", "shutbox", *arguments],
        stdout=subprocess.DEVNULL,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm", "TTY_INTERACTIVE": "1"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    screen = b""
    try:
        while b"%" not in screen:
            screen += os.read(ours, 4096)
        os.killpg(command.pid, signal.SIGINT)
        with suppress(OSError):  # the terminal closes
            while more := os.read(ours, 4096):
                screen += more
        assert command.wait(GIVE_UP_SECONDS) == 130
    finally:
        command.kill()
        os.close(ours)
    assert b"Stopped." in screen
    assert b"Traceback" not in screen
