"""Everything that can happen in a match. Each game takes the moves that it knows."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from rules.dice import HAND, in_order, without

FoulKind = Literal["reroll", "volteo", "turned", "kept"]


@dataclass(frozen=True, slots=True)
class Guessable:
    """A move that the referee may put in for play that it did not see."""

    guessed: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Toss:
    """One die, to see who starts."""

    seat: int
    face: str


@dataclass(frozen=True, slots=True)
class Throw:
    """A player's first five dice of a hand, round or shoot-out."""

    seat: int
    dice: str


@dataclass(frozen=True, slots=True)
class PickUp:
    """Dice are in the cup for a re-roll that has not landed yet."""

    seat: int


@dataclass(frozen=True, slots=True)
class Reroll:
    seat: int
    kept: str
    thrown: str

    @classmethod
    def between(cls, seat: int, before: str, after: str) -> "Reroll":
        """The re-roll that takes one hand to another, keeping all that it can."""
        kept = in_order((Counter(before) & Counter(after)).elements())[: HAND - 1]
        return cls(seat, kept, without(after, kept) or "")

    @property
    def dice(self) -> str:
        return in_order(self.kept + self.thrown)


@dataclass(frozen=True, slots=True)
class Stand:
    seat: int


@dataclass(frozen=True, slots=True)
class Volteo(Guessable):
    seat: int
    face: str  # before it is turned


@dataclass(frozen=True, slots=True)
class SitDown:
    seat: int


@dataclass(frozen=True, slots=True)
class Despeje(Guessable):
    seat: int
    face: str


@dataclass(frozen=True, slots=True)
class Foul:
    """An unlawful change, which is void. `dice` is how it left the table."""

    seat: int
    kind: FoulKind
    dice: str


@dataclass(frozen=True, slots=True)
class Decide:
    """The hand is judged as it lies."""


@dataclass(frozen=True, slots=True)
class TimeUp:
    pass


@dataclass(frozen=True, slots=True)
class Allow:
    """The table overrules a foul: these dice count."""

    seat: int
    dice: str


@dataclass(frozen=True, slots=True)
class Award(Guessable):
    """The hand in play goes to a player whatever the dice were. With none in play, he wins a further one."""

    seat: int
    instead: bool = False  # he gets the hand that was just decided, and no further one


@dataclass(frozen=True, slots=True)
class Void(Guessable):
    """The hand in play could not be followed, and counts for nobody."""


@dataclass(frozen=True, slots=True)
class SetRight(Guessable):
    """The table's word on how the match stands. None leaves a thing as it is."""

    score: tuple[int, ...] | None = None
    captain: int | None = None
    ball: int | None = None
    volteos: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Gap:
    """The referee could not see the table, and play may be missing here."""


@dataclass(frozen=True, slots=True)
class Agreed:
    """The table says that the match stands as it is shown."""


@dataclass(frozen=True, slots=True)
class Join:
    """A newcomer. He takes the next seat number, wherever he sits."""

    name: str
    after: int | None = None  # whom he follows. None: the last in the order of play


@dataclass(frozen=True, slots=True)
class Leave:
    seat: int


@dataclass(frozen=True, slots=True)
class Skip:
    """A player lets his turn go by."""

    seat: int
    box: str | None = None  # the box that he scratches, in a game with a score sheet


@dataclass(frozen=True, slots=True)
class Pick:
    """The box that a player means to fill. If his turn is already written, it moves to this box."""

    seat: int
    box: str


@dataclass(frozen=True, slots=True)
class Score:
    """A player fills a box of his score sheet, which ends his turn."""

    seat: int
    box: str


Move = (
    Toss | Throw | PickUp | Reroll | Stand | Volteo | SitDown | Despeje | Foul | Decide | TimeUp
    | Allow | Award | Void | SetRight | Gap | Agreed | Join | Leave | Skip | Pick | Score
)  # fmt: skip
ShowsHand = Throw | Reroll | Volteo | Allow  # each leaves its player with five dice that count


def is_a_guess(move: object) -> bool:
    return isinstance(move, Guessable) and move.guessed
