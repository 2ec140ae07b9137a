"""Journal 5: a summary always has `unsure`, and has only the number of its hands.

The hands themselves are rows of their own. Matches stored by version 1 had kept them in the summary.
"""

import sqlite3
from contextlib import suppress

import msgspec


def migrate(db: sqlite3.Connection) -> None:
    """A damaged summary is left as it is."""
    for key, stored in db.execute("SELECT key, CAST(summary AS BLOB) FROM matches").fetchall():
        with suppress(ValueError, KeyError):
            summary = msgspec.json.decode(stored, type=dict)
            if isinstance(hands := summary["hands"], list):
                rows = [(key, n, msgspec.json.encode(hand).decode()) for n, hand in enumerate(hands)]
                db.executemany("INSERT OR REPLACE INTO hands VALUES (?, ?, ?)", rows)
                summary["hands"] = len(hands)
            summary.setdefault("unsure", False)
            db.execute(
                "UPDATE matches SET summary = ? WHERE key = ?", (msgspec.json.encode(summary).decode(), key)
            )
