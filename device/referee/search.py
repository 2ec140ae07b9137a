"""Every way in which one history can go on, after a report or a look at the table."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from device.referee import accounts, chances, placing
from device.referee.accounts import Account, unexplained
from device.referee.gestures import Changed, Gestures, Threw
from device.referee.history import History
from device.referee.observed import Observed
from rules.dice import HAND
from vision.table import Landed, Report, Turned

MOST_HISTORIES = 10
_HOPELESS_NATS = 11.0  # a history that costs this much more than the likeliest is dropped
_MOST_WAITING = 3  # lots; older ones become spare
_MOST_UNSEEN = 2  # the most dice that a throw can lack and still be taken for a throw
_MAY_BE_THROWN = 0.5  # a lot whose chance of having been thrown is lower was put down


@dataclass(frozen=True)
class Search:
    gestures: Gestures
    observed: Observed

    def reported(self, histories: Iterable[History], report: Report) -> list[History]:
        """The likeliest histories after one report."""
        after = self._turned if isinstance(report, Turned) else self._landed
        return likeliest(one for history in histories for one in after(history, report))  # type: ignore[arg-type]

    def checked(self, histories: Iterable[History]) -> list[History]:
        """Compares each history with the dice that lie there now, and repairs it from them where it can."""
        placed = [one for history in histories for one in self._with_every_die(history)]
        retried = likeliest(one for history in placed for one in (history, *self._retried(history)))
        return [
            after
            for one in map(self._without_the_vanished, retried)
            for after in self.gestures.at_rest(one, self.observed, long_still=False) or [one]
        ]

    def _meanings(self, history: History, found: Iterable[Account]) -> Iterator[History]:
        """The history after each move that the game makes of each account."""
        for chance, layout, gesture, why in found:
            after = replace(history, layout=layout, why=why).by_chance(chance)
            if gesture is None:
                yield after
            elif isinstance(gesture, Threw) and len(gesture.lot.dice) < HAND:
                # A single die is seldom a toss or a despeje while most of a throw waits for its last die.
                rest = any(len(lot.dice) > _MOST_UNSEEN for lot in layout.waiting)
                yield from self.gestures.meanings(
                    after.by_chance(chances.IDLE_THROW**rest), self.observed, gesture
                )
            else:
                # A die or two that still wait when a later move is made become spare.
                passed = [
                    one
                    for one in layout.waiting
                    if len(one.dice) <= _MOST_UNSEEN and one.time < gesture.lot.time
                ]
                yield from self.gestures.meanings(_giving_up(after, passed), self.observed, gesture)

    def _turned(self, history: History, report: Turned) -> list[History]:
        ids, histories = {die.id for die in report.dice}, [history]
        sides = [side for side, hand in enumerate(history.layout.hands) if ids & {one.die.id for one in hand}]
        for side in sides:
            histories = [
                after
                for one in histories
                for after in self._meanings(one, accounts.of_turned(one.layout, report, side))
            ]
        return histories if sides else [history.by_chance(chances.IDLE_PUTTING)]

    def _landed(self, history: History, lot: Landed) -> Iterator[History]:
        """A lot that is reported again replaces its first report. Dice that are already placed stay so."""
        history = _no_longer_waiting(history, [one for one in history.layout.waiting if one.id == lot.id])
        known = history.layout.ids
        lot = replace(lot, dice=tuple(die for die in lot.dice if die.id not in known))
        if not lot.dice:
            yield history
            return
        yield from self._played_or_waiting(history, lot)
        yield from self._as_two_throws(history, lot, self._played_or_waiting)

    def _as_two_throws(
        self, history: History, lot: Landed, step: Callable[[History, Landed], Iterable[History]]
    ) -> Iterator[History]:
        for first, second in self._both_at_once(history, lot):
            for halfway in step(history.by_chance(chances.LATE), first):
                yield from step(halfway, second)

    def _played_or_waiting(self, history: History, lot: Landed) -> Iterator[History]:
        if told := placing.as_told(history, lot.dice, self.observed):
            yield told
            return
        yield from self._played(history, lot)
        layout = replace(history.layout, waiting=(*history.layout.waiting, lot))
        yield replace(history, layout=layout, why="unexplained").by_chance(unexplained(lot))

    def _played(self, history: History, lot: Landed) -> Iterator[History]:
        found = accounts.of_landed(self.observed, history.layout, lot, self.gestures.laying_out(history))
        return self._meanings(history, found)

    def _both_at_once(self, history: History, lot: Landed) -> Iterator[list[Landed]]:
        """Splits a lot between two opposed players who may have thrown together, in either order.

        Each gets the dice nearer to his seat, or else those on his half.
        """
        seats, table = history.seats, self.observed.table
        if seats.line is None or (lot.arm and len(lot.dice) <= HAND):
            return
        first, second = arms = [seats.usual_arm(seat) for seat in (0, 1)]
        if first and second and len(lot.dice) == 2 * HAND:
            (x, y), (far_x, far_y) = (table.on_the_border(arm.bearing) for arm in (first, second))
            across, down = (far_x - x) * table.width, (far_y - y) * table.height
            firsts = sorted(lot.dice, key=lambda die: die.x * across + die.y * down)[:HAND]
        else:
            firsts, arms = [die for die in lot.dice if die.x < seats.line * table.width], [None, None]
        if 0 < len(firsts) < len(lot.dice):
            parts = [
                replace(lot, dice=tuple(die for die in lot.dice if (die in firsts) != seat), arm=arms[seat])
                for seat in (0, 1)
            ]
            yield from (parts, parts[::-1])

    def _with_every_die(self, history: History) -> Iterator[History]:
        """Places dice that vision lost and found again with no report: as spare, or as put back."""
        table, known = self.observed.table, history.layout.ids
        strays = tuple(die for die in table.dice if table.settled and die.id not in known)
        yield replace(history, layout=history.layout.with_spare(strays)).by_chance(
            chances.IDLE_PUTTING ** bool(strays)
        )
        if strays:
            yield from self._played(history, Landed(0, table.time, strays, chances.IDLE_THROW))

    def _retried(self, history: History) -> Iterator[History]:
        """Tries waiting lots again: alone, since covered dice may have shown or gone, and joined together."""
        waiting = history.layout.waiting
        # A lot is not tried alone once dice that lay beside it have been picked up: play has moved on.
        alone = {(lot,) for lot in waiting if len(lot.dice) != HAND and not self.observed.taken_since(lot)}
        together = alone | {(lot, waiting[-1]) for lot in waiting[:-1]} | {waiting * (len(waiting) > 1)}
        for lots in sorted(filter(None, together), key=lambda lots: (len(lots), lots[0].time)):
            parts = [[die for die in one.dice if not self.observed.is_gone(die)] for one in lots]
            if not all(parts):
                continue
            main = max(lots, key=lambda one: len(one.dice))
            lot = replace(main, time=lots[0].time, dice=tuple(die for part in parts for die in part))
            before = _no_longer_waiting(history, lots)
            # A die that went and a die that came with its face are the same die, moved off a stack, say.
            went = Counter(
                die.face for one in lots for die in one.dice if die.sure and self.observed.is_gone(die)
            )
            came = Counter(die.face for part in parts[1:] for die in part)
            late = (came - went).total() * all(die.sure for die in lots[0].dice)
            overtaken = any((step.seen_at or 0) > lots[-1].time for step in history.steps[-1:])
            mistakes = overtaken + (went - came).total()
            joined = before.by_chance(chances.OFTEN * chances.LATE**late * chances.MISTAKEN**mistakes)
            if told := placing.as_told(before, lot.dice, self.observed):
                yield told
                continue
            yield from self._played(joined, lot)
            if len(lot.dice) > HAND:
                yield from self._as_two_throws(joined, lot, self._played)
            if (
                len(lots) == 2
                and lots[0].thrown <= _MAY_BE_THROWN <= lots[1].thrown
                and len(lot.dice) == HAND
            ):
                yield from self._meanings(before, self._laid_out(before, replace(lot, arm=lots[1].arm)))

    def _laid_out(self, history: History, lot: Landed) -> Iterator[Account]:
        """The player laid out faces that his hand did not have, and then threw the rest."""
        for side in self.gestures.laying_out(history):
            hand = history.layout.hands[side]
            if hand and all(self.observed.is_away(one.die, lot) for one in hand):
                yield Account(
                    _MAY_BE_THROWN, history.layout, Changed("laid out", side, (), hand, lot), "laid out"
                )

    def _without_the_vanished(self, history: History) -> History:
        """Forgets loose dice that have gone. If a lot went before it was whole, a throw has been missed."""
        observed, waiting = self.observed, history.layout.waiting
        vanished = [lot for lot in waiting if all(map(observed.is_gone, lot.dice))]
        missed = history.missed.union(side for lot in vanished for side in self._short_of_dice(history, lot))
        history = _giving_up(
            history, vanished + [lot for lot in waiting if lot not in vanished][:-_MOST_WAITING]
        )
        spare = tuple(die for die in history.layout.spare if not observed.is_gone(die))
        return replace(history, layout=replace(history.layout, spare=spare), missed=missed)

    def _short_of_dice(self, history: History, lot: Landed) -> list[int]:
        """The side, if any, whose throw this lot was, but for a die or two that were never read."""
        odds = history.seats.chances(lot, self.observed.table)
        side = odds.index(max(odds)) if self.gestures.opposed else 0
        hand, sure = history.layout.hands[side], sum(die.sure for die in lot.dice)
        due = sum(self.observed.is_away(one.die, lot) for one in hand) if hand else HAND
        short = due - sure > 0 and (len(lot.dice) == due or (sure and due - len(lot.dice) <= _MOST_UNSEEN))
        thrown = lot.thrown >= _MAY_BE_THROWN
        return [side] if short and thrown and self.gestures.awaits_dice(history.game, side) else []


def _no_longer_waiting(history: History, lots: Sequence[Landed]) -> History:
    """Takes these lots off the waiting list, and refunds the cost of leaving them unexplained."""
    refund = sum(chances.cost(unexplained(lot)) for lot in lots)
    return replace(history, layout=history.layout.without(lots), cost=history.cost - refund)


def _giving_up(history: History, lots: Sequence[Landed]) -> History:
    """These waiting lots will make no move, so their dice are spare."""
    return replace(
        history, layout=history.layout.without(lots).with_spare(die for lot in lots for die in lot.dice)
    )


def likeliest(histories: Iterable[History]) -> list[History]:
    """The likeliest histories in order, with only one for each `merge_key`."""
    kept: dict[object, History] = {}
    ordered = sorted(histories, key=lambda history: history.cost)
    for history in ordered:
        if len(kept) == MOST_HISTORIES or history.cost > ordered[0].cost + _HOPELESS_NATS:
            break
        kept.setdefault(history.merge_key, history)
    return list(kept.values())
