"""Reads matches from elsewhere: records in the notation, or another table's backup."""

import re
import secrets
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from zipfile import is_zipfile

from device.journal.archive import Archive
from device.journal.facts import Counts
from device.journal.match import Equipment, Match, Played
from device.night.night import Night
from device.service import backup
from device.service.files import read_text
from rules.moves import Join
from rules.names import LONGEST_NAME
from rules.notation import record
from rules.rulings import Refused, say

_FIRST_LINE = re.compile(r"^(?=[ \t\ufeff]*cacho[ \t]+\d+[ \t]*(?:#.*)?$)", re.IGNORECASE | re.MULTILINE)
_DAY_FIRST = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})(.*)")


def matches_in(file: Path, name: str) -> list[tuple[Match, Counts]]:
    """The file's matches, oldest first.

    Errors call the file `name`. An undated match has an empty `started`.
    """
    try:
        if file.is_file() and is_zipfile(file):
            return _backed_up(file)
        text = re.sub(r"\r\n?", "\n", read_text(file, record.MOST_BYTES))
        return [(_recorded(one), "league") for one in _records(text)]
    except Refused as error:
        if "file" in error.message.args:
            raise Refused(error.message.key, **{**error.message.args, "file": name}) from error
        raise Refused("in-file", file=name, why=error.message) from error


def _records(text: str) -> list[str]:
    """Splits a file into its records.

    Each is padded with blank lines, so that errors give the file's line numbers.
    """
    starts = [0, *[found.start() for found in _FIRST_LINE.finditer(text)][1:]]
    ends = [*starts[1:], len(text)]
    return [
        "\n" * text.count("\n", 0, start) + text[start:end].lstrip("\ufeff")
        for start, end in zip(starts, ends, strict=True)
    ]


def _recorded(text: str) -> Match:
    read = record.read(text)
    if not read.moves:
        raise Refused("at-line", line=len(text.rstrip().split("\n")), why=say("import-no-moves"))
    match = Match(
        secrets.token_hex(8),
        _dated(*read.date) if read.date else "",
        read.setup,
        Equipment.usual(read.setup.game),
        True,
    )
    return match.rewritten([Played(move, 0) for move in read.moves], "play")


def _dated(line: int, text: str) -> str:
    """Reads 2026-03-14 or 14/3/2026, with or without a time."""
    if found := _DAY_FIRST.fullmatch(text):
        text = f"{found[3]}-{found[2]:0>2}-{found[1]:0>2}{found[4]}"
    try:
        return datetime.fromisoformat(text).replace(tzinfo=None).isoformat(timespec="seconds")
    except ValueError:
        raise Refused("at-line", line=line, why=say("import-bad-date", text=text[:40])) from None


def _backed_up(file: Path) -> list[tuple[Match, Counts]]:
    with backup.unpacked(file) as folder:
        archive, damaged = Archive(folder), list[object]()
        night = Night.stored(archive, damaged.append)
        if damaged:
            raise Refused("backup-damaged", file=str(file))
        return [
            (_with_present_names(night, archive.keyed(key).replayed()), night.counts(key))
            for key in night.entered
        ]


def _with_present_names(night: Night, match: Match) -> Match:
    """The match with its players' present names at the other table, and without its photographs."""
    names = {old: new[:LONGEST_NAME].strip() for old, new in night.named(match).renamed.items()}
    setup = replace(match.setup, players=tuple(names.get(name, name) for name in match.setup.players))
    played = [
        replace(
            one,
            photo=None,
            dice=(),
            move=replace(one.move, name=names.get(one.move.name, one.move.name))
            if isinstance(one.move, Join)
            else one.move,
        )
        for one in match.played
    ]
    fresh = Match(match.key, match.started, setup, match.equipment, True, elapsed=match.elapsed)
    return fresh.rewritten(played, "play")
