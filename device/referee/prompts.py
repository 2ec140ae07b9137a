"""What the table is asked to do when its dice make no whole throw."""

from device.referee.history import History
from device.referee.observed import Observed
from rules.rulings import Message, say


def prompt_for(history: History, observed: Observed, line: float) -> Message | None:
    """Asks for a nudge or for missing dice. `line` parts the halves, as a share of the picture's width."""
    waiting = [die for lot in history.layout.waiting for die in lot.dice if not observed.is_gone(die)]
    if doubtful := [die for die in waiting if not die.sure]:
        if any(die.doubt == "colours" for die in doubtful):
            return say("teach-needed")
        side = "left" if doubtful[0].x < observed.table.width * line else "right"
        return say("nudge", count=len(doubtful), side=side)
    if waiting:
        return None if history.game.over else say("await-dice", count=len(waiting))
    return None
