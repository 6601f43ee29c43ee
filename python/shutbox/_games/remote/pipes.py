"""A process's input and output, in a form that never keeps us waiting for longer than we choose.

A plain read lasts until the pipe closes, which a child that the process left behind can put off for ever. On
Windows not even Ctrl-C ends it.
"""

import os
import select
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

_CHUNK = 1 << 16


class PolledPipes:
    def __init__(self, to_process: IO[bytes], from_process: IO[bytes]) -> None:
        self._input, self._output, self._unsent = to_process, from_process, b""
        os.set_blocking(to_process.fileno(), False)

    def send(self, data: bytes) -> None:
        """The data goes out during `receive`."""
        self._unsent += data

    def receive(self, seconds: float) -> bytes | None:
        """Some output; no bytes once it has ended; or `None` if there is none yet."""
        try:
            if self._unsent:
                self._unsent = self._unsent[os.write(self._input.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # the process has ended, as the read will show
            self._unsent = b""
        waiting, output = select.poll(), self._output.fileno()
        waiting.register(output, select.POLLIN)
        if self._unsent:
            waiting.register(self._input, select.POLLOUT)
        return os.read(output, _CHUNK) if output in dict(waiting.poll(1000 * seconds)) else None

    def close_input(self) -> None:
        self._input.close()

    def close(self) -> None:
        self._input.close()
        self._output.close()


class ThreadedPipes:
    """As `PolledPipes`, for Windows, which cannot poll a pipe. A thread waits instead, and can be left to."""

    def __init__(self, to_process: IO[bytes], from_process: IO[bytes]) -> None:
        self._requests, self._chunks = SimpleQueue[bytes | None](), SimpleQueue[bytes]()
        self._unsent, self._is_reading = b"", False
        threading.Thread(target=self._serve, args=(to_process, from_process), daemon=True).start()

    def send(self, data: bytes) -> None:
        self._unsent += data

    def receive(self, seconds: float) -> bytes | None:
        if not self._is_reading:
            self._requests.put(self._unsent)
            self._unsent, self._is_reading = b"", True
        try:
            chunk = self._chunks.get(timeout=seconds)
        except Empty:
            return None
        self._is_reading = False
        return chunk

    def close(self) -> None:
        self._requests.put(None)

    close_input = close

    def _serve(self, to_process: IO[bytes], from_process: IO[bytes]) -> None:
        """For each request, writes it and reads once."""
        with suppress(OSError), from_process, to_process:
            for data in iter(self._requests.get, None):
                with suppress(OSError):  # the process has ended, as the read will show
                    to_process.write(data)
                    to_process.flush()
                self._chunks.put(os.read(from_process.fileno(), _CHUNK))


Pipes: type[PolledPipes | ThreadedPipes] = PolledPipes if hasattr(select, "poll") else ThreadedPipes
