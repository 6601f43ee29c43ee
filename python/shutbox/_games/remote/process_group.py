"""Starting a process so that it, and all that it starts, can be ended together and cannot outlive us."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from typing import Any

from shutbox._base.errors import ShutboxError


def check_can_start_processes() -> None:
    if sys.platform == "emscripten":
        raise ShutboxError(
            "Python in a browser cannot start processes, which a timeout, forfeits and 'cmd:' bots all need"
        )


def _start(
    command: Sequence[str], folder: str | None, pipe_stderr: bool, **options: Any
) -> "subprocess.Popen[bytes]":
    check_can_start_processes()
    stderr = PIPE if pipe_stderr else None
    return subprocess.Popen(command, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=stderr, **options)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMIT_INFORMATION, _KILL_ON_JOB_CLOSE = 9, 0x2000

    class ProcessGroup:
        """A job object. Windows kills all the processes in it when its last handle closes."""

        def __init__(self, command: Sequence[str], folder: str | None, pipe_stderr: bool) -> None:
            self._kernel = kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = wintypes.HANDLE
            self._job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose flags follow two 64-bit times.
            limits = (wintypes.DWORD * (36 if sys.maxsize > 2**32 else 28))()
            limits[4] = _KILL_ON_JOB_CLOSE
            size = ctypes.sizeof(limits)
            kernel.SetInformationJobObject(self._job, _EXTENDED_LIMIT_INFORMATION, limits, size)
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
            self.process = _start(command, folder, pipe_stderr, creationflags=flags)
            kernel.AssignProcessToJobObject(self._job, wintypes.HANDLE(self.process._handle))  # type: ignore[attr-defined]

        def end(self) -> None:
            self._kernel.CloseHandle(self._job)
            self.process.kill()
            self.process.wait()

else:
    import signal

    _SUPERVISOR = Path(__file__).with_name("supervisor.py")
    _SECONDS_FOR_SUPERVISOR = 10

    class ProcessGroup:
        """The command, run by `supervisor.py` in a new session, which a terminal's Ctrl-C does not reach."""

        def __init__(self, command: Sequence[str], folder: str | None, pipe_stderr: bool) -> None:
            supervised = [sys.executable, "-I", "-S", str(_SUPERVISOR), str(os.getpid()), *command]
            self.process = _start(supervised, folder, pipe_stderr, start_new_session=True)

        def end(self) -> None:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_SECONDS_FOR_SUPERVISOR)
            with suppress(ProcessLookupError, PermissionError):  # the supervisor has ended them all already
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
