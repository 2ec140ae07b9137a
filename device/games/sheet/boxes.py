"""Changes to one player's sheet that leave every other as it was."""

from dataclasses import replace
from typing import cast

from device.journal.match import Match, Moves, Played
from rules.moves import Decide, Move, Pick, Score, SetRight, Skip, Throw
from rules.rulings import Refused
from rules.sheet.boxes import Box
from rules.sheet.match import SheetGame


def _after(match: Match, count: int) -> SheetGame:
    return cast(SheetGame, match.after(count))


def moved(match: Match, index: int, one: Played, pick: Pick) -> Moves:
    """The record, changed so that the turn that was the latest before move `index` fills the box picked.

    If another of his turns has filled that box, the two are swapped. The rest of them stay where they are,
    though the box that is left free might score more.
    """
    then, seat = _after(match, index), pick.seat
    boxes = [turn.box for turn in _after(match, len(match.played)).written if turn.seat == seat]
    number, box = then.turns_taken(seat) - 1, then.terms.box(pick.box)
    if not then.turn or then.turn.seat != seat or number >= len(boxes):
        then.play(pick)
        return (*match.played[:index], one, *match.played[index:])
    boxes = [box if n == number else boxes[number] if old == box else old for n, old in enumerate(boxes)]
    game, played = _after(match, 0), list[Played]()
    for n, old in enumerate(match.played):
        for new in _rewritten(old, game, _after(match, n), _after(match, n + 1), seat, boxes):
            if game.allows(new.move) or new is not old:
                game, _ = game.play(new.move)
                played.append(new)
            elif not isinstance(new.move, Pick):  # his open turn may have picked the box that is now filled
                game.play(new.move)
    return played


def _rewritten(
    one: Played, game: SheetGame, before: SheetGame, after: SheetGame, seat: int, boxes: list[Box | None]
) -> list[Played]:
    """Rewrites a move for `game`, so that this seat's turns fill `boxes`. It once led `before` to `after`."""
    move, turn = one.move, game.turn
    if seat >= len(game.sheets):
        return [one]  # he has yet to join
    number = game.turns_taken(seat) - 1
    if isinstance(move, Skip) and move.seat == seat:
        number = after.turns_taken(seat) - 1
    wanted = boxes[number] if 0 <= number < len(boxes) else None
    if wanted is None:
        return [one]
    if isinstance(move, Pick | Score | Skip) and move.seat == seat:
        new = replace(move, box=wanted.name)
        if isinstance(move, Pick) and not game.allows(new):
            return []  # the box is lawful only after a later volteo, so it is picked then
        return [one if new == move else replace(one, move=new, corrected=True)]
    writes = turn and turn.seat == seat and game.in_turn and len(after.written) > len(before.written)
    if writes and not isinstance(move, Skip) and game.offer() != wanted:
        return [Played(Pick(seat, wanted.name), one.elapsed, corrected=True), one]
    return [one]


def with_others_whole(match: Match, played: Moves, seat: int) -> Moves:
    """Adds to a record corrected for this seat the moves that let all others keep their turns and boxes.

    Raises `Refused` if they cannot.
    """
    start = match.shared_with(played)
    game, fitting = _after(match, start), list(played[:start])

    def put_in(move: Move, elapsed: float) -> None:
        nonlocal game
        game, _ = game.play(move)
        fitting.append(Played(move, elapsed, corrected=True))

    # A throw also writes the turn before it. If the throw is struck out, that turn must still be written.
    if len(played) < len(match.played) and isinstance(match.played[start].move, Throw) and game.in_turn:
        put_in(Decide(), match.played[start].elapsed)
    for one in played[start:]:
        if isinstance(one.move, Throw | Skip) and not game.allows(one.move):
            turn = SetRight(captain=one.move.seat)
            if game.allows(turn) and game.play(turn)[0].allows(one.move):
                put_in(turn, one.elapsed)
        game = game.play(one.move)[0] if game.allows(one.move) else game
        fitting.append(one)
    for other, (was, now) in enumerate(
        zip(_after(match, len(match.played)).sheets, game.sheets, strict=False)
    ):
        if other != seat and any(held not in (None, kept) for held, kept in zip(was, now, strict=True)):
            raise Refused("others-sheet", seat=other)
    return fitting
