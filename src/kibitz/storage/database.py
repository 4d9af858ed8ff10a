"""One connection for a whole process, and what is done about each fault so that play goes on."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from threading import RLock
from time import monotonic
from typing import TypeAlias, TypeVar

from kibitz.storage import file, schema
from kibitz.storage.damage import SQLITE_FAULTS, StorageError
from kibitz.storage.file import NewerFileError, UnusableError
from kibitz.text import count

T = TypeVar("T")
Work: TypeAlias = Callable[[sqlite3.Connection], T]

#: After a failed write, others are put off this long, so a bad disk does not slow every move.
RETRY_SECONDS = 1.0


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = RLock()
        self._connection: sqlite3.Connection | None = None
        self._identity: int | None = None
        self._in_memory = False
        self._refusal: UnusableError | None = None
        self._retry_at = 0.0
        self._has_warned = False
        self._unheard: list[str] = []
        self._listener: Callable[[str], object] = self._unheard.append

    def listen(self, listener: Callable[[str], object]) -> None:
        with self._lock:
            self._listener = listener
            while self._unheard:
                listener(self._unheard.pop(0))

    def require(self) -> None:
        with self._lock:
            self._connected()
            if self._refusal:
                raise self._refusal

    def read(self, work: Work[T], otherwise: T) -> T:
        return self._run(work, otherwise, writes=False)

    def write(self, work: Work[T], otherwise: T, *, insist: bool = False) -> T:
        """Run `work` as one transaction. If that fails nothing is changed, and play goes on."""
        if not insist and monotonic() < self._retry_at:
            return otherwise
        return self._run(work, otherwise, writes=True)

    @property
    def is_on_disk(self) -> bool:
        return not self._in_memory

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection, self._in_memory = None, False

    def _run(self, work: Work[T], otherwise: T, *, writes: bool, again: bool = True) -> T:
        with self._lock:
            connection = self._connected()
            try:
                with schema.transaction(connection, writes=writes):
                    # A newer copy may have upgraded the file since it was opened.
                    file.check_version(connection, self.path)
                    done = work(connection)
            except (*SQLITE_FAULTS, StorageError) as error:
                if again and not self._in_memory and self._replace_after(error):
                    return self._run(work, otherwise, writes=writes, again=False)
                self._back_off(connection, error)
                return otherwise
            if writes and self._retry_at:
                self._retry_at = 0.0
                _wait_for_others(connection, file.PATIENCE_SECONDS)
            return done

    def _connected(self) -> sqlite3.Connection:
        if not self._in_memory and file.identity(self.path) != self._identity:
            self.close()  # Another copy has set the file aside, or somebody has deleted it.
        if self._connection is None:
            self._connection = self._open()
        return self._connection

    def _open(self, damage: Exception | None = None) -> sqlite3.Connection:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with file.alone_in(self.path.parent):
                if damage and file.identity(self.path) == self._identity:
                    self._set_aside(damage)
                connection = self._open_sound_file()
                self._identity = file.identity(self.path)
                return connection
        except file.FAULTS as error:
            self._in_memory = True
            self._refusal = error if isinstance(error, UnusableError) else None
            self._warn_once(error)
            return file.open_in_memory(self.path)

    def _open_sound_file(self) -> sqlite3.Connection:
        try:
            return file.open_file(self.path)
        except file.FAULTS as error:
            damage = file.find_damage(self.path, error)
            if damage is None:
                raise
            self._set_aside(damage)
        return file.open_file(self.path)

    def _replace_after(self, error: Exception) -> bool:
        """Let go of a file that has turned out to be damaged or newer, and say whether it had."""
        damage = file.find_damage(self.path, error)
        if damage is None and not isinstance(error, NewerFileError):
            return False
        self.close()
        self._connection = self._open(damage)
        return True

    def _set_aside(self, damage: Exception) -> None:
        from kibitz.storage.salvage import salvage  # A sound file never loads it.

        aside = file.set_aside(self.path)
        try:
            games, results, settings = salvage(aside, self.path)
            saved = f"{count(games, 'game')}, {count(results, 'result')}"
            outcome = f"Saved from it: {saved} and {count(settings, 'setting')}"
        except file.FAULTS as error:
            outcome = f"Nothing could be saved from it ({_cause(error)})"
        self._listener(
            f"The saves file is damaged ({_cause(damage)}). It is set aside as {aside}, "
            f"and a new one is started. {outcome}."
        )

    def _back_off(self, connection: sqlite3.Connection, error: Exception) -> None:
        self._retry_at = monotonic() + RETRY_SECONDS
        _wait_for_others(connection, file.PATIENCE_SECONDS / 100)
        self._warn_once(error)

    def _warn_once(self, error: Exception) -> None:
        if self._has_warned:
            return
        self._has_warned = True
        cause = f"cannot use {self.path} ({_cause(error)})"
        self._listener(f"Games are not being saved: {self._refusal or cause}.")


def _cause(error: Exception) -> str:
    """On one line and safe to print, although SQLite's messages may quote garbled text."""
    if isinstance(error, UnicodeDecodeError):
        return "a table's definition is garbled"
    cause = " ".join(str(getattr(error, "strerror", None) or error).split())
    return "".join(filter(str.isprintable, cause))


def _wait_for_others(connection: sqlite3.Connection, seconds: float) -> None:
    connection.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
