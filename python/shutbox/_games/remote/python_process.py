"""Starting another Python like this one, and setting it up to run a user's code."""

import os
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


def command_for(function: Callable[[], None], *, shares_path: bool = True) -> tuple[str, ...]:
    """The command that calls a module's function in a new process.

    With `shares_path` that process imports from where we do, and otherwise only what is installed.
    """
    call = f"from {function.__module__} import {function.__name__} as main; main()"
    if not shares_path:
        return sys.executable, "-P", "-c", call
    code = f"import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; {call}"
    return sys.executable, "-c", code, *(str(Path(folder).absolute()) for folder in sys.path)


@contextmanager
def protocol_pipes() -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """The process's stdin and stdout, taken away from the user's code.

    From here on, what that code prints goes to stderr, and `input()` finds nothing to read.
    """
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        yield requests, replies


def seed_generators(seed: int) -> None:
    """Seeds this process's `random`, and NumPy's global generator if NumPy has been imported."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)
