"""Starting a process so that it, and all that it starts, can be ended together and cannot outlive us."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from typing import Any

from shutbox._games.remote.program import Program


def _start(
    command: Sequence[str], program: Program, pipe_stderr: bool, **options: Any
) -> "subprocess.Popen[bytes]":
    given = os.environ if program.environment is None else program.environment
    return subprocess.Popen(
        command,
        cwd=program.folder,
        env={**given, "PYTHONIOENCODING": "utf-8"},  # on Windows, Python would use the console's code page
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE if pipe_stderr else None,
        **options,
    )


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMIT_INFORMATION, _KILL_ON_JOB_CLOSE, _CREATE_SUSPENDED = 9, 0x2000, 0x4

    class ProcessGroup:
        """A job object. Windows kills all the processes in it when its last handle closes."""

        def __init__(self, program: Program, pipe_stderr: bool) -> None:
            self._kernel = kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = wintypes.HANDLE
            self._job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose flags follow two 64-bit times.
            limits = (wintypes.DWORD * (36 if sys.maxsize > 2**32 else 28))()
            limits[4] = _KILL_ON_JOB_CLOSE
            size = ctypes.sizeof(limits)
            kernel.SetInformationJobObject(self._job, _EXTENDED_LIMIT_INFORMATION, limits, size)
            # It runs only once it is in the job, or its first children could escape.
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | _CREATE_SUSPENDED
            self.process = _start(program.command, program, pipe_stderr, creationflags=flags)
            handle = wintypes.HANDLE(self.process._handle)  # type: ignore[attr-defined]
            kernel.AssignProcessToJobObject(self._job, handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)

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

        def __init__(self, program: Program, pipe_stderr: bool) -> None:
            supervised = [sys.executable, "-I", "-S", str(_SUPERVISOR), str(os.getpid()), *program.command]
            self.process = _start(supervised, program, pipe_stderr, start_new_session=True)
            self._is_confined = program.limits is not None

        def end(self) -> None:
            if not self._is_confined:  # only the supervisor can reach a child that has left the group
                self.process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    self.process.wait(_SECONDS_FOR_SUPERVISOR)
            with suppress(ProcessLookupError, PermissionError):  # the supervisor has ended them all already
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
