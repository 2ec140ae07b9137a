"""Reads the dice in one picture: the finder proposes, and the face reader looks closely."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from vision.image import Image
from vision.reading import inputs, nets
from vision.reading.evidence import BEYOND_DOUBT, SURE, Look, Reading, distinct, top_above, weigh
from vision.reading.further import FurtherReaders
from vision.reading.inputs import Floats
from vision.reading.nets import Find, patch_around
from vision.table import FACES, DiceKind, Die

_PROPOSAL_SCORE = 0.1
_MOST_PROPOSALS = 150
_WORTH_A_LOOK = 0.01  # chance of being a die, at first glance
_WELL_CENTRED_EDGES = 0.15
_LIVE_EDGE_PX = 16.0  # what dice of a known size are shrunk to; at 13, a low camera loses some of a heap
_SMALLEST_EDGE_PX = 18.0  # of dice looked for in a large photo
_USUAL_SEARCH_PX = 900  # a photo is searched finer than this only if its dice may be tiny
# Training shows cocked and stacked dice far more often than a table does, so their odds are discounted.
# From a low camera a stack is easily missed, so the discount shrinks with the sine of the slant.
_OVERTAUGHT_NATS, _SLANT_NATS = 2.5, 2.0
_IN_PLAY_NATS = 1.0  # more in play, where a stack also shows as a missing die and a doubt holds up the game
_PYRAMID_STEP = 1.7
_LIVE_VIEWS = 3
# Degrees turned, mirrored, and zoom. Never upside down: from a low camera, "up" tells the top face.
_VIEWS = ((0, False, 1), (0, True, 1), (14, False, 1.1), (-14, True, 1.1), (-9, False, 0.9), (9, True, 0.9))


class OwnDice(Protocol):
    """Knows a table's own faces better than the shipped network does."""

    def chances(self, image: Image, die: Die, untaught: Floats) -> Floats: ...


class Reader:
    def __init__(
        self, kind: DiceKind = "pips", own_dice: OwnDice | None = None, weights: Path = nets.WEIGHTS
    ) -> None:
        self.kind, self.own_dice = kind, own_dice
        self._finder, self._faces = nets.Finder(weights), nets.FaceReader(weights)
        self._weights = weights

    @cached_property
    def _further(self) -> FurtherReaders:
        return FurtherReaders(self._weights)

    def read(self, image: Image, thorough: bool = True) -> Reading:
        """Dice of any size. Being `thorough`, with tiny dice and further readers, takes time and memory."""
        looks: list[Look] = []
        every_find: list[Find] = []
        for scale in _scales(image, thorough):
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
        tops = [top for look in looks if look.is_die > 0.5 and (top := top_above(look, looks))]
        looks += self._look(image, tops, 1)
        # A die is first met at a scale too coarse for it, so it is given its best score at any.
        finds = [
            look.find._replace(
                score=max(find.score for find in (look.find, *every_find) if _same(look.find, find))
            )
            for look in distinct(self._look(image, [look.find for look in looks], 1))
            if look.is_die > _WORTH_A_LOOK
        ]
        return self._conclude(image, self._look(image, finds, len(_VIEWS), thorough=thorough))

    def read_sized(self, image: Image, edge: float) -> Reading:
        """Dice about `edge` pixels across, quickly: only the unclear ones get a second look."""
        finds = self._proposals(image, min(1.5, _LIVE_EDGE_PX / edge))
        looks = self._look(image, finds, 1, _IN_PLAY_NATS)
        looks = distinct([look for look in looks if look.is_die > _WORTH_A_LOOK])
        plain = [look.confidence > BEYOND_DOUBT and look.moved < _WELL_CENTRED_EDGES for look in looks]
        unclear = [look.find for look, ok in zip(looks, plain, strict=True) if not ok]
        again = self._look(image, unclear, _LIVE_VIEWS, _IN_PLAY_NATS)
        return self._conclude(
            image, [look for look, ok in zip(looks, plain, strict=True) if ok] + again, edge
        )

    def _proposals(self, image: Image, scale: float) -> list[Find]:
        height, width = image.shape[:2]
        finds = self._finder.find(image, scale, _PROPOSAL_SCORE)
        inside = [find for find in finds if 0 <= find.x < width and 0 <= find.y < height]
        return sorted(inside, key=lambda find: -find.score)[:_MOST_PROPOSALS]

    def _outputs(self, image: Image, finds: Sequence[Find], views: int, thorough: bool) -> Floats:
        """By find and by view."""
        crops = []
        for find in finds:
            patch, x, y, edge = patch_around(image, find.x, find.y, find.edge)
            crops += [
                inputs.crop(patch, x, y, edge / zoom, inputs.view(turn, mirror=mirror), inputs.WIDE_PX)
                for turn, mirror, zoom in _VIEWS[:views]
            ]
        out = self._faces.read(crops).reshape(len(finds), views, -1)
        if thorough:
            for n, first in enumerate(out):
                out[n] = self._further.amend(first, crops[n * views : (n + 1) * views])
        return out

    def _look(
        self, image: Image, finds: Sequence[Find], views: int, leeway: float = 0, thorough: bool = False
    ) -> list[Look]:
        if not finds:
            return []
        out = self._outputs(image, finds, views, thorough)
        is_die = inputs.sigmoid(out[..., inputs.IS_DIE]).mean(1)
        discount = leeway + _OVERTAUGHT_NATS - _SLANT_NATS * np.linalg.norm(out[..., inputs.TILT], axis=-1)
        unsettled = inputs.sigmoid(out[..., inputs.UNSETTLED] - discount).mean(1)
        faces = inputs.face_chances(out, self.kind).mean(1)
        portrait = inputs.sigmoid(out[..., inputs.PORTRAIT]).mean(1) * (self.kind == "poker")
        looks = []
        for n, (find, upright) in enumerate(zip(finds, out[:, 0], strict=True)):
            dx, dy = np.clip(upright[inputs.OFFSET], -0.3, 0.3).tolist()
            growth = min(max(float(upright[inputs.LOG_SIZE]), -0.4), 0.4)
            x = min(max(find.x + dx * find.edge, 0), image.shape[1] - 1)
            y = min(max(find.y + dy * find.edge, 0), image.shape[0] - 1)
            cosine, sine = upright[inputs.TURN]
            looks.append(
                Look(
                    Find(x, y, find.edge * math.exp(growth), find.score),
                    float(is_die[n]),
                    1 - float(unsettled[n]),
                    faces[n],
                    float(portrait[n]),
                    math.degrees(math.atan2(sine, cosine)) / 4 % 90,
                    tuple(upright[inputs.TILT].tolist()),
                    math.hypot(dx, dy, growth / 2),
                )
            )
        return looks

    def _conclude(self, image: Image, looks: list[Look], edge: float | None = None) -> Reading:
        looks = distinct([self._with_own_dice(image, look) for look in looks])
        return weigh(looks, FACES[self.kind], image, edge)

    def _with_own_dice(self, image: Image, look: Look) -> Look:
        if self.own_dice is None or look.is_die < _WORTH_A_LOOK:
            return look
        die = Die("", *look.find[:3], look.angle)
        return replace(look, faces=self.own_dice.chances(image, die, look.faces), portrait=0)


def _scales(image: Image, thorough: bool) -> Iterator[float]:
    """From where one die would fill the picture, to where the smallest would be found."""
    longest = max(image.shape[:2])
    finest = 1.0 if thorough and longest <= 1.5 * _USUAL_SEARCH_PX else 11 / _SMALLEST_EDGE_PX
    scale = 1.1 * inputs.FINDER_EDGE_PX / max(min(image.shape[:2]), longest / 8)
    while scale < finest / 1.25:
        yield scale
        scale *= _PYRAMID_STEP
    yield finest


def _same(known: Find, find: Find) -> bool:
    return math.hypot(known.x - find.x, known.y - find.y) < 0.3 * known.edge and find.edge > known.edge / 1.5
