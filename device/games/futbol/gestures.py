"""What gestures mean in Futbol Cacho, with one set of dice or two."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from device.referee.chances import AT_TIMES, HARDLY_EVER, SELDOM
from device.referee.gestures import Changed, Gesture, Gestures, Handed, Threw
from device.referee.history import History
from device.referee.layout import as_thrown
from device.referee.observed import Observed
from rules import dice as faces
from rules import moves
from rules.futbol.match import Futbol
from rules.futbol.pitch import zone_name
from rules.futbol.state import SEATS
from rules.game import Game
from rules.rulings import Illegal, Message, dashed, say
from vision.table import Landed

_FOULS: dict[str, moves.FoulKind] = {
    "thrown": "reroll",
    "turned": "turned",
    "turned over": "volteo",
    "laid out": "kept",
}


def _game(history: History) -> Futbol:
    return cast(Futbol, history.game)


def _decided(history: History, observed: Observed) -> list[History]:
    """The history once its hand has ended. After a throw that was missed, either may have won it."""
    hand = _game(history).hand
    if not hand.in_play or not (any(hand.dice) or history.missed):
        return [history]
    if history.missed:
        seeing = replace(history, missed=frozenset(), layout=history.layout.cleared())
        return [
            after for seat in SEATS for after in seeing.then(observed.time, moves.Award(seat, guessed=True))
        ]
    if hand.complete:
        game = _game(history)
        conceded = game.ahead is not None and game.may_reroll(1 - game.ahead)
        return history.then(observed.time, moves.Decide(), chance=AT_TIMES if conceded else 1)
    return history.then(observed.time, moves.Void(guessed=True), chance=HARDLY_EVER)


def _cleared_unseen(history: History, opener: int) -> list[History]:
    """Guesses a missed despeje when the loser throws first, since he is captain only after a despeje."""
    game, winner = _game(history), 1 - opener
    if game.may_clear != winner or game.shot:
        return []
    despejes = (moves.Despeje(winner, pips, guessed=True) for pips in faces.PIPS)
    return [after for move in despejes for after in history.then(None, move, chance=HARDLY_EVER)]


def _too_late(game: Futbol, move: moves.Move) -> bool:
    """Whether this move is unlawful only because the hand is over."""
    try:
        game.play(move)
    except Illegal as refusal:
        return refusal.message.key == "hand-over"
    return False


def _dice_showing(history: History, observed: Observed, side: int) -> int:
    return sum(one.die.id in observed.showing for one in history.layout.hands[side])


class FutbolGestures(Gestures):
    opposed = True
    revisable_hands = 3

    def dice_on(self, game: Game, side: int) -> str | None:
        return game.dice[side]

    def awaits_dice(self, game: Game, side: int) -> bool:
        match = cast(Futbol, game)
        if not match.dice[side]:
            return match.kicked_off
        return match.hand.in_play and (match.may_reroll(side) or match.could_turn_it(side))

    def outcome(self, game: Game) -> Message:
        return say("outcome", score=dashed(game.score), where=zone_name(cast(Futbol, game).pitch.ball))

    def _one_set(self, history: History) -> bool:
        return history.one_set if self.sets == "auto" else self.sets == "1"

    def laying_out(self, history: History) -> tuple[int, ...]:
        game = _game(history)
        return game.behind if self._one_set(history) and game.hand.complete and not game.hand.final else ()

    def meanings(self, history: History, observed: Observed, gesture: Gesture) -> Iterator[History]:
        match gesture:
            case Threw(lot) if len(lot.dice) == faces.HAND:
                for side in SEATS:
                    yield from self._first_throw(history, observed, side, gesture)
            case Threw(lot) if len(lot.dice) == 1:
                for side in SEATS:
                    yield from self._single_die(history, observed, side, lot)
            case Changed():
                yield from self._changed(history, observed, gesture)
            case Handed(side, lot) if self.sets != "2" and not _dice_showing(history, observed, 1 - side):
                game = _game(history)
                early = game.hand.complete and game.ahead != side and game.may_reroll(side)
                yield history.thrown_by(side, lot, observed).with_spare(lot).by_chance(SELDOM if early else 1)

    def _first_throw(
        self, history: History, observed: Observed, side: int, threw: Threw
    ) -> Iterator[History]:
        game, lot = _game(history), threw.lot
        history = history.thrown_by(side, lot, observed, opens_turn=True)
        if _dice_showing(history, observed, side) > 1:
            history = history.by_chance(HARDLY_EVER)
        starts = [history]
        if game.hand.in_play and game.dice[side]:
            stood = game.ahead == side == game.before.captain or not game.may_reroll(side)
            gave_up = game.hand.complete and not stood and not history.missed
            starts = _decided(history.by_chance(SELDOM if gave_up else 1), observed)
        for start in starts + [after for decided in starts for after in _cleared_unseen(decided, side)]:
            start = start.or_rematch(observed.time, None)
            now = _game(start)
            first = not now.hand.in_play or not any(now.dice)
            early = first and not now.hand.shoot_out and now.pitch.captain == 1 - side
            if first:
                start = replace(start, layout=start.layout.cleared())
            else:  # if the other's dice are hidden, there are as many sets as in the last hand
                left = start.one_set or start.gathered(observed, 1 - side)
                start = replace(start, one_set=left and not _dice_showing(start, observed, 1 - side))
            throw, hand = moves.Throw(side, threw.faces), as_thrown(lot.dice)
            for after in start.then(observed.time, throw, chance=SELDOM if early else 1, dice=hand):
                yield after.holding(side, hand)

    def _single_die(self, history: History, observed: Observed, side: int, lot: Landed) -> Iterator[History]:
        game, face, die = _game(history), lot.dice[0].face, as_thrown(lot.dice)
        if game.pitch.captain is None or game.over:
            tossing = history.or_rematch(observed.time, None).by_chance(AT_TIMES if game.over else 1)
            found = tossing.then(observed.time, moves.Toss(side, face), dice=die)
        elif history.missed:
            return
        else:
            rerolling = side != game.before.captain and game.hand.in_play and game.may_reroll(side)
            gave_up = rerolling and _dice_showing(history, observed, side) == faces.HAND - 1
            found = history.then(
                observed.time, moves.Despeje(side, face), chance=SELDOM if gave_up else 1, dice=die
            )
        for after in found:
            yield replace(after, layout=after.layout.cleared()).thrown_by(side, lot, observed).with_spare(lot)

    def _changed(self, history: History, observed: Observed, change: Changed) -> Iterator[History]:
        game, side, one_set, untouched = _game(history), change.side, self._one_set(history), history
        if change.how in ("thrown", "laid out") or one_set:
            history = history.thrown_by(side, change.lot, observed)
        clearing_up = not one_set and game.hand.complete and history.gathered(observed, 1 - side)
        played, chance = self._moves(history, change)
        before = history
        if game.hand.winner is not None and clearing_up:
            chance *= HARDLY_EVER
        elif (
            not one_set and change.how == "thrown" and _has_picked_up(history, observed, 1 - side, change.lot)
        ):
            before = next(iter(history.then(observed.time, moves.PickUp(1 - side))), history)
        lawful = before.then(observed.time, *played, chance=chance, dice=change.hand) if played else []
        yield from (after.holding(side, change.hand) for after in lawful)

        if not (change.stayed or change.how == "laid out"):
            return  # five new dice are the next hand, and never a foul
        if (clearing_up and not (lawful and game.hand.in_play)) or (played and _too_late(game, played[0])):
            yield history.by_chance(SELDOM).holding(side, change.void_hand)
        elif not lawful:
            cheating = untouched.by_chance(AT_TIMES ** len(played[1:]))
            yield from change.as_a_foul(cheating, observed, side, _FOULS[change.how])

    def _moves(self, history: History, change: Changed) -> tuple[list[moves.Move], float]:
        """The moves that a change of dice is if lawful, and how likely a sensible player is to make them."""
        game, side = _game(history), change.side
        if change.how == "turned over":
            volteos: list[moves.Move] = [moves.Volteo(side, one.counts_as) for one in change.picked]
            chance = SELDOM if game.ahead == side else 1
            if side in self.laying_out(history):  # a hand is laid out again only to win with it
                wins = any(_game(after).ahead == side for after in history.then(None, *volteos))
                chance = SELDOM if not wins else AT_TIMES if game.may_reroll(side) else 1
            if any(one.die.face != one.counts_as for one in change.picked) and history.has_just_fouled:
                chance *= SELDOM  # what looked like a foul was the first half of this volteo
            return volteos, chance * AT_TIMES ** (len(volteos) - 1)
        if change.how != "thrown":
            return [], 1
        if not game.hand.complete or (side in history.missed and not change.stayed):
            chance = SELDOM
        elif game.ahead != side:
            chance = 1
        elif side != game.before.captain:
            chance = AT_TIMES
        else:
            chance = SELDOM if change.stayed else HARDLY_EVER
        return [change.reroll(side)], chance

    def at_rest(self, history: History, observed: Observed, long_still: bool) -> list[History]:
        game, showing = _game(history), [_dice_showing(history, observed, side) for side in SEATS]
        if history.one_set and all(showing):
            history = replace(history, one_set=False)
        if history.missed:  # a hand that is all back on the table was not thrown after all
            history = replace(history, missed=frozenset(s for s in history.missed if showing[s] < faces.HAND))
        gathered, one_set = all(history.gathered(observed, side) for side in SEATS), self._one_set(history)
        if gathered and game.hand.winner is not None and not any(map(game.could_turn_it, game.behind)):
            return [
                replace(history, layout=replace(history.layout, hands=((), ())))
            ]  # no volteo can reopen it
        if not game.hand.in_play or any(die.sure for lot in history.layout.waiting for die in lot.dice):
            return [history]
        may_go_on = not game.hand.complete or any(map(game.may_reroll, game.behind))
        if one_set:
            ended = (gathered or long_still) and not may_go_on
        else:
            ended = (gathered and (game.hand.complete or bool(history.missed))) or (
                long_still and not may_go_on
            )
        # A shoot-out would clear the dice, and with them the chance of a volteo.
        if game.ahead is None and not history.missed and (one_set or not gathered):
            ended = False
        return (_decided(history, observed) if ended else []) or [history]

    def at_end(self, history: History, observed: Observed) -> list[History]:
        return _decided(history, observed) if _game(history).hand.complete else []

    def called(self, histories: list[History], side: int) -> list[History]:
        def sat_down(history: History) -> list[History]:
            # Dice that still lie from the last hand do not make the call late: that hand is decided first.
            won = _game(history).ahead is not None
            return history.then(None, moves.SitDown(side)) or (
                history.then(None, moves.Decide(), moves.SitDown(side)) if won else []
            )

        if not sat_down(histories[0]):
            histories[0].game.play(moves.SitDown(side))
        return [after for history in histories for after in sat_down(history)]


def _has_picked_up(history: History, observed: Observed, side: int, lot: Landed) -> bool:
    """Whether this side had dice in the cup for its re-roll before the lot landed."""
    game = _game(history)
    picked_up = any(observed.left_before(one.die, lot) for one in history.layout.hands[side])
    return picked_up and game.hand.in_play and game.may_reroll(side) and not game.hand.in_cup[side]


GESTURES = FutbolGestures
