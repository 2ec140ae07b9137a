"""What the table can set right in Cubilete: who leads."""

from device.journal.match import Match
from device.match import quoting
from device.match.menu.corrections import set_captain
from device.match.menu.views import Offered
from rules.moves import SetRight
from rules.rulings import Message


def settable(match: Match) -> Offered:
    return set_captain(match)


def missed(match: Match, index: int | None) -> Offered:
    return {}


def changes(move: SetRight) -> list[Message]:
    return [*quoting.captain_set(move), *quoting.counts_set("set-score", move.score)]
