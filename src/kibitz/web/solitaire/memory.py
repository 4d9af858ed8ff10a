"""The games that are kept in memory, so that a request need not replay one."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from weakref import WeakValueDictionary

from kibitz.table.solitaire import SolitaireTable
from kibitz.web.limits import Limits


class OpenGame:
    def __init__(self, profile: str, table: SolitaireTable) -> None:
        self.profile, self.table = profile, table
        # Negative, so that no saved game has it; and small enough for JavaScript.
        self._unsaved_id = -1 - secrets.randbits(48)

    @property
    def id(self) -> int:
        """The save's id, or a stand-in for as long as the store cannot write."""
        return self.table.id or self._unsaved_id


class GameMemory:
    """Any thread may look. Only one that is `holding` a profile may change its games, or `trim`."""

    def __init__(self, limits: Limits) -> None:
        self._most = limits.solitaire_games_in_memory
        self._most_each = limits.solitaire_games_in_memory_per_browser
        self._lock = RLock()
        self._held: set[str] = set()
        #: From the least recently used.
        self._recent: dict[OpenGame, None] = {}
        # Weak, so a game that was let go while the coach has it is found again, not read twice.
        # A game answers to every id that it has had.
        self._by_id: WeakValueDictionary[tuple[str, int], OpenGame] = WeakValueDictionary()

    @contextmanager
    def holding(self, profile: str) -> Iterator[None]:
        """Meanwhile, no other browser's `trim` touches this one's games."""
        with self._lock:
            self._held.add(profile)
        try:
            yield
        finally:
            with self._lock:
                self._held.remove(profile)

    def find(self, profile: str, game_id: int) -> OpenGame | None:
        with self._lock:
            return self._by_id.get((profile, game_id))

    def keep(self, game: OpenGame) -> OpenGame:
        """Returns the copy that was here first, if there is one."""
        with self._lock:
            game = self._by_id.setdefault((game.profile, game.id), game)
            self._recent.pop(game, None)
            self._recent[game] = None
            return game

    def games_of(self, profile: str) -> list[OpenGame]:
        with self._lock:
            return [game for game in self._recent if game.profile == profile]

    def trim(self, profile: str) -> None:
        """A browser that opens many games pushes out its own, and only those that are saved."""
        saved = [game for game in self.games_of(profile) if game.table.id]
        self._let_go(saved[: -self._most_each])
        with self._lock:
            spare = max(0, len(self._recent) - self._most)
            in_use = self._held - {profile}
            idle = [game for game in list(self._recent)[:-1] if game.profile not in in_use]
            self._let_go(sorted(idle, key=lambda game: game.table.id is None)[:spare])

    def clear(self) -> None:
        self._let_go(list(self._recent))

    def _let_go(self, games: list[OpenGame]) -> None:
        for game in games:
            game.table.pause()
            with self._lock:
                del self._recent[game]
