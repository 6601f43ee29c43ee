"""Spreading numbered games over an executor."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from contextlib import suppress
from itertools import pairwise
from typing import TypeVar

from shutbox._base.errors import short_repr
from shutbox._base.progress import report
from shutbox._games.players import Player
from shutbox._games.remote.bot import RemoteBot
from shutbox._rules.questions import position_count
from shutbox._solution.solution import Solution

# Enough for workers to stay evenly loaded, and few enough that sending the players out costs little.
_JOBS = 128
_QUICK_TO_SOLVE = 2**16  # positions
_SECONDS_TO_WAIT = 0.2

T = TypeVar("T")


def check_executor(executor: Executor | None) -> None:
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {short_repr(executor)}")


def spread(
    play: Callable[[range], T], games: int, executor: Executor | None, players: Iterable[Player]
) -> list[T]:
    """The results of `play` over runs of the games' numbers, in order."""
    if executor is None:
        return [play(range(games))]
    count = min(games, _workers(executor) if any(map(_is_slow_to_send, players)) else _JOBS)
    jobs = [range(*ends) for ends in pairwise(games * job // count for job in range(count + 1))]
    futures, results = [executor.submit(play, job) for job in jobs], []
    try:
        for future, job in zip(futures, jobs, strict=True):
            results.append(_result_of(future))
            report(job.stop / games)
    finally:
        for future in futures[len(results) :]:
            future.cancel()
    return results


def _result_of(future: Future[T]) -> T:
    """Waits in short steps, as on Windows Ctrl-C cannot interrupt a wait."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(_SECONDS_TO_WAIT)
    return future.result()


def _is_slow_to_send(player: Player) -> bool:
    """Each run starts a remote bot anew, and solves a solution's box again."""
    if isinstance(player, Solution):
        return position_count(player.rules) > _QUICK_TO_SOLVE
    return isinstance(player, RemoteBot)


def _workers(executor: Executor) -> int:
    """The standard pools know their size, though they do not publish it."""
    return getattr(executor, "_max_workers", None) or os.cpu_count() or 1
