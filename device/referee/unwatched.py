"""What the referee makes of the table after a blind spell or a pause."""

from collections import Counter
from dataclasses import dataclass, replace

from device.referee import placing
from device.referee.history import History
from device.referee.observed import Observed, faces_of
from rules.moves import Gap
from vision.table import UNSEEN, Die, Landed, StillTable

FIRST_LOOK_S = 1.5  # a camera that sees again takes this long to report what changed
THROW_AND_GATHER_S = 6.0  # no throw can come and go in less
_TELLING_DICE = 2  # fewer dice may be spare ones, which lie still whatever is played


@dataclass(frozen=True)
class BlindSpell:
    """A time in which the camera saw nothing. It is kept after it ends, until the table has been examined."""

    before: tuple[Die, ...]  # the dice that lay there when the spell began
    seconds: float
    under_way: bool  # the match had begun
    told: bool  # the players typed or tapped their moves during the spell
    reported_by: float | None  # when the camera will have reported all changes; None until it shows a table
    new_camera: bool = False
    gap_recorded: bool = False

    def ends_as_it_began(self, observed: Observed) -> bool:
        now = Counter(faces_of(observed.dice))
        return len(self.before) >= _TELLING_DICE and now == Counter(faces_of(self.before))

    def may_hide_play(self, observed: Observed) -> bool:
        """Whether dice could have come and gone without anyone telling the referee."""
        long = self.seconds >= THROW_AND_GATHER_S
        return self.under_way and long and not self.told and not self.ends_as_it_began(observed)


@dataclass(frozen=True)
class Pause:
    since: float
    before: Observed


def seen_thrown(table: StillTable) -> list[Die]:
    """The dice that were seen to land just as the camera moved. They are no sign that play was missed."""
    throws = (one for one in table.reports if isinstance(one, Landed) and one.thrown > UNSEEN)
    return [die for throw in throws for die in throw.dice] if table.new_view else []


def with_a_gap(history: History) -> History:
    """Records that play may have been missed, unless the match is over."""
    return history if history.game.over else history.then(None, Gap())[0]


def after_a_pause(history: History, pause: Pause, observed: Observed) -> History:
    """A hand that was put back as it lay is recognised. All other dice that came are spare."""
    vanished = [lot for lot in history.layout.waiting if all(map(observed.is_gone, lot.dice))]
    history = replace(history, layout=history.layout.without(vanished))
    history = placing.found_again(history, observed, pause.before.dice)
    return history.with_the_rest_spare(observed.dice)
