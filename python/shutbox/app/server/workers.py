"""Threads for work that may be slow, so that the event loop never waits for a solve.

Work is given a thread of its own at once: in a small pool, a quick request would queue behind other visitors'
slow ones. Work that proves slow is paced, to leave a core for the rest. When the server stops, so do its
solves, and the threads are daemons, so nothing else can hold it up either.
"""

import asyncio
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from shutbox._base.progress import watching

T = TypeVar("T")

MOST_THREADS = 512
MOST_FOR_AN_ADDRESS = 64  # A class behind one address never waits.
_IDLE_SECONDS = 30
_STINT_SECONDS = 0.025
_NAP_SECONDS = 0.2
_CLOSING_SECONDS = 3


class Stopped(BaseException):
    """Work was given up because the server is stopping. It is no failure: the browser will ask again."""


class Pacer:
    """Keeps all slow work together to a number of cores. It takes no lock, so it cannot deadlock a solve."""

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self.is_stopped = False
        self._slow: set[object] = set()

    @contextmanager
    def pacing(self) -> Iterator[None]:
        """Whenever the engine reports progress in this block, rest for the others' share of the time."""
        rested_at = time.thread_time()

        def rest(_done: float) -> None:
            nonlocal rested_at
            if (worked := time.thread_time() - rested_at) >= _STINT_SECONDS:
                self._slow.add(rest)
                owed = min(worked, 4 * _STINT_SECONDS) * (len(self._slow) / self._cores - 1)
                while owed > 0 and not self.is_stopped:
                    time.sleep(min(owed, _NAP_SECONDS))
                    owed -= _NAP_SECONDS
                rested_at = time.thread_time()
            if self.is_stopped:
                raise Stopped

        try:
            with watching(rest):
                yield
        finally:
            self._slow.discard(rest)


class Workers:
    """Runs functions in threads, which are started as needed and end when they have been idle a while."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._pacer = Pacer(max((os.cpu_count() or 1) - 1, 1))
        self._unfinished: set[Future[Any]] = set()
        self._idle = threading.Semaphore(0)
        self._room = asyncio.Semaphore(MOST_THREADS)
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, work: Callable[[], T], address: str) -> T:
        """The result of `work`, which counts against the share of whoever is at `address`."""
        share = self._shares.setdefault(address, asyncio.Semaphore(MOST_FOR_AN_ADDRESS))
        await share.acquire()
        try:
            await self._room.acquire()
        except asyncio.CancelledError:
            share.release()
            raise

        def release(finished: asyncio.Future[T]) -> None:
            self._unfinished.discard(result)
            share.release()
            self._room.release()
            finished.exception()  # Seen, in case the visitor has left.

        result: Future[T] = Future()
        self._unfinished.add(result)
        done = asyncio.wrap_future(result)
        done.add_done_callback(release)
        if not self._idle.acquire(blocking=False):
            threading.Thread(target=self._serve, name="shutbox-worker", daemon=True).start()
        self._jobs.put((work, result))
        # A thread cannot be stopped, so its work goes on counting after the visitor has left.
        return await asyncio.shield(done)

    def stop(self) -> None:
        """Have all solves, now and later, raise `Stopped`. A signal handler may call this."""
        self._pacer.is_stopped = True

    def close(self) -> None:
        """Let the solves unwind: one that was still in the engine would abort the interpreter as it exits."""
        self.stop()
        wait(self._unfinished, _CLOSING_SECONDS)

    def _serve(self) -> None:
        while True:
            try:
                work, result = self._jobs.get(timeout=_IDLE_SECONDS)
            except Empty:
                if self._idle.acquire(blocking=False):
                    return
                continue
            try:
                with self._pacer.pacing():
                    result.set_result(work())
            except BaseException as error:
                result.set_exception(error)
            self._idle.release()
