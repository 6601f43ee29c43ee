"""The ways on where entries cannot be confined."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from shutbox._base.words import printable


def ways_on(why: str, download: Path, out: Path, flags: Sequence[str]) -> str:
    """A message with commands to paste. `flags` are those of `grade` to pass on."""
    commands = [
        ["docker", "build", "-t", "shutbox", "."],
        _docker_run(download.resolve(), out.resolve(), flags),
    ]
    if not out.is_dir():  # Docker would make it, but for root alone
        commands.insert(1, ["mkdir", *["-p"] * (sys.platform != "win32"), str(out.resolve())])
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    lines = [
        f"entries cannot be confined here: {why}. None has been run. There are two ways on.",
        "",
        "1. Grade in shutbox's container. It keeps entries from your files and the network.",
        "   If Docker's Linux can confine them, it also keeps them from one another and from the marks.",
        "   Run this in the folder of shutbox's source:",
        "",
        *(f"   {join(command)}" for command in commands),
        "",
        "2. Add --unconfined. Every entry then runs with your own rights, so do that only if you trust them.",
    ]
    return "\n".join(map(printable, lines))


def _docker_run(download: Path, out: Path, flags: Sequence[str]) -> list[str]:
    """A container has its host's kernel, or Docker Desktop's, so it too may be unable to confine."""
    inner_download = PurePosixPath("/download", download.name.replace(":", "_"))
    inner_out = (
        inner_download / out.relative_to(download).as_posix() if out.is_relative_to(download) else "/marks"
    )
    user = [] if sys.platform == "win32" else ["--user", f"{os.getuid()}:{os.getgid()}"]
    return [
        *("docker", "run", "--rm", "--init", "--network", "none", "--memory", "4g", "--pids-limit", "1000"),
        *(*user, "--workdir", "/tmp", "-v", f"{download}:{inner_download}:ro", "-v", f"{out}:{inner_out}"),
        *("--entrypoint", "shutbox", "shutbox"),
        *("grade", str(inner_download), "--out", str(inner_out), "--confine-if-possible", *flags),
    ]
