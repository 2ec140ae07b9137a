"""Takes up a match after a restart, a break or a correction, from its record and the dice that lie there."""

from itertools import count

from device.referee.gestures import Gestures
from device.referee.history import History
from device.referee.layout import Hand, Layout, counted, stand_ins
from device.referee.observed import Observed
from rules.dice import without
from rules.game import Game
from vision.table import Die


def resumed(
    game: Game, gestures: Gestures, observed: Observed, known: History, keep_waiting: bool
) -> History:
    """`known` is the history until now. With `keep_waiting`, dice that it has yet to explain still wait."""
    lawful = [gestures.dice_on(game, side) or "" for side in (0, 1)]
    waiting = known.layout.waiting * keep_waiting
    counted_already = known.layout.ids - {die.id for lot in waiting for die in lot.dice}
    dice = [
        die
        for die in observed.table.dice + observed.table.hidden
        if die.id in counted_already or not keep_waiting
    ]
    lying, ids = _lying_hands(lawful, [die for die in dice if die.sure], observed, known), count(-1000, -1)
    hands = []
    for faces, hand in zip(lawful, lying, strict=True):
        off_the_table = without(faces, counted(hand)) or ""
        hands.append(
            hand + stand_ins([Die(face, 0, 0, 1, id=next(ids)) for face in off_the_table], off_the_table)
        )
    held = {one.die.id for hand in hands for one in hand}
    layout = Layout(tuple(hands), waiting, tuple(die for die in dice if die.id not in held))
    one_set = any(faces and not hand for faces, hand in zip(lawful, lying, strict=True))
    if not observed.showing and any(known.layout.hands):
        one_set = known.one_set  # an empty table says nothing
    return History(game, known.seats.of(game), layout, one_set=one_set)


def _lying_hands(lawful: list[str], dice: list[Die], observed: Observed, known: History) -> list[Hand]:
    """By whose the dice were, else by the halves, or else by their faces alone if those fit better."""
    owners = {one.die.id: side for side, hand in enumerate(known.layout.hands) for one in hand}
    line = known.seats.line

    def side_of(die: Die) -> int:
        return owners.get(die.id, int(line is not None and die.x >= line * observed.table.width))

    def by_faces(first: int) -> list[Hand]:
        hands, free = dict[int, Hand](), sorted(dice, key=lambda die: side_of(die) != first)
        for side in (first, 1 - first):
            hands[side] = tuple(one for one in stand_ins(free, lawful[side]) if one.die.face == one.counts_as)
            free = [die for die in free if all(die is not one.die for one in hands[side])]
        return [hands[0], hands[1]]

    def fit(hands: list[Hand]) -> tuple[int, int]:
        right = [sum(one.die.face == one.counts_as for one in hand) for hand in hands]
        return sum(right), max(right)

    by_place = [stand_ins([die for die in dice if side_of(die) == side], lawful[side]) for side in (0, 1)]
    return by_place if owners else max(by_place, by_faces(0), by_faces(1), key=fit)
