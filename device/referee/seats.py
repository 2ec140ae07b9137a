"""Who threw a lot, learned from each player's earlier throws.

There are two signs: the arm, by where it comes from and how it looks, and for opposed players the half on
which the dice lie. The half is trusted as far as it has named the right thrower lately.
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

_SPREAD_DEGREES = 28  # how much the bearing of one player's arm varies
_SAME_PLACE_DEGREES = 40  # two players whose arms are no further apart go by the halves
_SPREAD_NATS = 0.25  # how much the log of one colour varies, as the light on it changes
_SAME_BEARING_ODDS = 8.0  # so many times likelier from the same player than from a stranger
_SAME_COLOUR_ODDS = 2.0  # likewise
_ARMS_KEPT = 8  # fewer follow a change of chairs sooner; more shrug off a wrong arm
_THROWS_JUDGED = 12  # the halves are judged by this many of the latest throws
_NAMED_CHANCE = 0.6  # a seat that is likelier than this to have thrown is named by the signs
_MOSTLY_ON_A_HALF, _PARTLY_ON_A_HALF = 0.9, 0.1  # the chance of a half that has only some of a lot's dice
_WRONG_SIDE_NATS = 8.0  # the cost of the first-named player sitting, or throwing, on the second's side


def _first_of_two(one: float, other: float) -> bool:
    """Whether bearing `one` is the first player's: further left or, if they differ more in height, above."""
    across, down = (way(math.radians(other)) - way(math.radians(one)) for way in (math.cos, math.sin))
    return (across if abs(across) >= abs(down) else down) > 0


def _colour_odds(one: Colour | None, other: Colour | None) -> float:
    """How many times likelier these two colours are from one player than from two."""
    if one is None or other is None:
        return 1
    blue, green, red = (math.log((a + 10) / (b + 10)) for a, b in zip(one, other, strict=True))
    apart = math.hypot(green, 2 * (red - green), 2 * (blue - green)) / _SPREAD_NATS
    return AT_TIMES + _SAME_COLOUR_ODDS / (1 + apart**2 / 2) ** 2


@lru_cache(maxsize=256)
def _odds(arm: Arm, own: tuple[Arm, ...]) -> float:
    """How many times likelier this arm is from the player whose arms were `own` than from a stranger."""
    each = (
        _SAME_BEARING_ODDS / (1 + (arm.degrees_from(one) / _SPREAD_DEGREES) ** 2) ** 2
        * _colour_odds(arm.skin, one.skin) * _colour_odds(arm.sleeve, one.sleeve)
        for one in own
    )  # fmt: skip
    return STRANGE_ARM + fmean(each) if own else 1


@dataclass(frozen=True, slots=True)
class Seats:
    arms: tuple[tuple[Arm, ...], ...]  # by seat, the latest arms
    line: float | None  # between the halves, as a share of the width; None if the dice go round
    on_own_half: tuple[bool, ...] = ()  # for each of the latest throws that opened a turn
    alike: bool = False  # the dice go round, and the players' first arms all looked the same
    swapped: bool = False  # the first of two opposed players sits where the second should

    def renumbered(self, seats: Iterable[int | None]) -> "Seats":
        """Each of `seats` is an old seat's number, or None for a newcomer or a player who has left."""
        known: dict[int | None, tuple[Arm, ...]] = dict(enumerate(self.arms))
        return replace(self, arms=tuple(known.get(old, ()) for old in seats))

    def for_game(self, game: Game) -> "Seats":
        """Adds the players who have joined the game, and forgets the arms of those who have left."""
        return self.renumbered(seat if seat in game.seated else None for seat in range(len(game.score)))

    def only_the_well_known(self) -> "Seats":
        """Forgets seats with only a few arms, which may all be tosses that were given to the wrong player."""
        return self.renumbered(n if len(own) > _ARMS_KEPT // 2 else None for n, own in enumerate(self.arms))

    def usual_arm(self, seat: int) -> Arm | None:
        """The seat's arm whose bearing is nearest to all its others."""
        own = self.arms[seat]
        return min(own, key=lambda arm: sum(map(arm.degrees_from, own)), default=None)

    def chances(self, lot: Landed, table: StillTable) -> list[float]:
        """For each seat, the chance that it threw this lot."""
        odds = [_odds(lot.arm, own) if lot.arm and not self.alike else 1 for own in self.arms]
        if self.line is not None:
            if lot.arm and not any(self.arms):  # the other player is likely to sit opposite this arm
                odds[_first_of_two(lot.arm.bearing, lot.arm.bearing + 180)] *= AT_TIMES
            no_arms = not lot.arm and not any(self.arms)
            misled = math.exp(-_WRONG_SIDE_NATS) if no_arms else self._on_the_other_half()
            right = self._on_the_right(lot, table)
            right += (1 - 2 * right) * misled
            odds = [odds[0] * (1 - right), odds[1] * right]
        return [one / sum(odds) for one in odds]

    def names_someone(self, lot: Landed, table: StillTable) -> bool:
        return max(self.chances(lot, table)) > _NAMED_CHANCE

    def after(self, seat: int, lot: Landed, table: StillTable, opens_turn: bool) -> tuple[float, "Seats"]:
        """The cost of this seat having thrown the lot, and the seats as known from then on."""
        chances, seats = self.chances(lot, table), self
        # A whole throw pays its full cost, or a history could gain by muddling whose arm is whose.
        more = cost(chances[seat] / (1 if lot.arm and len(lot.dice) == HAND else max(chances)))
        if opens_turn and self.line is not None:
            own_half = (self._on_the_right(lot, table) > 0.5) == seat
            seats = replace(seats, on_own_half=(*self.on_own_half, own_half)[-_THROWS_JUDGED:])
        if lot.arm and not self.alike:
            # An arm that is like nobody's still costs, or a history with its seats shifted would go free.
            more = max(more, min(cost(AT_TIMES), cost(_odds(lot.arm, self.arms[seat]))))
            seats = replace(seats, arms=put(self.arms, seat, (*self.arms[seat], lot.arm)[-_ARMS_KEPT:]))
            seats = replace(seats, swapped=seats._are_swapped(), alike=seats._began_alike())
        return more + _WRONG_SIDE_NATS * (seats.swapped > self.swapped), seats

    def _on_the_other_half(self) -> float:
        """The chance that a throw lands on the other player's half.

        A table either keeps to its halves or throws anywhere, and its latest throws say which.
        """
        if self._sit_together():
            return STRAY
        by_halves = math.prod(1 - STRAY if own else STRAY for own in self.on_own_half)
        anywhere = 0.5 ** len(self.on_own_half)
        return (by_halves * STRAY + anywhere / 2) / (by_halves + anywhere)

    def _on_the_right(self, lot: Landed, table: StillTable) -> float:
        """The chance that the lot belongs to the right half. A lot that lies across the line is less sure."""
        beyond = [die.x - (self.line or 0) * table.width for die in lot.dice]
        share = fmean(x >= 0 for x in beyond)
        if share in (0, 1):
            return share
        return _MOSTLY_ON_A_HALF if (share, fmean(beyond)) > (0.5, 0) else _PARTLY_ON_A_HALF

    def _began_alike(self) -> bool:
        if self.line is not None or {len(own) for own in self.arms} != {1}:
            return False
        return all(_odds(own[0], self.arms[0]) > _SAME_BEARING_ODDS / 3 for own in self.arms)

    def _sit_together(self) -> bool:
        first, second = self.usual_arm(0), self.usual_arm(1)
        return bool(first and second and first.degrees_from(second) < _SAME_PLACE_DEGREES)

    def _are_swapped(self) -> bool:
        if self.line is None or not (first := self.usual_arm(0)) or not (second := self.usual_arm(1)):
            return False
        if self._sit_together():
            return 2 * sum(self.on_own_half) < len(self.on_own_half)
        return not _first_of_two(first.bearing, second.bearing)
