"""Where each player's arm comes into the picture, learned from his throws.

Two signs say who threw: the arm, and for opposed players the half on which the dice lie. Each is
trusted as far as it has named the thrower lately, so a table where one says nothing falls back on
the other, and then on the turn.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean, median_low

from device.referee.observed import Lot
from device.referee.rates import cost
from rules.dice import HAND
from rules.game import Game, put
from vision.table import Point, StillTable

_SPREAD = 0.09  # of one player's entries, as a share of the picture's longer side
_AT_HIS_SEAT = 20.0  # times likelier there than at a random place on the border
_ANYWHERE = 0.05  # ... and that much as likely far from it
_ENTRIES_KEPT = 6  # one a turn; fewer follow a change of chairs sooner; more shrug off a wrong arm
_THROWS_JUDGED = 12  # over which a sign's record is kept
_THROWS_PRESUMED = 3  # a sign starts out as if it had been right so often
_HALF_ALONE_ERROR = 1e-4  # where no arm is ever seen, the halves are the rule of the table
_NAMED_CHANCE = 0.6
_SITS_OPPOSITE = 0.9  # the chance that the second of two players is across the table from the first
_NOBODYS_ARM_NATS = 2.0
_SEATS_SWAPPED_NATS = 8.0  # the laws of the table say which of two opposed players is the first


def _first_of_two(one: Point, other: Point) -> bool:
    """The one further left, or the upper one if they sit more across the picture than beside each other."""
    across, down = other[0] - one[0], other[1] - one[1]
    return (across if abs(across) >= abs(down) else down) > 0


def _same_place(one: Point, other: Point | None) -> bool:
    return other is not None and math.dist(one, other) < 1.3 * _SPREAD


@lru_cache(maxsize=256)
def _central(entries: tuple[Point, ...]) -> Point | None:
    near = {one: sum(math.dist(one, other) < 2 * _SPREAD for other in entries) for one in entries}
    agreed = [one for one in entries if 2 * near[one] > len(entries)]
    return min(agreed, key=lambda one: sum(math.dist(one, other) for other in entries), default=None)


@lru_cache(maxsize=256)
def _odds(entry: Point, own: tuple[Point, ...]) -> float:
    """How much likelier this entry is from a player with those than from someone not yet seen."""
    if not own:
        return 1
    return _ANYWHERE + median_low(
        _AT_HIS_SEAT / (1 + (math.dist(entry, at) / _SPREAD) ** 2) ** 2 for at in own
    )


@dataclass(frozen=True, slots=True)
class Seats:
    entries: tuple[tuple[Point, ...], ...]  # by seat, as shares of the picture's longer side
    line: float | None  # between the halves, as a share of the width; None if the dice go round
    error: float  # how often a sign is wrong, until its record says otherwise
    arm_misled: tuple[bool, ...] = ()
    half_misled: tuple[bool, ...] = ()
    swapped: bool = False  # the first of two opposed players sits where the second should

    @classmethod
    def unknown(cls, seats: int, line: float | None, error: float) -> "Seats":
        return cls(((),) * seats, line, error)

    def renumbered(self, seats: Iterable[int | None]) -> "Seats":
        """Each new seat is one of the old, or None for a newcomer or one who has left."""
        known: dict[int | None, tuple[Point, ...]] = dict(enumerate(self.entries))
        return replace(self, entries=tuple(known.get(old, ()) for old in seats))

    def of(self, game: Game) -> "Seats":
        """With those who have joined the game, and without those who have left it."""
        return self.renumbered(seat if seat in game.seated else None for seat in range(len(game.score)))

    def only_the_well_known(self) -> "Seats":
        """Without the seats that no more than an opening has shown."""
        return self.renumbered(
            n if len(own) > _ENTRIES_KEPT // 2 else None for n, own in enumerate(self.entries)
        )

    def place(self, seat: int) -> Point | None:
        """The entry that is nearest to his others, if most of them are about there."""
        return _central(self.entries[seat])

    def chances(self, lot: Lot, table: StillTable) -> list[float]:
        """That each seat threw this lot."""
        arm, half, count = self._by_arm(lot, table), self._by_half(lot, table), len(self.entries)
        undecided = 0 if self.line is None else 2 * (1 - max(arm))
        doubt = max(undecided, self._doubt(self.arm_misled))
        half_doubt = self._doubt(self.half_misled) if lot.reach or any(self.entries) else _HALF_ALONE_ERROR
        return [
            (1 - doubt) * by_arm + doubt * ((1 - half_doubt) * by_half + half_doubt / count)
            for by_arm, by_half in zip(arm, half, strict=True)
        ]

    def names_someone(self, lot: Lot, table: StillTable) -> bool:
        return max(self.chances(lot, table)) > _NAMED_CHANCE

    def after(self, seat: int, lot: Lot, table: StillTable, opens_turn: bool) -> tuple[float, "Seats"]:
        """The cost of this seat having thrown the lot, and the seats as known from then on."""
        chances, seats = self.chances(lot, table), self
        if opens_turn:  # the throws of one turn all come from one place, whoever's turn it is
            seats = self._judged(seat, lot, table)
        # A whole throw pays for vague seats too, or a history could gain by muddling them.
        more = cost(chances[seat] / (1 if lot.reach and len(lot.dice) == HAND else max(chances)))
        if entry := _entry(lot, table):
            # An arm from where nobody sits is still a surprise, or seats that had slipped would go free.
            more = max(
                more,
                min(_NOBODYS_ARM_NATS, cost(_odds(entry, self.entries[seat])))
                * (1 - self._doubt(self.arm_misled)),
            )
            if opens_turn or len(self.entries[seat]) < _ENTRIES_KEPT // 2:
                own = (*self.entries[seat], entry)[-_ENTRIES_KEPT:]
                seats = replace(seats, entries=put(self.entries, seat, own))
            if seats._are_swapped() != self.swapped:
                seats = replace(seats, swapped=not self.swapped)
        return more + _SEATS_SWAPPED_NATS * (seats.swapped > self.swapped), seats

    def _judged(self, seat: int, lot: Lot, table: StillTable) -> "Seats":
        arm, half = self._by_arm(lot, table), self._by_half(lot, table)
        arm_misled, half_misled = self.arm_misled, (*self.half_misled, half[seat] < max(half))
        named = arm.index(max(arm))
        if lot.reach and (self.entries[seat] or (self.entries[named] and arm[named] > _NAMED_CHANCE)):
            arm_misled = (*arm_misled, arm[seat] < _NAMED_CHANCE)
        return replace(
            self, arm_misled=arm_misled[-_THROWS_JUDGED:], half_misled=half_misled[-_THROWS_JUDGED:]
        )

    def _doubt(self, misled: tuple[bool, ...]) -> float:
        """The chance that a sign says nothing of a throw. Even then it is right by luck at times."""
        to_chance = len(self.entries) / max(1, len(self.entries) - 1)
        useless = min(1.0, to_chance * sum(misled) / (len(misled) + _THROWS_PRESUMED))
        # A sign is either good or of no use at a table, so a slip or two must not count for much.
        return min(1.0, max(self.error * to_chance, useless**3))

    def _by_arm(self, lot: Lot, table: StillTable) -> list[float]:
        entry, count = _entry(lot, table), len(self.entries)
        if entry is None:
            return [1 / count] * count
        if self.line is not None and not any(self.entries):
            longer = max(table.width, table.height)
            opposite = table.width / longer - entry[0], table.height / longer - entry[1]
            first = _SITS_OPPOSITE if _first_of_two(entry, opposite) else 1 - _SITS_OPPOSITE
            return [first, 1 - first]
        odds = [_odds(entry, own) for own in self.entries]
        # Arms that come in at one place do not tell those players apart.
        places = [self.place(seat) for seat in range(count)]
        odds = [
            max(one for one, there in zip(odds, places, strict=True) if _same_place(here, there))
            if here
            else own
            for own, here in zip(odds, places, strict=True)
        ]
        return [one / sum(odds) for one in odds]

    def _by_half(self, lot: Lot, table: StillTable) -> list[float]:
        if self.line is None:
            return [1 / len(self.entries)] * len(self.entries)
        beyond = [die.x - self.line * table.width for die in lot.dice]
        on_the_right = fmean(x >= 0 for x in beyond)
        if 0 < on_the_right < 1:  # dice on both sides say less
            on_the_right = 0.9 if (on_the_right, fmean(beyond)) > (0.5, 0) else 0.1
        return [1 - on_the_right, on_the_right]

    def _are_swapped(self) -> bool:
        if self.line is None or not (first := self.place(0)) or not (second := self.place(1)):
            return False
        if _same_place(first, second):
            return 2 * sum(self.half_misled) > len(self.half_misled)
        return not _first_of_two(first, second)


def _entry(lot: Lot, table: StillTable) -> Point | None:
    longer = max(table.width, table.height)
    return (lot.entry[0] / longer, lot.entry[1] / longer) if lot.entry else None
