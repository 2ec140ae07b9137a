"""Opens a versioned SQLite file, and never overwrites one that it cannot use."""

import sqlite3
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from rules.rulings import Refused

_BUSY_S = 0.5
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Unusable(Refused):
    """The file is damaged, or was written by a newer release."""


def is_damage(error: Exception) -> bool:
    return isinstance(error, Unusable) or getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def _version(db: sqlite3.Connection, path: Path, known: int) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > known:
        raise Unusable("journal-newer", file=str(path))
    if not version and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Unusable("journal-damaged", file=str(path))
    return version


def open_to_write(
    path: Path, migrations: Sequence[str], durable: bool, private: bool = False
) -> sqlite3.Connection:
    """`migrations[n]` takes the file from version n to n + 1, all or nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        # As open as its folder, so that the service and the shell users in its group can share it.
        path.touch()
        path.chmod(path.parent.stat().st_mode & (0o660 if private else 0o664))
    db = sqlite3.connect(path, timeout=_BUSY_S, check_same_thread=False)
    try:
        version = _version(db, path, len(migrations))
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        for n in range(version, len(migrations)):
            db.executescript(f"BEGIN; {migrations[n]}; PRAGMA user_version = {n + 1}; COMMIT")
    except BaseException:
        db.close()
        raise
    return db


def open_to_read(path: Path, known_version: int) -> sqlite3.Connection | None:
    """None if nothing has been stored yet."""
    if not path.exists():
        return None
    # To read a WAL database SQLite must create files beside it. Where it cannot, "immutable" spares it that.
    for mode in ("mode=ro", "immutable=1"):
        db = sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True, timeout=_BUSY_S)
        try:
            if _version(db, path, known_version):
                return db
        except BaseException as error:
            db.close()
            if not isinstance(error, sqlite3.OperationalError) or mode != "mode=ro":
                raise
        else:
            db.close()
            break
    return None


def set_aside(path: Path) -> Path:
    """Renames the file, with its write-ahead log, to a name that is free."""
    aside = next(new for n in count(1) if not (new := path.with_stem(f"{path.stem}-aside-{n}")).exists())
    for ending in ("-wal", "-shm", ""):
        if Path(f"{path}{ending}").exists():
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside
