"""Where the ball goes: F6, F7 and F9 to F11. Player 0 defends zone 0 and shoots at zone 4."""

from dataclasses import dataclass

from rules.futbol.house import House
from rules.game import put
from rules.rulings import Message, say

ZONES = 5
MIDFIELD = 2
OWN_GOAL_AREA, OWN_FIELD, THEIR_FIELD, THEIR_GOAL_AREA = 0, 1, 3, 4


def seen_by(seat: int, zone: int) -> int:
    """A zone counted from this player's own goal. Applied twice, it gives the zone back."""
    return zone if seat == 0 else ZONES - 1 - zone


def zone_name(zone: int) -> Message:
    return say("zone", zone=zone, seat=int(zone > MIDFIELD))


@dataclass(frozen=True, slots=True)
class Pitch:
    ball: int = MIDFIELD
    score: tuple[int, ...] = (0, 0)
    captain: int | None = None

    @property
    def attacker(self) -> int | None:
        return self.captain if self.ball == MIDFIELD else int(self.ball < MIDFIELD)

    def zone(self, seat: int) -> int:
        return seen_by(seat, self.ball)

    def free_volteo(self, house: House) -> int | None:
        """The seat that has a free volteo in a hand played here, if any has."""
        seat = self.attacker
        return seat if house.free_volteo and seat is not None and self.zone(seat) != THEIR_GOAL_AREA else None

    def may_clear(self, winner: int, house: House, shot: bool) -> bool:
        zone = self.zone(winner)
        return house.despeje and (zone == OWN_GOAL_AREA or (shot and zone == OWN_FIELD))

    def won_by(self, seat: int, shot: bool) -> "Pitch":
        if self.zone(seat) == THEIR_GOAL_AREA or (shot and seat == self.attacker):
            return Pitch(MIDFIELD, put(self.score, seat, self.score[seat] + 1), 1 - seat)
        return Pitch(seen_by(seat, self.zone(seat) + 1), self.score, seat)

    def cleared_by(self, seat: int, pips: int, house: House, shot: bool) -> "Pitch":
        zone = self.zone(seat) + (house.despeje_from == "next-zone") + pips
        if zone > THEIR_GOAL_AREA:
            bounced = 2 * THEIR_GOAL_AREA - zone
            zone = max(bounced, MIDFIELD) if house.bounce == "midfield" else bounced
        return Pitch(seen_by(seat, zone), self.score, seat if shot else 1 - seat)
