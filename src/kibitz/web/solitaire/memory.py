"""The games that are kept in memory, so that a request need not replay one."""

import secrets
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
    """Any thread may `find` and `keep`. Only the one that plays the games may do the rest."""

    def __init__(self, limits: Limits) -> None:
        self._most = limits.solitaire_games_in_memory
        self._most_each = limits.solitaire_games_in_memory_per_browser
        self._lock = RLock()
        #: From the least recently used.
        self._recent: dict[OpenGame, None] = {}
        # Weak, so a game that was let go while the coach has it is found again, not read twice.
        # A game answers to every id that it has had.
        self._by_id: WeakValueDictionary[tuple[str, int], OpenGame] = WeakValueDictionary()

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
            oldest = sorted(list(self._recent)[:-1], key=lambda game: game.table.id is None)
        self._let_go(oldest[:spare])

    def clear(self) -> None:
        self._let_go(list(self._recent))

    def _let_go(self, games: list[OpenGame]) -> None:
        for game in games:
            game.table.pause()
            with self._lock:
                del self._recent[game]
