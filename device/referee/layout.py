"""What one history takes the dice on the table to be."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.game import put
from vision.table import Die, Landed

_OFF_THE_TABLE = 10**6  # taken from an id, it gives one that no camera hands out


class Held(NamedTuple):
    die: Die
    counts_as: str  # its own face, unless a foul, a knock or a misreading changed that
    told: bool = False  # its throw was typed or tapped, and the camera has yet to see it


Hand = tuple[Held, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    """A hand keeps its dice, as they last lay, while they are off the table."""

    hands: tuple[Hand, ...] = ((), ())  # by side: a player's own set, or the one that goes round
    waiting: tuple[Landed, ...] = ()  # lots that make no move yet, oldest first
    spare: tuple[Die, ...] = ()  # dice that are left over, or no part of the game

    @property
    def loose(self) -> tuple[Die, ...]:
        return (*(die for lot in self.waiting for die in lot.dice), *self.spare)

    @property
    def ids(self) -> set[int]:
        return {one.die.id for hand in self.hands for one in hand} | {die.id for die in self.loose}

    def holding(self, side: int, hand: Iterable[Held]) -> "Layout":
        """The dice that this side no longer holds are left over."""
        hand = tuple(hand)
        dropped = (old.die for old in self.hands[side] if all(old.die.id != one.die.id for one in hand))
        return Layout(put(self.hands, side, hand), self.waiting, (*self.spare, *dropped))

    def cleared(self, *sides: int) -> "Layout":
        """The dice of these sides' hands, or of all, are left over."""
        layout = self
        for side in sides or range(len(self.hands)):
            layout = layout.holding(side, ())
        return layout

    def without(self, lots: Sequence[Landed]) -> "Layout":
        return replace(self, waiting=tuple(lot for lot in self.waiting if lot not in lots))

    def sparing(self, dice: Iterable[Die]) -> "Layout":
        return replace(self, spare=(*self.spare, *dice))

    def relaid(self, now: Mapping[int, Die]) -> "Layout":
        """With these dice in the hands, in the place of those with these ids. Each counts as that did."""
        hands = (
            tuple(Held(now[one.die.id], one.counts_as) if one.die.id in now else one for one in hand)
            for hand in self.hands
        )
        return replace(self, hands=tuple(hands))

    def disowning(self, ids: Set[int]) -> "Layout":
        """These dice are free. A hand that had one keeps its face, as for a die that is off the table.

        The rest of a lot that had one is left over.
        """
        hands = (
            tuple(_off_the_table(one) if one.die.id in ids else one for one in hand) for hand in self.hands
        )
        broken = [lot for lot in self.waiting if any(die.id in ids for die in lot.dice)]
        spare = (*self.spare, *(die for lot in broken for die in lot.dice))
        return Layout(
            tuple(hands), self.without(broken).waiting, tuple(die for die in spare if die.id not in ids)
        )

    def lost(self) -> "Layout":
        """With every die off the table, as for a camera that does not know them."""
        return Layout(self.disowning(self.ids).hands)


def _off_the_table(one: Held) -> Held:
    return one._replace(die=replace(one.die, id=one.die.id - _OFF_THE_TABLE))


def as_thrown(dice: Iterable[Die]) -> Hand:
    return tuple(Held(die, die.face) for die in dice)


def stand_ins(dice: Iterable[Die], lawful: str) -> Hand:
    """Pairs dice with lawful faces, like with like where it can."""
    same, others = [], []
    for die in dice:
        if die.face in lawful:
            same.append(Held(die, die.face))
            lawful = lawful.replace(die.face, "", 1)
        else:
            others.append(die)
    return (*same, *(Held(die, face) for die, face in zip(others, lawful, strict=False)))


def counted(hand: Iterable[Held]) -> str:
    return "".join(one.counts_as for one in hand)
