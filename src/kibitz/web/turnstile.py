"""Takes turns on the event loop, as `Workers` does on threads."""

import asyncio
from weakref import WeakValueDictionary

from kibitz.web.callers import Caller


class Turnstile:
    """An address starts one piece of work each time round the loop, its browsers taking turns.

    So a burst of hundreds holds anyone else up for as long as a few of them take.
    """

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[Caller | str, asyncio.Lock] = WeakValueDictionary()

    async def wait(self, caller: Caller) -> None:
        async with self._queue(caller), self._queue(caller.address):
            await asyncio.sleep(0)

    def _queue(self, key: Caller | str) -> asyncio.Lock:
        return self._queues.setdefault(key, asyncio.Lock())
