"""The physical explanations of one report of vision, given whose the dice are. No game is known here."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from device.referee import chances
from device.referee.gestures import Changed, Gesture, Handed, Threw
from device.referee.layout import Hand, Held, Layout, as_thrown
from device.referee.observed import Observed
from rules.dice import HAND, PIPS, opposite
from vision.table import Die, Landed, Turned

_MOST_TURNED = 3  # the most dice of one lot that can have been put down turned over

_Pairs = dict[Held, Die]


class Account(NamedTuple):
    """One explanation of a report."""

    chance: float  # relative to a throw that fell on these faces at random
    layout: Layout  # with the dice that it recognises in their new places
    gesture: Gesture | None  # None if nobody played, as when dice are put back
    why: str  # for the log


def unexplained(lot: Landed) -> float:
    """The chance that this lot is no part of any move."""
    if not any(die.sure for die in lot.dice):
        return 1
    return lot.thrown * chances.IDLE_THROW + (1 - lot.thrown) * chances.IDLE_PUTTING / len(lot.dice)


def of_turned(layout: Layout, report: Turned, side: int) -> Iterator[Account]:
    """The accounts of those turned dice that are in this side's hand."""
    now, hand = {die.id: die for die in report.dice}, layout.hands[side]
    after = layout.replacing(now)
    picked = tuple(one for one in hand if one.die.id in now and now[one.die.id].face != one.counts_as)
    same_faces = sorted(one.die.face for one in after.hands[side]) == sorted(one.counts_as for one in hand)
    if same_faces:
        yield Account(
            1, after.holding(side, as_thrown(one.die for one in after.hands[side])), None, "put back"
        )
    elif not picked:
        yield Account(1, after, None, "put back")
    else:
        yield Account((1 - report.by_hand) * chances.KNOCKED, after, None, "knocked")
        stayed = tuple(one for one in after.hands[side] if all(one.die.id != old.die.id for old in picked))
        lot = Landed(report.id, report.time, tuple(now[one.die.id] for one in picked), 0, report.arm)
        over = all(now[one.die.id].face == opposite(one.counts_as) for one in picked)
        change = Changed("turned over" if over else "turned", side, stayed, picked, lot)
        yield Account(report.by_hand, after, change, change.how)
        # With no arm seen, a die that shows a side face may have been picked up and thrown again.
        thrown = chances.MISTAKEN**2 if report.arm or over else chances.LIFTED
        yield Account(report.by_hand * thrown, after, replace(change, how="thrown"), "thrown at once")


@dataclass(frozen=True)
class _Landing:
    """The accounts of a lot whose dice are all legible."""

    observed: Observed
    layout: Layout
    lot: Landed
    laying_out: tuple[int, ...]  # see `Gestures.laying_out`

    def accounts(self) -> Iterator[Account]:
        yield from self._thrown(self.layout, self.lot, 1)
        for side in range(len(self.layout.hands)):
            yield from self._put_down(side)
            yield from self._with_one_that_was_hit(side)
            yield from self._as_one_hand(side)

    def _away(self, layout: Layout, side: int) -> Hand:
        """The dice of this side's hand that could be in the lot."""
        return tuple(one for one in layout.hands[side] if self.observed.is_away(one.die, self.lot))

    def _thrown(self, layout: Layout, lot: Landed, chance: float) -> Iterator[Account]:
        """The lot was thrown: as fresh dice, as a re-roll, or to hand the dice over."""
        count = len(lot.dice)
        yield Account(chance * lot.thrown, layout, Threw(lot), f"{count} thrown")
        for side, hand in enumerate(layout.hands):
            away = self._away(layout, side)
            gone = tuple(one for one in away if self.observed.is_gone(one.die))
            if picked := next((some for some in (gone, away) if len(some) == count), None):
                change = Changed("thrown", side, tuple(one for one in hand if one not in picked), picked, lot)
                yield Account(chance * lot.thrown, layout, change, f"{count} thrown again")
                if count == HAND and self.observed.sees_arms:
                    tipped = chances.HANDED * (1 - lot.thrown + chances.LIFTED)
                    yield Account(chance * tipped, layout, Handed(side, lot), "handed over")

    def _put_down(self, side: int) -> Iterator[Account]:
        """The lot is dice of this side's hand that were lifted and put down, some perhaps turned over."""
        lot, away = self.lot, self._away(self.layout, side)
        same = _paired(away, lot.dice, lambda old, new: new.face in (old.die.face, old.counts_as))
        others = (
            (one for one in away if one not in same),
            (die for die in lot.dice if die not in same.values()),
        )
        turned = _paired(*others, lambda old, new: new.face == opposite(old.counts_as))
        if len(same) + len(turned) < len(lot.dice) or len(turned) > _MOST_TURNED:
            return
        layout = self.layout.replacing({old.die.id: new for old, new in (same | turned).items()})
        chance = (1 - lot.thrown) * _odds_of_faces(same | turned, away)
        # With one set, a player lays out some dice to keep them, or all five to show a volteo.
        if side not in self.laying_out or len(away) < HAND or bool(turned) != (len(lot.dice) == HAND):
            held_for_a_throw = bool(self.layout.waiting) and len(lot.dice) < HAND and not turned
            chance *= chances.LIFTED ** (1 if held_for_a_throw else math.sqrt(len(lot.dice)))
            chance *= chances.LATE ** len(turned) * chances.LIFTED ** bool(turned and same)
        if not turned:
            yield Account(chance, layout, None, f"{len(same)} put back")
            return
        stayed = tuple(one for one in layout.hands[side] if one.die not in turned.values())
        change = Changed(
            "turned over", side, stayed, tuple(turned), replace(lot, dice=tuple(turned.values()))
        )
        yield Account(chance, layout, change, f"{len(turned)} put down turned over")

    def _with_one_that_was_hit(self, side: int) -> Iterator[Account]:
        """One die of the lot lay there already, and vision lost track of it under the hand that threw."""
        observed, lot = self.observed, self.lot
        away = self._away(self.layout, side)
        hit = [one for one in away if observed.is_gone(one.die) and not observed.left_before(one.die, lot)]
        if len(hit) == 1 < len(lot.dice):
            old = hit[0].die
            new = min(lot.dice, key=lambda die: old.widths_from(die) * (1 if die.face == old.face else 2))
            rest = replace(lot, dice=tuple(die for die in lot.dice if die is not new))
            yield from self._thrown(self.layout.replacing({old.id: new}), rest, chances.KNOCKED)

    def _as_one_hand(self, side: int) -> Iterator[Account]:
        """Just five dice show, so those beside the lot may be this side's kept dice, whoever held them."""
        observed, lot, hand = self.observed, self.lot, self.layout.hands[side]
        held = {one.die.id for some in self.layout.hands for one in some}
        # Ids count up, so a spare die with a lower id than this hand's lay there before the hand was thrown.
        first = min((one.die.id for one in hand), default=0)
        held |= {die.id for die in self.layout.spare if die.id > first and die.sure}
        others = [die for die in observed.table.dice if die.id in held]
        if observed.hidden or not others or len(others) + len(lot.dice) != HAND:
            return
        kept = _paired(hand, others, lambda old, new: new.face == old.counts_as)
        if len(kept) == len(others) and {die.id for die in others} - {one.die.id for one in hand}:
            layout = self.layout.releasing({die.id for die in others})
            stayed = tuple(Held(die, die.face) for die in others)
            change = Changed("thrown", side, stayed, tuple(one for one in hand if one not in kept), lot)
            yield Account(lot.thrown * chances.LIFTED, layout, change, "as the five lie")


def of_landed(
    observed: Observed, layout: Layout, lot: Landed, laying_out: Iterable[int] = ()
) -> Iterator[Account]:
    """The accounts of a lot's legible dice; the rest become spare. A mostly doubtful lot has none."""
    sure = tuple(die for die in lot.dice if die.sure)
    if 2 * len(sure) > len(lot.dice) and len(sure) <= HAND + 1:
        layout = layout.with_spare(die for die in lot.dice if not die.sure)
        for account in _Landing(observed, layout, replace(lot, dice=sure), tuple(laying_out)).accounts():
            yield account._replace(chance=account.chance * chances.MISSED ** (len(lot.dice) - len(sure)))


def _paired(away: Iterable[Held], dice: Iterable[Die], fits: Callable[[Held, Die], bool]) -> _Pairs:
    """Pairs old dice with new dice that fit them, the nearest first."""
    pairs: _Pairs = {}
    dice = list(dice)
    possible = [(old, new) for old in away for new in dice if fits(old, new)]
    for old, new in sorted(possible, key=lambda pair: pair[1].widths_from(pair[0].die)):
        if old not in pairs and new not in pairs.values():
            pairs[old] = new
    return pairs


def _odds_of_faces(pairs: _Pairs, pool: Hand) -> float:
    """How many times likelier these faces are if the dice were picked out of the pool than if thrown."""
    held, matched = Counter(one.counts_as for one in pool), Counter(old.counts_as for old in pairs)
    ways = math.prod(math.perm(held[face], count) for face, count in matched.items())
    return float(len(PIPS) ** len(pairs) * ways / math.perm(len(pool), len(pairs)))
