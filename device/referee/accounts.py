"""The model of the camera and of hands: what may have brought a lot of new dice. It knows no game.

First some of the lot may be known dice: in their places, moved, knocked over, or misread. Then the
rest were thrown, turned or tipped out, or are left unexplained.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from device.referee.gestures import Changed, Gesture, Handed, Threw
from device.referee.layout import Hand, Held, Layout, as_thrown
from device.referee.observed import JOLTED_WIDTHS, NEAR_WIDTHS, Lot, Observed, stopped_at
from device.referee.rates import Rates, cost
from rules.dice import HAND, opposite
from vision.table import Die

_FACE_NATS = math.log(6)
_KNOCKED_WIDTHS = 3.0
_UNTOUCHED_WIDTHS, _UNTOUCHED_DEGREES = 0.08, 6  # no hand puts a die back so exactly
_MOST_TURNED = 3
_HOPELESS_NATS = 12.0


class Account(NamedTuple):
    cost: float
    layout: Layout  # with the known dice where they now lie
    gesture: Gesture | None  # what the rest of the lot did; None if there is no rest, or it is unexplained
    why: str


class _Pair(NamedTuple):
    old: Held
    new: Die

    @property
    def widths(self) -> float:
        return self.new.widths_from(self.old.die)


class _Known(NamedTuple):
    """Some of the lot, taken for known dice."""

    pairs: tuple[_Pair, ...] = ()
    cost: float = 0
    why: str = ""
    by_hand: tuple[_Pair, ...] = ()  # those of `pairs` that were moved
    by_hand_cost: float = 0  # their part of `cost`

    def plus(self, pairs: Iterable[_Pair], more: float, why: str) -> "_Known":
        return self._replace(pairs=(*self.pairs, *pairs), cost=self.cost + more, why=f"{self.why}{why}; ")


@dataclass
class _Scene:
    rates: Rates
    observed: Observed
    layout: Layout
    lot: Lot
    laying_out: tuple[int, ...]

    def accounts(self) -> Iterator[Account]:
        cheapest: dict[object, _Known] = {}
        for known in sorted(self._known(), key=lambda known: known.cost):
            cheapest.setdefault(frozenset((pair.old.die.id, pair.new.id) for pair in known.pairs), known)
        least = next(iter(cheapest.values())).cost
        for known in cheapest.values():
            if known.cost < least + _HOPELESS_NATS or not known.pairs:
                yield from self._of_the_rest(known)

    @cached_property
    def _absent(self) -> list[Hand]:
        """The known dice that could be in the lot: of each hand, and then the loose ones."""
        groups = (*self.layout.hands, as_thrown(die for die in self.layout.loose if die.sure))
        return [
            tuple(one for one in group if self.observed.could_be_in(self.lot, one.die)) for group in groups
        ]

    @cached_property
    def _left(self) -> set[int]:
        return {
            die.id for group in self._absent for die, _ in group if self.observed.left_before(self.lot, die)
        }

    def _missing(self, known: _Known, side: int | None = None) -> Hand:
        """Those of them that are still unaccounted for, of one side or of all."""
        taken = {pair.old.die.id for pair in known.pairs}
        groups = self._absent if side is None else [self._absent[side]]
        return tuple(one for group in groups for one in group if one.die.id not in taken)

    def _rest(self, known: _Known) -> list[Die]:
        taken = {pair.new.id for pair in known.pairs}
        return [die for die in self.lot.dice if die.id not in taken]

    def _had_left(self, old: Held) -> bool:
        return old.die.id in self._left

    @property
    def _unaided(self) -> float:
        """For the camera's errors: with no arm about, any other account must suppose one that was missed."""
        return -cost(self.rates.arm_missed) * (self.observed.sees_arms and self.lot.reach is None)

    # Which of the lot are known dice

    def _known(self) -> Iterator[_Known]:
        in_place = self._in_place()
        for start in (in_place, _Known()) if in_place.pairs else (in_place,):
            for known in (start, *self._moved(start)):
                yield known
                yield from self._accidents(known)

    def _in_place(self) -> _Known:
        """Dice that never moved: they were covered, doubted or missed."""

        def lies_there(old: Held, new: Die) -> bool:
            same = old.die.lies_as(new if new.sure else replace(new, face=old.die.face))
            brought = self.lot.rolled or (self.lot.reach and self.observed.is_long_gone(old.die))
            return same and not (brought and self._had_left(old))

        pairs = _paired(self._missing(_Known()), self.lot.dice, lies_there)
        if not pairs:
            return _Known()
        missed = sum(self._had_left(pair.old) for pair in pairs) * cost(self.rates.die_missed)
        by_chance = len(pairs) * (_FACE_NATS + cost(self.rates.lands_in_place))
        return _Known().plus(pairs, missed - by_chance + self._unaided, f"{len(pairs)} never moved")

    def _moved(self, start: _Known) -> Iterator[_Known]:
        """Dice with faces that went missing: from anywhere just now, or from one hand at any time."""
        rest, just_now = self._rest(start), [one for one in self._missing(start) if not self._had_left(one)]
        pools: list[tuple[Sequence[Held], bool]] = [(just_now, False)]
        for side in range(len(self.layout.hands)):
            own = self._missing(start, side)
            pools += [
                ([one for one in own if not self._had_left(one)], False),
                (own, side in self.laying_out and len(own) == HAND),
            ]

        def same_face(old: Held, new: Die) -> bool:
            return new.face in (old.die.face, old.counts_as) if new.sure else not self._had_left(old)

        for pool, expected in dict.fromkeys((tuple(pool), expected) for pool, expected in pools if pool):
            if pairs := _paired(pool, rest, same_face, self._preference):
                more = self._by_hand(
                    pairs, len(rest), tuple(pool), expected and len(pairs) == len(rest) < HAND
                )
                moved = start.plus(pairs, more, f"{len(pairs)} moved")
                yield moved._replace(by_hand=tuple(pairs), by_hand_cost=more)

    def _preference(self, pair: _Pair) -> tuple[bool, bool, bool, float]:
        """A die that has just gone comes before one that may be there still, and then the nearest."""
        hidden = pair.old.die.id in self.observed.hidden
        return pair.new.face != pair.old.die.face, self._had_left(pair.old), hidden, pair.widths

    def _by_hand(self, pairs: list[_Pair], among: int, pool: Hand, expected: bool, turned: int = 0) -> float:
        """The cost of these dice having been put down by hand, of which the last so many were turned over."""
        rates, near = self.rates, _all_near(pairs[-turned:])
        # A hand that carries several dice has the first of them for longest.
        had_left = 2 * sum(self._had_left(pair.old) for pair in pairs) > len(pairs)
        # A die that only rocked where it lay may seem to have rolled.
        more = cost(rates.false_roll) * math.sqrt(len(pairs)) * (self.lot.rolled and (had_left or not near))
        more -= _faces_by_chance([pair for pair in pairs if pair.new.sure], among, pool)
        if expected:
            return more
        if turned:
            more += -cost(rates.lands_near) if near else cost(rates.turned_elsewhere)
            return more + cost(rates.lifted * rates.at_once if had_left and self.lot.reach else rates.moved)
        # Half the time dice are nudged or put back, and half the time taken anywhere.
        jolted = 0 if had_left and len(pairs) > 1 else sum(pair.widths < JOLTED_WIDTHS for pair in pairs)
        more += cost(0.5 + 0.5 * near / rates.lands_near ** (1 + jolted))
        if not had_left:
            return more + cost(rates.moved)
        # One die is lifted, or the kept ones are held during a throw. Several seldom come back otherwise.
        several = len(pairs) > 1 and not self.layout.waiting
        lifted = rates.lifted * (rates.lifted if len(pairs) == HAND else rates.moved if several else 1)
        return more + min(cost(lifted), cost(rates.die_missed) * len(pairs) + self._unaided)

    def _accidents(self, known: _Known) -> Iterator[_Known]:
        """One die that shows another face, and counts as it did."""
        rates, rest = self.rates, self._rest(known)
        unfinished = [die for lot in self.layout.waiting for die in lot.dice]  # these have no old face yet
        lying = [one for one in self._missing(known) if not self._had_left(one)]
        pairs = [_Pair(old, new) for old in lying for new in rest if new.sure and new.face != old.die.face]
        for pair in sorted(pairs, key=lambda pair: pair.widths)[:2]:
            old, new = pair.old.die, pair.new
            if pair.widths < _UNTOUCHED_WIDTHS and new.degrees_from(old) < _UNTOUCHED_DEGREES:
                # A hand that turns a die may leave it on the very spot, though a throw hardly could.
                passed_over = rates.lands_near if self.lot.reach else rates.lands_in_place
                there = 1 if stopped_at(self.lot, new) else passed_over
                more = cost(rates.face_misread / there) + self._unaided
                yield known.plus([pair], more, f"a {old.face} read as {new.face}")
            elif pair.widths < _KNOCKED_WIDTHS and self.observed.is_gone(old) and old not in unfinished:
                by_a_throw = len(rest) > 1
                if by_a_throw and sum(self.observed.is_gone(one.die) for one in lying) >= len(rest):
                    continue  # as many went as came, so nothing sets this die apart
                if by_a_throw or (self.observed.sees_arms and new.face != opposite(old.face)):
                    on_purpose = not by_a_throw and stopped_at(self.lot, new)
                    more = cost(rates.knocked * rates.stop_unseen**on_purpose / rates.lands_near)
                    yield known.plus([pair], more, f"a {old.face} knocked to {new.face}")

    # What the others did

    def _of_the_rest(self, known: _Known) -> Iterator[Account]:
        layout, rest = self.layout.relaid({old.die.id: new for old, new in known.pairs}), self._rest(known)
        if not rest:
            yield Account(known.cost, layout, None, known.why)
            return
        lot = self.lot.only(rest)
        paid = self._cost_of_waiting(known, lot)
        waiting = replace(layout, waiting=(*layout.waiting, replace(lot, paid=paid)))
        yield Account(known.cost + paid, waiting, None, f"{known.why}unexplained")
        sure = lot.only(die for die in rest if die.sure)
        if 2 * len(sure.dice) <= len(rest) or len(sure.dice) > HAND:
            return
        layout = replace(layout, spare=layout.spare + tuple(die for die in rest if not die.sure))
        for more, gesture, why in self._gestures(known, layout, sure):
            more += cost(self.rates.die_missed) * (
                len(rest) - len(sure.dice)
            )  # for each doubtful die left out
            if isinstance(gesture, Changed) and gesture.puts_back:
                yield Account(
                    known.cost + more, layout.holding(gesture.side, gesture.as_shown), None, "put back"
                )
            else:
                after = layout if gesture else replace(layout, spare=layout.spare + sure.dice)
                yield Account(known.cost + more, after, gesture, known.why + why)

    def _cost_of_waiting(self, known: _Known, lot: Lot) -> float:
        """Less while the lot may be a throw with dice to come. It is given back if the lot makes a move."""
        count, due = (
            len(lot.dice),
            [len(self._missing(known, side)) for side in range(len(self.layout.hands))],
        )
        doubtful = sum(not die.sure for die in lot.dice)
        short = 0 if count in due else min((n - count for n in (*due, HAND) if n > count), default=0)
        return min(
            unexplained(self.rates, lot), cost(self.rates.late) * (min(doubtful, 1) or short) or math.inf
        )

    def _gestures(
        self, known: _Known, layout: Layout, lot: Lot
    ) -> Iterator[tuple[float, Gesture | None, str]]:
        rates, count = self.rates, len(lot.dice)
        late = cost(rates.late) * len(lot.late)
        just_gone = [
            one for one in self._missing(known) if self.observed.is_gone(one.die) and not self._had_left(one)
        ]
        yield late + cost(rates.at_once) * (len(just_gone) >= count), Threw(lot), f"{count} thrown"
        if count < HAND and len(just_gone) >= count and lot.reach and not lot.rolled:
            near = any(die.widths_from(one.die) <= NEAR_WIDTHS for die in lot.dice for one in just_gone)
            if not near:
                yield cost(rates.jumbled * rates.moved), None, f"{count} in a cup or a palm"
        for side, hand in enumerate(layout.hands):
            missing = self._missing(known, side)
            gone = tuple(one for one in missing if self.observed.is_gone(one.die))
            if picked := next((some for some in (gone, missing) if len(some) == count), None):
                stayed, had_left = (
                    tuple(one for one in hand if one not in picked),
                    all(map(self._had_left, gone or picked)),
                )
                unseen = cost(rates.at_once * rates.moved ** (count == HAND and bool(lot.reach))) * (
                    not had_left
                )
                yield late + unseen, Changed("thrown", side, stayed, picked, lot), f"{count} thrown again"
                if count == HAND and lot.reach:
                    more = cost(rates.jumbled * rates.at_once**had_left)
                    yield late + more, Handed(side, lot), "handed over"
                if side in self.laying_out and count == HAND and lot.late and not lot.rolled:
                    yield 0, Changed("laid out", side, stayed, picked, lot), "other faces laid out"
            yield from self._turned(known, side, hand, missing, lot)

    def _turned(
        self, known: _Known, side: int, hand: Hand, missing: Hand, lot: Lot
    ) -> Iterator[tuple[float, Gesture, str]]:
        rates, count = self.rates, len(lot.dice)
        if count > min(_MOST_TURNED, len(missing)):
            return
        unseen = self.observed.sees_arms and not all(stopped_at(lot, die) for die in lot.dice)
        pairs = _paired(
            missing, lot.dice, lambda old, new: new.face == opposite(old.counts_as), self._preference
        )
        if len(pairs) == count:
            picked = tuple(pair.old for pair in pairs)
            # Dice that were laid out beside them are part of the same gesture.
            beside = [pair for pair in known.by_hand if pair.old in self.layout.hands[side]]
            if side in self.laying_out and len(beside) + count == HAND:
                more = self._by_hand(beside + pairs, HAND, self.layout.hands[side], True) - known.by_hand_cost
            else:
                more = self._by_hand(pairs, count, picked, False, count) + cost(rates.stop_unseen) * unseen
            stayed = tuple(one for one in hand if one not in picked)
            yield more, Changed("turned over", side, stayed, picked, lot), f"{count} turned over"
        elif count == 1:
            old = min(missing, key=lambda one: lot.dice[0].widths_from(one.die))
            if _all_near([_Pair(old, lot.dice[0])]) and not self._had_left(old):
                more = cost(rates.stop_unseen**unseen / rates.lands_near)
                stayed = tuple(one for one in hand if one != old)
                yield more, Changed("turned", side, stayed, (old,), lot), "turned to another face"


def accounts(
    rates: Rates, observed: Observed, layout: Layout, lot: Lot, laying_out: Iterable[int] = ()
) -> list[Account]:
    """Never empty, and the likeliest first. Each of the lot's dice ends in its layout or its gesture."""
    return sorted(
        _Scene(rates, observed, layout, lot, tuple(laying_out)).accounts(), key=lambda one: one.cost
    )


def unexplained(rates: Rates, lot: Lot) -> float:
    """The cost of a lot that is never part of a move."""
    return cost(rates.idle) if any(die.sure for die in lot.dice) else 0


def _paired(
    missing: Iterable[Held],
    dice: Iterable[Die],
    fits: Callable[[Held, Die], bool],
    preference: Callable[[_Pair], tuple[float, ...]] = lambda pair: (pair.widths,),
) -> list[_Pair]:
    pairs: list[_Pair] = []
    for pair in sorted(
        (_Pair(old, new) for old in missing for new in dice if fits(old, new)), key=preference
    ):
        if not any(pair.old is other.old or pair.new is other.new for other in pairs):
            pairs.append(pair)
    return pairs


def _all_near(pairs: Iterable[_Pair]) -> bool:
    return all(pair.widths <= NEAR_WIDTHS for pair in pairs)


def _faces_by_chance(pairs: list[_Pair], among: int, pool: Hand) -> float:
    """The cost of so many thrown dice happening to match that many faces of the pool."""
    held, matched = Counter(one.counts_as for one in pool), Counter(pair.old.counts_as for pair in pairs)
    ways = math.prod(math.perm(held[face], count) for face, count in matched.items())
    choices = math.comb(len(pool), len(pairs)) * math.perm(among, len(pairs))
    return len(pairs) * _FACE_NATS + math.log(ways / choices)
