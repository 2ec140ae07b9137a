"""From close looks at many candidates to the dice that are there, and how sure each one is."""

import math
from dataclasses import dataclass
from statistics import median

from vision.inputs import Floats
from vision.nets import Find
from vision.table import Die

SURE = 0.9  # the least confidence at which a face is ruled on
BEYOND_DOUBT = 0.97  # confidence; such a die may be of any size, and in live play gets no second look
_PLAINLY_A_DIE = 0.995
# Evidence, in nats. A thing that might be a die, but is not counted, makes the picture unsure.
_MIGHT_BE_A_DIE, _COUNTED, _SURELY_THERE = -4.0, -1.3, 1.0
_ILLEGIBLE_WEIGHT, _ODD_SIZE_WEIGHT = 0.7, 10.0
_ODD_SIZE_RATIO = 1.35
_APART_EDGES = 0.62  # two top faces are never nearer, even seen from the side


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]
    sure: bool


@dataclass(frozen=True)
class Look:
    """One candidate, after one or more crops of it were read."""

    find: Find
    is_die: float
    settled: float
    faces: Floats
    angle: float
    tilt: tuple[float, float]  # the top face's normal, as it shows
    moved: float  # how far the crop was off, in edges

    @property
    def confidence(self) -> float:
        return self.is_die * self.settled * float(self.faces.max())


def weigh(looks: list[Look], names: str, size: tuple[int, ...], edge: float | None) -> Reading:
    """`names` are the six faces, `size` is the picture's, and `edge` the dice's if it is known."""
    clear = [look.find.edge for look in looks if look.confidence > SURE]
    usual = edge or (median(clear) if clear else None)
    dice, sure = [], True
    for look in looks:
        evidence = _evidence(look, usual, size)
        if evidence < _COUNTED:
            sure &= evidence < _MIGHT_BE_A_DIE
            continue
        there = 1 / (1 + math.exp(_SURELY_THERE - _log_odds(SURE) - evidence))
        confidence = there * look.settled * float(look.faces.max())
        face = names[int(look.faces.argmax())]
        dice.append(Die(face, *look.find[:3], look.angle, confidence, confidence >= SURE))
    return Reading(tuple(sorted(dice, key=lambda die: die.x)), sure and all(die.sure for die in dice))


def _log_odds(chance: float) -> float:
    return math.log(max(chance, 1e-4) / max(1 - chance, 1e-4))


def _oddness(edge: float, usual: float) -> float:
    """How far a size is beyond what one set of dice shows, as a logarithm."""
    return max(0, abs(math.log(edge / usual)) - math.log(_ODD_SIZE_RATIO))


def _evidence(look: Look, usual_edge: float | None, size: tuple[int, ...]) -> float:
    """For a die being there at all, in nats.

    The face reader sees too little around a thing to be trusted alone, so the finder has an equal
    say. It counts against a die that its face is illegible, that it is unlike the others in size,
    and that the picture's rim cuts it off.
    """
    x, y, edge, score = look.find
    evidence = (
        _log_odds(look.is_die) + _log_odds(score) + _ILLEGIBLE_WEIGHT * math.log(max(look.faces.max(), 0.02))
    )
    if usual_edge and look.confidence < BEYOND_DOUBT:
        evidence -= _ODD_SIZE_WEIGHT * _oddness(edge, usual_edge)
    if min(x, y, size[0] - x, size[1] - y) < edge / 2:
        evidence += math.log(max(look.settled, 0.02))
    return evidence


def _clash(die: Look, other: Look) -> bool:
    """Whether `other` lies on this die's top face or, unless it is plainly a die, on its sides."""
    a, b = die.find, other.find
    if die.is_die < 0.5 and a.edge < b.edge / 2:
        return False  # it may well be a pip of the other
    if math.hypot(a.x - b.x, a.y - b.y) < _APART_EDGES * max(a.edge, b.edge):
        return True
    body_x, body_y = (at - lean * a.edge * 0.6 for at, lean in zip((a.x, a.y), die.tilt, strict=True))
    return other.is_die < _PLAINLY_A_DIE and math.hypot(body_x - b.x, body_y - b.y) < 0.6 * a.edge


def distinct(looks: list[Look]) -> list[Look]:
    """One look for each thing.

    A tray of dice can pass for one big die, and a pip for a small die showing one. So a thing is
    no die if it holds a plain die that shows another face, or is the size of one that does.
    Otherwise the likelier or larger one wins.
    """
    clear = [look for look in looks if look.confidence > SURE]
    sizes = [look.find.edge for look in clear if look.faces.argmax() != 0]
    plain = [look.find for look in clear if any(_oddness(look.find.edge, size) == 0 for size in sizes)]

    def holds_dice(look: Look) -> bool:
        x, y, edge, _ = look.find
        held = sum(
            die.edge < 0.4 * edge and math.hypot(die.x - x, die.y - y) < _APART_EDGES * edge for die in plain
        )
        return held > (look.is_die > BEYOND_DOUBT)  # a glinting pip may pass for one

    def merit(look: Look) -> float:
        return look.is_die + look.confidence / 4 + math.log(look.find.edge) / 30

    kept: list[Look] = []
    for look in sorted((look for look in looks if not holds_dice(look)), key=merit, reverse=True):
        if not any(_clash(other, look) for other in kept):
            kept.append(look)
    return kept
