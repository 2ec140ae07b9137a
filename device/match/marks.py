"""Which of the dice in a move's photograph were its player's, and what they count as now.

Players throw anywhere, so the place says nothing. A hand is the dice that show its faces and either are new
in that photograph or were already his in the one before.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from device.journal.match import Match
from device.match import review
from rules import moves
from vision.table import Die, StillTable

_MOST_CANDIDATES = 12  # the likeliest dice, among which every five are tried
_STRANGER_COST = 1.5  # of a die that lay there before and was not his, against 1 for a wrong face

_Place = tuple[float, float]


class Mark(NamedTuple):
    die: Die  # as it was read
    face: str  # as it counts


def of(match: Match, index: int, table_of: Callable[[str], StillTable | None]) -> list[Mark]:
    """`table_of` gives the dice that were read in a photograph."""
    move = match.played[index].move
    if not isinstance(move, review.SHOWING_DICE | moves.Foul):
        return []
    own: Sequence[Die] = ()
    for n in range(review.first_throw(match, index), index + 1):
        one = match.played[n]
        if n == index or (isinstance(one.move, review.SHOWING_DICE) and one.move.seat == move.seat):
            table = table_of(one.photo) if one.photo else None
            before = next(
                (old.photo for old in reversed(match.played[:n]) if old.photo not in (None, one.photo)), None
            )
            earlier = table_of(before) if before else None
            others = [die for die in (earlier.dice if earlier else ()) if not any(map(die.lies_as, own))]
            own = _likeliest(table.dice, _as_read(match, n), others) if table else ()
    return _counted(own, _faces(match, index), _tapped(match))


def _faces(match: Match, index: int) -> str:
    move = match.played[index].move
    return move.dice if isinstance(move, moves.Foul) else match.dice_at(index)[getattr(move, "seat", 0)] or ""


def _as_read(match: Match, index: int) -> str:
    """A move's faces before any correction."""
    now = match.played[index]
    seat = getattr(now.move, "seat", None)
    for entry in reversed(match.log.entries) if now.corrected else ():
        for old in entry.played:
            same = (old.photo, type(old.move)) == (now.photo, type(now.move)) and not old.corrected
            if same and isinstance(old.move, moves.Throw | moves.Reroll) and old.move.seat == seat:
                return old.move.dice
    return _faces(match, index)


def _likeliest(dice: Sequence[Die], faces: str, others: Sequence[Die]) -> tuple[Die, ...]:
    strange = {die: _STRANGER_COST * any(map(die.lies_as, others)) for die in dice}
    candidates = sorted(dice, key=lambda die: strange[die] + (die.face not in faces))[:_MOST_CANDIDATES]

    def cost(hand: tuple[Die, ...]) -> tuple[float, float]:
        wrong = (Counter(die.face for die in hand) - Counter(faces)).total()
        return wrong + sum(map(strange.__getitem__, hand)), sum(
            a.widths_from(b) for a, b in combinations(hand, 2)
        )

    return min(combinations(candidates, min(len(faces), len(candidates))), key=cost)


def _tapped(match: Match) -> list[_Place]:
    """Where the dice lay that were corrected from a photograph, oldest first."""
    notes = (entry.note for entry in match.log.done if entry.note)
    found = (note.args.get("note", note) for note in notes)  # one that dropped later moves is quoted
    places = (getattr(note, "args", {}) for note in found)
    return [(place["x"], place["y"]) for place in places if "x" in place]


def _counted(dice: Sequence[Die], faces: str, tapped: Sequence[_Place]) -> list[Mark]:
    """Of two dice that were read alike, the one that was tapped is the one that was corrected."""

    def last_tapped(die: Die) -> int:
        return max(
            (n for n, at in enumerate(tapped) if math.dist(at, (die.x, die.y)) < die.size / 2), default=-1
        )

    left, marks, changed = list(faces), [], []
    for die in sorted(dice, key=lambda die: (last_tapped(die), -die.confidence)):
        if die.face in left:
            left.remove(die.face)
            marks.append(Mark(die, die.face))
        else:
            changed.append(die)
    return marks + list(map(Mark, changed, left))
