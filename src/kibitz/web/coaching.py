"""The coach's work, kept off the event loop and within bounds."""

import asyncio
import gc
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Thread
from typing import Literal, TypeAlias, TypeVar

from kibitz import coach
from kibitz.web.limits import Limits, Quota
from kibitz.web.refusals import RefusedError

T = TypeVar("T")
Readiness: TypeAlias = Literal["ready", "warming", "missing"]


class Coaching:
    def __init__(self, limits: Limits) -> None:
        self._jobs = Quota(
            "coach-busy", "questions to the coach", limits.coach_jobs, limits.coach_jobs_per_address
        )
        # Reviews can be long, so they have threads of their own and never hold up a hint.
        self._quick = ThreadPoolExecutor(limits.coach_threads, "coach")
        self._long = ThreadPoolExecutor(limits.coach_threads, "review")
        self._cancels: set[Event] = set()
        self._readiness: Readiness | None = None

    def readiness(self) -> Readiness:
        """Of the solitaire coach. The first call starts to load it, in the background."""
        if self._readiness is None:
            self._readiness = "warming"
            Thread(target=self._prepare, daemon=True).start()
        return self._readiness

    def check_ready(self) -> None:
        if self.readiness() == "warming":
            raise RefusedError("coach-warming", "the coach is warming up; ask again in a moment")
        if self.readiness() == "missing":
            raise RefusedError("coach-missing", "the coach needs Numba, which this server lacks")

    async def run(self, address: str, job: Callable[[Event], T], *, is_long: bool = False) -> T:
        """The job's event is set when its answer is no longer wanted."""
        with self._jobs.one_for(address):
            cancel = Event()
            self._cancels.add(cancel)
            try:
                threads = self._long if is_long else self._quick
                return await asyncio.wrap_future(threads.submit(job, cancel))
            finally:
                cancel.set()
                self._cancels.remove(cancel)

    def close(self) -> None:
        for cancel in self._cancels:
            cancel.set()
        for threads in (self._quick, self._long):
            threads.shutdown(wait=False, cancel_futures=True)

    def _prepare(self) -> None:
        outcome: Readiness = "missing"
        try:
            if coach.is_available():
                coach.prepare(logging.getLogger("uvicorn.error").warning)
                gc.freeze()  # Or each full collection stops the rooms to look through Numba.
                outcome = "ready"
        finally:
            self._readiness = outcome
