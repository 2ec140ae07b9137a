"""What has been seen, whatever it meant: when each die came and went, and with which arm."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from rules.dice import HAND, opposite
from vision.table import Die, Point, Reach, StillTable

JOLTED_WIDTHS, NEAR_WIDTHS = 0.7, 2.0
ONE_THROW_S = 1.0  # the dice of one throw all come into view within this time
_CUP_S = 0.9  # a die that goes into the cup and is thrown is away for longer than this
_CARRY_S = 2.5  # ... and one that an arm only carries, for less than this
_UNSEEN_S = 4.0  # ... and a hand that works on dice covers them for less than this
_MISSED_S = 8.0  # a place that has been bare for longer was not just misjudged
_HAND_WIDTHS = 4.5  # from where a hand is seen to stop, to any die that it could hold
_REMEMBERED_S = 600.0


@dataclass(frozen=True, slots=True)
class Lot:
    """Dice that came into view together."""

    dice: tuple[Die, ...]
    time: float
    reach: Reach | None = None
    rolled: bool = False  # most of them were seen to
    unclear: bool = False  # one was doubtful, so more may follow
    late: tuple[Die, ...] = ()  # those that came well after the rest
    paid: float = 0  # while it waits, what its history was charged for that

    @property
    def entry(self) -> Point | None:
        return self.reach.entry if self.reach else None

    @property
    def key(self) -> object:
        """Quick to hash, and enough to tell lots apart at one table."""
        return tuple(die.id for die in self.dice), len(self.late), self.reach is None, self.paid

    def only(self, dice: Iterable[Die]) -> "Lot":
        kept = tuple(dice)
        return replace(self, dice=kept, late=tuple(die for die in self.late if die in kept))

    def joined(self, later: "Lot") -> "Lot":
        """Both as one throw. Its arm is the one that brought most of it."""
        prompt = self.unclear or later.time == self.time
        main, other = (later, self) if len(later.dice) > len(self.dice) else (self, later)
        return Lot(
            self.dice + later.dice,
            self.time,
            main.reach or other.reach,
            main.rolled,
            later.unclear,
            self.late + (later.late if prompt else later.dice),
        )


@dataclass(frozen=True)
class Observed:
    table: StillTable = StillTable(-math.inf, 1, 1)
    showing: Mapping[int, Die] = field(default_factory=dict)
    hidden: Mapping[int, Die] = field(default_factory=dict)
    seen_at: Mapping[int, float] = field(default_factory=dict)  # when each die last showed
    unseen_since: Mapping[int, float] = field(default_factory=dict)  # when it first failed to
    gone_at: Mapping[int, float] = field(default_factory=dict)  # when its place was first found bare
    new: tuple[Die, ...] = ()
    went: tuple[Die, ...] = ()
    sees_arms: bool = False  # a folder of photos shows none

    def next(self, table: StillTable) -> "Observed":
        showing, hidden = ({die.id: die for die in dice} for dice in (table.dice, table.hidden))
        before = {**self.showing, **self.hidden}
        went = tuple(die for id_, die in before.items() if id_ not in showing and id_ not in hidden)
        new = tuple(die for die in table.dice if die.id not in before)
        # One die that fails to show when several are moved has more likely been missed than taken.
        gone_at = table.time + _CARRY_S * (len(went) - 1 == len(new) > 1)
        recent = {id_: at for id_, at in self.seen_at.items() if at > table.time - _REMEMBERED_S}
        return Observed(
            table,
            showing,
            hidden,
            recent | dict.fromkeys(showing, table.time),
            {id_: at for id_, at in self.unseen_since.items() if id_ in recent}
            | {id_: table.time for id_ in self.showing if id_ not in showing},
            {id_: at for id_, at in self.gone_at.items() if id_ in recent and id_ not in showing}
            | {die.id: gone_at for die in went},
            new,
            went,
            self.sees_arms or bool(table.reaches),
        )

    @property
    def time(self) -> float:
        return self.table.time

    def lots(self, dice: list[Die]) -> list[Lot]:
        """These dice by the arm that brought them, in order. Those with none may have been missed before."""
        lots = []
        for reach in (*self.table.reaches, None):
            its = tuple(die for die in dice if reach is None or die.id in reach.brought)
            dice = [die for die in dice if die not in its]
            rolled = reach is not None and 2 * sum(die.id in reach.rolled for die in its) > len(its)
            lots.append(Lot(its, self.time, reach, rolled, not all(die.sure for die in its)))
        return [lot for lot in (lots[-1], *lots[:-1]) if lot.dice]

    def is_gone(self, die: Die) -> bool:
        return die.id not in self.showing and die.id not in self.hidden

    def is_long_gone(self, die: Die) -> bool:
        return self.gone_at.get(die.id, math.inf) < self.time - _MISSED_S

    def could_be_in(self, lot: Lot, old: Die) -> bool:
        """A die that was in view beside a lot is not one of its dice."""
        return old.id not in self.showing and self.seen_at.get(old.id, -math.inf) < lot.time

    def left_before(self, lot: Lot, old: Die) -> bool:
        """Whether a die was off the table before this lot came, rather than carried across it."""
        if old.id in self.showing:
            return False
        if lot.time - self.unseen_since.get(old.id, -math.inf) >= _UNSEEN_S:
            return True  # it is taken for one of the lot, so it only seemed to be covered
        if old.id in self.hidden:
            return False
        gone_at = self.gone_at.get(old.id, -math.inf)
        in_one_reach = lot.reach is not None and gone_at > lot.reach.began
        carried = in_one_reach and len(lot.dice) < HAND and not lot.rolled
        return lot.time - gone_at >= (_CARRY_S if carried else _CUP_S)

    @cached_property
    def half_turn(self) -> "HalfTurn | None":
        if len(self.new) != 1 or not self.sees_arms:
            return None
        (die,) = self.new
        turns = (HalfTurn(old, die) for old in self.went if die.widths_from(old) <= NEAR_WIDTHS)
        return next((turn for turn in turns if die.face not in turn.last_faces), None)


class HalfTurn(NamedTuple):
    """A die that has been tipped onto a side: by accident, or halfway through a volteo."""

    old: Die
    side: Die

    @property
    def last_faces(self) -> str:
        """The faces that it shows once it is put back, or turned the rest of the way."""
        return self.old.face + opposite(self.old.face)

    def is_ended_by(self, later: Observed) -> bool:
        near = (die for die in later.new if die.widths_from(self.side) <= NEAR_WIDTHS)
        turned = any(die.face in self.last_faces for die in near)
        return turned and len(later.new) == 1 and later.is_gone(self.side)


def together(first: StillTable, later: StillTable) -> StillTable:
    """One table for two that a single throw gave, as its dice stopped, came into view or were read again."""
    reaches = {reach.id: reach for reach in first.reaches}
    for reach in later.reaches:
        known = reaches.get(reach.id, reach)
        reaches[reach.id] = replace(
            reach, brought=reach.brought | known.brought, rolled=reach.rolled | known.rolled
        )
    jolted = _jolted(first, later)
    reaches = {id_: _as_at_first(reach, jolted) for id_, reach in reaches.items()}
    brought = {id_ for reach in reaches.values() for id_ in reach.brought}
    if brought:
        thrower = max(reaches.values(), key=lambda reach: len(reach.brought))
        unclaimed = {die.id for die in later.dice if die not in first.dice + first.hidden} - brought
        reaches[thrower.id] = replace(thrower, brought=thrower.brought | unclaimed)
    since_covered = tuple(die for die in later.hidden if die in first.dice)
    hidden = tuple(die for die in later.hidden if die not in since_covered)
    return replace(later, dice=later.dice + since_covered, hidden=hidden, reaches=tuple(reaches.values()))


def _jolted(first: StillTable, later: StillTable) -> dict[int, int]:
    """From the new id to the old, for each die that was jolted just after it landed."""
    went = [die for die in first.dice if die not in later.dice + later.hidden]
    return {
        die.id: old.id
        for old in went
        for die in later.dice
        if die.face == old.face and die.widths_from(old) < JOLTED_WIDTHS
        if any(old.id in one.brought for one in first.reaches)
    }


def _as_at_first(reach: Reach, jolted: Mapping[int, int]) -> Reach:
    """A jolted die came with the arm that threw it, whatever stirred it."""

    def renamed(ids: frozenset[int]) -> frozenset[int]:
        return ids.difference(jolted).union(new for new, old in jolted.items() if old in ids)

    return replace(reach, brought=renamed(reach.brought), rolled=renamed(reach.rolled))


def stopped_at(lot: Lot, die: Die) -> bool:
    """Whether the hand that brought a lot was seen to stop where this die is."""
    stops = lot.reach.dwelt if lot.reach else ()
    return any(math.dist(stop, (die.x, die.y)) < _HAND_WIDTHS * die.size for stop in stops)


def faces_of(dice: Iterable[Die]) -> str:
    return "".join(die.face for die in dice)
