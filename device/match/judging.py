"""The dice on the table as they were read, for the players to check before they have them judged."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from device.match import events
from device.referee.follower import Follower
from device.referee.lying import hands_lying
from rules.dice import HAND
from rules.game import Game, put


class Read(NamedTuple):
    face: str | None = None  # None for a die that does not show
    sure: bool = False
    id: int = 0


class Hand(NamedTuple):
    seat: int
    dice: tuple[Read, ...]  # five


@dataclass(frozen=True)
class Reading:
    hands: tuple[Hand, ...]  # one, or one for each side
    on_the_board: bool  # these dice are the hand that the board shows, though perhaps misread there
    seen_at: float | None

    @classmethod
    def of(cls, follower: Follower, game: Game) -> "Reading":
        """With no dice in view, the reading is one empty hand for the players to fill in."""
        table = follower.observed.table
        lying = hands_lying(follower.histories[0], table)
        on_the_board = any(hand.on_the_board for hand in lying)
        # Where the dice go round, only the latest turn has dice on the table.
        turn = getattr(game, "turn", None)
        due = turn.seat if turn and on_the_board else game.to_move or 0
        hands = (
            Hand(
                hand.side if follower.gestures.opposed else due,
                (*sorted(Read(die.face, die.sure, die.id) for die in hand.dice), *[Read()] * HAND)[:HAND],
            )
            for hand in lying
        )
        seen_at = table.time if lying and math.isfinite(table.time) else None
        return cls(tuple(hands) or (Hand(due, (Read(),) * HAND),), on_the_board, seen_at)

    def with_die(self, hand: int, place: int, face: str) -> "Reading":
        old = self.hands[hand]
        dice = put(old.dice, place, old.dice[place]._replace(face=face, sure=True))
        return replace(self, hands=put(self.hands, hand, old._replace(dice=dice)))

    def given_to(self, *seats: int) -> "Reading":
        return replace(
            self, hands=tuple(Hand(seat, one.dice) for seat, one in zip(seats, self.hands, strict=True))
        )

    def agreed(self) -> events.Judge:
        hands = tuple((seat, tuple((die.id, die.face or "") for die in dice)) for seat, dice in self.hands)
        return events.Judge(hands, self.on_the_board, self.seen_at)
