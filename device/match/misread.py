"""Corrects one physical die in every move that it was part of."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from device.journal.match import Match, Moves, Played
from device.match.events import CorrectDie
from rules import dice as faces
from rules import moves
from rules.game import put
from rules.rulings import Refused


class _Die(NamedTuple):
    """A die as one move left it."""

    face: str
    id: int | None  # the camera's id, if the camera saw the move
    thrown: bool  # whether that move threw it


# One player's dice after each move of one hand, by the move's index. A die keeps its place in the list.
_Hands = dict[int, list[_Die]]


def corrected(match: Match, command: CorrectDie) -> Moves:
    """Of several dice with that face, corrects the tapped one, or else the one that changes fewest moves."""
    played, index, old, new = match.played, command.index, command.old, command.new
    if not any(old in kind and new in kind and len(old + new) == 2 for kind in match.game.kinds):
        raise Refused("bad-faces", text=new, valid=" ".join(faces.PIPS if old in faces.PIPS else faces.POKER))
    one = played[index]
    if isinstance(one.move, moves.Toss | moves.Despeje) and (one.move.seat, one.move.face) == (
        command.seat,
        old,
    ):
        dice = tuple((id_, new) for id_, _ in one.dice)
        return put(played, index, replace(one, move=replace(one.move, face=new), dice=dice, corrected=True))
    hands = _hands(played, index, command.seat)
    shown = max((n for n in hands if n <= index), default=-1)
    places = [place for place, die in enumerate(hands.get(shown, ())) if die.face == old]
    places = [place for place in places if hands[shown][place].id == command.die] or places
    if not places:
        raise Refused("no-such-die", face=old)
    turned = {old: new, faces.opposite(old): faces.opposite(new)}
    # Dice with the same face are in order of confidence, so the last is the likeliest to be misread.
    changes = min(
        (_changes(played, hands, shown, place, turned) for place in reversed(places)),
        key=lambda changed: sum(one.move != played[n].move for n, one in changed.items()),
    )
    return tuple(changes.get(n, one) for n, one in enumerate(played))


def _hands(played: Moves, index: int, seat: int) -> _Hands:
    """The hand that this seat had at move `index`, from its first throw to its last change."""
    own = [
        n for n, one in enumerate(played) if isinstance(one.move, moves.ShowsHand) and one.move.seat == seat
    ]
    begun = {n for n in own if isinstance(played[n].move, moves.Throw | moves.Allow)}
    first = max((n for n in begun if n <= index), default=len(played))
    hands, hand = _Hands(), list[_Die]()
    for n in takewhile(lambda n: n == first or n not in begun, (n for n in own if n >= first)):
        hand = hands[n] = _identified(_after(hand, played[n]), dict(played[n].dice))
    return hands


def _after(hand: list[_Die], one: Played) -> list[_Die]:
    """The hand after a move. Ids tell apart dice with the same face; without ids, the first die is meant."""
    move, seen = one.move, dict(one.dice)
    hand = [die._replace(thrown=False) for die in hand]
    if isinstance(move, moves.Volteo):
        alike = (place for place, die in enumerate(hand) if die.face == move.face)
        place = min(alike, key=lambda place: seen.get(hand[place].id or 0) == move.face)
        return [*put(hand, place, hand[place]._replace(face=faces.opposite(move.face)))]
    if isinstance(move, moves.Reroll):
        kept, thrown = list(move.kept), list(move.thrown)
        for place in sorted(range(len(hand)), key=lambda place: hand[place].id not in seen):
            if hand[place].face in kept:
                kept.remove(hand[place].face)
            else:
                hand[place] = _Die(thrown.pop(), None, True)
        return hand
    assert isinstance(move, moves.Throw | moves.Allow)
    return [_Die(face, None, True) for face in move.dice]


def _identified(hand: list[_Die], seen: dict[int, str]) -> list[_Die]:
    """Gives dice the ids that the camera saw. A die that was thrown, or lifted and put back, has a new id."""
    new = [id_ for id_ in seen if all(die.id != id_ for die in hand)]
    for place, die in enumerate(hand):
        if die.id not in seen and (id_ := next((id_ for id_ in new if seen[id_] == die.face), None)):
            hand[place] = die._replace(id=id_)
            new.remove(id_)
    return hand


def _changes(played: Moves, hands: _Hands, shown: int, place: int, true: dict[str, str]) -> dict[int, Played]:
    """The corrected moves, by index: from the throw of the die in this place until its next throw."""
    first = max(n for n in hands if n <= shown and hands[n][place].thrown)
    changed, was = {}, ""
    for n in takewhile(lambda n: n == first or not hands[n][place].thrown, (n for n in hands if n >= first)):
        one, die = played[n], hands[n][place]
        move = one.move
        match move:
            case moves.Throw() | moves.Allow():
                move = replace(move, dice=faces.swapped(move.dice, die.face, true[die.face]))
            case moves.Reroll() if die.thrown:
                move = replace(move, thrown=faces.swapped(move.thrown, die.face, true[die.face]))
            case moves.Reroll():
                move = replace(move, kept=faces.swapped(move.kept, die.face, true[die.face]))
            case moves.Volteo() if die.face != was:
                move = replace(move, face=true[was])
        dice = tuple((id_, true.get(face, face) if id_ == die.id else face) for id_, face in one.dice)
        changed[n] = replace(one, move=move, dice=dice, corrected=one.corrected or move != one.move)
        was = die.face
    return changed
