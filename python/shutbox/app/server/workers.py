"""Threads for work that may be slow, so that the event loop never waits for a solve.

Each job gets a thread at once: in a small pool, a quick request would queue behind other clients' slow ones.
Jobs that turn out to be slow are throttled, to leave a core for the rest. When the server stops, its solves
are interrupted, and the threads are daemons, so no other job can hold it up.
"""

import asyncio
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from shutbox._base.progress import watching

T = TypeVar("T")

MOST_THREADS = 512
MOST_FOR_AN_ADDRESS = 64  # A class behind one address never waits.
_IDLE_SECONDS = 30
_SLOW_SECONDS = 0.025  # A job that has used this much CPU time is throttled.
_LONGEST_CHARGE_SECONDS = 0.1  # The most CPU time that one pause makes up for.
_STOP_CHECK_SECONDS = 0.2
_CLOSING_SECONDS = 3


class Stopped(BaseException):
    """Work was given up because the server is stopping. It is no failure: the browser will ask again."""


class Throttle:
    """Limits all slow jobs together to a number of cores. It takes no lock, so it cannot deadlock a solve."""

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self.is_stopped = False
        self._slow_jobs: set[object] = set()

    @contextmanager
    def job(self) -> Iterator[None]:
        """Whenever the engine reports progress in this block, pause long enough to keep to the limit."""
        resumed_at = time.thread_time()

        def pause(_done: float) -> None:
            nonlocal resumed_at
            if (worked := time.thread_time() - resumed_at) >= _SLOW_SECONDS:
                self._slow_jobs.add(pause)
                seconds = min(worked, _LONGEST_CHARGE_SECONDS) * (len(self._slow_jobs) / self._cores - 1)
                while seconds > 0 and not self.is_stopped:
                    time.sleep(min(seconds, _STOP_CHECK_SECONDS))
                    seconds -= _STOP_CHECK_SECONDS
                resumed_at = time.thread_time()
            if self.is_stopped:
                raise Stopped

        try:
            with watching(pause):
                yield
        finally:
            self._slow_jobs.discard(pause)


class Workers:
    """Runs functions in threads, which are started as needed and end when they have been idle a while."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._throttle = Throttle(max((os.cpu_count() or 1) - 1, 1))
        self._unfinished: set[Future[Any]] = set()
        self._stopped_at = 0.0
        self._idle = threading.Semaphore(0)
        self._free_threads = asyncio.Semaphore(MOST_THREADS)
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, work: Callable[[], T], address: str) -> T:
        """The result of `work`, in the caller's language. It counts towards the limit for `address`."""
        share = self._shares.setdefault(address, asyncio.Semaphore(MOST_FOR_AN_ADDRESS))
        await share.acquire()
        try:
            await self._free_threads.acquire()
        except asyncio.CancelledError:
            share.release()
            raise

        def release(finished: asyncio.Future[T]) -> None:
            self._unfinished.discard(result)
            share.release()
            self._free_threads.release()
            finished.exception()  # If the client has left, asyncio would log it as never retrieved.

        result: Future[T] = Future()
        self._unfinished.add(result)
        done = asyncio.wrap_future(result)
        done.add_done_callback(release)
        if not self._idle.acquire(blocking=False):
            threading.Thread(target=self._serve, name="shutbox-worker", daemon=True).start()
        self._jobs.put((partial(copy_context().run, self._throttled, work), result))
        # A thread cannot be stopped, so its work goes on counting after the client has left.
        return await asyncio.shield(done)

    def stop(self) -> None:
        """Have all solves, now and later, raise `Stopped`. A signal handler may call this."""
        self._throttle.is_stopped = True
        self._stopped_at = self._stopped_at or time.monotonic()

    def close(self) -> None:
        """Wait briefly for jobs to end: a thread still in the engine would abort the exiting interpreter."""
        self.stop()
        wait(self._unfinished, max(self._stopped_at + _CLOSING_SECONDS - time.monotonic(), 0.1))

    def _throttled(self, work: Callable[[], T]) -> T:
        with self._throttle.job():
            return work()

    def _serve(self) -> None:
        while True:
            try:
                work, result = self._jobs.get(timeout=_IDLE_SECONDS)
            except Empty:
                if self._idle.acquire(blocking=False):
                    return
                continue
            try:
                result.set_result(work())
            except BaseException as error:
                result.set_exception(error)
            self._idle.release()
