"""Reads stored matches. Any thread or process may, while one writes."""

import json
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, get_args

import msgspec

from device.journal import codec, database, facts
from device.journal.database import Unusable
from device.journal.match import WITHDRAWN, Equipment, Log, Match, Sets
from device.text import cause_of
from rules.notation import record
from rules.rulings import Message, Refused
from vision.table import FACES

_logger = logging.getLogger(__name__)
FILE = "journal.db"
_NO_ID = 2**63 - 1  # is higher than any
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
    """
    CREATE TABLE hands (
        match TEXT NOT NULL, number INTEGER NOT NULL, hand TEXT NOT NULL, PRIMARY KEY (match, number)
    )
    """,
    "CREATE TABLE facts (number INTEGER PRIMARY KEY, fact TEXT NOT NULL)",
    "SELECT 1",  # the tables stay, but they may now hold moves that an earlier release cannot read
)
_NOT_WITHDRAWN = f"""NOT EXISTS (
    SELECT 1 FROM (SELECT note FROM entries WHERE match = key ORDER BY number DESC LIMIT 1)
    WHERE note = '{codec.from_note(WITHDRAWN)}'
)"""
# A match that the table never began is kept, to remember its choices, but not listed.
_LISTING = f"""
    SELECT id, key, started, league, CAST(summary AS BLOB), {{hands}} FROM matches
    WHERE id < ? AND (NOT league OR EXISTS (SELECT 1 FROM entries WHERE match = key)) AND {_NOT_WITHDRAWN}
    ORDER BY id DESC LIMIT ?
"""
_HANDS = """(
    SELECT CAST(group_concat(hand) AS BLOB) FROM (SELECT hand FROM hands WHERE match = key ORDER BY number)
)"""
ENTRIES = "SELECT number, cause, elapsed, keep, played, note FROM entries WHERE match = ? ORDER BY number"
BAD_DATA = (ValueError, LookupError, TypeError, AttributeError, msgspec.ValidationError)


class Damaged(Refused):
    """One match cannot be read. The rest of the journal can."""

    def __init__(self, id_: int) -> None:
        super().__init__("match-damaged", id=str(id_))


@dataclass(frozen=True)
class Listed:
    id: int
    key: str
    started: str
    league: bool
    summary: dict[str, Any]  # as it stood when it was played


class Archive:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE

    def rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        try:
            db = database.open_to_read(self.path, len(MIGRATIONS))
            if db is None:
                return []
            with closing(db):
                return db.execute(query, values).fetchall()
        except (sqlite3.Error, OSError) as error:
            if database.is_damage(error):
                raise Unusable("journal-damaged", file=str(self.path)) from error
            raise Refused("file-unreadable", file=str(self.path), why=cause_of(error)) from error

    def version(self) -> int:
        """Only the writer migrates, so a reader may find any. 0 if nothing has been stored."""
        return next((int(version) for (version,) in self.rows("PRAGMA user_version")), 0)

    def listed(
        self,
        most: int = -1,
        on_damage: Callable[[Message], object] = _logger.debug,
        before: int | None = None,
    ) -> list[Listed]:
        """Newest first, from `before` this id. `on_damage` is told of each match that is left out."""
        found = []
        query = _LISTING.replace("{hands}", _HANDS if self.version() > 1 else "NULL")
        for id_, key, started, league, summary, hands in self.rows(query, before or _NO_ID, most):
            try:
                datetime.fromisoformat(started)
                found.append(Listed(id_, key, started, bool(league), codec.to_summary(summary, hands)))
            except BAD_DATA:
                on_damage(Damaged(id_).message)
        return found

    def facts(self) -> list[facts.Fact]:
        """Oldest first, without any that are damaged."""
        query = "SELECT CAST(fact AS BLOB) FROM facts ORDER BY number"
        rows = self.rows(query) if self.version() > 2 else []
        return [fact for (stored,) in rows if (fact := facts.load(stored)) is not None]

    def numbered(self, id_: int) -> Match:
        return self._only(self._heads("id = ?", id_ if abs(id_) < 2**63 else 0), str(id_))

    def keyed(self, key: str) -> Match:
        return self._only(self._heads("key = ?", key), key)

    def _only(self, heads: list[tuple[Any, ...]], name: str) -> Match:
        if not heads:
            raise Refused("no-such-match", id=name)
        return self._match(*heads[0])

    def last_live(self) -> Match | None:
        """The latest match that was played at the table, and not from a film."""
        heads = self._heads(f"league AND {_NOT_WITHDRAWN} ORDER BY id DESC LIMIT 1")
        return self._match(*heads[0]) if heads else None

    def live_since(self, started: str, most: int) -> list[Match]:
        """Without any that are damaged."""
        found = []
        latest = "id IN (SELECT id FROM matches WHERE league ORDER BY id DESC LIMIT ?)"
        for head in self._heads(f"{latest} AND started >= ?", most, started):
            with suppress(Damaged):
                found.append(self._match(*head))
        return found

    def _heads(self, where: str, *values: object) -> list[tuple[Any, ...]]:
        columns = "id, key, started, setup, dice, sets, league, asked, elapsed, paused, summary, lying"
        return self.rows(f"SELECT {columns} FROM matches WHERE {where}", *values)

    def _match(self, id_: int, *head: Any) -> Match:
        key, started, header, dice, sets, league, asked, elapsed, paused, summary, lying = head
        entries = self.rows(ENTRIES, key)
        try:
            datetime.fromisoformat(started)
            numbers = [number for number, *_ in entries]
            if numbers != list(range(len(entries))) or dice not in FACES or sets not in get_args(Sets):
                raise ValueError("an entry is missing, or the equipment is unknown")
            setup = record.read(header).setup
            log = Log.of(codec.to_entry(entry[1:], setup) for entry in entries)
            match = Match(key, started, setup, Equipment(dice, sets), bool(league), asked, log)
            match = replace(match, elapsed=float(elapsed), paused=bool(paused))
        except BAD_DATA as error:
            raise Damaged(id_) from error
        # The moves are the match. These two are not worth losing it for.
        with suppress(*BAD_DATA):
            match = replace(match, questions=int(json.loads(summary)["questions"]))
        with suppress(*BAD_DATA):
            match = replace(match, lying=codec.to_table(lying) if lying else None)
        return match
