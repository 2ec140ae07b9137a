"""Every way in which one history can go on to the table that is seen now."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise

from device.referee.accounts import Account, accounts, unexplained
from device.referee.gestures import Gestures, Threw
from device.referee.history import History
from device.referee.observed import Lot, Observed
from device.referee.rates import Rates, cost
from device.referee.seats import Seats
from rules.dice import HAND
from vision.table import Die, Reach, StillTable

HOPELESS_NATS = 10.0  # behind the likeliest
_MOST_BETWEEN_LOTS = 6
_MOST_WAITING = 3  # lots
_MOST_UNSEEN = 2  # dice of one throw; with more, what landed was something else
_SPARE_S = 3.0  # a spare die that has been gone for longer is forgotten
_OTHER_ORDER_NATS = 0.5  # lots are taken in the order in which their arms came, unless the rules differ


@dataclass(frozen=True)
class Search:
    rates: Rates
    gestures: Gestures
    observed: Observed
    _accounts: dict[object, list[Account]] = field(default_factory=dict)  # many histories share a layout
    _least: dict[object, float] = field(default_factory=dict)  # by lot, the cost of its best history yet

    def extend(self, history: History) -> list[History]:
        observed, known = self.observed, history.layout.ids
        lots = observed.lots([die for die in observed.table.dice if die.id not in known])
        histories = [history]
        for lot in history.layout.waiting:
            # The dice that a lot replaces may have been under the hand that threw it.
            if any(observed.could_be_in(lot, die) for die in observed.went):
                histories += self._again(history, [lot])
        if lots:
            histories = [after for before in histories for after in self._all_of(before, lots)]
        tidied = [self._without_the_vanished(one) for one in likeliest(histories, _MOST_BETWEEN_LOTS)]
        return [
            after
            for one in tidied
            for after in self.gestures.at_rest(one, observed, long_still=False) or [one]
        ]

    def _all_of(self, history: History, lots: list[Lot]) -> Iterator[History]:
        yield from self._in_order(history, lots)
        if len(lots) == 2:
            yield from self._in_order(history.costing(_OTHER_ORDER_NATS), lots[::-1])
        elif len(lots) == 1:
            yield from self._both_at_once(history, lots[0])

    def _both_at_once(self, history: History, lot: Lot) -> Iterator[History]:
        """Opposed players whose arms were unseen, or touched. Each part of the lot must make a move."""
        for parts in _halves(lot, history.seats, self.observed.table) if self.gestures.opposed else ():
            for order, more in ((parts, 0.0), (parts[::-1], _OTHER_ORDER_NATS)):
                histories = [history.costing(cost(self.rates.late) + more)]
                for part in order:
                    histories = [after for one in histories for after in self._moves(one, part)]
                yield from histories

    def _in_order(self, history: History, lots: list[Lot]) -> list[History]:
        histories = [history]
        for lot in lots:
            histories = likeliest(
                (after for one in histories for after in self._explained(one, lot)), _MOST_BETWEEN_LOTS
            )
        return histories

    def _accounts_of(self, history: History, lot: Lot) -> Iterator[Account]:
        """Those that are not hopeless beside what some history has already made of this lot."""
        layout, laying_out = history.layout, tuple(self.gestures.laying_out(history))
        key = layout.key, lot.key, laying_out
        if (found := self._accounts.get(key)) is None:
            found = self._accounts[key] = accounts(self.rates, self.observed, layout, lot, laying_out)
        for account in found:
            if history.cost + account.cost > self._least.get(lot.key, math.inf) + HOPELESS_NATS:
                return
            yield account

    def _noted(self, history: History, lot: Lot) -> History:
        self._least[lot.key] = min(history.cost, self._least.get(lot.key, math.inf))
        return history

    def _explained(self, history: History, lot: Lot) -> Iterator[History]:
        yield from self._moves(history, lot)
        for account in self._accounts_of(history, lot):
            if account.gesture is None:
                after = replace(
                    history, layout=account.layout, cost=history.cost + account.cost, why=account.why
                )
                yield self._noted(after, lot)
                yield from self._completed(
                    after, grown=len(after.layout.waiting) > len(history.layout.waiting)
                )

    def _completed(self, history: History, grown: bool) -> Iterator[History]:
        """Dice that have come, or been put down or read again, may make a waiting lot whole."""
        waiting = history.layout.waiting
        for lot in () if grown else waiting:
            yield from self._again(history, [lot])
        for lot in waiting[:-1]:
            yield from self._again(history, [lot, waiting[-1]])
        if len(waiting) > 2:
            yield from self._again(history, list(waiting))

    def _moves(self, history: History, lot: Lot) -> Iterator[History]:
        for more, layout, gesture, why in self._accounts_of(history, lot):
            if gesture is not None:
                if not isinstance(gesture, Threw) or len(lot.dice) == HAND:
                    # A die or two that still wait when a later move is made are spare.
                    passed = [
                        one for one in layout.waiting if len(one.dice) <= _MOST_UNSEEN and one.time < lot.time
                    ]
                    layout, more = layout.giving_up(passed), more + self._still_owed(passed)
                elif any(_MOST_UNSEEN < len(one.dice) < HAND for one in layout.waiting):
                    more += cost(
                        self.rates.idle * self.rates.late
                    )  # a die or two more are the rest of that throw
                before = replace(history, layout=layout, cost=history.cost + more, why=why)
                yield from (
                    self._noted(one, lot) for one in self.gestures.meanings(before, self.observed, gesture)
                )

    def _again(self, history: History, lots: list[Lot]) -> Iterator[History]:
        """Tries lots that have been waiting, as one."""
        showing = self.observed.showing
        lot = reduce(Lot.joined, (one.only(die for die in one.dice if die.id in showing) for one in lots))
        lost = sum(die.sure and die.id not in showing for one in lots for die in one.dice)
        if not lot.dice or lost > 1:
            return
        overtaken = bool(history.steps) and (history.steps[-1].seen_at or 0) > lots[-1].time
        # A die of a throw that is short may be stacked, and be thrown again. One of a whole throw may not.
        unstacked = lots[0].paid < unexplained(self.rates, lots[0]) and len(lots[-1].dice) > 1
        more = lost * cost(self.rates.face_misread) * (not unstacked) + overtaken * cost(self.rates.late)
        more -= sum(one.paid for one in lots)
        layout = replace(
            history.layout, waiting=tuple(one for one in history.layout.waiting if one not in lots)
        )
        history = replace(history, layout=layout, cost=history.cost + more)
        if sum(die.sure for die in lot.dice) <= HAND + 1:
            yield from self._moves(history, lot)
        elif len(lots) > 1:
            yield from self._both_at_once(history, lot)

    def _without_the_vanished(self, history: History) -> History:
        """Forgets loose dice that have gone. If a lot went before it was whole, a throw has been missed."""
        observed, layout = self.observed, history.layout
        vanished = [lot for lot in layout.waiting if all(map(observed.is_gone, lot.dice))]
        given_up = vanished + [lot for lot in layout.waiting if lot not in vanished][:-_MOST_WAITING]
        if not given_up and all(map(self._is_about, layout.spare)):
            return history
        blind = [side for lot in vanished if not observed.new for side in self._short_of_dice(history, lot)]
        layout = layout.giving_up(given_up)
        return replace(
            history,
            layout=replace(layout, spare=tuple(filter(self._is_about, layout.spare))),
            cost=history.cost + self._still_owed(given_up),
            blind=history.blind.union(blind),
        )

    def _still_owed(self, lots: list[Lot]) -> float:
        return sum(unexplained(self.rates, lot) - lot.paid for lot in lots)

    def _is_about(self, die: Die) -> bool:
        observed = self.observed
        return not observed.is_gone(die) or observed.gone_at.get(die.id, -_SPARE_S) + _SPARE_S > observed.time

    def _short_of_dice(self, history: History, lot: Lot) -> list[int]:
        """The side, if any, whose throw this lot was most of."""
        chances = history.seats.chances(lot, self.observed.table)
        side = chances.index(max(chances)) if self.gestures.opposed else 0
        hand = history.layout.hands[side]
        due = sum(self.observed.could_be_in(lot, one.die) for one in hand) if hand else HAND
        short = 0 < due - sum(die.sure for die in lot.dice) <= _MOST_UNSEEN + lot.unclear * HAND
        begun = any(die.sure for die in lot.dice) or len(lot.dice) == due
        return [side] if short and begun and self.gestures.awaits_dice(history.game, side) else []


def _halves(lot: Lot, seats: Seats, table: StillTable) -> Iterator[tuple[Lot, Lot]]:
    """Ways to part a lot between two seats: halfway from one to the other, and at the widest gap.

    Until both are known, the parts go by the halves of the picture.
    """
    longer, first, second = max(table.width, table.height), seats.place(0), seats.place(1)
    if lot.reach and first and second:
        ends = [(x * longer, y * longer) for x, y in (first, second)]
        reaches: list[Reach | None] = [replace(lot.reach, entry=end) for end in ends]
    else:
        ends, reaches = [((seats.line or 0) * table.width + step, 0) for step in (-1, 1)], [None, None]
    (x, y), (far_x, far_y) = ends

    def along(die: Die) -> float:
        return (die.x - (x + far_x) / 2) * (far_x - x) + (die.y - (y + far_y) / 2) * (far_y - y)

    dice = sorted(lot.dice, key=along)
    gaps = [along(after) - along(before) for before, after in pairwise(dice)]
    nearer_the_first = sum(along(die) < 0 for die in dice)
    cuts = {nearer_the_first, gaps.index(max(gaps)) + 1} if 0 < nearer_the_first < len(dice) else set()
    for cut in sorted(cuts | {HAND} if len(dice) == 2 * HAND else cuts):
        yield replace(lot.only(dice[:cut]), reach=reaches[0]), replace(lot.only(dice[cut:]), reach=reaches[1])


def likeliest(histories: Iterable[History], most: int) -> list[History]:
    """In order, with only the likeliest of those that will fare alike."""
    kept: dict[object, History] = {}
    ordered = sorted(histories, key=lambda history: history.cost)
    for history in ordered:
        if len(kept) == most or history.cost > ordered[0].cost + HOPELESS_NATS:
            break
        kept.setdefault(history.future, history)
    return list(kept.values())
