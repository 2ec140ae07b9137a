"""Matches to the JSON that is stored, and back. docs/journal.md describes the format."""

from typing import Any

import msgspec

from device.journal.match import Cause, Entry, Played
from rules.game import MOST_SEATS
from rules.notation import lines
from rules.rulings import Message, Refused, Ruling
from rules.setup import Setup, game_named
from vision.table import Die, StillTable

# Moves are stored by seat, so that no name can get in their way.
SEATS = tuple(f"p{n + 1}" for n in range(MOST_SEATS))
ENCODER = msgspec.json.Encoder(enc_hook=lambda number: number.item())  # vision may give numpy's numbers


class _Move(msgspec.Struct, omit_defaults=True):
    move: str
    elapsed: float
    photo: str | None
    corrected: bool
    rulings: list[tuple[str, Message]]
    dice: tuple[tuple[int, str], ...] = ()


class _Marks(msgspec.Struct):
    width: int
    height: int
    dice: tuple[Die, ...]


class _Hand(msgspec.Struct):
    dice: list[str | None]
    winner: int | None


class Outline(msgspec.Struct):
    """What every game's stored summary has."""

    game: str
    players: list[str]
    score: list[int]
    hands: int
    fouls: int
    questions: int
    unsure: bool
    over: bool
    winner: int | None


def dump(value: object) -> str:
    return ENCODER.encode(value).decode()


def from_entry(entry: Entry) -> tuple[str, float, int, str, str | None]:
    played = [
        _Move(lines.write(one.move, SEATS), one.elapsed, one.photo, one.corrected, rulings, one.dice)
        for one in entry.played
        for rulings in [[(ruling.law, ruling.message) for ruling in one.rulings]]
    ]
    return entry.cause, entry.elapsed, entry.keep, dump(played), dump(entry.note) if entry.note else None


def to_entry(row: tuple[Any, ...], setup: Setup) -> Entry:
    cause, elapsed, keep, stored, note = msgspec.convert(row, tuple[Cause, float, int, str, str | None])
    played = []
    for one in msgspec.json.decode(stored, type=list[_Move]):
        if (move := lines.parse(one.move, SEATS, setup.game.kinds)) is None:
            raise Refused("no-such-move")
        rulings = tuple(Ruling(*ruling) for ruling in one.rulings)
        played.append(Played(move, one.elapsed, one.photo, one.corrected, rulings, one.dice))
    return Entry(
        cause, elapsed, keep, tuple(played), msgspec.json.decode(note or "null", type=Message | None)
    )


def to_summary(stored: bytes, hands: bytes) -> dict[str, Any]:
    """The summary as the `end` event has it. `hands` is a JSON list of the match's rows of `hands`."""
    summary: dict[str, Any] = msgspec.json.decode(stored)
    outline = msgspec.convert(summary, Outline)
    summary["hands"] = msgspec.to_builtins(msgspec.json.decode(hands, type=list[_Hand]))
    game_named(outline.game)
    if len(summary["hands"]) != outline.hands:
        raise ValueError("some hands are missing")
    if len(outline.score) != len(outline.players) or outline.winner not in (None, *range(len(outline.score))):
        raise ValueError("the score is not of these players")
    return summary


def from_table(table: StillTable) -> str:
    return dump(_Marks(table.width, table.height, table.dice + table.hidden))


def to_table(stored: str) -> StillTable:
    marks = msgspec.json.decode(stored, type=_Marks)
    return StillTable(0, marks.width, marks.height, marks.dice)
