"""Carries a correction of the record into each history, leaving the rest of that history as it was."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from device.referee.evidence import Recorded
from device.referee.history import History, Rematch, Step, Steps, agreed
from rules import moves
from rules.rulings import Refused


def replayed(history: History, start: History, keep: int, steps: Iterable[Step]) -> History:
    """`history` with the first `keep` steps of `start`, and then `steps`. The rules may raise `Refused`."""
    done, game = start.steps[:keep], start.game_after(keep)
    for step in steps:
        done = done.plus(replace(step, before=game))
        game = step.move.after(game) if isinstance(step.move, Rematch) else game.play(step.move)[0]
    return replace(history, game=game, seats=history.seats.for_game(game)).with_steps(done)


def _matching(steps: Iterable[Step], played: Iterable[Recorded]) -> int:
    """How many steps, from the first, have the same move and dice as the record."""
    pairs = zip(steps, played, strict=False)
    return sum(
        1 for _ in takewhile(lambda two: (two[0].move, two[0].dice) == (two[1].move, two[1].dice), pairs)
    )


@dataclass(frozen=True)
class Edit:
    """A correction, as one run of steps that is replaced by another."""

    shown: Steps  # the record before the correction
    end: int  # the steps of `shown` from here on are unchanged
    entered: tuple[Step, ...]  # the new steps, which stand before `end`
    corrected: History  # the likeliest history, with just the corrected record

    @classmethod
    def of(cls, best: History, shown: Steps, played: Sequence[Recorded]) -> "Edit":
        start = _matching(shown, played)
        unchanged = _matching(reversed(shown[start:]), reversed(played[start:]))
        end = len(shown) - unchanged
        entered = tuple(
            Step(one.move, best.game, None, one.dice) for one in played[start : len(played) - unchanged]
        )
        return cls(shown, end, entered, replayed(best, best, start, (*entered, *shown[end:])))

    @property
    def adds_to_the_end(self) -> bool:
        return self.end == len(self.shown) < len(self.corrected.steps)

    @property
    def takes_from_the_end(self) -> bool:
        return self.end == len(self.shown) > len(self.corrected.steps)

    def applied(self, history: History, asked: bool) -> History | None:
        """The corrected history. None if it never had the changed moves, or its later moves no longer fit.

        While the table is `asked` a question, each history has steps that the record does not show yet.
        """
        shared = agreed(history.steps, self.shown)
        if shared < self.end:
            return None
        later: Iterable[Step] = history.steps[shared : history.full_time]
        if self.adds_to_the_end:  # the table supplies what the referee missed, or only guessed
            history = replace(history, missed=frozenset())
            settles_all = asked and any(isinstance(step.move, moves.SetRight) for step in self.entered)
            later = dropwhile(lambda step: settles_all or moves.is_a_guess(step.move), later)
        later = tuple(later)
        faces = {id_: face for step in self.entered for id_, face in step.dice}
        if any(faces.get(id_, face) != face for step in later for id_, face in step.dice):
            return None  # a later move of this history relies on the face that was corrected
        try:
            return replayed(
                history, self.corrected, shared + len(self.corrected.steps) - len(self.shown), later
            )
        except Refused:
            return None
