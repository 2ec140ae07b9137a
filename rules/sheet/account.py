"""Why each player scored what he did: how much was his dice, and how much his choices.

Each throw moves what best play could expect, which is luck. Each choice keeps it or lowers it. So a
finished sheet's points are a blank one's worth, plus luck, less what was given away.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rules.rulings import Message, say
from rules.sheet.advice import Choice
from rules.sheet.solver import SAME_POINTS, Solution, solved
from rules.sheet.turn import Sheet, Turn

if TYPE_CHECKING:
    from rules.sheet.match import SheetGame


def signed(points: float) -> str:
    return f"{points:+.1f}" if round(points, 1) else "0"


class Decision(NamedTuple):
    round: int  # from 1
    dice: str  # none, for a turn that was skipped
    made: Choice
    best: Choice

    @property
    def cost(self) -> float:
        lost = self.best.expected - self.made.expected
        return lost if lost > SAME_POINTS else 0.0


class Account(NamedTuple):
    luck: float
    given_away: float
    costliest: Decision | None  # None if he gave nothing away

    def on_the_costliest(self, game: str) -> Message:
        worst = self.costliest
        if worst is None:
            return say("flawless")
        cost = f"{-worst.cost:.{1 if worst.cost >= 0.1 else 2}f}"
        if not worst.dice:
            return say("costliest-skip", round=worst.round, cost=cost)
        best, made = worst.best.named(game), worst.made.named(game)
        return say("costliest", round=worst.round, dice=worst.dice, best=best, made=made, cost=cost)

    def of(self, game: str, seat: int) -> Message:
        luck, choices = signed(self.luck), signed(-self.given_away)
        return say("account", seat=seat, luck=luck, choices=choices, costliest=self.on_the_costliest(game))


@lru_cache(maxsize=2)
def accounts(game: "SheetGame") -> tuple[Account, ...]:
    """By seat, over the turns that are written."""
    solution = solved(game.terms)
    return tuple(
        _account(solution, [turn for turn in game.written if turn.seat == seat])
        for seat in range(len(game.sheets))
    )


def _account(solution: Solution, turns: list[Turn]) -> Account:
    terms, decisions = solution.terms, list[Decision]()
    sheet = terms.blank
    for number, turn in enumerate(turns, 1):
        assert turn.box
        decisions += _decisions(solution, sheet, turn, number)
        sheet = terms.filled(sheet, turn.box, terms.points(sheet, turn, turn.box))
    given_away = sum(decision.cost for decision in decisions)
    gained = sum(filter(None, sheet)) + solution.expected(sheet) - solution.expected(terms.blank)
    costliest = max(decisions, key=lambda decision: decision.cost) if given_away else None
    return Account(gained + given_away, given_away, costliest)


def _decisions(solution: Solution, sheet: Sheet, turn: Turn, number: int) -> Iterator[Decision]:
    assert turn.box
    written = Choice(solution.if_written(sheet, turn, turn.box), turn=turn.turned, box=turn.box)
    if not turn.throws:
        yield Decision(number, "", written, Choice(solution.expected(sheet)))
        return
    then = Turn(turn.seat).throwing(turn.throws[0])
    for throw in turn.throws[1:]:
        made = Choice(solution.if_kept(sheet, then, throw.kept), keep=throw.kept)
        yield Decision(number, then.dice, made, solution.best(sheet, then))
        then = then.throwing(throw)
    if turn.allowed:  # dice that the table let stand count as luck, and only the box was a choice
        then, written = replace(turn, stood=True), written._replace(turn="")
        yield Decision(number, turn.dice, written, solution.best_box(sheet, then) or written)
    else:
        yield Decision(number, then.dice, written, solution.best(sheet, then))
