"""What the table can set right in Futbol: the ball, the captain, the volteos and a spoken sit down."""

from typing import cast

from device.journal.match import Match
from device.match import events, quoting
from device.match.menu.corrections import set_captain, set_count, whose
from device.match.menu.views import Offered, Outcome, pick
from rules.futbol.match import Futbol
from rules.futbol.pitch import MIDFIELD, ZONES
from rules.moves import SetRight, SitDown
from rules.rulings import Message, say


def _zone_name(zone: int) -> Message:
    return say("zone", zone=zone, seat=int(zone > MIDFIELD))


def _put_ball(zone: int) -> Outcome:
    return events.Insert(SetRight(ball=zone))


def settable(match: Match) -> Offered:
    game = cast(Futbol, match.game)
    ball: Offered = {
        "ball": lambda: pick(say("menu-ball"), range(ZONES), _put_ball, game.pitch.ball, _zone_name)
    }
    return ball | set_captain(match) | set_count(match, "volteos", game.volteos)


def missed(match: Match, index: int | None) -> Offered:
    return whose(match, "sit-down", lambda seat: events.Insert(SitDown(seat), index))


def changes(move: SetRight) -> list[Message]:
    return [
        *quoting.captain_set(move),
        *([] if move.ball is None else [_zone_name(move.ball)]),
        *quoting.counts_set("set-score", move.score),
        *quoting.counts_set("set-volteos", move.volteos),
    ]
