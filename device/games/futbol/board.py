"""What static/board.js is told of a match of Futbol."""

from typing import Any, cast

from device.match.snapshot import Snapshot
from rules import moves
from rules.futbol.match import Futbol
from rules.futbol.state import SEATS


def state(snapshot: Snapshot) -> dict[str, Any]:
    game = cast(Futbol, snapshot.match.game)
    return {
        "ball": game.pitch.ball,
        "captain": game.pitch.captain,
        "volteos": game.volteos,
        "rerolls": [game.hand.in_play and game.may_reroll(seat) for seat in SEATS],
        "may_sit_down": [
            not (game.shot and game.hand.winner is None) and game.allows(moves.SitDown(seat))
            for seat in SEATS
        ],
    }
