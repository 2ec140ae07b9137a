"""Opens a versioned SQLite file, and never overwrites one that it cannot use."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from rules.rulings import Refused

_BUSY_S = 0.5
_LEAST_BYTES = 512  # one page, of the smallest size
_MOST_LOST_ROWS = 20_000  # the rest of a damaged table is given up after so many unreadable rows in a row
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"  # SQLite's file layer without locks
_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


Step = str | Callable[[sqlite3.Connection], None]


@dataclass(frozen=True, eq=False)
class Format:
    file: str
    migrations: Sequence[Sequence[Step]]  # the first makes version 1 from nothing, and so on
    # For a file too big to migrate in memory: by version, SQL that makes the version before look like it.
    views: Mapping[int, str] | None = None

    @property
    def version(self) -> int:
        return len(self.migrations)


class Unusable(Refused):
    """The file is damaged."""


class Newer(Refused):
    """The file was written by a newer release, so this one must leave it as it is."""


def is_damage(error: Exception) -> bool:
    return isinstance(error, Unusable) or getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def is_full(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) in _FULL or getattr(error, "errno", 0) == errno.ENOSPC


def _version(db: sqlite3.Connection, path: Path, format_: Format) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > format_.version:
        raise Newer("journal-newer", file=str(path))
    if not version and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Unusable("journal-damaged", file=str(path))
    return version


def _exists(path: Path) -> bool:
    """Raises `Unusable` for a truncated file: SQLite would take it for new, and delete its log."""
    if path.exists() and path.stat().st_size < _LEAST_BYTES:
        raise Unusable("journal-damaged", file=str(path))
    return path.exists()


def _create(path: Path, private: bool, shrinks: bool) -> None:
    """Builds the file under another name first, so that an empty file always means a damaged one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    new = Path(f"{path}-new")
    new.write_bytes(b"")
    # The file has its folder's permissions, so that the service and users in its group can share it.
    with suppress(PermissionError):
        new.chmod(path.parent.stat().st_mode & (0o660 if private else 0o664))
    with closing(sqlite3.connect(new)) as db:
        db.execute(f"PRAGMA auto_vacuum = {'FULL' if shrinks else 'NONE'}")
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA user_version = 0")
    if Path(f"{path}-wal").exists():
        set_aside(path)  # this write-ahead log belongs to a file that was deleted
    new.rename(path)
    if os.name == "posix":  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _migrate(db: sqlite3.Connection, format_: Format, start: int, end: int) -> None:
    """Each version is reached whole or not at all."""
    for version in range(start, end):
        with db:
            db.execute("BEGIN")
            for step in format_.migrations[version]:
                if isinstance(step, str):
                    db.execute(step)
                else:
                    step(db)
            db.execute(f"PRAGMA user_version = {version + 1}")


def open_to_write(
    path: Path, format_: Format, durable: bool, private: bool = False, shrinks: bool = False
) -> sqlite3.Connection:
    """Opens and migrates the file. A file that `shrinks` gives the space of deleted rows back to the disk."""
    if not _exists(path):
        _create(path, private, shrinks)
    db = sqlite3.connect(path, timeout=_BUSY_S, check_same_thread=False)
    db.text_factory = _text
    try:
        version = _version(db, path, format_)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        _migrate(db, format_, version, format_.version)
    except BaseException:
        db.close()
        raise
    return db


def _text(stored: bytes) -> str:
    """One bad byte must not fail a query for every other row."""
    return stored.decode(errors="replace")


def _without_writing(path: Path) -> str:
    """SQLite's options for reading where it cannot write the index of the write-ahead log."""
    log = Path(f"{path}-wal")
    if not log.exists() or not log.stat().st_size:
        return "immutable=1"  # this ignores the log, so it is safe only when the log is empty
    return "mode=ro&readonly_shm=1" if Path(f"{path}-shm").exists() else f"mode=ro&vfs={_NO_LOCKS}"


def _reader(path: Path, format_: Format, options: str) -> sqlite3.Connection | None:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{options}", uri=True, timeout=_BUSY_S)
    db.text_factory = _text
    try:
        if _NO_LOCKS in options:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
        if _version(db, path, format_):
            return db
    except BaseException:
        db.close()
        raise
    db.close()
    return None


def open_to_read(path: Path, format_: Format) -> sqlite3.Connection | None:
    """Opens the file without migrating it. None if nothing has been stored yet."""
    if not _exists(path):
        return None
    try:
        return _reader(path, format_, "mode=ro")
    except sqlite3.OperationalError:
        return _reader(path, format_, _without_writing(path))


def rows(path: Path, format_: Format, query: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
    """Runs a query as if the file had the latest version. Only the writer migrates the file itself."""
    if (db := open_to_read(path, format_)) is None:
        return []
    with closing(db):
        version = _version(db, path, format_)
        if format_.views:
            db.execute("PRAGMA temp_store = MEMORY")
            for later in range(version + 1, format_.version + 1):
                db.execute(format_.views[later])
        elif version < format_.version:
            files = (file.stat() for file in (path, Path(f"{path}-wal")) if file.exists())
            changed = tuple((stat.st_mtime_ns, stat.st_size) for stat in files)
            return _migrated_copy(path, format_, changed).execute(query, values).fetchall()
        return db.execute(query, values).fetchall()


def _in_memory() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.text_factory = _text
    return db


@lru_cache(maxsize=1)
def _migrated_copy(path: Path, format_: Format, _changed: object) -> sqlite3.Connection:
    copy = _in_memory()
    if db := open_to_read(path, format_):
        with closing(db):
            db.backup(copy)
    _migrate(copy, format_, _version(copy, path, format_), format_.version)
    return copy


def refuse_if_newer(path: Path, format_: Format) -> None:
    """Raises `Newer`, without writing anything. Other faults are left for whoever opens the file."""
    with suppress(sqlite3.Error, OSError, Unusable):
        if _exists(path) and (db := _reader(path, format_, _without_writing(path))):
            db.close()


def salvage(damaged: Path, db: sqlite3.Connection, format_: Format) -> None:
    """Copies every readable row of a damaged file into `db`, migrating them on the way."""
    with suppress(sqlite3.Error, Refused):
        if old := open_to_read(damaged, format_):
            with closing(old), closing(_in_memory()) as copy:
                version = _version(old, damaged, format_)
                _migrate(copy, format_, 0, version)
                _copy_rows(old, copy)
                _migrate(copy, format_, version, format_.version)
                _copy_rows(copy, db)


def _copy_rows(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    with new:
        for (table,) in new.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns = [name for _, name, *_ in new.execute(f"PRAGMA table_info({table})")]
            names, gaps = ", ".join(columns), ", ".join("?" * len(columns))
            insert = f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({gaps})"
            new.executemany(insert, _readable_rows(old, table, names))


def _readable_rows(db: sqlite3.Connection, table: str, columns: str) -> Iterator[tuple[object, ...]]:
    """Seeks with >=, since a seek past the last row of a torn page would still read that page."""
    rowid, lost = 1, 0
    while lost < _MOST_LOST_ROWS:
        try:
            found = db.execute(
                f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1", (rowid,)
            ).fetchall()
        except sqlite3.DatabaseError:
            rowid, lost = rowid + 1, lost + 1
            continue
        if not found:
            return
        rowid, lost = max(rowid, found[0][0]) + 1, 0
        yield found[0][1:]


def set_aside(path: Path) -> Path:
    """Renames the file, with its write-ahead log, to a name that is free."""
    aside = next(new for n in count(1) if not (new := path.with_stem(f"{path.stem}-aside-{n}")).exists())
    for ending in ("-wal", "-shm", ""):
        if Path(f"{path}{ending}").exists():
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside
