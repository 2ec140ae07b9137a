"""The menu and the review, as pure state: a view and a press give the next view, or a command.

In the menu the side buttons move, a tap on the middle one chooses, and holding it leaves. In the
review a tap on the middle one goes a ruling back, a side button asks whether that side's dice are
fair, and holding the middle one corrects the ruling on show.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from device.match.events import Command, Pressed
from device.match.review import Reviewed
from device.night.fairness import Fairness
from rules.rulings import Message, say

T = TypeVar("T")


@dataclass(frozen=True)
class Review:
    row: Reviewed


@dataclass(frozen=True)
class FairDice:
    players: Sequence[Fairness]
    seat: int


@dataclass(frozen=True)
class Invite:
    """The page's address and the table's code."""


Outcome: TypeAlias = "View | Command | None"
Offered = dict[str, Callable[[], Outcome]]  # things to do, by the names of their labels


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
CANCEL = Item(say("menu-cancel"), lambda: None)


def _text(value: object) -> Message:
    return say("as-is", text=str(value))


def pick(
    title: Message,
    options: Iterable[T],
    then: Callable[[T], Outcome],
    now: object = None,
    label: Callable[[T], Message] = _text,
) -> Outcome:
    """A page of values, with the cursor on `now`. A single value is taken without asking."""
    values = list(options)
    if len(values) == 1:
        return then(values[0])
    items = [Item(label(value), partial(then, value)) for value in values]
    return Menu(title, [*items, CANCEL], next((n for n, value in enumerate(values) if value == now), 0))


def page(name: str, offered: Offered) -> Menu:
    items = [Item(say(f"menu-{label}"), choose) for label, choose in offered.items()]
    return Menu(say(f"menu-{name}"), [*items, CANCEL])
