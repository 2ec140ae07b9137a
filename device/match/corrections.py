"""Each correction, as a new list of moves. Refereeing them again is the match's job."""

from dataclasses import replace

from device.journal.match import Match, Moves, Played
from rules import dice as faces
from rules import moves
from rules.game import put
from rules.moves import Move
from rules.rulings import Refused

_HAND_SPAN_MOVES = 16  # more than any one hand takes


def _with(played: Moves, index: int, move: Move) -> Moves:
    return put(played, index, replace(played[index], move=move, corrected=True))


def _at(match: Match, index: int) -> Move:
    if not 0 <= index < len(match.played):
        raise Refused("no-such-move")
    return match.played[index].move


def correct_die(match: Match, index: int, seat: int, old: str, new: str) -> Moves:
    """The die that showed `old` in this seat's hand after move `index` was really a `new`."""
    move, played = _at(match, index), match.played
    if not any(old in kind and new in kind and len(old + new) == 2 for kind in match.game.kinds):
        raise Refused("bad-faces", text=new, valid=" ".join(faces.PIPS if old in faces.PIPS else faces.POKER))
    if isinstance(move, moves.Toss | moves.Despeje) and (move.seat, move.face) == (seat, old):
        return _with(played, index, replace(move, face=new))
    return _follow_on(match, _trace_back(played, index, seat, old, new), index, seat, old, new)


def _trace_back(played: Moves, index: int, seat: int, old: str, new: str) -> Moves:
    """Mends the throw that brought the die, and every move that kept or turned it since."""
    for n in range(index, -1, -1):
        move = played[n].move
        if getattr(move, "seat", None) != seat:
            continue
        match move:
            case moves.Throw() | moves.Allow() if old in move.dice:
                return _with(played, n, replace(move, dice=faces.swapped(move.dice, old, new)))
            case moves.Reroll() if old in move.thrown:
                return _with(played, n, replace(move, thrown=faces.swapped(move.thrown, old, new)))
            case moves.Reroll() if old in move.kept:
                played = _with(played, n, replace(move, kept=faces.swapped(move.kept, old, new)))
            case moves.Volteo() if faces.opposite(move.face) == old and not _had(played, n, seat, old):
                old, new = move.face, faces.opposite(new)
                played = _with(played, n, replace(move, face=new))
            case moves.Throw() | moves.Allow() | moves.Reroll():
                break
    raise Refused("no-such-die", face=old)


def _had(played: Moves, index: int, seat: int, face: str) -> bool:
    """Whether the seat's last throw before `index` showed this face, which was not turned since."""
    turned = ""
    for one in reversed(played[:index]):
        if isinstance(one.move, moves.Volteo) and one.move.seat == seat:
            turned += one.move.face
        elif isinstance(one.move, moves.Throw | moves.Reroll | moves.Allow) and one.move.seat == seat:
            return one.move.dice.count(face) > turned.count(face)
    return False


def _follow_on(match: Match, played: Moves, index: int, seat: int, old: str, new: str) -> Moves:
    """Mends the later moves of the hand that kept or turned that very die."""
    for n in range(index + 1, len(played)):
        move, held = played[n].move, match.after(n).dice[seat] or ""
        if getattr(move, "seat", None) != seat:
            continue
        if isinstance(move, moves.Reroll) and move.kept.count(old) == held.count(old) > 0:
            played = _with(played, n, replace(move, kept=faces.swapped(move.kept, old, new)))
        elif isinstance(move, moves.Volteo) and move.face == old and held.count(old) == 1:
            played = _with(played, n, replace(move, face=new))
            old, new = faces.opposite(old), faces.opposite(new)
        elif isinstance(move, moves.Throw | moves.Reroll | moves.Allow):
            break
    return played


def insert(match: Match, index: int | None, move: Move) -> Moves:
    """A move that was missed, before move `index`, or as the latest."""
    if index is not None and not 0 <= index <= len(match.played):
        raise Refused("no-such-move")
    end = len(match.played) if index is None else index
    # A sit down is spoken before the dice land, so it goes as far back in its hand as it must.
    places = range(end, max(-1, end - _HAND_SPAN_MOVES), -1) if isinstance(move, moves.SitDown) else [end]
    place = next((n for n in places if match.after(n).allows(move)), end)
    match.after(place).play(move)
    elapsed = match.played[place].elapsed if place < len(match.played) else match.elapsed
    return (*match.played[:place], Played(move, elapsed, corrected=True), *match.played[place:])


def overrule(match: Match, index: int) -> Moves:
    """The dice that a foul left on the table count after all."""
    foul = _at(match, index)
    if not isinstance(foul, moves.Foul):
        raise Refused("not-a-foul")
    return _with(match.played, index, moves.Allow(foul.seat, foul.dice))


def strike(match: Match, index: int) -> Moves:
    """A move that was never made."""
    _at(match, index)
    return match.played[:index] + match.played[index + 1 :]
