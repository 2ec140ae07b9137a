"""What the table can set right on a score sheet: the totals, the turn, a box, and a missed volteo."""

from collections.abc import Mapping
from typing import cast

from device.games.sheet import boxes
from device.journal.match import Match, Moves, Played
from device.match import events
from device.match.last_word import LastWord, Setting, counts, whose
from device.match.views import Offered, Outcome, pick
from rules.game import Game
from rules.moves import Allow, Decide, Move, Pick, Score, SetRight, Throw, Void, Volteo
from rules.rulings import Message, say
from rules.sheet.boxes import Box
from rules.sheet.match import SheetGame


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
    seat, now, latest = game.turn.seat, game.turn.box or game.offer(), _before(match, None)

    def label(box: Box) -> Message:
        filled_since = box != now and game.terms.held(latest.sheets[seat], box) is not None
        return say("box-swap" if filled_since else "box-points", box=game.label(box), points=game.points(box))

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


class SheetLastWord(LastWord):
    def settings(self, game: Game) -> list[Setting]:
        sheets = cast(SheetGame, game)
        most = sum(box.most + box.bonus for box in sheets.terms.boxes)
        turn = [whose(game, "setting-turn", game.to_move)] if game.seated[1:] and not game.over else []
        return [*counts(game, "score", game.score, most), *turn]

    def judged(self, game: Game, hands: Mapping[int, str], on_the_board: bool) -> list[Move]:
        """Judged dice are their player's turn, and fill the box that scores most. They are never de mano."""
        sheets, played = cast(SheetGame, game), list[Move]()

        def play(move: Move) -> None:
            nonlocal sheets
            sheets, _ = sheets.play(move)
            played.append(move)

        for seat, dice in hands.items():
            if not (sheets.turn and sheets.turn.seat == seat and (on_the_board or sheets.in_turn)):
                if sheets.in_turn and sheets.lawful_boxes and not on_the_board:
                    play(Decide())
                if sheets.turn:
                    play(Void())
                if seat != sheets.up_next:
                    play(SetRight(captain=seat))
            if dice != sheets.dice[seat] or (sheets.in_turn and not sheets.lawful_boxes):
                play(Allow(seat, dice))
            if sheets.in_turn:
                play(Decide())
        return played

    def missed(self, match: Match, index: int | None) -> Offered:
        if index is None:
            return _other_box(match, None) | _volteo(match, None)
        ends_it = isinstance(match.played[index].move, Pick | Score | Decide)
        return _other_box(match, _end_of_turn(match, index)) | _volteo(match, index if ends_it else index + 1)

    def inserted(self, match: Match, index: int, one: Played) -> Moves:
        if isinstance(one.move, Pick):
            return boxes.moved(match, index, one, one.move)
        return super().inserted(match, index, one)

    def refitted(self, match: Match, played: Moves, seat: int) -> Moves:
        return boxes.with_others_whole(match, played, seat)


LAST_WORD = SheetLastWord()
