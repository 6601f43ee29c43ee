"""What to run for a bot, and how."""

import os
import shlex
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from shutbox._base.errors import ArgumentError, ShutboxError, short_repr


@dataclass(frozen=True)
class Program:
    name: str
    command: tuple[str, ...]
    preamble: bytes = b""
    """Goes to its input before the protocol begins. Only a Python player has one."""
    folder: str | None = None
    """Its working directory; by default, ours."""
    environment: Mapping[str, str] | None = None
    """By default, ours."""
    limits: Callable[[int], str | None] | None = None
    """For a confined program. Given the id of its process group, says which limit it has passed, if any."""


def check_can_start_processes() -> None:
    if sys.platform == "emscripten":
        raise ShutboxError(
            "Python in a browser cannot start processes, which a timeout, forfeits and 'cmd:' bots all need"
        )


def program_from(
    name: str, command_line: str, folder: Path | None = None, aliases: Mapping[str, str] | None = None
) -> Program:
    """A command as a shell would split it. No shell runs it, so nothing in it is expanded.

    `aliases` gives the paths of programs that are not to be looked for on the PATH.
    """
    check_can_start_processes()
    try:
        words = shlex.split(command_line.replace("\\", "\\\\") if os.name == "nt" else command_line)
        os.fsencode(command_line)
    except ValueError as error:
        raise ArgumentError(f"the command {short_repr(command_line)} cannot be read: {error}") from None
    if not words or "\0" in command_line:
        raise ArgumentError(f'{short_repr(name)} names no command: write, say, "cmd:node bot.js"')
    first = (aliases or {}).get(words[0], words[0])
    is_path = Path(first).name != first
    if (found := shutil.which(str(folder / first) if folder and is_path else first)) is None:
        raise ArgumentError(
            f"the player {short_repr(name)} cannot be run: there is no program {short_repr(first)}"
        )
    return Program(name, (found, *words[1:]), folder=None if folder is None else str(folder))
