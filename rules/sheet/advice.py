"""What a player may do with the dice before him, and the words for it."""

from typing import NamedTuple

from rules.rulings import Message, say
from rules.sheet.boxes import Box


def label(game: str, box: Box) -> Message:
    """A box by the name that it has in this game."""
    return say(f"box-{game}-{box.name}")


class Choice(NamedTuple):
    """A play: keep some dice and throw the rest, or else turn some or none and fill a box."""

    expected: float  # the points still to come with best play afterwards, this turn's included
    keep: str | None = None
    turn: str = ""
    box: Box | None = None
    scratches: bool = False  # the box gets 0

    def named(self, game: str) -> Message:
        if self.box is None:
            return say("choice-keep", keep=self.keep or "", count=len(self.keep or ""))
        box = label(game, self.box)
        if not self.turn:
            return say("choice-scratch" if self.scratches else "choice-box", box=box)
        return say("choice-turn", count=len(self.turn), first=self.turn[0], last=self.turn[-1], box=box)


class SheetAdvice(NamedTuple):
    game: str
    seat: int
    best: Choice
    box: Box | None  # the best box for the dice as they lie, if the player may stop now

    @property
    def message(self) -> Message:
        return say("sheet-hint", seat=self.seat, choice=self.best.named(self.game))
