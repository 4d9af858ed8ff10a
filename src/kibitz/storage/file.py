"""Finding and opening the saves file, without harming one that is not ours to change."""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.storage import schema

FILE_NAME = "kibitz.db"
#: How long a write waits for another copy's.
PATIENCE_SECONDS = 5.0
#: Checking every page of a larger file would delay the start. Its damage is found when met.
LARGEST_CHECKED = 4_000_000
_SMALLEST_PAGE = 512
#: SQLite's own files beside the main one. They belong to it, and move with it.
_COMPANIONS = ("-wal", "-shm", "-journal")
#: Our statements are fixed, so a plain SQLITE_ERROR means that a table or a column has gone.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StorageError(KibitzError):
    """Saves that cannot be read."""


class NewerFileError(StorageError):
    """The file was written by a later release."""


class DamagedFileError(StorageError):
    """A database that fails its check, or is not one of ours."""


FAULTS = (sqlite3.Error, OSError, StorageError)


def data_folder() -> Path:
    if home := os.environ.get("KIBITZ_HOME"):
        return Path(os.path.expanduser(home)).absolute()  # noqa: PTH111  Path's own can raise.
    from platformdirs import user_data_path

    return user_data_path("kibitz", appauthor=False)


def open_file(path: Path) -> sqlite3.Connection:
    """Open for writing, at the present version. Nothing is written before the file is checked."""
    if path.exists():
        with closing(_connect_read_only(path, with_log=_has_log(path))) as probe:
            _check_owner(probe, path)
            _check_pages(probe, path.stat().st_size)
    with ExitStack() as on_failure:
        connection = on_failure.enter_context(closing(_connect(f"{path.as_uri()}?mode=rwc")))
        connection.execute("PRAGMA journal_mode = WAL")
        # A commit reaches the operating system before it returns, which is what outlives a kill.
        connection.execute("PRAGMA synchronous = NORMAL")
        schema.migrate(connection)
        on_failure.pop_all()
    return connection


def open_in_memory(path: Path) -> sqlite3.Connection:
    """A stand-in for a file that cannot be written, holding what can be read of it."""
    # Reading the log takes a little space, which a full disk may not have.
    for with_log in (True, False) if _has_log(path) else (False,):
        with suppress(*FAULTS), closing(_connect_read_only(path, with_log=with_log)) as file:
            _check_owner(file, path)
            return _in_memory(file)
    return _in_memory(None)


def check_version(connection: sqlite3.Connection, path: Path) -> int:
    version = schema.version_of(connection)
    if version > len(schema.STEPS):
        raise NewerFileError(
            f"{path} is from a newer kibitz (saves version {version}, and this one reads up to "
            f"{len(schema.STEPS)}), so it is left untouched; upgrade kibitz to use it"
        )
    return version


def is_damage(error: Exception) -> bool:
    """Whether the fault is in the file's contents, rather than in the disk or in another copy."""
    if isinstance(error, DamagedFileError):
        return True
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:  # The sqlite3 module's own complaint: stored text that is not UTF-8.
        return isinstance(error, sqlite3.OperationalError)
    return code & 0xFF in _DAMAGE


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that nothing has."""
    stem = f"{path.stem}-damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (f"{stem}{f'-{number}' if number else ''}{path.suffix}" for number in count())
    aside = next(place for place in map(path.with_name, names) if not place.exists())
    for ending in (*_COMPANIONS, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside


def identity(path: Path) -> int | None:
    """Changes when the file is removed or another takes its place."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Copies take turns to make, upgrade or set aside the file, so none undoes another's work."""
    with ExitStack() as stack:
        # Windows needs no lock here: it refuses to rename a file that another copy has open.
        if sys.platform != "win32":
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            with suppress(OSError):  # Some network folders cannot be locked.
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _in_memory(original: sqlite3.Connection | None) -> sqlite3.Connection:
    connection = _connect(":memory:")
    if original:
        original.backup(connection)
    schema.migrate(connection)
    return connection


def _check_owner(connection: sqlite3.Connection, path: Path) -> None:
    version = check_version(connection, path)
    [owner] = connection.execute("PRAGMA application_id").fetchone()
    [tables] = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    is_ours = owner == schema.APPLICATION_ID and version > 0
    if not is_ours and (tables or version):
        raise DamagedFileError("it is not a kibitz database")


def _check_pages(connection: sqlite3.Connection, size: int) -> None:
    if 0 < size < _SMALLEST_PAGE:  # SQLite would take a single byte for an empty database.
        raise DamagedFileError("it is cut short")
    if size <= LARGEST_CHECKED and connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise DamagedFileError("it fails SQLite's check")


def _has_log(path: Path) -> bool:
    """With no write-ahead log beside it, the file is complete and no copy has it open."""
    return identity(Path(f"{path}-wal")) is not None


def _connect_read_only(path: Path, *, with_log: bool) -> sqlite3.Connection:
    return _connect(f"{path.as_uri()}?mode=ro{'' if with_log else '&immutable=1'}")


def _connect(address: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        address, uri=True, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.execute("PRAGMA foreign_keys = ON")
    return connection
