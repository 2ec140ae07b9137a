"""What static/board.js is told of a match of Futbol."""

from typing import Any

from device.text import Words
from rules import moves
from rules.futbol.match import SEATS, Futbol


def state(game: Futbol, words: Words) -> dict[str, Any]:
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
