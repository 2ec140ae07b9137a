"""What one history takes the dice on the table to be."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from device.referee.observed import Lot
from rules.game import put
from vision.table import Die


class Held(NamedTuple):
    die: Die
    counts_as: str  # its own face, unless a foul, a knock or a misreading changed that


Hand = tuple[Held, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    """A hand keeps its dice, as they last lay, while they are off the table."""

    hands: tuple[Hand, ...] = ((), ())  # by side: a player's own set, or the one that goes round
    waiting: tuple[Lot, ...] = ()  # lots that make no move yet, oldest first
    spare: tuple[Die, ...] = ()  # dice that are no part of the game

    @property
    def loose(self) -> tuple[Die, ...]:
        return (*(die for lot in self.waiting for die in lot.dice), *self.spare)

    @property
    def ids(self) -> set[int]:
        return {one.die.id for hand in self.hands for one in hand} | {die.id for die in self.loose}

    @property
    def key(self) -> object:
        """Quick to hash, and enough to tell layouts apart at one table."""
        hands = tuple(frozenset((die.id, face) for die, face in hand) for hand in self.hands)
        return hands, tuple(lot.key for lot in self.waiting), frozenset(die.id for die in self.spare)

    def holding(self, side: int, hand: Iterable[Held]) -> "Layout":
        return Layout(put(self.hands, side, tuple(hand)), self.waiting, self.spare)

    def cleared(self, *sides: int) -> "Layout":
        """The dice of these sides' hands, or of all, are left over."""
        sides = sides or tuple(range(len(self.hands)))
        hands = tuple(() if side in sides else hand for side, hand in enumerate(self.hands))
        return Layout(hands, self.waiting, self.spare + tuple(die for s in sides for die, _ in self.hands[s]))

    def giving_up(self, lots: list[Lot]) -> "Layout":
        """These waiting lots will make no move, so their dice are spare."""
        spare = self.spare + tuple(die for lot in lots for die in lot.dice)
        return Layout(self.hands, tuple(lot for lot in self.waiting if lot not in lots), spare)

    def relaid(self, now: Mapping[int, Die]) -> "Layout":
        """With some dice, by id, lying as others do. Each counts as it did."""
        if not now:
            return self

        def as_shown(old: Die) -> Die:
            new = now.get(old.id, old)
            return new if new.sure or new is old else replace(new, face=old.face, sure=True)

        def with_its_face(old: Die) -> Die:
            return replace(as_shown(old), face=old.face) if old.id in now else old

        return Layout(
            tuple(tuple(Held(as_shown(die), face) for die, face in hand) for hand in self.hands),
            tuple(replace(lot, dice=tuple(map(with_its_face, lot.dice))) for lot in self.waiting),
            tuple(map(with_its_face, self.spare)),
        )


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
