"""Reads stored matches. Any thread or process may read while the writer writes."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, get_args

import msgspec

from device.journal import codec, database, facts
from device.journal.database import Unusable
from device.journal.formats import JOURNAL
from device.journal.match import WITHDRAWN, Equipment, Log, Match, Sets
from device.text import cause_of
from rules.notation import record
from rules.rulings import Message, Refused
from vision.table import FACES

_logger = logging.getLogger(__name__)
_NO_ID = 2**63 - 1  # higher than any id
_NOT_WITHDRAWN = f"""NOT EXISTS (
    SELECT 1 FROM (SELECT note FROM entries WHERE match = key ORDER BY number DESC LIMIT 1)
    WHERE note = '{codec.dump(WITHDRAWN)}'
)"""
# A match with no moves is stored, to remember its setup, but is not listed.
_LISTING = f"""
    SELECT id, key, started, league, CAST(summary AS BLOB), (
        SELECT CAST('[' || ifnull(group_concat(hand), '') || ']' AS BLOB)
        FROM (SELECT hand FROM hands WHERE match = key ORDER BY number)
    ) FROM matches
    WHERE id < ? AND (NOT league OR EXISTS (SELECT 1 FROM entries WHERE match = key)) AND {_NOT_WITHDRAWN}
    ORDER BY id DESC LIMIT ?
"""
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
    summary: dict[str, Any]  # as stored, and not worked out again by today's laws


class Archive:
    def __init__(self, folder: Path) -> None:
        self.path = folder / JOURNAL.file

    def rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        try:
            return database.rows(self.path, JOURNAL, query, values)
        except (sqlite3.Error, OSError) as error:
            if database.is_damage(error):
                raise Unusable("journal-damaged", file=str(self.path)) from error
            raise Refused("file-unreadable", file=str(self.path), why=cause_of(error)) from error

    def listed(
        self,
        most: int = -1,
        on_damage: Callable[[Message], object] = _logger.debug,
        before: int | None = None,
    ) -> list[Listed]:
        """Newest first, with ids below `before`. `on_damage` is told of each match that is left out."""
        found = []
        for id_, key, started, league, summary, hands in self.rows(_LISTING, before or _NO_ID, most):
            try:
                datetime.fromisoformat(started)
                found.append(Listed(id_, key, started, bool(league), codec.to_summary(summary, hands)))
            except BAD_DATA:
                on_damage(Damaged(id_).message)
        return found

    def facts(self) -> list[facts.Fact]:
        """Oldest first, without any that are damaged."""
        rows = self.rows("SELECT CAST(fact AS BLOB) FROM facts ORDER BY number")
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
        """The matches begun at the table since then, among the latest `most`. Damaged ones are left out."""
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
        # Damage to the summary or to the last table does not lose the match.
        with suppress(*BAD_DATA):
            match = replace(match, questions=msgspec.json.decode(summary, type=codec.Outline).questions)
        with suppress(*BAD_DATA):
            match = replace(match, lying=codec.to_table(lying) if lying else None)
        return match
