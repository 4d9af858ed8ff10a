"""Work spread over this machine's cores, with the results streamed back in order."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import TypeVar

from kibitz.errors import KibitzError, SetupError

Item = TypeVar("Item")
Result = TypeVar("Result")
MAX_JOBS = 1_024


def job_count(jobs: int | None) -> int:
    """The workers to use: by default, one for each core that this process may run on."""
    if jobs is None:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if not 1 <= jobs <= MAX_JOBS:
        raise SetupError(f"--jobs must be from 1 to {MAX_JOBS:,}, not {jobs}")
    return jobs


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None, ahead: int = 16
) -> Generator[Result, None, None]:
    """Like `map`. Each worker runs at most `ahead` items in front, so memory stays flat.

    Closing the generator, or an error such as Ctrl-C, stops the workers at once.
    """
    jobs = job_count(jobs)
    if jobs == 1:
        yield from map(function, items)
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    room = Semaphore(jobs * ahead)
    submitted: SimpleQueue[Future[Result] | Exception | None] = SimpleQueue()

    def feed() -> None:
        try:
            for item in items:
                room.acquire()
                submitted.put(pool.submit(function, item))
            submitted.put(None)
        except Exception as error:
            submitted.put(error)

    try:
        pool.submit(int).result()  # Fork now, before the feeding thread can hold a lock.
        Thread(target=feed, daemon=True).start()  # Slow input must not hold back a result.
        while (future := submitted.get()) is not None:
            if isinstance(future, Exception):
                raise future
            yield future.result()
            room.release()
    except BrokenExecutor as error:
        raise KibitzError("a worker process died, perhaps for lack of memory") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()
        room.release()


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
