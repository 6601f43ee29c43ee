"""Loading the bots that are named on the command line."""

import importlib
import importlib.util
import multiprocessing
import signal
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from shutbox import Player, ShutboxError, get_player
from shutbox._base.errors import shown
from shutbox._base.words import listed
from shutbox._games.players import BUILT_IN

_DEFAULT_NAME = "choose"

T = TypeVar("T")


def load_bot(spec: str) -> Player:
    """A built-in's name, `file.py:name`, `module:name`, or `file.py` for its function `choose`."""
    if spec in BUILT_IN:
        return get_player(spec)
    source, _, name = (f"{spec}:{_DEFAULT_NAME}" if spec.endswith(".py") else spec).rpartition(":")
    if not source:
        raise ShutboxError(
            f"there is no player {shown(spec)}: give file.py:function, or {listed(BUILT_IN, 'or')}"
        )
    if source.endswith(".py") and not Path(source).is_file():
        raise ShutboxError(f"there is no file {source!r}")
    try:
        module = _import_file(Path(source).resolve()) if source.endswith(".py") else _import_module(source)
        bot = getattr(module, name, None)
        bot = bot() if isinstance(bot, type) else bot
    except (Exception, SystemExit) as error:
        raise ShutboxError(f"{spec} could not be loaded: {type(error).__name__}: {error}") from error
    if bot is None:
        raise ShutboxError(f"{source} has nothing named {shown(name)}")
    try:
        return get_player(bot)
    except TypeError as error:
        raise ShutboxError(f"{spec} is not a player: {error}") from None


def _import_module(name: str) -> ModuleType:
    sys.path.append(str(Path.cwd()))
    return importlib.import_module(name)


def _import_file(path: Path) -> ModuleType:
    # The name keeps apart files that share a stem, and is the same in every process, so that bots pickle.
    name = f"_shutbox_bot_{zlib.crc32(bytes(path)):08x}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        if spec is None or spec.loader is None:
            raise ImportError(f"{path} is not a Python file")
        sys.path.append(str(path.parent))
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


class _InAnyProcess:
    """A bot that travels as its spec, so that lambdas and open files need not pickle."""

    def __init__(self, spec: str) -> None:
        bot = load_bot(spec)
        self.__name__, self.choose_dice, self.choose_tiles = spec, bot.choose_dice, bot.choose_tiles

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return _InAnyProcess, (self.__name__,)


class _Workers(ProcessPoolExecutor):
    """A pool that is stopped by ending its processes, since a job that has begun may run for hours."""

    def submit(self, job: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = super().submit(job, *args, **kwargs)
        # Python 3.11 prints a traceback if a pool loses a process while it holds a cancelled job.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    sys.stdout = sys.stderr


@contextmanager
def running(
    specs: Sequence[str], processes: int | None = None
) -> Iterator[tuple[list[Player], Executor | None]]:
    """The bots, and the processes to run them in. What they print goes to stderr, clear of the results."""
    with redirect_stdout(sys.stderr):
        if processes is None:
            yield [load_bot(spec) for spec in specs], None
            return
        bots = [load_bot(spec) if spec in BUILT_IN else _InAnyProcess(spec) for spec in specs]
        pool = _Workers(processes, multiprocessing.get_context("spawn"), _start_worker)
        try:
            yield bots, pool
        except BrokenExecutor:
            raise ShutboxError("a bot's process ended abruptly") from None
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise
        finally:
            pool.shutdown()
