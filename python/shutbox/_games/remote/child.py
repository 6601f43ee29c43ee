"""A child process that is sent a line and answers with a line, within a time limit."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO

from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.process_group import ProcessGroup

_SECONDS_TO_EXIT = 0.5
_SECONDS_BETWEEN_CHECKS = 0.05


class Child:
    """Reads and writes block. A watchdog thread ends the process when an answer is late, which unblocks them.

    Args:
        longest_line: The most bytes that are read as one line; -1 for no limit.
        folder: Its working directory; by default, ours.
        on_print: Is given what it writes to stderr, which otherwise goes to ours.
    """

    def __init__(
        self,
        command: Sequence[str],
        longest_line: int = -1,
        folder: str | None = None,
        on_print: Callable[[bytes], None] | None = None,
    ) -> None:
        self._group = ProcessGroup(command, folder, pipe_stderr=on_print is not None)
        self._process = self._group.process
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        self._input, self._output = self._process.stdin, self._process.stdout
        self._longest_line = longest_line
        self._owner = os.getpid()
        self._lock = threading.RLock()
        self._ended = threading.Event()
        self._deadline: float | None = None
        self._was_late = False
        self._print_reader = None
        if on_print is not None:
            self._print_reader = _started(_read_prints, self._process.stderr, on_print)
        _started(self._end_when_late)

    def exchange(self, line: bytes | None, limit: float | None) -> bytes:
        """Sends `line`, if there is one, and returns the next line that the process writes.

        After a `BotFailureError` the process is gone.
        """
        self._deadline = None if limit is None else time.monotonic() + limit
        try:
            if line is not None:
                self._input.write(line + b"\n")
                self._input.flush()
            answer = self._output.readline(self._longest_line)
        except (OSError, ValueError):  # the process, or another of our threads, has closed the pipe
            answer = b""
        with self._lock:
            self._deadline = None
        if self._was_late:
            raise BotFailureError("timeout", f"gave no answer within {limit:g} s")
        if not answer:
            self.close()
            raise BotFailureError("crash", _how_it_ended(self._process.returncode))
        return answer

    def close(self, *, at_once: bool = False) -> None:
        """Closes the process's input, gives it a moment to exit by itself, and kills whatever still runs."""
        if os.getpid() != self._owner:  # we are a fork of the process that started it
            return
        try:
            if not at_once:
                with suppress(OSError, subprocess.TimeoutExpired):
                    self._input.close()
                    self._process.wait(_SECONDS_TO_EXIT)
        finally:
            self._end()
            for pipe in (self._input, self._output):
                with suppress(OSError):
                    pipe.close()
        if self._print_reader is not None:
            self._print_reader.join(_SECONDS_TO_EXIT)

    def _end(self) -> None:
        with self._lock:
            if not self._ended.is_set():
                self._ended.set()
                self._group.end()

    def _end_when_late(self) -> None:
        while not self._ended.wait(_SECONDS_BETWEEN_CHECKS):
            with self._lock:
                if self._deadline is not None and time.monotonic() >= self._deadline:
                    self._was_late = True
                    self._end()


def _started(work: Callable[..., None], *args: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=args, daemon=True)
    thread.start()
    return thread


def _read_prints(pipe: IO[bytes], on_print: Callable[[bytes], None]) -> None:
    with pipe:
        while printed := os.read(pipe.fileno(), 1 << 16):
            on_print(printed)


def _how_it_ended(status: int) -> str:
    with suppress(ValueError):
        return f"was ended by {signal.Signals(-status if status < 0 else status - 128).name}"
    return f"exited with status {status}"
