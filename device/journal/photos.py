"""The photographs behind the moves. They have a file of their own, so that losing it loses no move."""

import logging
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

import cv2

from device.journal import codec, database
from rules.rulings import Refused
from vision import nets
from vision.inputs import Image
from vision.table import StillTable

_logger = logging.getLogger(__name__)
_MIGRATIONS = (
    """
    CREATE TABLE photos (
        id INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, marks TEXT NOT NULL, jpeg BLOB NOT NULL
    )
    """,
)
_LONGEST_PX = 1280
_JPEG_QUALITY = 80
_HELD_TABLES = 40  # a revision can cite a table that was seen this long ago


def as_jpeg(image: Image, longest: int = _LONGEST_PX) -> bytes:
    if max(image.shape[:2]) > longest:
        image = nets.shrink(image, longest / max(image.shape[:2]))
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


class PhotoStore:
    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._path, self._most_bytes = folder / "photos.db", most_bytes
        self._db: sqlite3.Connection | None = None
        self._held: dict[str, tuple[bytes, StillTable]] = {}

    def hold(self, name: str, image: Image, table: StillTable) -> None:
        """In memory, in case a move comes to cite it. As JPEG, since so many frames would take 100 MB."""
        self._held[name] = as_jpeg(image), table
        if len(self._held) > _HELD_TABLES:
            del self._held[next(iter(self._held))]

    def keep(self, names: Iterable[str]) -> None:
        """Saves those that are still held."""
        for name in names:
            if name in self._held:
                self.add(name, *self._held[name])

    def add(self, name: str, jpeg: bytes, table: StillTable) -> None:
        """The oldest make room. If the disk will not take it, the move has no photograph."""
        try:
            db = self._db = self._db or database.open_to_write(
                self._path, _MIGRATIONS, durable=False, private=True
            )
            with db:
                db.execute(
                    "INSERT OR IGNORE INTO photos (name, marks, jpeg) VALUES (?, ?, ?)",
                    (name, codec.from_table(table), jpeg),
                )
                while _bytes_used(db) > self._most_bytes:
                    if not db.execute("DELETE FROM photos WHERE id = (SELECT min(id) FROM photos)").rowcount:
                        break
        except (sqlite3.Error, OSError, Refused) as error:
            _logger.warning("photograph %s was not saved", name, exc_info=True)
            self.close()
            if database.is_damage(error):
                with suppress(OSError):
                    database.set_aside(self._path)

    def photo(self, name: str) -> tuple[bytes, str] | None:
        """The JPEG, and the dice on it as JSON. Safe from any thread."""
        try:
            db = database.open_to_read(self._path, len(_MIGRATIONS))
            if db is None:
                return None
            with closing(db):
                row: tuple[bytes, str] | None = db.execute(
                    "SELECT jpeg, marks FROM photos WHERE name = ?", (name,)
                ).fetchone()
                return row
        except (sqlite3.Error, OSError, Refused):
            _logger.warning("photograph %s cannot be read", name, exc_info=True)
            return None

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None


def _bytes_used(db: sqlite3.Connection) -> int:
    pages, free, size = (
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)
