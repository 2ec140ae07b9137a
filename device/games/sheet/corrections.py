"""What the table can set right on a score sheet: a turn's box, and a volteo that was missed."""

from typing import cast

from device.journal.match import Match
from device.match import events, quoting
from device.match.menu.corrections import set_captain
from device.match.menu.views import Offered, Outcome, pick
from rules.moves import Decide, Pick, Score, SetRight, Throw, Volteo
from rules.rulings import Message, say
from rules.sheet.boxes import Box
from rules.sheet.match import SheetGame


def settable(match: Match) -> Offered:
    return set_captain(match) if match.game.allows(SetRight(captain=match.game.to_move or 0)) else {}


def _end_of_turn(match: Match, index: int) -> int:
    """The place in the record after the last move of the turn that move `index` belongs to."""
    for n in range(index + 1, len(match.played)):
        if isinstance(match.played[n].move, Throw) or not any(match.after(n + 1).dice):
            return n
    return len(match.played)


def _before(match: Match, index: int | None) -> SheetGame:
    return cast(SheetGame, match.game if index is None else match.after(index))


def _other_box(match: Match, index: int | None) -> Offered:
    game = _before(match, index)
    if game.turn is None or not game.lawful_boxes[1:]:
        return {}
    seat, now = game.turn.seat, game.turn.box or game.offer()

    def label(box: Box) -> Message:
        return say("box-points", box=game.label(box), points=game.points(box))

    def put_in(box: Box) -> Outcome:
        return events.Insert(Pick(seat, box.name), index)

    return {"other-box": lambda: pick(say("menu-other-box"), game.lawful_boxes, put_in, now, label)}


def _volteo(match: Match, index: int | None) -> Offered:
    game = _before(match, index)
    volteos = [Volteo(game.turn.seat, face) for face in dict.fromkeys(game.turn.dice)] if game.turn else []
    lawful = {move.face: move for move in volteos if game.allows(move)}
    if not lawful:
        return {}
    return {
        "missed-volteo": lambda: pick(
            say("menu-which-die"), lawful, lambda face: events.Insert(lawful[face], index)
        )
    }


def missed(match: Match, index: int | None) -> Offered:
    if index is None:
        return _other_box(match, None) | _volteo(match, None)
    ends_it = isinstance(match.played[index].move, Pick | Score | Decide)
    return _other_box(match, _end_of_turn(match, index)) | _volteo(match, index if ends_it else index + 1)


def changes(move: SetRight) -> list[Message]:
    return [*quoting.captain_set(move), *quoting.counts_set("set-score", move.score)]
