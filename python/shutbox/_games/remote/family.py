"""Starting a process so that it, and all that it starts, can be ended together and cannot outlive us."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMIT_INFORMATION, _KILL_ON_JOB_CLOSE = 9, 0x2000

    class Family:
        """A job object, which Windows empties when its last handle closes."""

        def __init__(self, command: Sequence[str]) -> None:
            self._kernel = kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = wintypes.HANDLE
            self._job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose flags follow two 64-bit times.
            limits = (wintypes.DWORD * (36 if sys.maxsize > 2**32 else 28))()
            limits[4] = _KILL_ON_JOB_CLOSE
            size = ctypes.sizeof(limits)
            kernel.SetInformationJobObject(self._job, _EXTENDED_LIMIT_INFORMATION, limits, size)
            self.process = subprocess.Popen(
                command, stdin=PIPE, stdout=PIPE, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP
            )
            kernel.AssignProcessToJobObject(self._job, wintypes.HANDLE(self.process._handle))  # type: ignore[attr-defined]

        def end(self) -> None:
            self._kernel.CloseHandle(self._job)
            self.process.kill()
            self.process.wait()

else:
    import signal

    _GUARD = Path(__file__).with_name("guard.py")
    _GUARD_SECONDS = 10

    class Family:
        """A session led by the guard, out of reach of the terminal's Ctrl-C."""

        def __init__(self, command: Sequence[str]) -> None:
            guarded = [sys.executable, "-I", "-S", str(_GUARD), str(os.getpid()), *command]
            self.process = subprocess.Popen(guarded, stdin=PIPE, stdout=PIPE, start_new_session=True)

        def end(self) -> None:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_GUARD_SECONDS)
            with suppress(ProcessLookupError, PermissionError):  # the guard has left nobody
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
