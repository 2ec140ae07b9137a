"""Where one history places each die: in a hand, in a lot that waits, or among the spare dice."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.game import put
from vision.table import Die, Landed

_OFF_THE_TABLE = 10**6  # subtracting this from an id gives an id that no camera uses


class Held(NamedTuple):
    """A die in a hand."""

    die: Die
    counts_as: str  # its own face, unless a foul, a knock or a misreading changed that
    told: bool = False  # its throw was typed or tapped, and the camera has yet to see it


Hand = tuple[Held, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    """A hand keeps its dice, as they last lay, even while they are off the table."""

    hands: tuple[Hand, ...] = ((), ())  # by side
    waiting: tuple[Landed, ...] = ()  # lots that make no move yet, oldest first
    spare: tuple[Die, ...] = ()  # dice that are left over, or no part of the game

    @property
    def loose(self) -> tuple[Die, ...]:
        return (*(die for lot in self.waiting for die in lot.dice), *self.spare)

    @property
    def ids(self) -> set[int]:
        return {one.die.id for hand in self.hands for one in hand} | {die.id for die in self.loose}

    def holding(self, side: int, hand: Iterable[Held]) -> "Layout":
        """Gives the side this hand. Any other dice that it held become spare, if the camera knows them."""
        hand = tuple(hand)
        known = (old.die for old in self.hands[side] if old.die.id >= 0)  # no camera gives a negative id
        dropped = (die for die in known if all(die.id != one.die.id for one in hand))
        return Layout(put(self.hands, side, hand), self.waiting, (*self.spare, *dropped))

    def cleared(self, *sides: int) -> "Layout":
        """Empties these sides' hands, or all hands. Their dice become spare."""
        layout = self
        for side in sides or range(len(self.hands)):
            layout = layout.holding(side, ())
        return layout

    def without(self, lots: Sequence[Landed]) -> "Layout":
        return replace(self, waiting=tuple(lot for lot in self.waiting if lot not in lots))

    def with_spare(self, dice: Iterable[Die]) -> "Layout":
        return replace(self, spare=(*self.spare, *dice))

    def replacing(self, now: Mapping[int, Die]) -> "Layout":
        """Puts these dice in the place of the held dice with these ids. Each counts as the old one did."""
        hands = (
            tuple(Held(now[one.die.id], one.counts_as) if one.die.id in now else one for one in hand)
            for hand in self.hands
        )
        return replace(self, hands=tuple(hands))

    def releasing(self, ids: Set[int]) -> "Layout":
        """Removes these dice from wherever they are placed.

        A hand that held one keeps its face, as for a die off the table. The rest of a waiting lot becomes
        spare.
        """
        hands = (
            tuple(_off_the_table(one) if one.die.id in ids else one for one in hand) for hand in self.hands
        )
        broken = [lot for lot in self.waiting if any(die.id in ids for die in lot.dice)]
        spare = (*self.spare, *(die for lot in broken for die in lot.dice))
        return Layout(
            tuple(hands), self.without(broken).waiting, tuple(die for die in spare if die.id not in ids)
        )

    def off_the_table(self) -> "Layout":
        """Keeps only the hands' faces, for a new camera that knows none of the dice."""
        return Layout(self.releasing(self.ids).hands)


def _off_the_table(one: Held) -> Held:
    return one._replace(die=replace(one.die, id=one.die.id - _OFF_THE_TABLE))


def as_thrown(dice: Iterable[Die]) -> Hand:
    return tuple(Held(die, die.face) for die in dice)


def stand_ins(dice: Iterable[Die], lawful: str) -> Hand:
    """Makes these dice count as the lawful faces, each as its own face where possible."""
    same, others = [], []
    for die in dice:
        if die.face in lawful:
            same.append(Held(die, die.face))
            lawful = lawful.replace(die.face, "", 1)
        else:
            others.append(die)
    return (*same, *(Held(die, face) for die, face in zip(others, lawful, strict=False)))


def counted(hand: Iterable[Held]) -> str:
    """The faces that a hand counts as."""
    return "".join(one.counts_as for one in hand)
