"""Each browser's games, and which of them is on its table."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from kibitz.storage import GameSummary, Status, Store
from kibitz.table.deals import Deal
from kibitz.table.solitaire import SolitaireTable
from kibitz.web.callers import Caller
from kibitz.web.limits import Limits
from kibitz.web.refusals import RefusedError
from kibitz.web.solitaire.memory import GameMemory, OpenGame
from kibitz.web.workers import Workers

T = TypeVar("T")
_ON_TABLE = "solitaire-on-table"


class _NotInMemoryError(Exception):
    pass


class OpenGames:
    """A browser's games are played on one thread at a time, so a slow game holds up only its own.

    Reading the saves can take long, as a game is replayed, so it has threads of its own.
    """

    def __init__(self, store: Store, limits: Limits) -> None:
        self._store, self._most_unfinished = store, limits.unfinished_games
        self._memory = GameMemory(limits)
        self._on_table: WeakValueDictionary[str, OpenGame] = WeakValueDictionary()
        self._playing = Workers("solitaire", limits.solitaire_threads)
        self._reading = Workers("saves", 2)

    async def at(self, caller: Caller, game_id: int | None, work: Callable[[OpenGame], T]) -> T:
        """Work on one of this browser's games; with no id, on the one on its table."""
        wanted = await self.id_on_table(caller) if game_id is None else game_id
        if wanted is None:
            raise RefusedError("no-game", "there is no game on the table; start one")

        def working() -> T:
            if (game := self._memory.find(caller.profile, wanted)) is None:
                raise _NotInMemoryError
            if game_id is None:
                self._on_table.setdefault(caller.profile, game)
            game.table.store = self._saves_of(caller)
            return self._use(game, work)

        while True:
            try:
                return await self.run(caller, working)
            except _NotInMemoryError:
                await self.read(caller, partial(self._read_back, caller.profile, wanted))

    async def run(self, caller: Caller, job: Callable[[], T]) -> T:
        """A job that has this browser's games to itself."""

        def holding() -> T:
            with self._memory.holding(caller.profile):
                return job()

        return await self._playing.run(caller, holding)

    async def read(self, caller: Caller, query: Callable[[Store], T]) -> T:
        """A job on this browser's saves that changes no game in play."""
        return await self._reading.run(caller, lambda: query(self._saves_of(caller)))

    async def start(self, caller: Caller, deal: Deal, work: Callable[[OpenGame], T]) -> T:
        """Work on a new game."""

        def starting() -> T:
            saves = self._saves_of(caller)
            self._check_room(saves.unfinished(SolitaireTable.kind))
            return self._use(OpenGame(caller.profile, SolitaireTable(deal, saves)), work)

        return await self.run(caller, starting)

    async def resume(self, caller: Caller, deal: Deal, work: Callable[[OpenGame], T]) -> T:
        """Work on the unfinished game of this deal and these settings, or else on a new one."""
        game = await self.read(caller, partial(self._open, caller.profile, deal))
        return await self.at(caller, game.id, work)

    def put_on_table(self, game: OpenGame) -> None:
        """Call this as part of the work on a game. The clock of the game that was there stops."""
        before = self._on_table.get(game.profile)
        self._on_table[game.profile] = game
        if before and before is not game:
            before.table.pause()
        saves = self._saves(game.profile)
        if game.table.id and saves.settings().get(_ON_TABLE) != game.table.id:
            saves.set_setting(_ON_TABLE, game.table.id)

    async def id_on_table(self, caller: Caller) -> int | None:
        game = self._on_table.get(caller.profile)
        return game.id if game else await self.read(caller, _left_on_table)

    def unsaved(self, profile: str) -> list[OpenGame]:
        """The unfinished games that the store could not write."""
        games = [game for game in self._memory.games_of(profile) if game.table.id is None]
        return [game for game in games[::-1] if not (game.table.is_over or game.table.is_given_up)]

    def given_up(self, profile: str) -> set[int]:
        """The saves still list these as unfinished, if the store could not write."""
        return {game.id for game in self._memory.games_of(profile) if game.table.is_given_up}

    def close(self) -> None:
        self._reading.close()
        self._playing.close()
        self._memory.clear()

    def _saves(self, profile: str) -> Store:
        return self._store.for_profile(profile)

    def _saves_of(self, caller: Caller) -> Store:
        """A move is dated by the clock of the browser that makes it."""
        return self._saves(caller.profile).in_zone(caller.zone)

    def _use(self, game: OpenGame, work: Callable[[OpenGame], T]) -> T:
        try:
            return work(game)
        finally:
            self._memory.keep(game)
            self._memory.trim(game.profile)

    def _check_room(self, unfinished: list[GameSummary]) -> None:
        if len(unfinished) >= (most := self._most_unfinished):
            raise RefusedError(
                "too-many-games", f"you have {most:,} unfinished games; give one up first"
            )

    def _open(self, profile: str, deal: Deal, saves: Store) -> OpenGame:
        wanted, unfinished = SolitaireTable(deal), saves.unfinished(SolitaireTable.kind)
        begun = {game.id for game in unfinished if game.moves}
        for game in reversed(self._memory.games_of(profile)):
            table = game.table
            is_alike = table.opening == wanted.opening and deal.daily in (None, table.daily)
            if is_alike and (game.id in begun or game in self.unsaved(profile)):
                return game  # The saves would have to replay it, or do not have it.
        self._check_room([game for game in unfinished if game.title != wanted.title])
        return self._memory.keep(OpenGame(profile, SolitaireTable.open(deal, saves)))

    def _read_back(self, profile: str, game_id: int, saves: Store) -> None:
        if self._memory.find(profile, game_id):  # An earlier request has read it meanwhile.
            return
        if (table := SolitaireTable.resume(saves, game_id)) is None:
            raise RefusedError("no-game", f"this browser has no solitaire game {game_id}")
        self._memory.keep(OpenGame(profile, table))


def _left_on_table(saves: Store) -> int | None:
    """If that game is gone or damaged, the unfinished one that was played last."""
    noted = saves.settings().get(_ON_TABLE)
    saved = saves.load(noted) if type(noted) is int else None
    found = saved if saved and saved.status != Status.DAMAGED else saves.suspended("solitaire")
    return found.id if found else None
