"""The game on each browser's table."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from kibitz.storage import Store
from kibitz.table.deals import Deal
from kibitz.table.solitaire import SolitaireTable
from kibitz.web.limits import Limits
from kibitz.web.refusals import RefusedError
from kibitz.web.solitaire.messages import Game, turn_of

T = TypeVar("T")


class Tables:
    """All work is done on one thread, so tables need no locks and the rooms never wait."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self._store = store
        self._most = limits.solitaire_games_in_memory
        self._recent: OrderedDict[str, SolitaireTable] = OrderedDict()
        self._thread = ThreadPoolExecutor(1, "solitaire")

    async def at(self, profile: str, turn: str | None, work: Callable[[SolitaireTable], T]) -> T:
        """Work on this browser's game, if it still stands at `turn`."""

        def checked() -> T:
            table = self._find(profile)
            if table is None:
                raise RefusedError("no-game", "there is no game on the table; start one")
            if turn is not None and turn != turn_of(table.game):
                raise RefusedError("stale", "the game has moved on, perhaps in another tab")
            return work(table)

        return await self._run(checked)

    async def current(self, profile: str) -> Game | None:
        return await self._run(lambda: Game.of(table) if (table := self._find(profile)) else None)

    async def start(self, profile: str, deal: Deal) -> Game:
        def starting() -> Game:
            if table := self._find(profile):
                table.new(deal)
            else:
                table = self._keep(profile, SolitaireTable(deal, self._store.for_profile(profile)))
            return Game.of(table)

        return await self._run(starting)

    async def reopen(self, profile: str, game_id: int) -> Game:
        def opening() -> Game:
            table = SolitaireTable.resume(self._store.for_profile(profile), game_id)
            if table is None:
                raise RefusedError("no-game", f"this browser has no solitaire game {game_id}")
            return Game.of(self._keep(profile, table))

        return await self._run(opening)

    def close(self) -> None:
        self._thread.shutdown()
        for table in self._recent.values():
            table.pause()

    async def _run(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work))

    def _find(self, profile: str) -> SolitaireTable | None:
        table = self._recent.get(profile) or SolitaireTable.resume(self._store.for_profile(profile))
        return table and self._keep(profile, table)

    def _keep(self, profile: str, table: SolitaireTable) -> SolitaireTable:
        before = self._recent.pop(profile, table)
        if before is not table:
            before.pause()
        self._recent[profile] = table
        if len(self._recent) > self._most:
            self._recent.popitem(last=False)[1].pause()
        return table
