"""A pool of worker processes. Unlike the standard one, it can be stopped in the middle of a job."""

import base64
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import count
from typing import Any, TypeVar

from shutbox import _core
from shutbox._base.errors import ShutboxError
from shutbox._games.remote.child import Child
from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.program import Program
from shutbox._games.remote.python_process import command_for, protocol_pipes, seed_generators

T = TypeVar("T")


class WorkerPool(ThreadPoolExecutor):
    """Each of its threads pickles jobs to a process of its own. Leaving the `with` block ends them all.

    `seed` decides what `random` gives in each job, whichever worker runs it.
    """

    def __init__(self, size: int, seed: int) -> None:
        super().__init__(size)
        self._seed, self._job_numbers = seed, count()
        self._workers: dict[int, Child] = {}  # by the id of the thread that uses it
        self._workers_lock, self._is_closed = threading.Lock(), False

    def submit(self, job: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        job_seed = _core.random_word(self._seed, next(self._job_numbers))
        return super().submit(self._run, partial(job, *args, **kwargs), job_seed)

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self.shutdown(wait=False, cancel_futures=True)
        with self._workers_lock:
            self._is_closed, workers = True, list(self._workers.values())
        for worker in workers if error_type else ():
            worker.kill()
        self.shutdown()
        for worker in workers:
            worker.close()

    def _run(self, job: Callable[[], T], job_seed: int) -> T:
        thread = threading.get_ident()
        with self._workers_lock:
            if self._is_closed:
                raise ShutboxError("the workers have been stopped")
            worker = self._workers.get(thread) or Child(Program("a worker", command_for(serve)))
            self._workers[thread] = worker
        try:
            reply = worker.exchange(b"%d %d %s" % (self._seed, job_seed, _packed(job)), None)
        except BotFailureError as failure:
            with self._workers_lock:
                del self._workers[thread]
            raise ShutboxError(f"a bot's process ended abruptly: it {failure}") from None
        result: T
        result, error = _unpacked(reply)
        if error is not None:
            raise error
        return result


def serve() -> None:
    """What a worker runs: for each line that holds a job, it writes a line with the result or the error."""
    with protocol_pipes() as (requests, replies):
        for request in requests:
            pool_seed, job_seed, packed_job = request.split()
            try:
                seed_generators(int(pool_seed))  # unpickling may load a bot that draws numbers as it loads
                job = _unpacked(packed_job)
                seed_generators(int(job_seed))
                reply = _packed((job(), None))
            except Exception as error:
                reply = _packed((None, error))
            replies.write(reply + b"\n")
            replies.flush()


def _packed(value: object) -> bytes:
    return base64.b64encode(pickle.dumps(value))


def _unpacked(line: bytes) -> Any:
    return pickle.loads(base64.b64decode(line))
