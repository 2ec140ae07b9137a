"""Carries a correction of the record into each history, so that all else in it still stands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from device.referee.evidence import Recorded
from device.referee.history import History, Rematch, Step, Steps, agreed
from rules import moves
from rules.rulings import Refused


def refereed(history: History, start: History, keep: int, steps: Iterable[Step]) -> History:
    """`history` with the first `keep` steps of `start`, and then these, which may be `Refused`."""
    done, game = start.steps[:keep], start.game_after(keep)
    for step in steps:
        done = done.plus(replace(step, before=game))
        game = step.move.after(game) if isinstance(step.move, Rematch) else game.play(step.move)[0]
    return replace(history, game=game, seats=history.seats.of(game)).with_steps(done)


def _alike(steps: Iterable[Step], played: Iterable[Recorded]) -> int:
    pairs = zip(steps, played, strict=False)
    return sum(
        1 for _ in takewhile(lambda two: (two[0].move, two[0].dice) == (two[1].move, two[1].dice), pairs)
    )


@dataclass(frozen=True)
class Edit:
    shown: Steps  # the record as it was
    end: int  # its steps from here on are unchanged
    entered: tuple[Step, ...]  # in the place of those that are not
    right: History  # with the record as it is now

    @classmethod
    def of(cls, best: History, shown: Steps, played: Sequence[Recorded]) -> "Edit":
        start = _alike(shown, played)
        unchanged = _alike(reversed(shown[start:]), reversed(played[start:]))
        end = len(shown) - unchanged
        entered = tuple(
            Step(one.move, best.game, None, one.dice) for one in played[start : len(played) - unchanged]
        )
        return cls(shown, end, entered, refereed(best, best, start, (*entered, *shown[end:])))

    @property
    def is_the_latest_word(self) -> bool:
        """Whether it adds to the end of the record."""
        return self.end == len(self.shown) < len(self.right.steps)

    @property
    def takes_back_the_latest(self) -> bool:
        return self.end == len(self.shown) > len(self.right.steps)

    def applied(self, history: History, asked: bool) -> History | None:
        """None if the history never had the moves that were changed, or its later ones no longer fit.

        While the table is `asked` a question, each history has steps that the record does not show yet.
        """
        shared = agreed(history.steps, self.shown)
        if shared < self.end:
            return None
        later: Iterable[Step] = history.steps[shared : history.full_time]
        if self.is_the_latest_word:  # it replaces what the referee lacked, or could only guess
            history = replace(history, blind=frozenset())
            settles_all = asked and any(isinstance(step.move, moves.SetRight) for step in self.entered)
            later = dropwhile(lambda step: settles_all or moves.is_a_guess(step.move), later)
        later = tuple(later)
        faces = {id_: face for step in self.entered for id_, face in step.dice}
        if any(faces.get(id_, face) != face for step in later for id_, face in step.dice):
            return None  # they keep a die by the face that was corrected
        try:
            return refereed(history, self.right, shared + len(self.right.steps) - len(self.shown), later)
        except Refused:
            return None
