"""Whose arm is whose, learned from each player's throws.

Two signs say who threw: the arm, by where it comes from and how it looks, and for opposed players the half
on which the dice lie. The half is trusted as far as it has named the thrower lately.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean

from device.referee.chances import AT_TIMES, STRANGE_ARM, STRAY, cost
from rules.dice import HAND
from rules.game import Game, put
from vision.table import Arm, Colour, Landed, StillTable

_SPREAD_DEGREES = 28  # of one player's bearings
_SAME_PLACE_DEGREES = 40  # two players whose arms are no further apart go by the halves
_SPREAD_NATS = 0.25  # of one colour, as the light on it changes
_AT_HIS_SEAT, _LIKE_HIS = 8.0, 2.0  # times likelier than a stranger's: his very bearing, and his very colour
_ARMS_KEPT = 8  # fewer follow a change of chairs sooner; more shrug off a wrong arm
_THROWS_JUDGED = 12  # over which the halves' record is kept
_NAMED_CHANCE = 0.6
_RULE_OF_THE_TABLE_NATS = 8.0  # against the first of two players sitting second, or on the second half


def _first_of_two(one: float, other: float) -> bool:
    """The one further left, or the upper one if they sit more across the picture than beside each other."""
    across, down = (way(math.radians(other)) - way(math.radians(one)) for way in (math.cos, math.sin))
    return (across if abs(across) >= abs(down) else down) > 0


def _alike(one: Colour | None, other: Colour | None) -> float:
    if one is None or other is None:
        return 1
    blue, green, red = (math.log((a + 10) / (b + 10)) for a, b in zip(one, other, strict=True))
    apart = math.hypot(green, 2 * (red - green), 2 * (blue - green)) / _SPREAD_NATS
    return AT_TIMES + _LIKE_HIS / (1 + apart**2 / 2) ** 2


@lru_cache(maxsize=256)
def _odds(arm: Arm, own: tuple[Arm, ...]) -> float:
    """How much likelier this arm is from a player with those than from someone not yet seen."""
    each = (
        _AT_HIS_SEAT / (1 + (arm.degrees_from(one) / _SPREAD_DEGREES) ** 2) ** 2
        * _alike(arm.skin, one.skin) * _alike(arm.sleeve, one.sleeve)
        for one in own
    )  # fmt: skip
    return STRANGE_ARM + fmean(each) if own else 1


@dataclass(frozen=True, slots=True)
class Seats:
    arms: tuple[tuple[Arm, ...], ...]  # by seat
    line: float | None  # between the halves, as a share of the width; None if the dice go round
    on_own_half: tuple[bool, ...] = ()  # of the latest throws that opened a turn
    alike: bool = False  # the dice go round, and every player's first arm was like all the others
    swapped: bool = False  # the first of two opposed players sits where the second should

    def renumbered(self, seats: Iterable[int | None]) -> "Seats":
        """Each new seat is one of the old, or None for a newcomer or one who has left."""
        known: dict[int | None, tuple[Arm, ...]] = dict(enumerate(self.arms))
        return replace(self, arms=tuple(known.get(old, ()) for old in seats))

    def of(self, game: Game) -> "Seats":
        """With those who have joined the game, and without those who have left it."""
        return self.renumbered(seat if seat in game.seated else None for seat in range(len(game.score)))

    def only_the_well_known(self) -> "Seats":
        """Without the seats that no more than an opening has shown."""
        return self.renumbered(n if len(own) > _ARMS_KEPT // 2 else None for n, own in enumerate(self.arms))

    def usual_arm(self, seat: int) -> Arm | None:
        own = self.arms[seat]
        return min(own, key=lambda arm: sum(map(arm.degrees_from, own)), default=None)

    def chances(self, lot: Landed, table: StillTable) -> list[float]:
        """That each seat threw this lot."""
        odds = [_odds(lot.arm, own) if lot.arm and not self.alike else 1 for own in self.arms]
        if self.line is not None:
            if lot.arm and not any(self.arms):  # the other is likely to sit opposite
                odds[_first_of_two(lot.arm.bearing, lot.arm.bearing + 180)] *= AT_TIMES
            no_arms = not lot.arm and not any(self.arms)
            misled = math.exp(-_RULE_OF_THE_TABLE_NATS) if no_arms else self._on_the_other_half()
            right = self._on_the_right(lot, table)
            right += (1 - 2 * right) * misled
            odds = [odds[0] * (1 - right), odds[1] * right]
        return [one / sum(odds) for one in odds]

    def names_someone(self, lot: Landed, table: StillTable) -> bool:
        return max(self.chances(lot, table)) > _NAMED_CHANCE

    def after(self, seat: int, lot: Landed, table: StillTable, opens_turn: bool) -> tuple[float, "Seats"]:
        """The cost of this seat having thrown the lot, and the seats as known from then on."""
        chances, seats = self.chances(lot, table), self
        # A whole throw pays for vague seats too, or a history could gain by muddling them.
        more = cost(chances[seat] / (1 if lot.arm and len(lot.dice) == HAND else max(chances)))
        if opens_turn and self.line is not None:
            own_half = (self._on_the_right(lot, table) > 0.5) == seat
            seats = replace(seats, on_own_half=(*self.on_own_half, own_half)[-_THROWS_JUDGED:])
        if lot.arm and not self.alike:
            # An arm that is nobody's is still a surprise, or seats that had slipped would go free.
            more = max(more, min(cost(AT_TIMES), cost(_odds(lot.arm, self.arms[seat]))))
            seats = replace(seats, arms=put(self.arms, seat, (*self.arms[seat], lot.arm)[-_ARMS_KEPT:]))
            seats = replace(seats, swapped=seats._are_swapped(), alike=seats._began_alike())
        return more + _RULE_OF_THE_TABLE_NATS * (seats.swapped > self.swapped), seats

    def _on_the_other_half(self) -> float:
        """The chance of that, for a throw. A table either keeps to its halves, or throws anywhere."""
        if self._sit_together():
            return STRAY
        by_halves = math.prod(1 - STRAY if own else STRAY for own in self.on_own_half)
        anywhere = 0.5 ** len(self.on_own_half)
        return (by_halves * STRAY + anywhere / 2) / (by_halves + anywhere)

    def _on_the_right(self, lot: Landed, table: StillTable) -> float:
        """The chance of the right half. Dice on both sides say less."""
        beyond = [die.x - (self.line or 0) * table.width for die in lot.dice]
        share = fmean(x >= 0 for x in beyond)
        return share if share in (0, 1) else 0.9 if (share, fmean(beyond)) > (0.5, 0) else 0.1

    def _began_alike(self) -> bool:
        if self.line is not None or {len(own) for own in self.arms} != {1}:
            return False
        return all(_odds(own[0], self.arms[0]) > _AT_HIS_SEAT / 3 for own in self.arms)

    def _sit_together(self) -> bool:
        first, second = self.usual_arm(0), self.usual_arm(1)
        return bool(first and second and first.degrees_from(second) < _SAME_PLACE_DEGREES)

    def _are_swapped(self) -> bool:
        if self.line is None or not (first := self.usual_arm(0)) or not (second := self.usual_arm(1)):
            return False
        if self._sit_together():
            return 2 * sum(self.on_own_half) < len(self.on_own_half)
        return not _first_of_two(first.bearing, second.bearing)
