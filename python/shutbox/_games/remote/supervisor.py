"""Runs a command, and ends it and all that it has started as soon as it is no longer wanted.

    python supervisor.py PARENT_ID COMMAND...

That is when the command exits, when this process is told to stop, or when the parent has ended, even by
SIGKILL. The exit status is the command's, or 128 plus the signal that killed it. This script must lead a
session of its own. It is started for every bot, so it imports little, and nothing of shutbox.
"""

import os
import signal
import sys
from contextlib import suppress

_LOOK_EVERY_SECONDS = 0.05
_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_RUN = 127


def main(parent: int, command: list[str]) -> int:
    wakers = {signal.SIGALRM, signal.SIGCHLD}
    awaited = {*wakers, signal.SIGTERM, signal.SIGINT, signal.SIGHUP}
    signal.signal(signal.SIGCHLD, lambda *_: None)  # macOS drops a signal that has no handler
    signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    _adopt_orphans()
    try:
        bot = os.posix_spawnp(command[0], command, os.environ, setsigmask=(), setsigdef=[signal.SIGPIPE])
    except OSError as error:
        print(f"cannot run {command[0]!r}: {error.strerror}", file=sys.stderr)
        return _CANNOT_RUN
    signal.setitimer(signal.ITIMER_REAL, _LOOK_EVERY_SECONDS, _LOOK_EVERY_SECONDS)
    status = None
    while status is None and os.getppid() == parent and signal.sigwait(awaited) in wakers:
        status = _status_of(bot)
    if status is None:
        os.kill(bot, signal.SIGKILL)
        status = os.waitpid(bot, 0)[1]
    _end_orphans()
    # Outside Linux, descendants can only be reached through the process group. SIGKILL would end us too and
    # lose the exit status, so it is left to the parent while there is one.
    os.killpg(0, signal.SIGTERM if os.getppid() == parent else signal.SIGKILL)
    code = os.waitstatus_to_exitcode(status)
    return code if code >= 0 else 128 - code


def _status_of(bot: int) -> int | None:
    """The bot's exit status, if it has ended. Adopted orphans that have ended are reaped on the way."""
    while (ended := os.waitpid(-1, os.WNOHANG))[0]:
        if ended[0] == bot:
            return ended[1]
    return None


def _adopt_orphans() -> None:
    """On Linux, makes us the parent of each descendant whose own parent ends, even in another session."""
    if sys.platform == "linux":
        with suppress(ImportError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def _end_orphans() -> None:
    """Kills our children, then their children as we adopt them, and so on."""
    with suppress(OSError):  # there are none left, or we lack the right to kill one
        while True:
            os.waitpid(-1, os.WNOHANG)
            if not (orphans := [int(name) for name in os.listdir("/proc") if _is_our_child(name)]):  # noqa: PTH208
                return
            for orphan in orphans:
                os.kill(orphan, signal.SIGKILL)
            for orphan in orphans:
                os.waitpid(orphan, 0)


def _is_our_child(name: str) -> bool:
    with suppress(OSError), open(f"/proc/{name}/stat", "rb") as about:  # noqa: PTH123
        return name.isdigit() and about.read().rpartition(b")")[2].split()[1:2] == [b"%d" % os.getpid()]
    return False


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
