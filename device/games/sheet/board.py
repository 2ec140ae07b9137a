"""What static/board.js is told of a game on a score sheet."""

from itertools import pairwise
from typing import Any, cast

from device.journal.match import Match
from device.match.snapshot import Snapshot
from rules.sheet.boxes import Box
from rules.sheet.match import SheetGame


def _places(match: Match) -> dict[tuple[int, Box], int]:
    """For each filled box, by seat, the index in the record at which a `Pick` would move that turn."""
    places, states = {}, cast(list[SheetGame], [match.after(0), *match.replayed().states])
    for index, (before, game) in enumerate(pairwise(states)):
        wrote = game.written is not before.written and len(game.written) >= len(before.written)
        if wrote and (turn := game.written[-1]).dice and turn.box:
            # The next player's throw may be what wrote it.
            places[turn.seat, turn.box] = index + 1 if game.turn is turn else index
    return places


def state(snapshot: Snapshot) -> dict[str, Any]:
    game = cast(SheetGame, snapshot.match.game)
    boxes, offer, places = game.terms.boxes, game.offer(snapshot.advice), _places(snapshot.match)
    return {
        "boxes": [{"name": box.name, "label": snapshot.say(game.label(box))} for box in boxes],
        "sheets": game.sheets,
        "places": [[places.get((seat, box)) for box in boxes] for seat in range(len(game.sheets))],
        "order": game.seating.ring,
        "left": sorted(game.seating.left),
        "round": game.round,
        "turn": game.winner if game.over else game.to_move,
        "open": {box.name: game.points(box) for box in game.lawful_boxes if game.in_turn},
        "offer": offer and offer.name,
    }
