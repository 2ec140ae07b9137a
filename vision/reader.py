"""Reads the dice in one picture: the finder proposes, the face reader looks closely and decides."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from vision import inputs, nets
from vision.inputs import Image
from vision.nets import Find
from vision.table import FACES, DiceKind, Die

Floats = NDArray[np.float32]

SURE = 0.9  # the least confidence at which a face is ruled on
_PROPOSAL_SCORE = 0.1
_MOST_PROPOSALS = 150
_WORTH_A_LOOK = 0.01  # chance of being a die, at first glance
# Evidence, in nats. A thing that might be a die, but is not counted, makes the picture unsure.
_MIGHT_BE_A_DIE, _COUNTED, _SURELY_THERE = -3.3, -1.3, 1.0
_ILLEGIBLE_WEIGHT, _ODD_SIZE_WEIGHT = 0.7, 10.0
_BEYOND_DOUBT = 0.97  # confidence; such a die may be of any size, and in live play gets no second look
_PLAINLY_A_DIE = 0.995
_WELL_CENTRED_EDGES = 0.15
_APART_EDGES = 0.62  # two top faces are never nearer, even seen from the side
_ODD_SIZE_RATIO = 1.35
_LIVE_EDGE_PX = 13.0  # what dice of a known size are shrunk to for the finder
_SMALLEST_EDGE_PX = 18.0  # of dice looked for in a large photo
_USUAL_SEARCH_PX = 900  # a photo is searched finer than this only if its dice may be tiny
_UNSETTLED_CAUTION = 2  # few training dice are cocked or stacked, so a little doubt means more
_UNTAUGHT_TRUST = 0.8
_PYRAMID_STEP = 1.7
_LIVE_VIEWS = 3
# Degrees turned, mirrored, and zoom. Never upside down: from a low camera, "up" tells the top face.
_VIEWS = ((0, False, 1), (0, True, 1), (14, False, 1.1), (-14, True, 1.1), (-9, False, 0.9), (9, True, 0.9))


class OwnDice(Protocol):
    """Knows a table's own faces better than the shipped network does."""

    def chances(self, image: Image, die: Die) -> Floats: ...


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]
    sure: bool


@dataclass(frozen=True)
class _Look:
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


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def patch_around(image: Image, x: float, y: float, edge: float) -> tuple[Image, float, float, float]:
    """The die's surroundings, shrunk enough to be cropped without aliasing, and the die in them."""
    if edge < 45:
        return image, x, y, edge
    height, width = image.shape[:2]
    left, top = (int(np.clip(at - 1.5 * edge, 0, length - 1)) for at, length in ((x, width), (y, height)))
    part = image[top : int(y + 1.5 * edge) + 2, left : int(x + 1.5 * edge) + 2]
    small = nets.shrink(part, 32 / edge)
    across, down = small.shape[1] / part.shape[1], small.shape[0] / part.shape[0]
    return small, (x - left + 0.5) * across - 0.5, (y - top + 0.5) * down - 0.5, 32


class Reader:
    def __init__(
        self, kind: DiceKind = "pips", own_dice: OwnDice | None = None, weights: Path = nets.WEIGHTS
    ) -> None:
        self.kind, self.own_dice = kind, own_dice
        self._finder, self._faces = nets.Finder(weights), nets.FaceReader(weights)

    def read(self, image: Image, tiny_too: bool = True) -> Reading:
        """Dice of any size, with every care. Looking for tiny ones takes most of the time and memory."""
        looks: list[_Look] = []
        every_find: list[Find] = []
        for scale in _scales(image, tiny_too):
            found = [look.find.edge for look in looks if look.is_die > 0.5]
            searched_px = scale / _PYRAMID_STEP * max(image.shape[:2])
            if searched_px > _USUAL_SEARCH_PX and found and min(found) * scale > 1.6 * inputs.FINDER_EDGE_PX:
                break
            finds = self._proposals(image, scale)
            every_find += finds
            finds = [
                find
                for find in finds
                if not any(look.confidence > SURE and _same(look.find, find) for look in looks)
            ]
            looks += [look for look in self._look(image, finds, 1) if look.is_die > _WORTH_A_LOOK]
        # A die is first met at a scale too coarse for it, so it is given its best score at any.
        finds = [
            look.find._replace(
                score=max(find.score for find in (look.find, *every_find) if _same(look.find, find))
            )
            for look in _distinct(self._look(image, [look.find for look in looks], 1))
            if look.is_die > _WORTH_A_LOOK
        ]
        return self._conclude(image, self._look(image, finds, len(_VIEWS)))

    def read_sized(self, image: Image, edge: float) -> Reading:
        """Dice about `edge` pixels across, quickly: only the unclear ones get a second look."""
        finds = self._proposals(image, min(1.5, _LIVE_EDGE_PX / edge))
        looks = _distinct([look for look in self._look(image, finds, 1) if look.is_die > _WORTH_A_LOOK])
        plain = [look.confidence > _BEYOND_DOUBT and look.moved < _WELL_CENTRED_EDGES for look in looks]
        again = self._look(
            image, [look.find for look, ok in zip(looks, plain, strict=True) if not ok], _LIVE_VIEWS
        )
        return self._conclude(
            image, [look for look, ok in zip(looks, plain, strict=True) if ok] + again, edge
        )

    def _proposals(self, image: Image, scale: float) -> list[Find]:
        height, width = image.shape[:2]
        finds = self._finder.find(image, scale, _PROPOSAL_SCORE)
        inside = [find for find in finds if 0 <= find.x < width and 0 <= find.y < height]
        return sorted(inside, key=lambda find: -find.score)[:_MOST_PROPOSALS]

    def _look(self, image: Image, finds: Sequence[Find], views: int) -> list[_Look]:
        if not finds:
            return []
        crops = []
        for find in finds:
            patch, x, y, edge = patch_around(image, find.x, find.y, find.edge)
            crops += [
                inputs.crop(patch, x, y, edge / zoom, inputs.view(turn, mirror=mirror))
                for turn, mirror, zoom in _VIEWS[:views]
            ]
        out = self._faces.read(crops).reshape(len(finds), views, -1)
        is_die, unsettled = _sigmoid(out[..., [inputs.IS_DIE, inputs.UNSETTLED]]).mean(1).T
        faces = _softmax(out[..., inputs.PIPS if self.kind == "pips" else inputs.POKER]).mean(1)
        looks = []
        for n, (find, upright) in enumerate(zip(finds, out[:, 0], strict=True)):
            dx, dy = np.clip(upright[inputs.OFFSET], -0.3, 0.3).tolist()
            growth = min(max(float(upright[inputs.LOG_SIZE]), -0.4), 0.4)
            x = min(max(find.x + dx * find.edge, 0), image.shape[1] - 1)
            y = min(max(find.y + dy * find.edge, 0), image.shape[0] - 1)
            cosine, sine = upright[inputs.TURN]
            looks.append(
                _Look(
                    Find(x, y, find.edge * math.exp(growth), find.score),
                    float(is_die[n]),
                    1 - float(unsettled[n]),
                    faces[n, : inputs.FOREIGN],
                    math.degrees(math.atan2(sine, cosine)) / 4 % 90,
                    tuple(upright[inputs.TILT].tolist()),
                    math.hypot(dx, dy, growth / 2),
                )
            )
        return looks

    def _conclude(self, image: Image, looks: list[_Look], edge: float | None = None) -> Reading:
        looks = _distinct([self._with_own_dice(image, look) for look in looks])
        clear = [look.find.edge for look in looks if look.confidence > SURE]
        usual = edge or (median(clear) if clear else None)
        dice, sure = [], True
        for look in looks:
            evidence = _evidence(look, usual, image)
            if evidence < _COUNTED:
                sure &= evidence < _MIGHT_BE_A_DIE
                continue
            x, y, size, _ = look.find
            there = 1 / (1 + math.exp(_SURELY_THERE - _log_odds(SURE) - evidence))
            confidence = there * look.settled**_UNSETTLED_CAUTION * float(look.faces.max())
            dice.append(
                Die(
                    FACES[self.kind][int(look.faces.argmax())],
                    x,
                    y,
                    size,
                    look.angle,
                    confidence,
                    confidence >= SURE,
                )
            )
        return Reading(tuple(sorted(dice, key=lambda die: die.x)), sure and all(die.sure for die in dice))

    def _with_own_dice(self, image: Image, look: _Look) -> _Look:
        if self.own_dice is None:
            return look
        own = self.own_dice.chances(image, Die("", *look.find[:3], look.angle))
        # A face that was not taught may be from an ordinary set, or only badly seen: so a doubt.
        return replace(look, faces=own + (1 - own.sum()) * look.faces * _UNTAUGHT_TRUST)


def _log_odds(chance: float) -> float:
    return math.log(max(chance, 1e-4) / max(1 - chance, 1e-4))


def _evidence(look: _Look, usual_edge: float | None, image: Image) -> float:
    """For a die being there at all, in nats.

    The face reader sees too little around a thing to be trusted alone, so the finder has an equal
    say. It counts against a die that its face is illegible, that it is unlike the others in size,
    and that the picture's rim cuts it off.
    """
    x, y, edge, score = look.find
    evidence = (
        _log_odds(look.is_die) + _log_odds(score) + _ILLEGIBLE_WEIGHT * math.log(max(look.faces.max(), 0.02))
    )
    if usual_edge and look.confidence < _BEYOND_DOUBT:
        evidence -= _ODD_SIZE_WEIGHT * max(0, abs(math.log(edge / usual_edge)) - math.log(_ODD_SIZE_RATIO))
    if min(x, y, image.shape[1] - x, image.shape[0] - y) < edge / 2:
        evidence += math.log(max(look.settled, 0.02))
    return evidence


def _scales(image: Image, tiny_too: bool) -> Iterator[float]:
    """From where one die would fill the picture, to where the smallest would be found."""
    longest = max(image.shape[:2])
    finest = 1.0 if tiny_too and longest <= 1.5 * _USUAL_SEARCH_PX else 11 / _SMALLEST_EDGE_PX
    scale = 1.1 * inputs.FINDER_EDGE_PX / max(min(image.shape[:2]), longest / 8)
    while scale < finest / 1.25:
        yield scale
        scale *= _PYRAMID_STEP
    yield finest


def _same(known: Find, find: Find) -> bool:
    return math.hypot(known.x - find.x, known.y - find.y) < 0.3 * known.edge and find.edge > known.edge / 1.5


def _clash(die: _Look, other: _Look) -> bool:
    """Whether `other` lies on this die's top face or, unless it is plainly a die, on its sides."""
    a, b = die.find, other.find
    if math.hypot(a.x - b.x, a.y - b.y) < _APART_EDGES * max(a.edge, b.edge):
        return True
    body_x, body_y = (at - lean * a.edge * 0.6 for at, lean in zip((a.x, a.y), die.tilt, strict=True))
    return other.is_die < _PLAINLY_A_DIE and math.hypot(body_x - b.x, body_y - b.y) < 0.6 * a.edge


def _distinct(looks: list[_Look]) -> list[_Look]:
    """One look for each thing.

    A tray of dice can pass for one big die, and a pip for a small die showing one. So a thing that
    holds a plain die of any other face is no die, and otherwise the likelier or larger one wins.
    """
    plain = [look.find for look in looks if look.confidence > SURE and look.faces.argmax() != 0]

    def holds_dice(look: _Look) -> bool:
        x, y, edge, _ = look.find
        held = sum(die.edge < 0.4 * edge and math.hypot(die.x - x, die.y - y) < edge / 2 for die in plain)
        return held > (look.is_die > _BEYOND_DOUBT)  # a glinting pip may pass for one

    def merit(look: _Look) -> float:
        return look.is_die + look.confidence / 4 + math.log(look.find.edge) / 30

    kept: list[_Look] = []
    for look in sorted((look for look in looks if not holds_dice(look)), key=merit, reverse=True):
        if not any(_clash(other, look) for other in kept):
            kept.append(look)
    return kept
