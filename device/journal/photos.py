"""What the camera saw of each move: photographs, replays, and all the evidence that the referee was given.

These have a database of their own, so that losing it loses no move.
"""

import logging
import shutil
import sqlite3
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import msgspec

from device.journal import codec, database
from device.journal.formats import PHOTOS
from rules.rulings import Refused
from vision.image import Image, shrink
from vision.table import StillTable
from vision.tracking.reel import Clip

_logger = logging.getLogger(__name__)
RESERVE_BYTES = 50 * 10**6  # kept free for the journal; on a small disk, half of the disk is
_TABLES = "photos", "evidence"  # photographs are deleted first when room is needed
_LONGEST_PX = 1280
_JPEG_QUALITY = 80
_HELD_TABLES = 40  # a revision can cite any of this many latest tables
_MOST_UNSAVED = 40  # pictures are dropped while this many wait for the disk
_MOST_EVIDENCE_ROWS = 20_000  # some fifty hours of play
_EVIDENCE_OF_A_MATCH = """
    SELECT follower, lines FROM evidence
    JOIN (SELECT follower, max(id) AS last FROM evidence WHERE match = ? GROUP BY follower) USING (follower)
    WHERE id <= last ORDER BY id
"""


def as_jpeg(image: Image, longest: int = _LONGEST_PX) -> bytes:
    if max(image.shape[:2]) > longest:
        image = shrink(image, longest / max(image.shape[:2]))
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


class _Picture(NamedTuple):
    jpeg: bytes
    table: StillTable
    clip: Clip


class PhotoStore:
    """One thread hands in pictures, the store's own thread writes them, and any thread may read."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._path, self._most_bytes = folder / PHOTOS.file, most_bytes
        self._db: sqlite3.Connection | None = None
        self._held: dict[str, _Picture] = {}
        self._unsaved: dict[str, _Picture] = {}
        self._evidence: deque[tuple[str, str, bytes]] = deque()
        self._saver = ThreadPoolExecutor(1, "photos")

    def hold(self, name: str, image: Image, table: StillTable, clip: Clip = ()) -> None:
        """Holds a picture in memory, in case a move cites it. As raw frames, these would take 100 MB."""
        self._held[name] = _Picture(as_jpeg(image), table, clip)
        if len(self._held) > _HELD_TABLES:
            del self._held[next(iter(self._held))]

    def keep(self, names: Iterable[str]) -> None:
        """Saves those of these pictures that are still held, without waiting for the disk."""
        for name in names:
            if name in self._held and len(self._unsaved) < _MOST_UNSAVED:
                self._unsaved[name] = self._held.pop(name)
                self._saver.submit(self._save, name)

    def _save(self, name: str) -> None:
        try:
            self.add(name, *self._unsaved[name])
        finally:
            del self._unsaved[name]

    def add(self, name: str, jpeg: bytes, table: StillTable, clip: Clip = ()) -> None:
        """Writes a picture, deleting the oldest to make room. If that fails, the move has no photograph."""
        replay = msgspec.msgpack.encode(clip) if clip else None
        with self._writing(f"photograph {name}"):
            if self._make_room(len(jpeg) + len(replay or b"")):
                with self._connect() as db:
                    db.execute(
                        "INSERT OR IGNORE INTO photos (name, marks, jpeg, replay) VALUES (?, ?, ?, ?)",
                        (name, codec.from_table(table), jpeg, replay),
                    )

    def hold_evidence(self, follower: str, match: str, line: bytes) -> None:
        """Holds one line of evidence in memory, until `keep_evidence`."""
        self._evidence.append((follower, match, line))

    def keep_evidence(self) -> None:
        """Saves the evidence that is held, without waiting for the disk."""
        if self._evidence:
            self._saver.submit(self._save_evidence)

    def flush(self) -> None:
        """Waits until every kept picture and all evidence is written."""
        self._saver.submit(self._save_evidence).result()

    def _save_evidence(self) -> None:
        held = [self._evidence.popleft() for _ in range(len(self._evidence))]
        rows = [
            (*whose, zlib.compress(b"".join(line for *_, line in some)))
            for whose, some in groupby(held, lambda one: one[:2])
        ]
        with self._writing("the referee's evidence"):
            if rows and self._make_room(sum(len(lines) for *_, lines in rows)):
                with self._connect() as db:
                    db.executemany("INSERT INTO evidence (follower, match, lines) VALUES (?, ?, ?)", rows)
                    db.execute(
                        "DELETE FROM evidence WHERE id <= last_insert_rowid() - ?", (_MOST_EVIDENCE_ROWS,)
                    )

    @contextmanager
    def _writing(self, what: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, Refused) as error:
            _logger.warning("%s was not saved", what, exc_info=True)
            self._disconnect()
            if database.is_damage(error):
                with suppress(OSError):
                    database.set_aside(self._path)

    def give_way(self) -> None:
        """Deletes pictures until the journal has its reserve again, and waits until that is done."""
        with suppress(sqlite3.Error, OSError, Refused):
            if self._path.exists():
                self._saver.submit(self._make_room, 0).result()

    def _connect(self) -> sqlite3.Connection:
        if self._db is None:
            self._db = database.open_to_write(self._path, PHOTOS, durable=False, private=True, shrinks=True)
            self._db.execute("PRAGMA wal_autocheckpoint = 1")  # or the log would take 4 MB of a small disk
            self._db.execute("PRAGMA cache_size = 16")  # pages; what is written here is not read back
        return self._db

    def _make_room(self, wanted_bytes: int) -> bool:
        """Deletes the oldest rows until so many bytes fit, both under the limit and on the disk."""
        db, folder = self._connect(), self._path.parent
        file_bytes = _pragma(db, "page_count") * _pragma(db, "page_size")
        most = min(self._most_bytes, file_bytes + _room(folder)) - wanted_bytes
        while _bytes_used(db) > most:
            with db:
                oldest = (f"DELETE FROM {one} WHERE id = (SELECT min(id) FROM {one})" for one in _TABLES)
                if not any(db.execute(query).rowcount for query in oldest):
                    return False
        return True

    def photo(self, name: str) -> tuple[bytes, str] | None:
        """The JPEG, and the dice on it as JSON."""
        if unsaved := self._unsaved.get(name):
            return unsaved.jpeg, codec.from_table(unsaved.table)
        return next(iter(self._rows("SELECT jpeg, marks FROM photos WHERE name = ?", name)), None)

    def table(self, name: str) -> StillTable | None:
        found = self.photo(name)
        with suppress(ValueError, LookupError, TypeError):
            return codec.to_table(found[1]) if found else None
        return None

    def replay(self, name: str) -> Clip:
        if unsaved := self._unsaved.get(name):
            return unsaved.clip
        for (stored,) in self._rows("SELECT replay FROM photos WHERE name = ? AND replay NOT NULL", name):
            with suppress(msgspec.DecodeError):
                return msgspec.msgpack.decode(stored, type=Clip)
        return ()

    def evidence(self, match: str) -> list[bytes]:
        """For each follower of the match, all its lines up to its last line about that match."""
        self.flush()
        lines: dict[str, bytes] = {}
        with suppress(zlib.error):
            for follower, stored in self._rows(_EVIDENCE_OF_A_MATCH, match):
                lines[follower] = lines.get(follower, b"") + zlib.decompress(stored)
        return list(lines.values())

    def _rows(self, query: str, value: str) -> list[Any]:
        try:
            return database.rows(self._path, PHOTOS, query, (value,))
        except (sqlite3.Error, OSError, Refused):
            _logger.warning("%s cannot be read from %s", value, PHOTOS.file, exc_info=True)
            return []

    def close(self) -> None:
        self.keep_evidence()
        self._saver.shutdown()
        self._disconnect()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None


def _room(folder: Path) -> int:
    """Free bytes beyond the journal's reserve. Below zero, pictures must go."""
    disk = shutil.disk_usage(folder)
    return disk.free - min(RESERVE_BYTES, disk.total // 2)


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _bytes_used(db: sqlite3.Connection) -> int:
    return (_pragma(db, "page_count") - _pragma(db, "freelist_count")) * _pragma(db, "page_size")
