"""A child process that is sent a line and answers with a line, within a time limit."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import IO

from shutbox._games.remote import pipes
from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.process_group import ProcessGroup
from shutbox._games.remote.program import Program

_SECONDS_TO_EXIT = 0.5
_SECONDS_BETWEEN_CHECKS = 0.05


class Child:
    """One thread uses it at a time, but any may `kill` it.

    Args:
        longest_line: The most bytes that are read as one line.
        on_print: Is given what it writes to stderr, which otherwise goes to ours.
    """

    def __init__(
        self,
        program: Program,
        longest_line: int = sys.maxsize,
        on_print: Callable[[bytes], None] | None = None,
    ) -> None:
        self._group = ProcessGroup(program, pipe_stderr=on_print is not None)
        self._process = self._group.process
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        self._pipes = pipes.Pipes(self._process.stdin, self._process.stdout)
        self._limits, self._next_check = program.limits, 0.0
        self._longest_line, self._unread = longest_line, bytearray()
        self._owner = os.getpid()
        self._kill_lock, self._is_killed = threading.Lock(), False
        self._print_reader = None
        if on_print is not None:
            arguments = self._process.stderr, on_print
            self._print_reader = threading.Thread(target=_read_prints, args=arguments, daemon=True)
            self._print_reader.start()

    def exchange(self, line: bytes | None, limit: float | None) -> bytes:
        """Sends `line`, if there is one, and returns the next line that the process writes.

        After a `BotFailureError` the process is of no more use, and is to be closed.
        """
        deadline, has_exited = time.monotonic() + (inf if limit is None else limit), False
        if line is not None:
            self._pipes.send(line + b"\n")
        while not (length := self._length_of_line()):
            now = time.monotonic()
            self._check_limits(now)
            if chunk := self._pipes.receive(max(0, min(deadline - now, _SECONDS_BETWEEN_CHECKS))):
                self._unread += chunk
            elif chunk is None and not has_exited:  # if it has now, its last words get one more look
                has_exited = self._process.poll() is not None
            elif self._unread:
                self._unread += b"\n"
            else:
                self.close()
                raise BotFailureError("crash", _how_it_ended(self._process.returncode))
            if now > deadline and not self._length_of_line():
                raise BotFailureError("timeout", f"gave no answer within {limit:g} s")
        answer = bytes(self._unread[:length])
        del self._unread[:length]
        return answer

    def close(self, *, at_once: bool = False) -> None:
        """Closes the process's input, gives it a moment to exit by itself, and kills whatever still runs."""
        if os.getpid() != self._owner:  # we are a fork of the process that started it
            return
        try:
            if not at_once:
                self._pipes.close_input()
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(_SECONDS_TO_EXIT)
        finally:
            self.kill()
            self._pipes.close()
        if self._print_reader is not None:
            self._print_reader.join(_SECONDS_TO_EXIT)

    def kill(self) -> None:
        with self._kill_lock:
            if not self._is_killed:
                self._is_killed = True
                self._group.end()

    def _length_of_line(self) -> int:
        """0 until a whole line has come, or as much of one as is read."""
        is_full = len(self._unread) >= self._longest_line
        return self._unread.find(b"\n", 0, self._longest_line) + 1 or is_full * self._longest_line

    def _check_limits(self, now: float) -> None:
        if self._limits is not None and now >= self._next_check:
            self._next_check = now + _SECONDS_BETWEEN_CHECKS
            if passed := self._limits(self._process.pid):
                raise BotFailureError("crash", f"was stopped for {passed}")


def _read_prints(pipe: IO[bytes], on_print: Callable[[bytes], None]) -> None:
    with pipe:
        while printed := os.read(pipe.fileno(), 1 << 16):
            on_print(printed)


def _how_it_ended(status: int) -> str:
    with suppress(ValueError):
        return f"was ended by {signal.Signals(-status if status < 0 else status - 128).name}"
    return f"exited with status {status}"
