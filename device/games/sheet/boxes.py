"""Changes to one player's sheet that leave every other as it was."""

from dataclasses import replace
from typing import cast

from device.journal.match import Match, Moves, Played
from rules.moves import Pick, Score, SetRight, Skip, Throw
from rules.rulings import Illegal
from rules.sheet.boxes import Box
from rules.sheet.match import SheetGame


def _after(match: Match, count: int) -> SheetGame:
    return cast(SheetGame, match.after(count))


def moved(match: Match, index: int, one: Played, pick: Pick) -> Moves:
    """The turn that was the latest before move `index` fills the box picked.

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
        for new in _pinned(old, game, _after(match, n), _after(match, n + 1), seat, boxes):
            if game.allows(new.move) or new is not old:
                game, _ = game.play(new.move)
                played.append(new)
            elif not isinstance(new.move, Pick):  # his open turn may have picked the box that is now filled
                game.play(new.move)
    return played


def _pinned(
    one: Played, game: SheetGame, before: SheetGame, after: SheetGame, seat: int, boxes: list[Box | None]
) -> list[Played]:
    """A move that led from `before` to `after`, made in `game` so that his turns fill these boxes."""
    move, turn = one.move, game.turn
    number = game.turns_taken(seat) - 1
    if isinstance(move, Skip) and move.seat == seat:
        number = after.turns_taken(seat) - 1
    wanted = boxes[number] if 0 <= number < len(boxes) else None
    if wanted is None:
        return [one]
    if isinstance(move, Pick | Score | Skip) and move.seat == seat:
        new = replace(move, box=wanted.name)
        if isinstance(move, Pick) and not game.allows(new):
            return []  # a volteo that he made later is what allows it
        return [one if new == move else replace(one, move=new, corrected=True)]
    writes = turn and turn.seat == seat and game.in_turn and len(after.written) > len(before.written)
    if writes and not isinstance(move, Skip) and game.offer() != wanted:
        return [Played(Pick(seat, wanted.name), one.elapsed, corrected=True), one]
    return [one]


def with_others_whole(match: Match, played: Moves) -> Moves:
    """Where a turn has gone, the next is still played. Raises `Illegal` if another's would be lost."""
    start = match.shared_with(played)
    changed = {getattr(one.move, "seat", None) for some in (played, match.played) for one in some[start:][:1]}
    game, fitting = _after(match, start), list(played[:start])
    his = game.turn.seat if game.turn and game.in_turn else None
    for one in played[start:]:
        move = one.move
        if isinstance(move, Throw | Skip) and not game.allows(move):
            turn = SetRight(captain=move.seat)
            if game.allows(turn) and game.play(turn)[0].allows(move):
                game, _ = game.play(turn)
                fitting.append(Played(turn, one.elapsed, corrected=True))
        try:
            game, _ = game.play(move)
        except Illegal:
            if getattr(move, "seat", his) not in (his, *changed):
                raise
        fitting.append(one)
    return fitting
