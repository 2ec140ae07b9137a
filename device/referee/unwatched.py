"""What the referee makes of the table after a time in which it did not follow the play."""

from collections import Counter
from dataclasses import dataclass, replace

from device.referee import placing
from device.referee.history import History
from device.referee.observed import Observed, faces_of
from rules.moves import Gap
from vision.table import Die

FIRST_LOOK_S = 1.5  # for a camera that sees again to report what changed meanwhile
THROW_AND_GATHER_S = 6.0  # in less, no throw can come and go
_TELLING_DICE = 2  # fewer may be spare ones, which lie as they did whatever was played


@dataclass(frozen=True)
class BlindSpell:
    """One that has ended. It is kept until the table has been looked at."""

    before: tuple[Die, ...]  # the dice that lay there when it began
    seconds: float
    under_way: bool  # the match had begun
    told: bool  # the table typed or tapped the play meanwhile
    looked_at: float | None  # by when the camera will have said all. None until it has shown a table
    new_camera: bool = False
    marked: bool = False  # as a gap, in the record

    def ends_as_it_began(self, observed: Observed) -> bool:
        now = Counter(faces_of(observed.dice))
        return len(self.before) >= _TELLING_DICE and now == Counter(faces_of(self.before))

    def may_hide_play(self, observed: Observed) -> bool:
        """Whether dice could have come and gone, and nobody have told the referee."""
        long = self.seconds >= THROW_AND_GATHER_S
        return self.under_way and long and not self.told and not self.ends_as_it_began(observed)


@dataclass(frozen=True)
class Pause:
    since: float
    before: Observed


def with_a_gap(history: History) -> History:
    """Nothing can be missing from a match that has ended."""
    return history if history.game.over else history.then(None, Gap())[0]


def after_a_pause(history: History, pause: Pause, observed: Observed) -> History:
    """A hand may have been put back as it was. All other dice that came are leftovers."""
    vanished = [lot for lot in history.layout.waiting if all(map(observed.is_gone, lot.dice))]
    history = replace(history, layout=history.layout.without(vanished))
    history = placing.found_again(history, observed, pause.before.dice)
    return history.sparing_the_rest(observed.dice)
