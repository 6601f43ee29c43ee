"""Spreading numbered games over an executor."""

from collections.abc import Callable
from concurrent.futures import Executor
from itertools import pairwise
from typing import TypeVar

from shutbox._base.errors import shown
from shutbox._base.progress import report

# Enough for workers to stay evenly loaded, and few enough that sending the players out costs little.
_JOBS = 128

T = TypeVar("T")


def spread(play: Callable[[range], T], games: int, executor: Executor | None) -> list[T]:
    """The results of `play` over runs of the games' numbers, in order."""
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {shown(executor)}")
    count = min(games, _JOBS)
    jobs = [range(*ends) for ends in pairwise(games * job // count for job in range(count + 1))]
    futures = [] if executor is None else [executor.submit(play, job) for job in jobs]
    results = []
    try:
        for number, job in enumerate(jobs):
            results.append(futures[number].result() if futures else play(job))
            report(job.stop / games)
    finally:
        for future in futures[len(results) :]:
            future.cancel()
    return results
