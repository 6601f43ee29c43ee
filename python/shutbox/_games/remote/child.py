"""A process that is sent a line and answers with a line, against the clock."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.family import Family

_LONGEST_LINE = 65_536
_SECONDS_TO_LEAVE = 0.5


class Child:
    """Reads and writes simply block. A thread ends the process if one is overdue, which unblocks it.

    `shortest_limit` is the least time that any exchange will be given, so the thread can sleep that long.
    """

    def __init__(self, command: Sequence[str], shortest_limit: float) -> None:
        self._family = Family(command)
        self._process = self._family.process
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        self._input, self._output = self._process.stdin, self._process.stdout
        self._owner = os.getpid()
        self._lock = threading.RLock()
        self._ended = threading.Event()
        self._deadline: float | None = None
        threading.Thread(target=self._watch, args=[shortest_limit], daemon=True).start()

    def exchange(self, line: bytes, limit: float | None) -> bytes:
        """The answer to `line`. After a `BotFailureError` the process is of no more use."""
        self._deadline = None if limit is None else time.monotonic() + limit
        try:
            self._input.write(line + b"\n")
            self._input.flush()
            answer = self._output.readline(_LONGEST_LINE)
        except OSError:  # it has closed its input
            answer = b""
        with self._lock:
            self._deadline = None
        if self._ended.is_set():
            raise BotFailureError("timeout", f"gave no answer within {limit:g} s")
        if not answer:
            self.close()
            raise BotFailureError("crash", _ending(self._process.returncode))
        return answer

    def close(self, *, at_once: bool = False) -> None:
        """Closes the process's input, gives it a moment to leave by itself, and ends what is left."""
        if os.getpid() != self._owner:  # a forked copy
            return
        try:
            if not at_once:
                with suppress(OSError, subprocess.TimeoutExpired):
                    self._input.close()
                    self._process.wait(_SECONDS_TO_LEAVE)
        finally:
            self._end()
            for pipe in (self._input, self._output):
                with suppress(OSError):
                    pipe.close()

    def _end(self) -> None:
        with self._lock:
            if not self._ended.is_set():
                self._ended.set()
                self._family.end()

    def _watch(self, shortest_limit: float) -> None:
        pause = shortest_limit
        while not self._ended.wait(pause):
            with self._lock:
                left = shortest_limit if self._deadline is None else self._deadline - time.monotonic()
                if left <= 0:
                    self._end()
            pause = min(left, shortest_limit)


def _ending(status: int) -> str:
    with suppress(ValueError):
        return f"was ended by {signal.Signals(-status if status < 0 else status - 128).name}"
    return f"exited with status {status}"
