"""What gestures mean in any game in which one set of dice goes round the table."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol, cast

from device.referee.chances import AT_TIMES, HARDLY_EVER, RARELY
from device.referee.gestures import Changed, Gesture, Gestures, Handed, Threw
from device.referee.history import History
from device.referee.layout import as_thrown
from device.referee.observed import Observed
from rules import moves
from rules.dice import HAND
from rules.game import Game
from vision.table import Landed

_MOST_SKIPS = 3  # seats in a row that can be passed over


class Turn(Protocol):
    seat: int
    dice: str


class GoesRound(Protocol):
    """What the rules of such a game must offer."""

    openers: tuple[int, ...]  # who is still in the opening throw
    opening: tuple[str, ...]  # their dice so far
    in_opening: bool
    seated: tuple[int, ...]
    due: tuple[int, ...]  # who is still to throw in this round, in order
    turn: Turn | None  # the latest turn


class GoingRound(Gestures):
    opposed = False

    def dice_on(self, game: Game, side: int) -> str | None:
        turn = cast(GoesRound, game).turn
        return turn.dice if turn and side == 0 else None

    def awaits_dice(self, game: Game, side: int) -> bool:
        return any(game.dice) and not game.over

    def meanings(self, history: History, observed: Observed, gesture: Gesture) -> Iterator[History]:
        turn = cast(GoesRound, history.game).turn
        match gesture:
            case Threw(lot) if len(lot.dice) == HAND:
                for led in _with_a_leader(history, observed):
                    yield from self.next_turn(led, observed, gesture)
            case Threw(lot) if len(lot.dice) == 1:
                yield from _toss(history, observed, lot)
            case Changed() if turn:
                yield from self.same_turn(history, observed, turn.seat, gesture)
            case Handed(_, lot) if turn:
                handing = history.thrown_by(turn.seat, lot, observed).by_chance(self.hands_over(history))
                yield replace(handing, layout=handing.layout.holding(0, ())).with_spare(lot)

    @abstractmethod
    def next_turn(self, history: History, observed: Observed, threw: Threw) -> Iterator[History]:
        """The history after each thing that five fresh dice could mean, other than a re-roll."""

    @abstractmethod
    def same_turn(
        self, history: History, observed: Observed, seat: int, change: Changed
    ) -> Iterator[History]:
        """The history after each thing that a change to the dice of this seat's turn could mean."""

    @abstractmethod
    def hands_over(self, history: History) -> float:
        """The chance that the latest turn's player passes the dice on now."""


def throwers(history: History, observed: Observed, lot: Landed) -> Iterator[tuple[int, History]]:
    """Each seat that may be opening its turn with this lot, and the history after any skips before it.

    A seat is skipped only if the arm says who threw.
    """
    due = cast(GoesRound, history.game).due
    for passed, seat in enumerate(due[: 1 + _MOST_SKIPS * history.seats.names_someone(lot, observed.table)]):
        chance = RARELY * AT_TIMES ** (passed - 1) if passed else 1
        for skipped in history.then(observed.time, *map(moves.Skip, due[:passed]), chance=chance):
            yield seat, skipped.thrown_by(seat, lot, observed, opens_turn=True)


def _toss(history: History, observed: Observed, lot: Landed) -> Iterator[History]:
    """One die is the next toss of an opening or, before anyone has thrown five, a spare die."""
    start = history.or_rematch(observed.time, None).with_spare(lot)
    game = cast(GoesRound, start.game)
    if game.openers:
        seat = game.openers[len(game.opening)]
        tossing = replace(start, tossed=start.tossed | {lot.dice[0].id})
        tossing = tossing.thrown_by(seat, lot, observed, opens_turn=True)
        yield from tossing.then(observed.time, moves.Toss(seat, lot.dice[0].face), dice=as_thrown(lot.dice))
    if not any(history.game.dice):
        yield history.with_spare(lot).by_chance(RARELY)


def _with_a_leader(history: History, observed: Observed) -> list[History]:
    """The history when five dice land. If the opening is not over, a toss was missed and anyone may lead."""
    game = cast(GoesRound, history.game)
    if history.tossed:  # a tossed die that still lies there is not one of the five, so it was hardly a toss
        left_lying = len(history.tossed & observed.showing.keys())
        history = replace(history.by_chance(HARDLY_EVER**left_lying), tossed=frozenset())
    if not game.in_opening:
        return [history]
    history = replace(history, seats=history.seats.only_the_well_known())
    leads = (moves.SetRight(captain=seat, guessed=True) for seat in game.seated)
    return [led for move in leads for led in history.then(observed.time, move, chance=HARDLY_EVER)]
