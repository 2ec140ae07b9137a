"""Every version that the two databases have had. Nothing outside this folder knows any but the latest."""

from pathlib import Path

from device.journal.database import Format, refuse_if_newer
from device.journal.formats import hands_as_rows, people_as_ids

JOURNAL = Format(
    "journal.db",
    migrations=(
        (
            """
            CREATE TABLE matches (
                id INTEGER PRIMARY KEY, key TEXT UNIQUE NOT NULL, started TEXT NOT NULL, setup TEXT NOT NULL,
                dice TEXT NOT NULL, sets TEXT NOT NULL, league INTEGER NOT NULL, asked TEXT NOT NULL,
                elapsed REAL NOT NULL, paused INTEGER NOT NULL, summary TEXT NOT NULL, lying TEXT
            )
            """,
            """
            CREATE TABLE entries (
                match TEXT NOT NULL, number INTEGER NOT NULL, cause TEXT NOT NULL, elapsed REAL NOT NULL,
                keep INTEGER NOT NULL, played TEXT NOT NULL, note TEXT, PRIMARY KEY (match, number)
            )
            """,
        ),
        (
            """
            CREATE TABLE hands (
                match TEXT NOT NULL, number INTEGER NOT NULL, hand TEXT NOT NULL, PRIMARY KEY (match, number)
            )
            """,
        ),
        ("CREATE TABLE facts (number INTEGER PRIMARY KEY, fact TEXT NOT NULL)",),
        (),  # the tables stay, but they may now hold moves that an earlier release cannot read
        (
            hands_as_rows.migrate,
            "ALTER TABLE facts RENAME TO facts_by_name",
            "CREATE TABLE facts (number INTEGER PRIMARY KEY, fact TEXT NOT NULL)",
            people_as_ids.migrate,
        ),
    ),
)
PHOTOS = Format(
    "photos.db",
    migrations=(
        (
            """
            CREATE TABLE photos (
                id INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, marks TEXT NOT NULL, jpeg BLOB NOT NULL
            )
            """,
        ),
        ("ALTER TABLE photos ADD replay BLOB",),
        (
            """
            CREATE TABLE evidence (
                id INTEGER PRIMARY KEY, follower TEXT NOT NULL, match TEXT NOT NULL, lines BLOB NOT NULL
            )
            """,
            "CREATE INDEX evidence_by_match ON evidence (match)",
        ),
    ),
    views={
        2: "CREATE TEMP VIEW photos AS SELECT *, NULL AS replay FROM main.photos",
        3: "CREATE TEMP TABLE evidence (id, follower, match, lines)",
    },
)
BY_FILE = {one.file: one for one in (JOURNAL, PHOTOS)}


def refuse_newer_files(data: Path) -> None:
    for one in BY_FILE.values():
        refuse_if_newer(data / one.file, one)
