"""Matches to the text that is stored, and back. docs/journal.md describes the format."""

import json
from dataclasses import asdict
from typing import Any

from device.journal.match import Entry, Played
from rules.notation import lines
from rules.rulings import Message, Refused, Ruling
from rules.setup import Setup
from vision.table import Die, StillTable


def dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _seats(setup: Setup) -> list[str]:
    """Moves are stored by seat, so that no name can get in their way."""
    return [f"p{n + 1}" for n in range(len(setup.players))]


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


def from_entry(entry: Entry, setup: Setup) -> tuple[str, float, int, str, str | None]:
    played = [
        {
            "move": lines.write(one.move, _seats(setup)),
            "elapsed": one.elapsed,
            "photo": one.photo,
            "corrected": one.corrected,
            "rulings": [[ruling.law, _from_message(ruling.message)] for ruling in one.rulings],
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
    played = []
    for one in json.loads(stored):
        move = lines.read(one["move"], _seats(setup), setup.game.kinds)
        if move is None:
            raise Refused("no-such-move")
        rulings = tuple(Ruling(law, _to_message(message)) for law, message in one["rulings"])
        played.append(Played(move, one["elapsed"], one["photo"], one["corrected"], rulings))
    return Entry(cause, elapsed, keep, tuple(played), _to_message(json.loads(note)) if note else None)


def from_table(table: StillTable) -> str:
    dice = [asdict(die) for die in table.dice + table.hidden]
    return dump({"width": table.width, "height": table.height, "dice": dice})


def to_table(stored: str) -> StillTable:
    """Its dice get identities that no camera hands out."""
    table = json.loads(stored)
    dice = tuple(Die(**die | {"id": -n}) for n, die in enumerate(table["dice"], 1))
    return StillTable(0, table["width"], table["height"], dice)
