"""One round: who is to throw, and the turns so far.

Invariants: `turns[n]` is the turn of `order[n]`, and only the latest turn can be open.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    dice: str
    throws: int = 1
    stopped: bool = False
    final: bool = False  # no further throw can reopen it


@dataclass(frozen=True, slots=True)
class Round:
    leader: int  # who was to lead it, even if he then skipped or left
    order: tuple[int, ...]  # who throws; in a roll-off, only the tied
    turns: tuple[Turn, ...] = ()
    earlier: tuple[Turn, ...] = ()  # the turns that led to a roll-off
    winner: int | None = None
    points: int = 0
    void: bool = False  # someone threw in it, and then left
    leaders_throws: int = 0  # how many throws the leader took, if he left after his turn

    @property
    def begun(self) -> bool:
        return bool(self.turns or self.earlier or self.void) or self.winner is not None

    @property
    def waiting(self) -> tuple[int, ...]:
        """Those who have yet to throw in it."""
        return self.order[len(self.turns) :] if self.winner is None else ()

    def closed(self) -> "Round":
        """The round with its latest turn ended, so that no throw can reopen that turn."""
        latest = tuple(replace(turn, stopped=True, final=True) for turn in self.turns[-1:])
        return replace(self, turns=self.turns[:-1] + latest)

    def without(self, seat: int) -> "Round":
        turns, earlier = (
            tuple(turn for turn in some if turn.seat != seat) for some in (self.turns, self.earlier)
        )
        led = [turn.throws for turn in self.turns[:1] if turn.seat == seat and turn.stopped]
        round_ = replace(
            self,
            order=tuple(other for other in self.order if other != seat),
            turns=turns,
            earlier=earlier,
            void=self.void or turns != self.turns,
            leaders_throws=self.leaders_throws or sum(led),
        )
        return round_ if turns[-1:] == self.turns[-1:] else round_.closed()
