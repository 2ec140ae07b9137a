"""What static/board.js is told of a game of Cubilete."""

from typing import Any

from device.text import Words
from rules.cubilete import ranking
from rules.cubilete.match import Cubilete


def state(game: Cubilete, words: Words) -> dict[str, Any]:
    best = game.to_beat
    return {
        "patas": game.house.patas,
        "to_beat": best and words(ranking.name(best.dice)),
        "turn": game.winner if game.over else game.to_move,
    }
