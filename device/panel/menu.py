"""The menu and the review, as pure state: a view and a press give the next view, or a command.

In the menu the side buttons move, a tap on the middle one chooses, and holding it leaves. In the
review a tap on the middle one goes a ruling back, a side button asks whether that side's dice are
fair, and holding the middle one corrects the ruling on show.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from device.events import Command, Pressed
from device.journal.fairness import Fairness
from rules.rulings import Message


@dataclass(frozen=True)
class Review:
    index: int  # of the move on show


@dataclass(frozen=True)
class FairDice:
    players: Sequence[Fairness]
    seat: int


@dataclass(frozen=True)
class Invite:
    """The page's address and the table's code."""


Outcome: TypeAlias = "View | Command | None"


class Item(NamedTuple):
    label: Message
    choose: Callable[[], Outcome]


@dataclass(frozen=True)
class Menu:
    title: Message
    items: Sequence[Item]
    cursor: int = 0

    def press(self, press: Pressed) -> Outcome:
        if press.button == "middle":
            return None if press.held else self.items[self.cursor].choose()
        return replace(self, cursor=(self.cursor + (1 if press.button == "right" else -1)) % len(self.items))


View = Menu | Review | FairDice | Invite
