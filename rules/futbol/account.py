"""The account of a match of Futbol Cacho, and its line while it is played.

A record seldom says what a player chose not to do. So each move is split into steps: the choices that
must have been declined before it, then its own choice, and then the luck of its dice.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules import moves
from rules.account import Account, Cause, Ledger, Mistake, Point, Swing, decided_by, greatest
from rules.cache import Cache
from rules.chain import Chain
from rules.futbol.position import SAME_CHANCE, Play, Position, solution_for
from rules.futbol.solver import Solution
from rules.futbol.state import SEATS, FutbolState, Stage
from rules.moves import Move
from rules.rulings import Message, say

_MOVES_KEPT = 2048  # up to some 400 hands, a new move is then the only one that is worked out
_BY_THE_TABLE = moves.Allow | moves.Award | moves.Void | moves.SetRight


class _Step(NamedTuple):
    cause: Cause
    chance: float  # seat 0's chance after this step
    worth: float  # the same in the account's unit
    seat: int = 0  # whose choice it was
    mistake: Message | None = None
    earlier: bool = False  # the choice was declined before the move, which only reveals it
    closing: bool = False  # the step belongs to the last hand, which this move ends by beginning the next


def _step(cause: Cause, position: Position, chance: float | None = None) -> _Step:
    game, chance = position.game, position.chance if chance is None else chance
    if game.house.goals:
        return _Step(cause, chance, chance)
    first, second = game.before.score
    return _Step(cause, chance, first - second + 2 * chance - 1)


def _choice_step(position: Position, seat: int, made: Play, chance: float) -> _Step:
    choice, game = position.choice, position.game
    best = position.best_in_full() if choice and choice.seat == seat else Play("wait")
    mine, theirs = game.dice[seat], game.dice[1 - seat]
    mistake = say(
        "futbol-mistake",
        thrown=0 if not mine or game.hand.winner is not None else 1 + bool(theirs),
        mine=mine or "",
        theirs=theirs or "",
        best=best.named,
        made=made.named,
    )
    return _step("choices", position, chance)._replace(seat=seat, mistake=mistake if best != made else None)


class _MoveSplitter:
    """Splits one move into `steps`, starting from the position before it."""

    def __init__(self, position: Position) -> None:
        self.position, self.steps = position, list[_Step]()

    def decline(self, *stages: Stage, by: tuple[int, ...] = SEATS) -> None:
        while (choice := self.position.choice) and choice.stage in stages and choice.seat in by:
            step = _choice_step(self.position, choice.seat, choice.passing, choice.chances[choice.passing])
            self.steps.append(step._replace(earlier=True))
            self.position = self.position.passing()

    def decide(self) -> None:
        if self.position.game.hand.complete and self.position.game.hand.winner is None:
            self.decline("reroll", "volteo")
            self.reach("dice", self.position.game.play(moves.Decide())[0])

    def choose(self, seat: int, made: Play, chance: float) -> None:
        self.steps.append(_choice_step(self.position, seat, made, chance))

    def reach(self, cause: Cause, game: FutbolState) -> None:
        """With no goal limit, a goal is followed by the race for the next, which starts about even."""
        reached = self.position.at(game)
        self.position = reached.onward
        self.steps.append(_step(cause, reached))
        if not game.house.goals and self.position.game.before.score != game.before.score:
            self.steps.append(_step("clock", self.position))

    def close(self) -> None:
        self.decide()
        self.decline("despeje")
        self.steps = [step._replace(closing=True) for step in self.steps]

    def take(self, move: Move, after: FutbolState) -> None:
        game, reached = self.position.game, self.position.at(after)
        match move:
            case moves.Decide() if after != game:
                self.decide()
            case moves.Throw(seat):
                self.close()
                if choice := self.position.choice:  # the attacker declined a sit down
                    self.choose(choice.seat, Play("play-on"), self.position.chance_on_throwing(seat))
            case moves.SitDown(seat):
                self.close()
                self.choose(seat, Play("sit-down"), reached.chance)
            case moves.Stand(seat):
                self.choose(seat, Play("stand"), reached.chance)
            case moves.Reroll(seat, kept):
                if seat == game.before.captain and game.ahead == 1 - seat and not game.hand.in_cup[1 - seat]:
                    self.decline("reroll", by=(1 - seat,))
                self.choose(seat, Play.keeping(kept), self.position.rerolls(seat)[Play.keeping(kept)])
            case moves.Volteo(seat, face):
                if not any(map(after.may_reroll, SEATS)):
                    self.decline("reroll")
                if seat == game.before.captain and game.ahead is None:
                    self.decline("volteo", by=(1 - seat,))
                self.choose(seat, Play("turn", face), reached.chance)
            case moves.Despeje(seat):
                self.decide()
                assert self.position.choice
                self.choose(seat, Play("clear"), self.position.choice.chances[Play("clear")])
        self.reach("clock" if isinstance(move, moves.TimeUp) else "dice", after)


@lru_cache(maxsize=_MOVES_KEPT)
def _steps(solution: Solution, before: FutbolState, move: Move, after: FutbolState) -> list[_Step]:
    splitter = _MoveSplitter(Position(solution, before).onward)
    if isinstance(move, _BY_THE_TABLE) or moves.is_a_guess(move):
        splitter.reach("table", after)
    else:
        splitter.take(move, after)
    return splitter.steps


def _with_hindsight(states: Sequence[FutbolState], played: Sequence[Move]) -> list[FutbolState]:
    """The states, amended so that nobody is blamed for a choice that later moves show he did not make.

    A hand that was later reopened had not been given up. A player who never re-rolled had stood before the
    volteos began.
    """
    states, reopens, rerolled = list(states), False, False
    for n in reversed(range(len(played))):
        move, after = played[n], states[n + 1]
        if isinstance(move, moves.Volteo) and not rerolled and after.hand.complete:
            for later in range(n + 1, len(states)):
                if not states[later].hand.complete or isinstance(played[later - 1], moves.Throw):
                    break
                states[later] = replace(
                    states[later], hand=replace(states[later].hand, rerolls=(False, False))
                )
        rerolled = isinstance(move, moves.Reroll) or (rerolled and not isinstance(move, moves.Throw))
        reopens = reopens or isinstance(move, moves.PickUp | moves.Reroll | moves.Volteo)
        reopens = reopens and states[n].hand.winner is not None
        states[n] = states[n].unless_final() if reopens else states[n]
    return states


def _gives_nothing_away(move: Move, game: FutbolState) -> bool:
    """Whether the live line may move now. It must not grade a choice, or show that a volteo would pay."""
    if not game.in_play:
        return True
    dice_to_come = not game.hand.complete or any(map(game.may_reroll, game.behind))
    return isinstance(move, moves.Throw | moves.Reroll) and dice_to_come


def account(states: Sequence[FutbolState], played: Sequence[Move], cache: Cache) -> Account:
    solution, states = solution_for(states, cache), _with_hindsight(states, played)
    bare = [replace(game, results=Chain(), fouls=0, unsure=False) for game in states]
    start = _step("start", Position(solution, bare[0]))
    steps = [_steps(solution, bare[n], move, bare[n + 1]) for n, move in enumerate(played)]
    over, points = states[-1].over, [(0, start.chance)]
    for n, some in enumerate(steps):
        if over:
            points += [(n + 1, step.chance) for step in some]
        elif _gives_nothing_away(played[n], states[n + 1]):
            points.append((n + 1, some[-1].chance))
    line = [Point(count, (chance, 1 - chance)) for count, chance in points]
    so_far = Account("chance" if states[0].house.goals else "goals", line)
    return _finished(so_far, states, start.worth, steps) if over else so_far


def _finished(so_far: Account, states: list[FutbolState], start: float, steps: list[list[_Step]]) -> Account:
    gains, by_hand = defaultdict[tuple[Cause, int], float](float), defaultdict[int, float](float)
    mistakes, worth = [list[Mistake]() for _ in SEATS], start
    for n, some in enumerate(steps):
        for step in some:
            game = states[n if step.closing else n + 1]
            hand = len(game.results) - (game.hand.winner is not None)
            gain, worth = step.worth - worth, step.worth
            cause = "dice" if abs(gain) < SAME_CHANCE else step.cause
            gains[cause, step.seat if cause == "choices" else 0] += gain
            if cause in ("dice", "choices"):
                by_hand[hand] += gain
            if cause == "choices" and step.mistake and (cost := gain if step.seat else -gain) > 0:
                what = say("in-hand", number=hand + 1, what=step.mistake)
                mistakes[step.seat].append(Mistake(n - step.earlier, cost, what))

    def ledger(seat: int) -> Ledger:
        sign = -1 if seat else 1
        shares: dict[Cause, float] = {
            "start": sign * start + (seat if so_far.unit == "chance" else 0),
            "dice": sign * gains["dice", 0],
            "choices": sign * gains["choices", seat],
            "rival": sign * gains["choices", 1 - seat],
            "table": sign * gains["table", 0],
            "clock": sign * gains["clock", 0],
        }
        return Ledger(shares, max(mistakes[seat], key=lambda one: one.cost, default=None))

    decided = decided_by(len(game.results) for game in states[1:])
    swings = (
        Swing(decided[n], result.winner, -by_hand[n] if result.winner else by_hand[n])
        for n, result in enumerate(states[-1].results)
        if by_hand[n]
    )
    return so_far._replace(turning_points=greatest(swings), ledgers=[ledger(seat) for seat in SEATS])
