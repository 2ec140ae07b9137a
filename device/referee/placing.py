"""Finds the physical dice of hands that the referee did not see thrown, or has lost sight of."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations, islice, takewhile

from device.referee.gestures import Gestures
from device.referee.history import History, Step
from device.referee.layout import Hand, Held, Layout, as_thrown, counted
from device.referee.observed import Observed, faces_of
from rules import moves
from rules.dice import HAND, in_order, without
from rules.game import Game
from vision.table import Die

SIDES = (0, 1)
_HAND_SPAN_STEPS = 24  # a hand's dice last changed within this many moves


def as_on_the_board(history: History, gestures: Gestures, observed: Observed, was: Game) -> History:
    """Makes each hand count as the board shows it. `was` is the game before the latest change."""
    for side in SIDES:
        hand, lawful = history.layout.hands[side], gestures.dice_on(history.game, side)
        if hand and not lawful:
            history = replace(history, layout=history.layout.cleared(side))
        elif lawful and lawful != (in_order(counted(hand)) if hand else gestures.dice_on(was, side)):
            last = _last_shown(history, side if gestures.opposed else None)
            hand = _dice_for(history.layout, side, lawful, last, observed)
            layout = history.layout.cleared(side).releasing({one.die.id for one in hand})
            history = replace(history, layout=layout).holding(side, hand)
    return history


def _last_shown(history: History, seat: int | None) -> Step:
    """The latest step that shows this seat's hand, or any hand if the seat is None."""
    steps = islice(reversed(history.steps), _HAND_SPAN_STEPS)
    shown = (one for one in steps if isinstance(one.move, moves.ShowsHand) and seat in (None, one.move.seat))
    return next(shown, history.steps[-1])


def _dice_for(layout: Layout, side: int, lawful: str, last: Step, observed: Observed) -> Hand:
    """A physical die for each lawful face.

    The dice that the `last` step names come first, then the hand's own, then waiting and spare dice. A face
    that is still without a die gets one that is off the table.
    """
    wanted, found, named = list(lawful), dict[int, Held](), dict(last.dice)

    def take(dice: Iterable[Held], face_of: Callable[[Held], str | None] = lambda one: one.counts_as) -> None:
        for one in dice:
            if wanted and one.die.id not in found and (face := face_of(one)) is not None and face in wanted:
                found[one.die.id] = one._replace(die=replace(one.die, sure=True), counts_as=face)
                wanted.remove(face)

    old = layout.hands[side]
    take(old, lambda one: named.get(one.die.id))
    # The face must agree too, since a move from before a restart names dice by another camera's ids.
    take(as_thrown(die for die in observed.table.dice if named.get(die.id) == die.face or not die.sure),
         lambda one: named.get(one.die.id))  # fmt: skip
    if isinstance(last.move, moves.Throw) and (Counter(lawful) - Counter(counted(old))).total() > 1:
        old = ()  # the hand's dice belong to an earlier throw
    take(one for one in old if not observed.is_gone(one.die))
    waiting = as_thrown(die for lot in layout.waiting for die in lot.dice if not observed.is_gone(die))
    take(one for one in waiting if one.die.sure)
    take((one for one in waiting if found and not one.die.sure), lambda _: wanted[0])
    spare = [die for die in layout.spare if die.sure and die.id in observed.showing and die.id not in found]
    if without(faces_of(spare), "".join(wanted)) is not None:
        take(as_thrown(sorted(spare, key=lambda die: die.x, reverse=bool(side))))
    take(old)
    told = not last.dice and last.seen_at is None
    if not (told and isinstance(last.move, moves.Reroll)):
        # As after a foul, the dice that lie there stand in for the lawful faces.
        take(old, lambda _: wanted[0])
    free_id = min((0, *layout.ids)) - 1
    unseen = (Held(Die(face, 0, 0, 1, id=free_id - n), face, told) for n, face in enumerate(wanted))
    return (*found.values(), *unseen)


def as_told(history: History, dice: Sequence[Die], observed: Observed) -> History | None:
    """The history with these new dice as those of a typed or tapped move, or None if their faces differ."""
    faces = in_order(faces_of(dice))
    for hand in history.layout.hands:
        missing = [one for one in hand if observed.is_gone(one.die)]
        if any(one.told for one in hand) and faces == in_order(counted(missing)):
            return _in_place_of(history, missing, dice)
    singly = history.steps and history.steps[-1].seen_at is None and _told_singly(history)[:1]
    return replace(history, layout=history.layout.with_spare(dice)) if faces == singly else None


def found_again(history: History, observed: Observed, before: Sequence[Die]) -> History:
    """Recognises, after a blind spell or a pause, the dice that lay there `before` it.

    A die is recognised by its place, angle and face. The rest are recognised by their faces alone, but only
    if that explains all of them: among ten unknown dice, some five often have the faces of a hand.
    """
    for die in _unplaced(history, observed):
        was = [one.die for hand in history.layout.hands for one in hand if observed.is_gone(one.die)]
        if old := next(filter(die.lies_as, was), None):
            history = replace(history, layout=history.layout.replacing({old.id: die}))
        elif any(map(die.lies_as, before)):
            history = replace(history, layout=history.layout.with_spare([die]))
    dice, layout = _unplaced(history, observed), history.layout
    missing = [[one for one in hand if observed.is_gone(one.die)] for hand in layout.hands]
    known = Counter(counted(missing[0] + missing[1]) + _told_singly(history))
    known += Counter(faces_of(before)) - Counter(faces_of(one.die for hand in layout.hands for one in hand))
    if not dice or not Counter(faces_of(dice)) <= known:
        return history
    for hand, gone in zip(layout.hands, missing, strict=True):
        faces = Counter(counted(gone)) & Counter(faces_of(dice))
        lying = [one.die for one in hand if one not in gone]
        fitting = (some for some in combinations(dice, faces.total()) if Counter(faces_of(some)) == faces)
        nearest = min(fitting, key=lambda some: spread((*lying, *some)))
        history, dice = _in_place_of(history, gone, nearest), [die for die in dice if die not in nearest]
    return replace(history, layout=history.layout.with_spare(dice))


def _unplaced(history: History, observed: Observed) -> list[Die]:
    """The legible dice on show that have no place in this history."""
    known = history.layout.ids
    return [die for die in observed.table.dice if die.sure and die.id not in known]


def spread(dice: Sequence[Die]) -> float:
    """The sum of the distances between the dice, in die widths. It is small for the dice of one hand."""
    return sum(one.widths_from(other) for one, other in combinations(dice, 2))


def _told_singly(history: History) -> str:
    """The faces of the tosses and despejes that have been typed or tapped since the last move seen."""
    told = takewhile(lambda step: step.seen_at is None, islice(reversed(history.steps), HAND))
    return "".join(step.move.face for step in told if isinstance(step.move, moves.Toss | moves.Despeje))


def _in_place_of(history: History, missing: Sequence[Held], dice: Iterable[Die]) -> History:
    """Puts each of these dice in the place of a missing die that counts as its face."""
    now: dict[int, Die] = {}
    for die in dice:
        now[next(one.die.id for one in missing if one.counts_as == die.face and one.die.id not in now)] = die
    return replace(history, layout=history.layout.replacing(now))
