"""What the table is asked to do when its dice make no whole throw."""

from device.referee.gestures import Gestures
from device.referee.history import History
from device.referee.layout import Hand
from device.referee.observed import Observed
from rules.dice import HAND
from rules.rulings import Message, say


def prompt_for(history: History, observed: Observed, gestures: Gestures, line: float) -> Message | None:
    """`line` parts left from right, as a share of the picture's width."""
    waiting = [die for lot in history.layout.waiting for die in lot.dice if die.id in observed.showing]
    if doubtful := [die for die in waiting if not die.sure]:
        if any(die.doubt == "colours" for die in doubtful):
            return say("teach-needed")
        side = "left" if doubtful[0].x < observed.table.width * line else "right"
        return say("nudge", count=len(doubtful), side=side)
    if waiting:
        return None if history.game.over else say("await-dice", count=len(waiting))
    for side_number, hand in enumerate(history.layout.hands):
        if _came_out_one_short(hand, observed) and gestures.awaits_dice(history.game, side_number):
            return say("die-missing")
    return None


def _came_out_one_short(hand: Hand, observed: Observed) -> bool:
    """Whether this hand has just been moved about, and one of its dice has not shown since."""
    moved, lost = (sum(one.die in dice for one in hand) for dice in (observed.new, observed.went))
    return (moved, lost) == (HAND - 1, 1)
