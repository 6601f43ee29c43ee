"""Running the bots that are named on the command line, so that no process outlives the command."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from multiprocessing.process import BaseProcess
from typing import Any, NoReturn, TypeVar

import click

from shutbox import Player, ShutboxError
from shutbox._base.words import listed
from shutbox._games.loading import Unloaded, is_python, load_bot
from shutbox._games.players import BUILT_IN

from .kinds import Seconds

__all__ = ["PLAYERS_HELP", "load_bot", "running", "timeout_option"]

PLAYERS_HELP = f'A PLAYER is file.py:function, module:function, "cmd:command", or one of {listed(BUILT_IN)}.'
_MOST_WORKERS_ON_WINDOWS = 61

T = TypeVar("T")

timeout_option = click.option(
    "--timeout",
    type=Seconds(),
    metavar="SECONDS",
    help="The most time for one decision. Each bot then runs in its own process.",
)


@contextmanager
def running(
    specs: Sequence[str], processes: int | None = None, *, apart: bool = False
) -> Iterator[tuple[list[Player], Executor | None]]:
    """The bots, and the processes to run them in. What they print goes to stderr, clear of the results.

    Bots that are to run `apart`, each in its own process, are not loaded in this one.
    """
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        bots = [_bot(spec, travels=processes is not None, apart=apart) for spec in specs]
        if processes or apart or not all(map(is_python, set(specs) - set(BUILT_IN))):
            stack.enter_context(_tidying_up_on_sigterm())
        yield bots, None if processes is None else stack.enter_context(_pool(processes))


def _bot(spec: str, *, travels: bool, apart: bool) -> Player:
    if apart and is_python(spec):
        return Unloaded(spec)
    bot = load_bot(spec)
    return Unloaded(spec) if travels and is_python(spec) else bot


class _Terminated(BaseException):
    pass


@contextmanager
def _tidying_up_on_sigterm() -> Iterator[None]:
    """Lets the block end its processes before the command exits."""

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


class _Workers(ProcessPoolExecutor):
    """A pool that is stopped by ending its processes, since a job that has begun may run for hours."""

    def submit(self, job: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # This may start a worker, which inherits the hold and so is not interrupted while it loads.
        _hold_ctrl_c(True)
        try:
            future = super().submit(job, *args, **kwargs)
        finally:
            _hold_ctrl_c(False)
        # Python 3.11 prints a traceback if a pool loses a process while it holds a cancelled job.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def _pool(processes: int) -> Iterator[Executor]:
    size = min(processes, _MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else processes
    pool = _Workers(size, multiprocessing.get_context("spawn"), _start_worker)
    workers: dict[int, BaseProcess] = vars(pool)["_processes"]  # filled as they start
    try:
        yield pool
        pool.shutdown()
    except BrokenExecutor:
        raise ShutboxError("a bot's process ended abruptly") from None
    finally:
        for number, worker in list(workers.items()):
            worker.kill()
            _end_group(number)
        pool.shutdown()


def _hold_ctrl_c(held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, [signal.SIGINT])


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    _hold_ctrl_c(False)
    sys.stdout = sys.stderr
    if sys.platform != "win32":
        os.setpgrp()  # so that what its bots start can be ended with it
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _end_group(os.getpid())
        os._exit(1)


def _end_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
