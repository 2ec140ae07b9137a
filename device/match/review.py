"""The review of a match: its rulings, newest first, each with the dice that it was about."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from device.folders import every_folder
from device.journal.match import Match
from rules import moves
from rules.rulings import Message, Refused, Ruling, say

CHEERED = tuple(key for folder in every_folder() for key in folder.cheered)
DECISIVE = (*(key for folder in every_folder() for key in folder.decisive), "hand-won")
SHOWING_DICE = moves.Toss | moves.Despeje | moves.ShowsHand


def headline(rulings: list[Ruling] | tuple[Ruling, ...]) -> Ruling | None:
    """The ruling that explains the rest: a foul, or who won and why, or else the last."""
    for key in ("foul", "void", *DECISIVE):
        if found := [ruling for ruling in rulings if ruling.message.key == key]:
            return found[-1]
    return rulings[-1] if rulings else None


@dataclass(frozen=True)
class Reviewed:
    index: int  # of the move that brought these rulings
    rulings: tuple[Ruling, ...]
    closing: bool = False  # the rulings are on the previous hand, which that move ended

    @property
    def shown(self) -> int:
        """The index of the move whose dice these rulings are about."""
        return self.index - self.closing

    @property
    def kind(self) -> Literal["foul", "gap", "goal", "hand", "move"]:
        keys = {ruling.message.key for ruling in self.rulings}
        if "foul" in keys:
            return "foul"
        if not keys.isdisjoint(("gap", "void")):
            return "gap"
        if not keys.isdisjoint(CHEERED):
            return "goal"
        return "hand" if "hand-won" in keys else "move"

    @property
    def main(self) -> Ruling:
        return headline(self.rulings) or self.rulings[-1]

    @property
    def text(self) -> Message:
        cheered = (ruling.message for ruling in self.rulings if ruling.message.key in CHEERED)
        cheer = next(cheered, self.main.message)
        return cheer if cheer == self.main.message else say("cheered", cheer=cheer, why=self.main.message)


def newest_first(match: Match) -> Iterator[Reviewed]:
    """The rulings as they were shown, except that a verdict which was taken back reads as reopened."""
    if not match.fits_the_laws:
        played = zip(range(len(match.played) - 1, -1, -1), reversed(match.played), strict=True)
        yield from (Reviewed(index, one.rulings) for index, one in played if one.rulings)
        return
    standing = len(match.game.results)  # this many verdicts have not been taken back since
    for index in range(len(match.played) - 1, -1, -1):
        for row, number in reversed(_rows(match, index)):
            verdict = next((n for n, one in enumerate(row.rulings) if one.message.key == "hand-won"), None)
            if verdict is not None and number > standing:
                reopened = Ruling(row.rulings[verdict].law, say("reopened"))
                yield replace(row, rulings=(reopened, *row.rulings[:verdict]))
            elif row.rulings:
                yield row
            standing = min(standing, number - (verdict is not None))


def _rows(match: Match, index: int) -> list[tuple[Reviewed, int]]:
    """One move's rulings, oldest first, each with the number of results that stood after it."""
    one, results = match.played[index], len(match.after(index + 1).results)
    whole = [(Reviewed(index, one.rulings), results)]
    if len(one.rulings) < 2:
        return whole
    try:
        closed, verdict = match.after(index).play(moves.Decide())
    except Refused:
        return whole
    own = one.rulings[len(verdict) :]
    if not (verdict and own and one.rulings[: len(verdict)] == verdict):
        return whole
    return [(Reviewed(index, verdict, closing=True), len(closed.results)), (Reviewed(index, own), results)]


def dice_of(match: Match, row: Reviewed) -> tuple[str | None, ...]:
    """The dice that these rulings are about, by seat."""
    if not match.fits_the_laws:
        return ()
    return match.after(row.index).dice if row.closing else match.dice_at(row.index)


def source(match: Match, index: int, seat: int) -> int | None:
    """The latest move, up to `index`, that showed this seat's dice."""
    for n, one in zip(range(index, -1, -1), reversed(match.played[: index + 1]), strict=True):
        if isinstance(one.move, SHOWING_DICE) and one.move.seat == seat:
            return n
    return None


def first_throw(match: Match, index: int) -> int:
    """The move that began the hand of the player who made move `index`."""
    seat = getattr(match.played[index].move, "seat", None)
    for n, one in zip(range(index, -1, -1), reversed(match.played[: index + 1]), strict=True):
        if isinstance(one.move, moves.Throw | moves.Toss | moves.Despeje) and one.move.seat == seat:
            return n
    return index
