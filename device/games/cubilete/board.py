"""What static/board.js is told of a game of Cubilete."""

from typing import Any, cast

from device.match.snapshot import Snapshot
from rules.cubilete import ranking
from rules.cubilete.match import Cubilete


def state(snapshot: Snapshot) -> dict[str, Any]:
    game = cast(Cubilete, snapshot.match.game)
    best = game.to_beat
    return {
        "patas": game.house.patas,
        "to_beat": best and snapshot.say(ranking.name(best.dice)),
        "turn": game.winner if game.over else game.to_move,
    }
