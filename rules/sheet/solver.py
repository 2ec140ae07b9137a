"""The exact best play for expected points, for one player, with no dormida.

What a sheet is still worth depends only on which boxes are filled, and on whether a box that another
needs holds points. Those bits are its number. Sheets are solved from the fullest back, all those with
as many boxes open at once: every array here has a row for each hand and a column for each sheet.
"""

import threading
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules import keeps
from rules.sheet.advice import Choice
from rules.sheet.boxes import Box
from rules.sheet.turn import Sheet, Terms, Turn

Points = NDArray[np.float64]
Numbers = NDArray[np.intp]

SAME_POINTS = 1e-9  # a smaller difference is rounding
_SHEETS_AT_ONCE = 96  # so that the arrays stay in the processor's cache


class _Outlook(NamedTuple):
    expected: Points  # before the turn's first throw
    kept: list[list[Points]]  # `keeps.kept`, by how many throws would be left after this one


class Solution:
    """What every sheet is still worth on these terms."""

    def __init__(self, terms: Terms) -> None:
        self.terms, boxes = terms, terms.boxes
        self._filled = {box: 1 << n for n, box in enumerate(boxes)}
        needed = [terms.box(box.needs) for box in boxes if box.needs]
        self._scored = {box: 1 << n for n, box in enumerate(needed, len(boxes))}
        self._worth = {box: np.array([[box.worth(hand)] for hand in keeps.HANDS], float) for box in boxes}

        sheets = np.arange(1 << len(boxes) + len(needed))
        self._expected = np.zeros(len(sheets))
        for box, scored in self._scored.items():
            sheets = sheets[(sheets & scored == 0) | (sheets & self._filled[box] != 0)]
        open_boxes = sum(sheets & filled == 0 for filled in self._filled.values())
        for count in range(1, len(boxes) + 1):
            alike = sheets[open_boxes == count]
            for some in np.array_split(alike, -(-len(alike) // _SHEETS_AT_ONCE)):
                self._expected[some] = self._outlook(some).expected

    def _number(self, sheet: Sheet) -> int:
        boxes = zip(self.terms.boxes, sheet, strict=True)
        return sum(
            self._filled[box] + (self._scored.get(box, 0) if held else 0)
            for box, held in boxes
            if held is not None
        )

    def _written(self, sheets: Numbers, box: Box, bonus: int = 0) -> Points:
        """The worth of filling this box: its points and those still to come. -inf where it is filled."""
        worth, after = self._worth[box], sheets | self._filled[box]
        points = worth + bonus * (worth > 0)
        if box.needs:
            points = points * (sheets & self._scored[self.terms.box(box.needs)] != 0)
        if box in self._scored:
            rest = np.where(points > 0, self._expected[after | self._scored[box]], self._expected[after])
        else:
            rest = self._expected[after]
        return np.asarray(points + np.where(after == sheets, -np.inf, rest))

    def _outlook(self, sheets: Numbers) -> _Outlook:
        terms = self.terms
        written = np.full((len(keeps.HANDS), len(sheets)), -np.inf)
        for box in terms.boxes:
            np.maximum(written, self._written(sheets, box), out=written)
        stopping = np.maximum.reduce([written[keeps.with_turned(count)].max(0) for count in terms.volteos])
        de_mano = np.full_like(written, -np.inf)
        for box in (box for box in terms.boxes if box.is_a_figure):
            made = self._worth[box][:, 0] > 0
            de_mano[made] = np.maximum(de_mano[made], self._written(sheets, box, box.bonus)[made])

        def all_five(landed: Points) -> Points:
            return np.asarray(keeps.outcomes("") @ np.maximum(landed, de_mano))

        landed, kept = stopping, []
        for _ in range(terms.throws - 1):
            kept.append(keeps.kept(landed))
            if terms.de_mano_again:
                kept[-1][0] = all_five(landed)[np.newaxis]
            landed = np.maximum(stopping, keeps.best_keep(kept[-1]))
        return _Outlook(all_five(landed), kept)

    def expected(self, sheet: Sheet) -> float:
        """The points still to come, between two turns."""
        return float(self._expected[self._number(sheet)])

    def if_written(self, sheet: Sheet, turn: Turn, box: Box) -> float:
        points = self.terms.points(sheet, turn, box)
        return points + self.expected(self.terms.filled(sheet, box, points))

    def writing(self, sheet: Sheet, turn: Turn, box: Box) -> Choice:
        scratches = not self.terms.points(sheet, turn, box)
        return Choice(self.if_written(sheet, turn, box), box=box, scratches=scratches)

    def if_kept(self, sheet: Sheet, turn: Turn, kept: str) -> float:
        worth = _keeping(self, self._number(sheet))[self.terms.throws_left(turn) - 1]
        return float(worth[len(kept)][keeps.ROWS[len(kept)][kept], 0])

    def best_box(self, sheet: Sheet, turn: Turn) -> Choice | None:
        """The best box for the dice as they lie. None while every box would need a volteo."""
        boxes = self.terms.lawful_boxes(sheet, turn)
        return _first_best([self.writing(sheet, turn, box) for box in boxes])

    def best(self, sheet: Sheet, turn: Turn) -> Choice:
        """The best choice, and of equal ones that which moves the fewest dice. A box must be open."""
        choices = [self.best_box(sheet, turn)]
        for some in self.terms.turnings(turn):
            then = self.best_box(sheet, turn.turning(some))
            choices.append(then and then._replace(turn=some))
        if self.terms.throws_left(turn) and not turn.stood:
            some_kept = keeps.keeps(turn.dice)[1:]
            choices += [Choice(self.if_kept(sheet, turn, kept), keep=kept) for kept in some_kept]
        best = _first_best([choice for choice in choices if choice])
        assert best
        return best


def _first_best(choices: list[Choice]) -> Choice | None:
    most = max((choice.expected for choice in choices), default=0)
    return next((choice for choice in choices if choice.expected > most - SAME_POINTS), None)


@lru_cache(maxsize=4)
def _keeping(solution: Solution, sheet: int) -> list[list[Points]]:
    return solution._outlook(np.array([sheet])).kept


_solving = threading.Lock()
_solution = cache(Solution)


def solved(terms: Terms) -> Solution:
    """Solves each set of terms once, whichever thread asks first."""
    with _solving:
        return _solution(terms)
