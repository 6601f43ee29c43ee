"""What the commands that run bots share: their options, and getting the bots ready."""

import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, nullcontext, redirect_stdout
from typing import NoReturn

import click

from shutbox import Player
from shutbox._base.words import listed
from shutbox._games.loading import Unloaded, in_own_process, is_python, load_bot
from shutbox._games.players import BUILT_IN
from shutbox._games.remote.workers import WorkerPool

from .kinds import Seconds, one_of

PLAYERS_HELP = f'A PLAYER is file.py:function, module:function, "cmd:command", or one of {listed(BUILT_IN)}.'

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


def prepared(spec: str, seed: int | None, *, fails_safely: bool, own_process: bool = False) -> Player:
    """A bot for the library.

    Args:
        fails_safely: There is a timeout or forfeits, for which the library will give the bot a process.
        own_process: The bot must have one anyway, as it is not the command's only one.
    """
    if fails_safely and is_python(spec):
        return Unloaded(spec)
    return in_own_process(spec) if own_process else load_bot(spec, seed)


@contextmanager
def running_bots(
    specs: Sequence[str], processes: int | None = None, seed: int = 0
) -> Iterator[Executor | None]:
    """Gives the workers for `--processes`. In the block, what bots print goes to stderr."""
    with (
        redirect_stdout(sys.stderr),
        nullcontext() if set(specs) <= set(BUILT_IN) else unwinding_on_sigterm(),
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
