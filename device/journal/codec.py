"""Matches to the text that is stored, and back. docs/journal.md describes the format."""

import json
from typing import Any, get_args

import msgspec

from device.journal.match import Cause, Entry, Played
from rules.game import MOST_SEATS
from rules.notation import lines
from rules.rulings import Message, Refused, Ruling
from rules.setup import Setup, game_named
from vision.table import Die, StillTable

# Moves are stored by seat, so that no name can get in their way.
SEATS = tuple(f"p{n + 1}" for n in range(MOST_SEATS))
_DIE_FIELDS = ("face", "x", "y", "size", "angle", "confidence", "sure", "id")


class _Hand(msgspec.Struct):
    dice: list[str | None]
    winner: int | None


class _Summary(msgspec.Struct):
    """What every game's summary has. It is only for checking one."""

    game: str
    players: list[str]
    score: list[int]
    hands: list[_Hand]
    fouls: int
    questions: int
    over: bool
    winner: int | None


def dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _from_message(message: Message) -> dict[str, Any]:
    args = {
        name: _from_message(arg) if isinstance(arg, Message) else arg for name, arg in message.args.items()
    }
    return {"key": message.key, "args": args}


def _to_message(stored: dict[str, Any]) -> Message:
    return Message(
        stored["key"],
        {n: _to_message(arg) if isinstance(arg, dict) else arg for n, arg in stored["args"].items()},
    )


def from_note(note: Message) -> str:
    return dump(_from_message(note))


def from_entry(entry: Entry) -> tuple[str, float, int, str, str | None]:
    played = [
        {
            "move": lines.write(one.move, SEATS),
            "elapsed": one.elapsed,
            "photo": one.photo,
            "corrected": one.corrected,
            "rulings": [[ruling.law, _from_message(ruling.message)] for ruling in one.rulings],
            **({"dice": one.dice} if one.dice else {}),
        }
        for one in entry.played
    ]
    return (
        entry.cause,
        entry.elapsed,
        entry.keep,
        dump(played),
        from_note(entry.note) if entry.note else None,
    )


def to_entry(row: tuple[Any, ...], setup: Setup) -> Entry:
    cause, elapsed, keep, stored, note = row
    if cause not in get_args(Cause):
        raise ValueError(cause)
    played = []
    for one in json.loads(stored):
        move = lines.parse(one["move"], SEATS, setup.game.kinds)
        if move is None:
            raise Refused("no-such-move")
        rulings = tuple(Ruling(law, _to_message(message)) for law, message in one["rulings"])
        dice = tuple((int(id_), str(face)) for id_, face in one.get("dice", ()))
        played.append(Played(move, float(one["elapsed"]), one["photo"], one["corrected"], rulings, dice))
    return Entry(cause, elapsed, keep, tuple(played), _to_message(json.loads(note)) if note else None)


def to_summary(stored: bytes, hands: bytes | None) -> dict[str, Any]:
    """Version 1 kept the hands in the summary. Since then it has their number, and they have rows."""
    summary: dict[str, Any] = json.loads(stored.decode())
    summary.setdefault("unsure", False)  # it is stored since version 4
    if isinstance(count := summary["hands"], int):
        summary["hands"] = json.loads(f"[{(hands or b'').decode()}]")
        if len(summary["hands"]) != count:
            raise ValueError("some hands are missing")
    checked = msgspec.convert(summary, _Summary)
    game_named(checked.game)
    if len(checked.score) != len(checked.players) or checked.winner not in (None, *range(len(checked.score))):
        raise ValueError("the score is not of these players")
    return summary


def from_table(table: StillTable) -> str:
    dice = [{name: getattr(die, name) for name in _DIE_FIELDS} for die in table.dice + table.hidden]
    return dump({"width": table.width, "height": table.height, "dice": dice})


def to_table(stored: str) -> StillTable:
    table = json.loads(stored)
    dice = tuple(Die(**die) for die in table["dice"])
    return StillTable(0, table["width"], table["height"], dice)
