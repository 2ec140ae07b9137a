"""What gestures mean on a score sheet. No camera sees a box, so a turn that ends fills the one on offer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from device.referee.chances import AT_TIMES, HARDLY_EVER, RARELY, SELDOM
from device.referee.gestures import Changed, Threw
from device.referee.going_round import GoingRound, throwers
from device.referee.history import History
from device.referee.layout import as_thrown, stand_ins
from device.referee.observed import Observed
from rules import moves
from rules.dice import opposite
from rules.game import Game
from rules.rulings import Illegal, Message, dashed, say
from rules.sheet.match import SheetGame
from vision.table import Landed

_TELLING_ODDS = 1.5  # an arm points to a thrower only if one seat is this much likelier than another
_MOST_ASKED = 2  # how many possible volteos a question offers, when an owed one was not seen
_UNSEEN_MOVES = (moves.Pick, moves.Score, moves.Decide)


def _game(history: History) -> SheetGame:
    return cast(SheetGame, history.game)


def _seems_done(game: SheetGame) -> bool:
    return game.turn is not None and bool(game.turn.box or game.turn.picked or game.turn.stood)


def _cannot_improve(game: SheetGame) -> bool:
    """Whether the dice are all that some box could ask for, or no box has anything to give."""
    most = {box: game.terms.most(game.sheet, box) for box in game.lawful_boxes}
    return bool(most) and (not any(most.values()) or any(game.points(box) >= most[box] > 0 for box in most))


def _chance_of_stopping(history: History) -> float:
    """The chance that the latest turn ends as it lies."""
    game = _game(history)
    return (
        1 if not game.throws_left or history.missed or _seems_done(game) or _cannot_improve(game) else RARELY
    )


def _overlooks_a_volteo(game: SheetGame) -> bool:
    """Whether a volteo that is still his would score more than the dice do as they lie."""
    terms, turn, boxes = game.terms, game.turn, game.lawful_boxes
    if turn is None or not boxes or turn.picked:
        return False
    turned = [turn.turning(some) for some in terms.turnings(turn)]
    most = max((terms.points(game.sheet, one, box) for one in turned for box in boxes), default=0)
    return most > game.points(boxes[0])


def _no_arm_tells(history: History, observed: Observed, lot: Landed) -> bool:
    chances = history.seats.chances(lot, observed.table)
    return max(chances) < _TELLING_ODDS * min(chances)


def _chance_of_keeping(game: SheetGame, kept: str, by_the_turn: bool) -> float:
    """The chance of a re-roll that keeps these dice. With `by_the_turn`, no arm tells who threw."""
    if not kept:
        if _seems_done(game):
            return RARELY
        return 1 if by_the_turn else RARELY if _cannot_improve(game) else SELDOM
    alike = Counter(min(face, opposite(face)) if game.terms.volteos[-1] else face for face in kept)
    for_an_escalera = len(set(kept)) == len(kept)
    return 1 if for_an_escalera or min(alike.values()) > 1 else AT_TIMES


def _thrown_idly(history: History, observed: Observed, lot: Landed, lawful: str) -> Iterator[History]:
    """Reads a lot as an idle throw, out of turn. If the turn has no throw left, its `lawful` dice stand."""
    game = _game(history)
    idle = history.with_spare(lot) if game.throws_left else history.holding(0, stand_ins(lot.dice, lawful))
    chances = history.seats.chances(lot, observed.table)
    for seat in (seat for seat in game.seated if _TELLING_ODDS * chances[seat] > max(chances)):
        if seat != game.up_next and not (game.throws_left and seat == game.to_move):
            chance = RARELY if lot.arm and seat not in game.due else HARDLY_EVER
            yield idle.thrown_by(seat, lot, observed).by_chance(chance)


class SheetGestures(GoingRound):
    revisable_hands = 4

    def outcome(self, game: Game) -> Message:
        sheets = cast(SheetGame, game)
        where = say("turn-of", seat=sheets.turn.seat if sheets.turn else sheets.up_next)
        if sheets.turn and sheets.turn.box:
            where = say("box-of", seat=sheets.turn.seat, box=sheets.label(sheets.turn.box))
        return say("outcome", score=dashed(sheets.score), where=where)

    def hands_over(self, history: History) -> float:
        return max(AT_TIMES, _chance_of_stopping(history)) if _game(history).lawful_boxes else SELDOM

    # Ending a turn

    def _offered(self, history: History, time: float | None, final: bool) -> list[History]:
        """Writes the box on offer. Unless that is `final`, a further throw or volteo reopens the turn."""
        game = _game(history)
        box = game.offer(self.advise(game))
        if box is None or game.turn is None:
            return []
        if final:
            return history.then(time, moves.Score(game.turn.seat, box.name))
        advised = [] if box == game.offer() else [moves.Pick(game.turn.seat, box.name)]
        return history.then(time, *advised, moves.Decide())

    def _turned_unseen(self, history: History, time: float | None) -> list[History]:
        """Guesses the likeliest volteos when an owed one was not seen. They tie, so the table is asked."""
        game, by_box = _game(history), dict[object, History]()
        assert game.turn
        turned = [
            after
            for some in game.terms.turnings(game.turn)
            for one in history.then(
                time, *(moves.Volteo(game.turn.seat, face, guessed=True) for face in some)
            )
            for after in self._offered(one, time, final=False)
        ]
        turned.sort(key=lambda one: -sum(one.game.score))
        for one in turned:
            by_box.setdefault(_game(one).written[-1].box, one)
        others = (one for one in turned if one.game.score != turned[0].game.score)
        likeliest = [*by_box.values(), *others][:_MOST_ASKED]
        return [one.by_chance(HARDLY_EVER) for one in likeliest]

    def _ended(self, history: History, time: float | None, final: bool) -> list[History]:
        if not _game(history).in_turn:
            return [history]
        as_it_lies = history.by_chance(AT_TIMES if _overlooks_a_volteo(_game(history)) else 1)
        return self._offered(as_it_lies, time, final) or self._turned_unseen(history, time)

    # Gestures

    def next_turn(self, history: History, observed: Observed, threw: Threw) -> Iterator[History]:
        game, lot = _game(history), threw.lot
        by_the_turn = _no_arm_tells(history, observed, lot) and game.throws_left and not _seems_done(game)
        stops = RARELY if by_the_turn else _chance_of_stopping(history)
        for ended in self._ended(history.by_chance(stops), observed.time, final=True):
            if ended.missed:
                ended = next(iter(ended.then(observed.time, moves.Void(guessed=True))), ended)
            for seat, throwing in throwers(ended.or_rematch(observed.time, None), observed, lot):
                twice_running = seat == game.to_move != game.up_next
                throw, hand = moves.Throw(seat, threw.faces), as_thrown(lot.dice)
                for after in throwing.then(observed.time, throw, chance=AT_TIMES**twice_running, dice=hand):
                    yield after.holding(0, hand)
        if observed.sees_arms and game.turn and not game.over:
            yield from _thrown_idly(history, observed, lot, game.turn.dice)

    def same_turn(
        self, history: History, observed: Observed, seat: int, change: Changed
    ) -> Iterator[History]:
        game, lawful = _game(history), []
        if change.how == "thrown":
            reroll, by_the_turn = change.reroll(seat), _no_arm_tells(history, observed, change.lot)
            throwing = history.thrown_by(seat, change.lot, observed)
            lawful = throwing.then(
                observed.time,
                reroll,
                chance=_chance_of_keeping(game, reroll.kept, by_the_turn),
                dice=change.hand,
            )
        elif change.how == "turned over":
            volteos = [moves.Volteo(seat, one.counts_as) for one in change.picked]
            chance = AT_TIMES if game.throws_left else 1
            if history.has_just_fouled and any(one.die.face != one.counts_as for one in change.picked):
                chance *= HARDLY_EVER  # what looked like a foul was the first half of this volteo
            lawful = history.then(observed.time, *volteos, chance=chance, dice=change.hand)
        yield from (after.holding(0, change.hand) for after in lawful)
        idle = sum(one.die.face != one.counts_as for one in change.stayed) > 1
        if lawful or idle or not change.stayed:
            return
        if change.how == "thrown":
            yield from change.as_a_foul(history, observed, seat, "reroll")
        else:
            over = change.how == "turned over" and game.terms.volteos[-1]
            yield from change.as_a_foul(history, observed, seat, "volteo" if over else "turned")

    def at_rest(self, history: History, observed: Observed, long_still: bool) -> list[History]:
        waiting = any(die.sure for lot in history.layout.waiting for die in lot.dice)
        if not long_still or waiting or not _game(history).in_turn:
            return []
        if not _game(history).throws_left and history.gathered(observed, 0):
            return self._ended(history, observed.time, final=False)
        return self.at_end(history, observed)

    def at_end(self, history: History, observed: Observed) -> list[History]:
        return self._offered(history, observed.time, final=False)

    # Buttons, taps and questions

    def told(self, history: History, move: moves.Move) -> list[History]:
        ends_the_turn = isinstance(move, moves.Throw | moves.Decide)
        advised = (
            self._offered(history, None, final=False) if ends_the_turn and self.advise(history.game) else []
        )
        return (advised[0] if advised else history).then(None, move)

    def called(self, histories: list[History], side: int) -> list[History]:
        """The right button picks the box that scores next most, and the left goes back."""
        game = _game(histories[0])
        if game.in_turn and not game.lawful_boxes:
            return self._turned_unseen(histories[0], None)
        boxes = game.lawful_boxes
        if game.turn is None or not boxes[1:] or game.over:
            raise Illegal("S5", "no-box-to-pick")
        now = game.turn.box or game.offer(self.advise(game))
        box = boxes[(boxes.index(now or boxes[0]) + (1 if side else -1)) % len(boxes)]
        return [
            after
            for history in histories
            for after in history.then(None, moves.Pick(game.turn.seat, box.name))
        ]

    def asking(self, game: Game, options: Sequence[Sequence[moves.Move]]) -> tuple[Message, ...] | None:
        sheets = cast(SheetGame, game)
        turned = [_as_turned(sheets, played) for played in options]
        if sheets.turn and all(turned):
            return say("which-volteo", seat=sheets.turn.seat), *filter(None, turned)
        return say("which-happened"), *(_first_seen(game, played) for played in options)


def _as_turned(game: SheetGame, played: Sequence[moves.Move]) -> Message | None:
    """The volteos that the moves make in the turn under way, and the box that follows."""
    for move in played:
        if not game.in_turn or not isinstance(move, (moves.Volteo, *_UNSEEN_MOVES)):
            break
        game, _ = game.play(move)
    if not (game.turn and game.turn.box and (faces := game.turn.turned)):
        return None
    box, points = game.label(game.turn.box), game.points(game.turn.box)
    return say("option-turned", count=len(faces), first=faces[0], last=faces[-1], box=box, points=points)


def _first_seen(game: Game, played: Sequence[moves.Move]) -> Message:
    """The first thing in the moves that anyone at the table could have seen."""
    for move in played:
        game, rulings = game.play(move)
        if rulings and not isinstance(move, (moves.Void, *_UNSEEN_MOVES)):
            return rulings[-1].message
    return say("option-undecided")


GESTURES = SheetGestures
