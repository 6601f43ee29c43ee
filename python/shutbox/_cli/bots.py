"""What the commands that run bots share: their options, and getting the bots ready."""

import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, nullcontext, redirect_stdout
from typing import NoReturn

import click

from shutbox._base.words import listed
from shutbox._games.players import NAMED_PLAYERS, built_in_name
from shutbox._games.remote.workers import WorkerPool

from .kinds import Seconds, one_of

PLAYERS_HELP = (
    f'A PLAYER is file.py:function, module:function, "cmd:command", or one of {listed(NAMED_PLAYERS)}.'
)

timeout_option = click.option(
    "--timeout",
    type=Seconds(),
    metavar="SECONDS",
    help="The most time for one decision. Each bot then runs in its own process.",
)
on_error_option = click.option(
    "--on-error",
    type=one_of("raise", "forfeit"),
    default="raise",
    show_default=True,
    help="A bot that fails ends the run, or only forfeits that turn, in its own process (no sandbox).",
)


@contextmanager
def running_bots(
    specs: Sequence[str], processes: int | None = None, seed: int = 0
) -> Iterator[Executor | None]:
    """Gives the workers for `--processes`. In the block, what bots print goes to stderr."""
    with (
        redirect_stdout(sys.stderr),
        nullcontext() if all(map(built_in_name, specs)) else unwinding_on_sigterm(),
        nullcontext() if processes is None else WorkerPool(processes, seed) as pool,
    ):
        yield pool


class _Terminated(BaseException):
    """Unlike `SystemExit`, this is not taken for a bot's own failure."""


@contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    """Has SIGTERM leave the block as Ctrl-C does, through its clean-up, and then exit."""

    def stop(*_: object) -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        raise _Terminated

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, stop)
    try:
        yield
    except _Terminated:
        sys.exit(128 + signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, before)
