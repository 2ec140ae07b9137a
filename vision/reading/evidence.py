"""Decides which candidates are dice, and how sure each reading is."""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.image import Image
from vision.reading import advice
from vision.reading.inputs import Floats
from vision.reading.nets import Find
from vision.table import Die, Doubt

SURE = 0.9  # the least confidence at which a face is ruled on
BEYOND_DOUBT = 0.97  # above this chance a die may be of any size, and a reading needs no more views
_PLAINLY_A_DIE = 0.995

# Levels of evidence that a thing is a die, in nats (natural log odds).
_HINT_OF_A_DIE = -5.0  # makes a picture unsure, if it has no plain die and the dice's size is not known
_MIGHT_BE_A_DIE = -2.0  # makes any picture unsure
_COUNTED = -1.0  # the thing is listed as a die
_SURELY_THERE = 2.5  # the die is plain, and can be sure; at a lower level, halves of dominoes pass too

_HIDDEN_NATS = 3.0  # about what a die loses by being half hidden or cut off
_ILLEGIBLE_WEIGHT, _ODD_SIZE_WEIGHT = 0.7, 10.0
_ODD_SIZE_RATIO = 1.35
# A thing that is 2.5 times larger or smaller than the dice is a tray or a speck.
_ODDEST_DIE = math.log(2.5 / _ODD_SIZE_RATIO)
_PLAINLY_UNSETTLED = 0.6
_CUT_OFF_EDGES = 0.7  # from the picture's rim to the middle of a die that may reach beyond it
_PIPS_EDGES = 0.35  # from the middle of a face to the far side of its outer pips
_LOW_CAMERA_SINE = 0.55
_SIDE_COSINE = 0.5  # of the angle between two faces; perspective alone does not part neighbours' tops so far
_NEIGHBOUR_EDGES = 4.0
_APART_EDGES = 0.62  # the middles of two top faces are never nearer, on the table
_PARALLEL_COSINE = 0.94  # 20 degrees
_LOWEST_COSINE = 0.45  # 63 degrees off vertical


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]
    uncounted: tuple[Die, ...] = ()  # things that might be dice

    @property
    def sure(self) -> bool:
        return not self.uncounted and all(die.sure for die in self.dice)


@dataclass(frozen=True)
class Look:
    """One candidate, after one or more crops of it were read."""

    find: Find
    is_die: float
    settled: float
    faces: Floats
    portrait: float  # the chance that only its colour names it
    angle: float
    tilt: tuple[float, float]  # the top face's normal, as it shows
    moved: float  # how far the crop was off, in edges

    @property
    def confidence(self) -> float:
        return self.is_die * self.settled * float(self.faces.max())


def weigh(looks: list[Look], names: str, image: Image, edge: float | None) -> Reading:
    """Sorts the looks into dice and things that might be dice, and drops the rest.

    `names` are the six faces, and `edge` is the dice's size in pixels, if it is known.
    """
    looks = [_unless_cut_off(look, image) for look in looks]
    evidences = [_evidence(look, image) for look in looks]
    odd_sizes = [_odd_size(look, looks, edge) for look in looks]
    # Where nothing is plainly a die, it takes more to be sure that there is none.
    doubted_from = _MIGHT_BE_A_DIE if edge or max(evidences, default=0) > _SURELY_THERE else _HINT_OF_A_DIE
    dice, uncounted = [], []
    for look, at_any_size, odd_size in zip(looks, evidences, odd_sizes, strict=True):
        evidence = at_any_size - _ODD_SIZE_WEIGHT * odd_size
        there = 1 / (1 + math.exp(_SURELY_THERE - log_odds(SURE) - evidence))
        confidence = there * look.settled * float(look.faces.max())
        die = Die(names[int(look.faces.argmax())], *look.find[:3], look.angle, confidence, confidence >= SURE)
        # It may be a die that is half hidden or shows a logo, so add back the evidence that those cost.
        at_best = evidence + _HIDDEN_NATS * (1 - look.settled) + _illegible_nats(look)
        if evidence >= _COUNTED:
            dice.append(die if die.sure else replace(die, doubt=_doubt(look, there, die, image)))
        elif at_best >= doubted_from or (at_any_size >= _COUNTED and odd_size < _ODDEST_DIE):
            uncounted.append(die)
    return Reading(tuple(sorted(dice, key=lambda die: die.x)), tuple(uncounted))


def _doubt(look: Look, there: float, die: Die, image: Image) -> Doubt:
    """The weakest link in a die's confidence, or the flaw in the picture that would explain it."""
    legible = float(look.faces.max())
    if look.settled < min(there, legible, _PLAINLY_UNSETTLED):
        return "cut-off" if _from_rim(look.find, image) < _CUT_OFF_EDGES else "cocked"
    if look.portrait > 0.5:
        return "colours"
    if flaw := advice.flaw(image, die):
        return flaw
    if look.settled < min(there, legible):
        return "cocked"
    return "unlike" if legible < there else "maybe-not"


def _unless_cut_off(look: Look, image: Image) -> Look:
    """Doubts a face that the picture's rim cuts into, since there may be pips beyond the rim."""
    return (
        look if _from_rim(look.find, image) > _PIPS_EDGES else replace(look, settled=min(look.settled, 0.5))
    )


def _from_rim(find: Find, image: Image) -> float:
    """The distance to the picture's nearest rim, in die edges."""
    height, width = image.shape[:2]
    return min(find.x, find.y, width - find.x, height - find.y) / find.edge


def log_odds(chance: float) -> float:
    return math.log(max(chance, 1e-6) / max(1 - chance, 1e-6))


def _oddness(edge: float, usual: float) -> float:
    """How far a size is beyond what one set of dice shows, as a logarithm."""
    return max(0, abs(math.log(edge / usual)) - math.log(_ODD_SIZE_RATIO))


def _illegible_nats(look: Look) -> float:
    return -_ILLEGIBLE_WEIGHT * math.log(max(look.faces.max(), 0.02))


def _evidence(look: Look, image: Image) -> float:
    """The evidence that this is a die at all, in nats.

    The finder and the readers are fooled by different things, so each has an equal say. It counts against a
    die that its face is illegible, and that the picture's rim cuts it off.
    """
    evidence = log_odds(look.is_die) + log_odds(look.find.score) - _illegible_nats(look)
    if _from_rim(look.find, image) < 0.5:
        evidence += math.log(max(look.settled, 0.02))
    return evidence


def _odd_size(look: Look, looks: list[Look], edge: float | None) -> float:
    """The look's `_oddness` beside the plain die nearest to it in size. A low camera shows several sizes."""
    edges = [other.find.edge for other in looks if other.is_die > BEYOND_DOUBT] + ([edge] if edge else [])
    return min((_oddness(look.find.edge, usual) for usual in edges), default=0)


def _normal(look: Look) -> tuple[float, float, float]:
    return *look.tilt, math.sqrt(max(0, 1 - math.hypot(*look.tilt) ** 2))


def top_above(look: Look, looks: list[Look]) -> Find | None:
    """Where this die's top is, if the look is of its side.

    From a low camera a side can show better than the top. All tops are parallel, so a face that is at a
    steep angle to a neighbour's top is a side.
    """
    x, y, edge, score = look.find
    for other in looks:
        if (
            other.tilt[1] < -_LOW_CAMERA_SINE
            and other.is_die > SURE
            and _oddness(edge, other.find.edge) == 0
            and _APART_EDGES < math.dist((x, y), other.find[:2]) / edge < _NEIGHBOUR_EDGES
            and look.tilt[1] > 0
            and np.dot(_normal(look), _normal(other)) < _SIDE_COSINE
        ):
            dx, dy = np.subtract(other.tilt, look.tilt) * edge / 2
            return Find(x + float(dx), y + float(dy), edge, score)
    return None


def _demoted_if_a_side(look: Look, looks: list[Look]) -> Look:
    """A side still shows that a die is there, but gives way to its top, and is never sure."""
    if look.is_die > 0.5 and top_above(look, looks):
        return replace(look, is_die=0.5, faces=np.asarray(look.faces / 2))
    return look


def _overlaps(die: Look, other: Look) -> bool:
    """Whether `other` lies on this die's top face or, unless it is plainly a die, on its sides."""
    a, b = die.find, other.find
    if die.is_die < 0.5 and min(a.edge, b.edge) < max(a.edge, b.edge) / 2:
        return False  # it may well be a pip of the other, or the table around it
    if _apart_on_the_table(die, b) < _APART_EDGES * max(a.edge, b.edge):
        return True
    body_x, body_y = (at - lean * a.edge * 0.6 for at, lean in zip((a.x, a.y), die.tilt, strict=True))
    a_top = other.is_die > _PLAINLY_A_DIE or (other.is_die > SURE and _are_parallel(die, other))
    return not a_top and math.hypot(body_x - b.x, body_y - b.y) < 0.6 * a.edge


def _are_parallel(look: Look, other: Look) -> bool:
    return bool(np.dot(_normal(look), _normal(other)) > _PARALLEL_COSINE)


def _apart_on_the_table(look: Look, other: Find) -> float:
    """Their distance in pixels, as if seen from above. A low camera shortens distances along its view."""
    across, down, toward_lens = _normal(look)
    dx, dy = other.x - look.find.x, other.y - look.find.y
    return math.hypot(dx, dy, (dx * across + dy * down) / max(toward_lens, _LOWEST_COSINE))


def distinct(looks: list[Look]) -> list[Look]:
    """Keeps one look at each thing. Of two that overlap, the likelier or larger one wins.

    A tray of dice can pass for one big die, and a pip for a small die showing one. Dice that clearly show
    two or more pips tell the true size. A much larger thing that holds dice of that size is dropped.
    """
    looks = [_demoted_if_a_side(look, looks) for look in looks]
    clear = [look for look in looks if look.confidence > SURE]
    numbered = [look for look in clear if look.faces.argmax() != 0]
    plain = [a for a in clear if any(_oddness(a.find.edge, b.find.edge) == 0 for b in numbered)]

    def holds_dice(look: Look) -> bool:
        x, y, edge, _ = look.find
        if any(_oddness(edge, other.find.edge) == 0 for other in numbered if other is not look):
            return False
        held = [
            die.is_die
            for die in plain
            if die.find.edge < 0.4 * edge and math.dist(die.find[:2], (x, y)) < _APART_EDGES * edge
        ]
        # A glinting pip may pass for one die, but is less like a die than what holds it.
        return len(held) > 1 or any(look.is_die <= max(is_die, BEYOND_DOUBT) for is_die in held)

    def merit(look: Look) -> float:
        return look.is_die + (look.confidence + look.find.score) / 4 + math.log(look.find.edge) / 30

    kept: list[Look] = []
    for look in sorted((look for look in looks if not holds_dice(look)), key=merit, reverse=True):
        if not any(_overlaps(other, look) for other in kept):
            kept.append(look)
    return kept
