"""`Game` is what every cup game offers. A `Contest` is a game in which one hand beats another."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol, Self

from rules import dice as faces
from rules import moves
from rules.account import Account
from rules.cache import Cache
from rules.moves import Allow, Despeje, Foul, Join, Move, Reroll, SetRight, Throw, Toss, Volteo
from rules.rulings import Illegal, Message, Refused, Ruling, rule, say

Rulings = tuple[Ruling, ...]
MOST_SEATS = 36  # in one match, counting those who have left
MOST_POINTS = 99  # the highest score that the table may set in a `Contest`


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: int | None  # None: it goes to a shoot-out or roll-off
    ruling: Ruling
    points: int | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """A decided hand or round, and how it left the match."""

    dice: tuple[str | None, ...]
    winner: int
    ruling: Ruling
    score: tuple[int, ...]
    ball: int | None = None


class Hint(Protocol):
    """The best play, in whatever terms a game has for it."""

    @property
    def message(self) -> Message: ...


@dataclass(frozen=True, slots=True)
class Advice:
    seat: int
    win: float
    keep: str

    @property
    def message(self) -> Message:
        return say("hint", seat=self.seat, keep=self.keep, kept=len(self.keep), percent=round(100 * self.win))


@dataclass(frozen=True, slots=True)
class Forecast:
    """The chance of winning a match in play, with best play on both sides."""

    win: float  # the first seat's chance
    of: str  # "match", or whatever else the chance is of
    caveat: Message | None = None
    best: tuple[int | None, str] | None = None  # a seat and its move in notation, less any dice to be thrown
    advice: Message | None = None  # the same in words


class Game(ABC):
    """A match in progress. `play` gives the next state and leaves this one as it was."""

    name: ClassVar[str]
    kinds: ClassVar[tuple[str, ...]]  # the faces it can be played with, the usual ones first
    seat_counts: ClassVar[range]
    presets: ClassVar[Mapping[str, Any]]  # house rules by name, the default first
    drop_in: ClassVar[bool] = False  # whether players may join, leave and skip
    has_odds: ClassVar[bool] = False  # whether the chance of winning a whole match is known
    last_word_law: ClassVar[str]  # the law that lets the table set the record right

    house: Any
    results: Sequence[Result]  # best kept as a `Chain`, since every state has them all
    fouls: int
    unsure: bool  # play may have been missed, and the table has not since said how the match stands

    @classmethod
    @abstractmethod
    def start(cls, house: Any, seats: int, leader: int | None = None) -> Self: ...

    @property
    @abstractmethod
    def score(self) -> tuple[int, ...]: ...

    @property
    @abstractmethod
    def dice(self) -> tuple[str | None, ...]:
        """The lawful dice of the hand in play, or of the one just decided, by seat."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def in_play(self) -> bool:
        """Whether a hand, round or turn has begun and is not yet decided."""

    @abstractmethod
    def awaited(self) -> Message:
        """What should happen next. Its `seat`, if it has one, is the player to do it."""

    @abstractmethod
    def _apply(self, move: Move) -> tuple[Self, Rulings]: ...

    @property
    def to_move(self) -> int | None:
        """The seat that play waits for. None once it is over, or while anyone may start it."""
        seat = self.awaited().args.get("seat")
        return seat if isinstance(seat, int) and not self.over else None

    @property
    def newcomers(self) -> tuple[str, ...]:
        """The names of those who joined, whose seats follow the ones that the match began with."""
        return ()

    @property
    def seated(self) -> tuple[int, ...]:
        """The seats of those who have not left, in the order in which play goes round."""
        return tuple(range(len(self.score)))

    @property
    def next_seats(self) -> tuple[int, ...]:
        """Who plays the match after this one: those still seated, if they are enough."""
        enough = len(self.seated) in self.seat_counts
        return self.seated if enough else tuple(range(len(self.score)))[: self.seat_counts[-1]]

    @property
    def position(self) -> Mapping[str, object]:
        """How the match stands apart from the score, such as the ball's zone, for the JSON of a result."""
        return {}

    @property
    def time_limit_s(self) -> int | None:
        """The match time at which `TimeUp` must be played. None with no clock, or once time is up."""
        return None

    @property
    def next_leader(self) -> int | None:
        """Who leads the match after this one, if the laws say: a place in `next_seats`."""
        return None

    @property
    def winner(self) -> int | None:
        most = max(self.score[seat] for seat in self.seated) if self.seated else 0
        best = [seat for seat in self.seated if self.score[seat] == most]
        return best[0] if self.over and len(best) == 1 else None

    @property
    def groundwork(self) -> Callable[[], object] | None:
        """The slow solve that the first `advice` needs, so that another thread can do it beforehand."""
        return None

    def advice(self) -> Hint | None:
        """The hint for the player who has a choice to make, if anyone has."""
        return None

    def proposed(self, advice: Hint | None) -> Move | None:
        """A move that no camera can see, and that only waits for a press to confirm it."""
        return None

    @property
    @abstractmethod
    def chooser(self) -> int | None:
        """Who has a choice to make, if anyone has."""

    @abstractmethod
    def best_play(self, cache: Cache) -> Message:
        """The best play for the `chooser`. The first call under a set of house rules may take seconds."""

    def forecast(self, cache: Cache) -> Forecast:
        """Only a game that `has_odds` has a forecast. It may be as slow as `best_play`."""
        raise NotImplementedError

    @classmethod
    def account(cls, states: Sequence[Self], played: Sequence[Move], cache: Cache) -> Account | None:
        """`states` are the start and the state after each move. This may be as slow as `best_play`."""
        return None

    def play(self, move: Move) -> tuple[Self, Rulings]:
        """Raises `Refused` for a malformed move, and `Illegal` for an unlawful one."""
        self._check_form(move)
        if isinstance(move, moves.Gap | moves.Agreed):
            gap = isinstance(move, moves.Gap)
            return self._unsure(gap), (rule(self.last_word_law, "gap" if gap else "agreed"),)
        game, rulings = self._apply(move)
        if moves.is_a_guess(move):
            return game._unsure(True), (rule(self.last_word_law, "unseen"), *rulings)
        return game._unsure(False) if isinstance(move, SetRight) else game, rulings

    def _unsure(self, unsure: bool) -> Self:
        return replace(self, unsure=unsure)  # type: ignore[type-var]

    def _whose_word(self, move: moves.Award | moves.Void | SetRight) -> Ruling:
        """The ruling for a move that either the table or the referee may have put in."""
        if isinstance(move, moves.Award):
            return rule(self.last_word_law, "guessed" if move.guessed else "awarded")
        if isinstance(move, moves.Void):
            return rule(self.last_word_law, "void" if move.guessed else "voided")
        if move.guessed and move.captain is not None:
            return rule(self.last_word_law, "leads", seat=move.captain)
        return rule(self.last_word_law, "set-right")

    def allows(self, move: Move) -> bool:
        try:
            self.play(move)
        except Illegal:
            return False
        return True

    def _check_form(self, move: Move) -> None:
        field = "captain" if isinstance(move, SetRight) else "after" if isinstance(move, Join) else "seat"
        seat = getattr(move, field, None)
        if seat is not None and not 0 <= seat < len(self.score):
            raise Refused("bad-seat", text=str(seat + 1))
        match move:
            case Throw() | Reroll() | Foul() | Allow():
                self._check_dice(move.dice, faces.HAND)
            case Toss() | Volteo() | Despeje():
                self._check_dice(move.face, 1)

    def _check_dice(self, dice: str, count: int) -> None:
        if len(dice) != count or all(dice.strip(kind) for kind in self.kinds):
            faces.parse(dice, self.kinds, count)  # raises an error that names the fault
            raise Refused("bad-faces", text=dice, valid=" ".join(self.kinds[0]))


class Contest(Game):
    """A game in which hands are set against each other, so that they can be judged and given odds."""

    @classmethod
    @abstractmethod
    def judge(cls, house: Any, hands: Sequence[str]) -> Verdict: ...

    @classmethod
    @abstractmethod
    def odds(cls, house: Any, first: str, second: str, throws: int | None = None) -> Advice:
        """The first hand's exact chance against the second, with `throws` re-rolls left."""

    @classmethod
    def odds_caveat(cls, house: Any) -> Message | None:
        """What the odds leave out under these house rules."""
        return None

    @abstractmethod
    def advice(self) -> Advice | None: ...

    def _check_form(self, move: Move) -> None:
        super()._check_form(move)
        for counts in (move.score, move.volteos) if isinstance(move, SetRight) else ():
            if counts is not None and (
                len(counts) != len(self.score) or not all(0 <= n <= MOST_POINTS for n in counts)
            ):
                raise Refused("bad-counts", count=len(self.score), most=MOST_POINTS)


def check_keep(law: str, held: str, move: Reroll) -> None:
    if not move.thrown:
        raise Illegal(law, "reroll-of-none", seat=move.seat)
    if faces.without(held, move.kept) is None:
        raise Illegal(law, "not-held", seat=move.seat, dice=move.kept, held=held)


def put(values: Sequence[Any], seat: int, value: Any) -> tuple[Any, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
