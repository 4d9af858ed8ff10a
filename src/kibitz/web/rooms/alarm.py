"""Wakes a room when its next deadline falls."""

import asyncio
from collections.abc import Callable

from kibitz.web.callers import Caller
from kibitz.web.turnstile import Turnstile


class Alarm:
    def __init__(self, turnstile: Turnstile) -> None:
        self._turnstile = turnstile
        self._pending: asyncio.TimerHandle | asyncio.Task[None] | None = None

    def set(self, seconds: float, address: str, wake: Callable[[], None]) -> None:
        """The room's work then takes its turn among that of this address."""

        async def ring() -> None:
            await self._turnstile.wait(Caller(address, "bots"))
            self._pending = None
            wake()

        def start_ringing() -> None:
            self._pending = asyncio.create_task(ring())

        self._pending = asyncio.get_running_loop().call_later(seconds, start_ringing)

    def clear(self) -> None:
        if self._pending:
            self._pending.cancel()
        self._pending = None
