"""The account of a game on a score sheet, in points.

A sheet starts at a blank one's worth. A turn that a correction or a guess altered counts wholly as the
table's share, since nobody can say which parts of it the player chose.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.account import Account, Cause, Ledger, Mistake, Point, Swing, decided_by, greatest
from rules.rulings import Message, say
from rules.sheet.advice import Choice
from rules.sheet.solver import SAME_POINTS, Solution, solved
from rules.sheet.state import SheetState
from rules.sheet.turn import Sheet, Turn


class _Decision(NamedTuple):
    dice: str  # none, for a turn that was skipped
    made: Choice
    best: Choice

    @property
    def cost(self) -> float:
        lost = self.best.expected - self.made.expected
        return lost if lost > SAME_POINTS else 0.0

    def named(self, game: str, round_: int) -> Message:
        if not self.dice:
            return say("costliest-skip", round=round_)
        best, made = self.best.named(game), self.made.named(game)
        return say("costliest", round=round_, dice=self.dice, best=best, made=made)


class _ScoredTurn(NamedTuple):
    turn: Turn
    round: int  # from 1
    gain: float  # in the total that its player could expect
    decisions: list[_Decision]


@lru_cache(maxsize=2)
def _scored_turns(game: SheetState) -> list[_ScoredTurn]:
    terms, solution, found = game.terms, solved(game.terms), []
    sheets = [terms.blank] * len(game.sheets)
    for turn in game.written:
        assert turn.box
        sheet = sheets[turn.seat]
        gain = solution.if_written(sheet, turn, turn.box) - solution.expected(sheet)
        decisions = [] if turn.altered else list(_decisions(solution, sheet, turn))
        found.append(_ScoredTurn(turn, len(sheet) - sheet.count(None) + 1, gain, decisions))
        sheets[turn.seat] = terms.filled(sheet, turn.box, terms.points(sheet, turn, turn.box))
    return found


def _decisions(solution: Solution, sheet: Sheet, turn: Turn) -> Iterator[_Decision]:
    assert turn.box
    written = solution.writing(sheet, turn, turn.box)._replace(turn=turn.turned)
    if not turn.throws:
        yield _Decision("", written, Choice(solution.expected(sheet)))
        return
    then = Turn(turn.seat).throwing(turn.throws[0])
    for throw in turn.throws[1:]:
        made = Choice(solution.if_kept(sheet, then, throw.kept), keep=throw.kept)
        yield _Decision(then.dice, made, solution.best(sheet, then))
        then = then.throwing(throw)
    yield _Decision(then.dice, written, solution.best(sheet, then))


def ledger(game: SheetState, seat: int) -> Ledger:
    """A player's shares over the written turns. Here the mistake's `move` is an index in `game.written`."""
    solution = solved(game.terms)
    turns = {n: one for n, one in enumerate(_scored_turns(game)) if one.turn.seat == seat}
    mistakes = [
        Mistake(n, decision.cost, decision.named(game.name, one.round))
        for n, one in turns.items()
        for decision in one.decisions
        if decision.cost
    ]
    given_away = sum(mistake.cost for mistake in mistakes)
    shares: dict[Cause, float] = {
        "start": solution.expected(game.terms.blank),
        "dice": sum(one.gain for one in turns.values() if not one.turn.altered) + given_away,
        "choices": -given_away,
        "table": sum(one.gain for one in turns.values() if one.turn.altered) + game.added[seat],
        "unplayed": -solution.expected(game.sheets[seat]),
    }
    return Ledger(shares, max(mistakes, key=lambda mistake: mistake.cost, default=None))


def account(states: Sequence[SheetState]) -> Account:
    game, decided = states[-1], decided_by(len(state.written) for state in states[1:])
    swings = [Swing(decided[n], one.turn.seat, one.gain) for n, one in enumerate(_scored_turns(game))]
    totals = [solved(game.terms).expected(game.terms.blank)] * len(game.sheets)
    line = [Point(0, tuple(totals))]
    for swing in swings:
        totals[swing.seat] += swing.gain
        added = dict(enumerate(states[swing.move + 1].added))
        line.append(Point(swing.move + 1, tuple(total + added.get(n, 0) for n, total in enumerate(totals))))
    ledgers = [
        Ledger(shares, worst and worst._replace(move=decided[worst.move]))
        for shares, worst in (ledger(game, seat) for seat in range(len(game.sheets)))
    ]
    return Account("points", line, greatest(swings), ledgers)
