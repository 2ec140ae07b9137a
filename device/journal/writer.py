"""The journal's one writer. Whatever the disk does, the match goes on."""

import errno
import fcntl
import logging
import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import IO

from device.journal import codec, database
from device.journal.archive import MIGRATIONS, Archive
from device.journal.match import Match
from rules.notation import record
from rules.rulings import Message, Refused, say

_logger = logging.getLogger(__name__)
_UPSERT = """
    INSERT INTO matches (key, started, setup, dice, sets, league, asked, elapsed, paused, summary, lying)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET
        elapsed = excluded.elapsed, paused = excluded.paused,
        summary = excluded.summary, lying = excluded.lying
"""


class Journal:
    def __init__(self, folder: Path) -> None:
        """Raises `Refused` if another referee is writing there."""
        self.folder, self.archive = folder, Archive(folder)
        self.fault: Message | None = None  # while moves are not reaching the disk
        self.news: Message | None = None  # to be announced once
        self._db: sqlite3.Connection | None = None
        self._lock: IO[bytes] | None = None
        self._unsaved: dict[str, Match] = {}
        with suppress(OSError):  # the first `store` tries again, and reports it
            self._take_lock()

    def _take_lock(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = os.fdopen(os.open(self.folder / "writer.lock", os.O_RDONLY | os.O_CREAT, 0o644), "rb")
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.close()
            raise Refused("journal-busy", folder=str(self.folder)) from None
        self._lock = lock

    def last_live(self) -> Match | None:
        try:
            return self.archive.last_live()
        except Refused as error:
            _logger.warning("the last match cannot be read", exc_info=True)
            with suppress(OSError):
                self._set_aside_if_damaged(error)
            return None

    def store(self, match: Match) -> None:
        """Writes all that is not yet on disk, in one transaction, or else sets `fault`."""
        self._unsaved[match.key] = match
        try:
            try:
                self._write()
            except (sqlite3.Error, Refused) as error:
                if not self._set_aside_if_damaged(error):
                    raise
                self._write()
        except (sqlite3.Error, OSError, Refused) as error:
            if not self.fault:
                _logger.warning("the journal cannot be written", exc_info=True)
            self._disconnect()
            full = (
                getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
                or getattr(error, "errno", 0) == errno.ENOSPC
            )
            self.fault = say("disk-full" if full else "disk-failed")
        else:
            self._unsaved.clear()
            self.fault = None

    def _write(self) -> None:
        if self._lock is None:
            self._take_lock()
        db = self._db = self._db or database.open_to_write(self.archive.path, MIGRATIONS, durable=True)
        with db:
            for match in self._unsaved.values():
                lying = codec.from_table(match.lying) if match.lying else None
                about = (
                    match.key,
                    match.started,
                    record.write(match.setup, ()),
                    *match.equipment,
                    match.league,
                    match.asked,
                )
                db.execute(_UPSERT, (*about, match.elapsed, match.paused, codec.dump(match.summary()), lying))
                (stored,) = db.execute(
                    "SELECT count(*) FROM entries WHERE match = ?", (match.key,)
                ).fetchone()
                rows = [
                    (match.key, n, *codec.from_entry(entry, match.setup))
                    for n, entry in enumerate(match.log.entries[stored:], stored)
                ]
                db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def _set_aside_if_damaged(self, error: Exception) -> bool:
        if not database.is_damage(error):
            return False
        self._disconnect()
        newer = isinstance(error, Refused) and error.message.key == "journal-newer"
        aside = database.set_aside(self.archive.path)
        _logger.warning("the journal was set aside as %s", aside.name, exc_info=error)
        self.news = say("journal-set-aside", why="newer" if newer else "damaged", file=aside.name)
        return True

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def close(self) -> None:
        self._disconnect()
        if self._lock:
            self._lock.close()
