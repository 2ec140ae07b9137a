"""Reads stored matches. Any thread or process may, while one writes."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from device.journal import codec, database
from device.journal.database import Unusable
from device.journal.match import WITHDRAWN, Equipment, Log, Match
from rules.notation import record
from rules.rulings import Refused

FILE = "journal.db"
MIGRATIONS = (
    """
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY, key TEXT UNIQUE NOT NULL, started TEXT NOT NULL, setup TEXT NOT NULL,
        dice TEXT NOT NULL, sets TEXT NOT NULL, league INTEGER NOT NULL, asked TEXT NOT NULL,
        elapsed REAL NOT NULL, paused INTEGER NOT NULL, summary TEXT NOT NULL, lying TEXT
    );
    CREATE TABLE entries (
        match TEXT NOT NULL, number INTEGER NOT NULL, cause TEXT NOT NULL, elapsed REAL NOT NULL,
        keep INTEGER NOT NULL, played TEXT NOT NULL, note TEXT, PRIMARY KEY (match, number)
    )
    """,
)
_NOT_WITHDRAWN = f"""NOT EXISTS (
    SELECT 1 FROM (SELECT note FROM entries WHERE match = key ORDER BY number DESC LIMIT 1)
    WHERE note = '{codec.from_note(WITHDRAWN)}'
)"""
# A match that the table never began is kept, to remember its choices, but not listed.
_LISTING = f"""
    SELECT id, started, league, summary FROM matches
    WHERE (NOT league OR EXISTS (SELECT 1 FROM entries WHERE match = key)) AND {_NOT_WITHDRAWN}
    ORDER BY id DESC LIMIT ?
"""


@dataclass(frozen=True)
class Listed:
    id: int
    started: str
    league: bool
    summary: dict[str, Any]  # as it stood when it was played


class Archive:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE

    def _rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        try:
            db = database.open_to_read(self.path, len(MIGRATIONS))
            if db is None:
                return []
            with closing(db):
                return db.execute(query, values).fetchall()
        except (sqlite3.Error, OSError) as error:
            if database.is_damage(error):
                raise Unusable("journal-damaged", file=str(self.path)) from error
            raise Refused("file-unreadable", file=str(self.path), why=str(error)) from error

    def listed(self, most: int = -1) -> list[Listed]:
        """Newest first."""
        rows = self._rows(_LISTING, most)
        try:
            return [
                Listed(id_, started, bool(league), json.loads(summary))
                for id_, started, league, summary in rows
            ]
        except ValueError as error:
            raise Unusable("journal-damaged", file=str(self.path)) from error

    def numbered(self, id_: int) -> Match:
        found = self._matches("id = ?", id_ if abs(id_) < 2**63 else 0)
        if not found:
            raise Refused("no-such-match", id=str(id_))
        return found[0]

    def last_live(self) -> Match | None:
        """The latest match that was played at the table, and not from a film."""
        return next(iter(self._matches(f"league AND {_NOT_WITHDRAWN} ORDER BY id DESC LIMIT 1")), None)

    def live_since(self, started: str, most: int) -> list[Match]:
        return self._matches(
            "id IN (SELECT id FROM matches WHERE league ORDER BY id DESC LIMIT ?) AND started >= ?",
            most,
            started,
        )

    def _matches(self, where: str, *values: object) -> list[Match]:
        columns = "key, started, setup, dice, sets, league, asked, elapsed, paused, summary, lying"
        try:
            return [
                self._match(row)
                for row in self._rows(f"SELECT {columns} FROM matches WHERE {where}", *values)
            ]
        except (ValueError, LookupError, TypeError) as error:
            if isinstance(error, Refused) and error.message.key in ("journal-newer", "file-unreadable"):
                raise
            raise Unusable("journal-damaged", file=str(self.path)) from error

    def _match(self, row: tuple[Any, ...]) -> Match:
        key, started, header, dice, sets, league, asked, elapsed, paused, summary, lying = row
        setup = record.read(header).setup
        entries = self._rows(
            "SELECT cause, elapsed, keep, played, note FROM entries WHERE match = ? ORDER BY number", key
        )
        return Match(
            key,
            started,
            setup,
            Equipment(dice, sets),
            bool(league),
            asked,
            log=Log.of(codec.to_entry(entry, setup) for entry in entries),
            elapsed=elapsed,
            paused=bool(paused),
            questions=json.loads(summary)["questions"],
            lying=codec.to_table(lying) if lying else None,
        )
