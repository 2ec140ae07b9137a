"""What gestures mean in Cubilete: one set, which goes round and may land anywhere."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from device.referee.chances import AT_TIMES, HARDLY_EVER, OFTEN, RARELY, SELDOM
from device.referee.gestures import Changed, Threw
from device.referee.going_round import GoingRound, throwers
from device.referee.history import History
from device.referee.layout import Hand, as_thrown, counted
from device.referee.observed import Observed
from rules import moves
from rules.cubilete import ranking
from rules.cubilete.match import Cubilete
from rules.game import Game
from rules.rulings import Illegal, Message, dashed, say
from vision.table import Landed

STILL_MY_TURN, I_HAD_STOPPED = 0, 1  # the left button, and the right


def _game(history: History) -> Cubilete:
    return cast(Cubilete, history.game)


def _throws(history: History) -> list[moves.Throw | moves.Reroll]:
    return [step.move for step in history.steps if isinstance(step.move, moves.Throw | moves.Reroll)]


def _said_he_stopped(history: History) -> bool:
    turn = _game(history).turn
    said = [step.move for step in history.steps[-1:] if step.seen_at is None]
    return turn is not None and said == [moves.Stand(turn.seat)]


def _played(history: History, observed: Observed, move: moves.Move, dice: Hand = ()) -> list[History]:
    """Plays a move. A round that ends with a throw missed may also be void, so the table is asked."""
    found = history.then(observed.time, move, dice=dice)
    if not found or not history.missed or len(found[0].game.results) <= len(history.game.results):
        return found
    for void in history.then(observed.time, moves.Void(guessed=True)):
        if isinstance(move, moves.Throw) and _game(found[0]).in_turn:
            found += void.then(observed.time, moves.Throw(_game(void).leader, move.dice), dice=dice)
        else:
            found.append(void)
    return [replace(one, missed=frozenset()) for one in found]


def _chance_of_keeping(change: Changed) -> float:
    """The chance of this keep. Only the best group counts, so a sensible player keeps just that."""
    kept, held = (ranking.group(counted(hand)) for hand in (change.stayed, change.stayed + change.picked))
    return AT_TIMES ** (kept.size < held.size) * OFTEN ** (kept.size < len(change.stayed))


def _against_custom(history: History, observed: Observed, lot: Landed) -> float:
    """The chance that five fresh dice break the custom: a player who is behind throws on, and else stops."""
    return SELDOM if history.seats.names_someone(lot, observed.table) else HARDLY_EVER


def _unless_a_carabina(chance: float, lot: Landed) -> float:
    """Drops the custom's `chance` for a carabina: it ends the round, so no later throw could undo a guess."""
    return 1 if ranking.carabina("".join(die.face for die in lot.dice)) else chance


class CubileteGestures(GoingRound):
    revisable_hands = 2

    def outcome(self, game: Game) -> Message:
        # The outcome names whose turn it is, so that histories which differ only in that lead to a question.
        match = cast(Cubilete, game)
        where = say("turn-of", seat=match.turn.seat) if match.turn else say("leads", seat=match.leader)
        return say("outcome", score=dashed(match.score), where=where)

    def hands_over(self, history: History) -> float:
        game = _game(history)
        return SELDOM if game.in_turn and not game.beating else 1

    def next_turn(self, history: History, observed: Observed, threw: Threw) -> Iterator[History]:
        game, lot = _game(history), threw.lot
        named = history.seats.names_someone(lot, observed.table)
        done = game.round.turns[: -1 if game.throws_left else None]
        for turn in done if named and game.round.winner is None else ():
            yield history.thrown_by(turn.seat, lot, observed).with_spare(lot).by_chance(RARELY)
        gave_up = game.in_turn and not game.beating and history.layout.hands[0] and not history.missed
        history = history.by_chance(
            _unless_a_carabina(_against_custom(history, observed, lot), lot) if gave_up else 1
        )
        ends_the_game = game.in_turn and game.play(moves.Decide())[0].over
        for start in _played(history, observed, moves.Decide()) if ends_the_game else [history]:
            for seat, throwing in throwers(
                start.or_rematch(observed.time, start.game.next_leader), observed, lot
            ):
                for after in _played(throwing, observed, moves.Throw(seat, threw.faces), as_thrown(lot.dice)):
                    # `holding` clears `blind`, but the round still has a missed throw.
                    yield replace(after.holding(0, as_thrown(lot.dice)), missed=after.missed)

    def same_turn(
        self, history: History, observed: Observed, seat: int, change: Changed
    ) -> Iterator[History]:
        game, thrown = _game(history), change.how == "thrown"
        if not thrown or not game.throws_left or _said_he_stopped(history):
            if change.stayed:
                yield from change.as_a_foul(history, observed, seat, "reroll" if thrown else "turned")
        else:
            unusual = _against_custom(history, observed, change.lot)
            all_five = unusual if game.beating else _unless_a_carabina(AT_TIMES, change.lot)
            throwing = history.thrown_by(seat, change.lot, observed)
            throwing = throwing.by_chance(_chance_of_keeping(change) if change.stayed else all_five)
            for after in _played(throwing, observed, change.reroll(seat), change.hand):
                yield replace(after.holding(0, change.hand), missed=after.missed)

    def at_rest(self, history: History, observed: Observed, long_still: bool) -> list[History]:
        game = _game(history)
        if (
            not game.turn
            or not game.in_turn
            or any(die.sure for lot in history.layout.waiting for die in lot.dice)
        ):
            return []
        gone = [observed.is_gone(one.die) for one in history.layout.hands[0]]
        if game.beating and all(gone):
            return _played(history, observed, moves.Stand(game.turn.seat))
        return self.at_end(history, observed) if long_still and not any(gone) else []

    def at_end(self, history: History, observed: Observed) -> list[History]:
        game = _game(history)
        last = game.in_turn and len(game.round.turns) == len(game.round.order)
        return _played(history, observed, moves.Decide()) if last else []

    def called(self, histories: list[History], side: int) -> list[History]:
        game, throws = _game(histories[0]), _throws(histories[0])
        shown = throws[-1] if throws else None
        # Five fresh dice were either a new turn or the same one. Each button picks one of the two.
        wanted = moves.Reroll if side == STILL_MY_TURN else moves.Throw
        fresh_five = isinstance(shown, moves.Throw) or (shown is not None and not shown.kept)
        fitting = [
            history
            for history in histories
            if len(its := _throws(history)) == len(throws) > 0 and its[:-1] == throws[:-1]
            if isinstance(its[-1], wanted) and its[-1].dice == throws[-1].dice
        ]
        if fitting and fresh_five and not isinstance(shown, wanted):
            return fitting[:1]
        if side == STILL_MY_TURN and isinstance(shown, moves.Reroll):
            return fitting
        if side == I_HAD_STOPPED and game.turn and game.throws_left and not _said_he_stopped(histories[0]):
            return histories[0].then(None, moves.Stand(game.turn.seat))
        raise Illegal("C2", "turn-was-over" if side == STILL_MY_TURN else "no-turn-to-stop")


GESTURES = CubileteGestures
