"""Threads for work that may be slow, so that the event loop never waits for a solve.

Work is given a thread of its own at once, and the system shares out the cores: in a small pool, a quick
request would queue behind other visitors' slow ones. The threads are daemons, so none delays a shutdown.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

MOST_THREADS = 512
MOST_FOR_AN_ADDRESS = 64  # A class behind one address never waits.
_IDLE_SECONDS = 30


class Workers:
    """Runs functions in threads, which are started as needed and end when they have been idle a while."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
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
            share.release()
            self._room.release()
            finished.exception()  # Seen, in case the visitor has left.

        result: Future[T] = Future()
        done = asyncio.wrap_future(result)
        done.add_done_callback(release)
        if not self._idle.acquire(blocking=False):
            threading.Thread(target=self._serve, name="shutbox-worker", daemon=True).start()
        self._jobs.put((work, result))
        # A thread cannot be stopped, so its work goes on counting after the visitor has left.
        return await asyncio.shield(done)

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
