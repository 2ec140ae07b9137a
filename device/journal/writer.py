"""The journal's one writer. Whatever the disk does, the match goes on."""

import logging
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock

from device.journal import codec, database, facts, lock
from device.journal.archive import BAD_DATA, ENTRIES, Archive, Damaged
from device.journal.formats import JOURNAL
from device.journal.match import Match, hand_summary
from rules.chain import shared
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
        """Raises `Refused` if another process is writing there, or if a newer release has written there."""
        self.folder, self.archive = folder, Archive(folder)
        database.refuse_if_newer(self.archive.path, JOURNAL)
        self.make_room: Callable[[], None] = lambda: None  # called when the disk is full
        self.fault: Message | None = None  # while moves are not reaching the disk
        self.news: Message | None = None  # to be announced once
        self._db: sqlite3.Connection | None = None
        self._lock: BaseFileLock | None = None
        self._unsaved: dict[str, Match] = {}
        self._unsaved_facts: list[facts.Fact] = []
        self._saved: dict[str, Match] = {}  # the matches that this connection last wrote
        self._to_salvage: Path | None = None
        # If this fails, the first `store` tries again and reports the fault.
        with suppress(OSError, sqlite3.Error, database.Unusable):
            self._lock = lock.take(folder)
            if self.archive.path.exists():
                self._connect()  # migrates the file, so that readers need no copy in memory

    def last_live(self) -> Match | None:
        try:
            return self.archive.last_live()
        except Refused as error:
            _logger.warning("the last match cannot be read", exc_info=True)
            self.news = error.message if isinstance(error, Damaged) else say("last-match-unreadable")
            with suppress(sqlite3.Error, OSError, Refused):
                if self._set_aside_if_damaged(error):
                    self._connect()
                    return self.archive.last_live()
            return None

    def latest(self, key: str) -> Match:
        """A match as it was last given to `store`, whether or not the disk has taken it."""
        return self._unsaved.get(key) or self.archive.keyed(key)

    def add(self, fact: facts.Fact) -> None:
        """The fact is written with the next `store`, so that a power cut keeps both or neither."""
        self._unsaved_facts.append(fact)

    def hold(self, match: Match) -> None:
        """The match is written with the next `store`."""
        self._unsaved[match.key] = match

    def store(self, match: Match) -> None:
        self.hold(match)
        self.flush()

    def flush(self) -> None:
        """Writes all that is not yet on disk, in one transaction, or else sets `fault`."""
        try:
            try:
                self._write()
            except (sqlite3.Error, OSError, Refused) as error:
                if database.is_full(error):
                    self.make_room()
                elif not self._set_aside_if_damaged(error):
                    raise
                self._write()
        except (sqlite3.Error, OSError, Refused) as error:
            if not self.fault:
                _logger.warning("the journal cannot be written", exc_info=True)
            self._disconnect()
            self.fault = say("disk-full" if database.is_full(error) else "disk-failed")
        else:
            self._saved, self._unsaved, self._unsaved_facts = self._unsaved, {}, []
            self.fault = None

    def _connect(self) -> sqlite3.Connection:
        self._lock = self._lock or lock.take(self.folder)
        self._db = self._db or database.open_to_write(self.archive.path, JOURNAL, durable=True)
        if self._to_salvage:
            database.salvage(self._to_salvage, self._db, JOURNAL)
            self._to_salvage = None
        return self._db

    def _write(self) -> None:
        with self._connect() as db:
            for match in self._unsaved.values():
                _write_match(db, match, self._saved.get(match.key))
            rows = [(facts.dump(fact),) for fact in self._unsaved_facts]
            db.executemany("INSERT INTO facts (fact) VALUES (?)", rows)

    def _set_aside_if_damaged(self, error: Exception) -> bool:
        if not database.is_damage(error):
            return False
        self._disconnect()
        aside = database.set_aside(self.archive.path)
        _logger.warning("the journal was set aside as %s", aside.name, exc_info=error)
        self._to_salvage = aside
        self.news = say("journal-set-aside", file=aside.name)
        return True

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db, self._saved = None, {}

    def close(self) -> None:
        self._disconnect()
        if self._lock:
            self._lock.release()


def _write_match(db: sqlite3.Connection, match: Match, saved: Match | None) -> None:
    """Writes only what `saved` lacks, so that a move costs the same however long the match is."""
    key, entries, results = match.key, match.log.entries, match.game.results
    if saved and shared(saved.log.entries, entries) == len(saved.log.entries):
        entries_stored, hands_stored = len(saved.log.entries), shared(saved.game.results, results)
    else:
        entries_stored, hands_stored = _check_stored(db, match), 0
    about = key, match.started, record.write(match.setup, ()), *match.equipment, match.league, match.asked
    lying = codec.from_table(match.lying) if match.lying else None
    db.execute(_UPSERT, (*about, match.elapsed, match.paused, codec.dump(match.outline()), lying))
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            (key, n, *codec.from_entry(entry))
            for n, entry in enumerate(entries[entries_stored:], entries_stored)
        ),
    )
    db.execute("DELETE FROM hands WHERE match = ? AND number >= ?", (key, hands_stored))
    db.executemany(
        "INSERT INTO hands VALUES (?, ?, ?)",
        (
            (key, n, codec.dump(hand_summary(result)))
            for n, result in enumerate(results[hands_stored:], hands_stored)
        ),
    )


def _check_stored(db: sqlite3.Connection, match: Match) -> int:
    """How many of the match's entries are on the disk already.

    If the disk has different entries under this key, the two are never mixed. The stored match gets a new
    key, outside the league, and the live match is written whole.
    """
    rows = db.execute(ENTRIES, (match.key,)).fetchall()
    with suppress(*BAD_DATA):
        if len(rows) <= len(match.log.entries) and all(
            row == (n, *codec.from_entry(entry))
            or (row[0], codec.to_entry(row[1:], match.setup)) == (n, entry)  # the same entry in older JSON
            for n, (row, entry) in enumerate(zip(rows, match.log.entries, strict=False))
        ):
            return len(rows)
    _logger.warning("match %s was stored with other moves, which are kept apart", match.key)
    keys = secrets.token_hex(8), match.key
    db.execute("UPDATE matches SET key = ?, league = 0 WHERE key = ?", keys)
    db.execute("UPDATE entries SET match = ? WHERE match = ?", keys)
    db.execute("UPDATE hands SET match = ? WHERE match = ?", keys)
    return 0
