"""The interface by which each game says how the table can overrule the referee: the table's last word."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from device.folders import module_of
from device.journal.match import Match, Moves, Played
from device.match.events import Settable
from device.match.views import Offered
from rules.game import Game
from rules.moves import Move, SetRight
from rules.rulings import Message, dashed, say


class Setting(NamedTuple):
    """One thing that the table can set, such as a score or the ball's place."""

    what: Settable
    label: Message
    now: int | None
    choices: Sequence[int]
    names: Sequence[Message] = ()  # a name for each choice, unless the choices are counts
    seat: int | None = None  # whose count it is

    def name(self, value: int | None) -> Message:
        if self.names and value in self.choices:
            return self.names[self.choices.index(value)]
        return say("as-is", text="-" if value is None else str(value))


def counts(game: Game, what: Settable, now: Sequence[int], most: int) -> list[Setting]:
    """A setting for each seat's count, such as its score."""
    label, choices = say(f"setting-{what}"), range(max(most, *now) + 1)
    return [Setting(what, label, now[seat], choices, seat=seat) for seat in game.seated]


def whose(game: Game, label: str, now: int | None) -> Setting:
    """The setting for whose ball or turn it is."""
    names = [say("seat-name", seat=seat) for seat in game.seated]
    return Setting("captain", say(label), now, game.seated, names)


def spliced(played: Moves, index: int, *entered: Played) -> Moves:
    return (*played[:index], *entered, *played[index:])


class LastWord(ABC):
    @abstractmethod
    def settings(self, game: Game) -> list[Setting]:
        """Everything that the table can set in this game."""

    @abstractmethod
    def judged(self, game: Game, hands: Mapping[int, str], on_the_board: bool) -> list[Move]:
        """The moves that give these seats these dice, and have them judged.

        Dice that are `on_the_board` replace the hand that the board shows. Other dice are a further hand.
        """

    def missed(self, match: Match, index: int | None) -> Offered:
        """Menu items that put in a move of this game's own, before move `index` or as the latest."""
        return {}

    def inserted(self, match: Match, index: int, one: Played) -> Moves:
        """The record with a missed move put in. Raises `Refused` if the move is unlawful there."""
        match.after(index).play(one.move)
        return spliced(match.played, index, one)

    def refitted(self, match: Match, played: Moves, seat: int) -> Moves:
        """The record after a correction of this seat's play, adjusted so that others' moves stand."""
        return played

    def changes(self, move: SetRight) -> list[Message]:
        """Each thing that the move sets, in words."""
        captain = [] if move.captain is None else [say("set-captain", seat=move.captain)]
        return captain + ([say("set-score", counts=dashed(move.score))] if move.score else [])


def last_word_of(game: str) -> LastWord:
    found: LastWord = module_of(game, "last_word").LAST_WORD
    return found
