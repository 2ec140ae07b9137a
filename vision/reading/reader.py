"""Reads the dice in a photo, a frame or a part of one: the finder proposes, and two readers look closely."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import numpy as np

from vision.image import Image
from vision.reading import inputs, nets
from vision.reading.evidence import BEYOND_DOUBT, SURE, Look, Reading, distinct, log_odds, top_above, weigh
from vision.reading.inputs import Floats
from vision.reading.nets import Find, patch_around
from vision.table import FACES, DiceKind, Die

_PROPOSAL_SCORE = 0.1
_MOST_PROPOSALS = 150
_WORTH_A_LOOK_NATS = -4.6  # one chance in a hundred of being a die
_WORTH_A_SECOND_OPINION = 0.03  # chance of being a die
_NEARLY_SURE = 0.7  # confidence, from which more views may make a die sure
# The second reader's share in whether a thing is a die, which face it shows, and whether it lies flat.
_DIE_WEIGHT, _FACE_WEIGHT, _SETTLED_WEIGHT = 0.5, 0.2, 0.8
_WELL_CENTRED_EDGES = 0.15
_SMALLEST_EDGE_PX = 18.0  # of dice looked for in a large picture
_USUAL_SEARCH_PX = 900  # a picture is searched finer than this only if its dice may be tiny
_PYRAMID_STEP = 1.7
_MOST_ENLARGED = 1.5
# Training shows cocked and stacked dice far more often than a table does, so their odds are discounted.
_UNSETTLED_BIAS_NATS = 2.4
# Degrees turned, mirrored, and zoom. Never upside down: from a low camera, "up" tells the top face.
_View = tuple[float, bool, float]
_VIEWS = ((0, False, 1), (0, True, 1), (14, False, 1.1))


class OwnDice(Protocol):
    """Knows a table's own faces better than the shipped network does."""

    def chances(self, image: Image, die: Die, untaught: Floats) -> Floats: ...


class Reader:
    def __init__(
        self, kind: DiceKind = "pips", own_dice: OwnDice | None = None, weights: Path = nets.WEIGHTS
    ) -> None:
        self.kind, self.own_dice = kind, own_dice
        self._finder, self._faces = nets.Finder(weights), nets.FaceReader(weights)
        self._second = nets.SecondReader(weights)

    def read(
        self,
        image: Image,
        edge: float | None = None,
        matters: Callable[[Die], bool] = lambda die: True,
        any_size: bool = False,
    ) -> Reading:
        """Finds and reads the dice.

        `edge` is the size of this table's dice in pixels, if it is known. A thing of another size must then
        look more plainly like a die, and is searched for only if `any_size` is set, which is far slower.
        The second reader is slow too, so it sees only the things for whose first reading `matters` is true.
        """
        looks = [
            self._with_own_dice(image, self._judged(image, look)) if matters(self._die(look)) else look
            for look in self._candidates(image, None if any_size else edge)
        ]
        return weigh(distinct(looks), FACES[self.kind], image, edge)

    def _candidates(self, image: Image, edge: float | None) -> list[Look]:
        """A first look at each thing that might be a die."""
        looks: list[Look] = []
        every_find: list[Find] = []
        for scale in _scales(image, edge):
            found = [look.find.edge for look in looks if look.is_die > 0.5]
            searched_px = scale / _PYRAMID_STEP * max(image.shape[:2])
            if searched_px > _USUAL_SEARCH_PX and found and min(found) * scale > 1.6 * inputs.FINDER_EDGE_PX:
                break
            finds = self._proposals(image, scale)
            every_find += finds
            plain = [look.find for look in looks if look.confidence > SURE]
            looks += self._first_looks(
                image, [one for one in finds if not any(_same(at, one) for at in plain)]
            )
        tops = [top for look in looks if look.is_die > 0.5 and (top := top_above(look, looks))]
        looks += self._first_looks(image, tops)
        centred = [look for look in looks if look.moved < _WELL_CENTRED_EDGES]
        centred += self._first_looks(
            image, [look.find for look in looks if look.moved >= _WELL_CENTRED_EDGES]
        )

        def best_score(find: Find) -> Find:
            """Gives a find its best score at any scale, since the first to show it may not have suited it."""
            return find._replace(score=max(one.score for one in (find, *every_find) if _same(find, one)))

        return [replace(look, find=best_score(look.find)) for look in distinct(centred)]

    def _proposals(self, image: Image, scale: float) -> list[Find]:
        height, width = image.shape[:2]
        finds = self._finder.find(image, scale, _PROPOSAL_SCORE)
        inside = [find for find in finds if 0 <= find.x < width and 0 <= find.y < height]
        return sorted(inside, key=lambda find: -find.score)[:_MOST_PROPOSALS]

    def _first_looks(self, image: Image, finds: Sequence[Find]) -> list[Look]:
        """Shows each find once to the face reader, which centres it. Drops those that are plainly no dice."""
        if not finds:
            return []
        outputs = self._faces.read([crop for find in finds for crop in _crops(image, find, _VIEWS[:1])])
        return [
            self._look(image, find, row[None])
            for find, row in zip(finds, outputs, strict=True)
            if row[inputs.IS_DIE] > _WORTH_A_LOOK_NATS
        ]

    def _die(self, look: Look) -> Die:
        face = FACES[self.kind][int(look.faces.argmax())]
        return Die(face, *look.find[:3], look.angle, look.confidence, look.confidence > SURE)

    def _judged(self, image: Image, look: Look) -> Look:
        """Asks both readers about a candidate. Each gets more views of it if one view leaves a doubt."""
        if look.confidence < BEYOND_DOUBT:
            look = self._look(image, look.find, self._faces.read(_crops(image, look.find, _VIEWS)))
        if look.is_die < _WORTH_A_SECOND_OPINION:
            return look
        outputs = self._second.read(_crops(image, look.find, _VIEWS[:1]))
        if _NEARLY_SURE < self._with_second_opinion(look, outputs).confidence < BEYOND_DOUBT:
            outputs = np.vstack([outputs, self._second.read(_crops(image, look.find, _VIEWS[1:]))])
        return self._with_second_opinion(look, outputs)

    def _look(self, image: Image, find: Find, outputs: Floats) -> Look:
        """Makes a `Look` of the face reader's outputs. They have a row for each view, the upright first."""
        upright, mean = outputs[0], outputs.mean(0)
        dx, dy = np.clip(upright[inputs.OFFSET], -0.3, 0.3).tolist()
        growth = min(max(float(upright[inputs.LOG_SIZE]), -0.4), 0.4)
        x = min(max(find.x + dx * find.edge, 0), image.shape[1] - 1)
        y = min(max(find.y + dy * find.edge, 0), image.shape[0] - 1)
        cosine, sine = upright[inputs.TURN]
        is_die, settled, portrait = _chances(mean)
        return Look(
            Find(x, y, find.edge * math.exp(growth), find.score),
            is_die,
            settled,
            inputs.face_chances(outputs, self.kind).mean(0),
            portrait * (self.kind == "poker"),
            math.degrees(math.atan2(sine, cosine)) / 4 % 90,
            tuple(upright[inputs.TILT].tolist()),
            math.hypot(dx, dy, growth / 2),
        )

    def _with_second_opinion(self, look: Look, outputs: Floats) -> Look:
        """Blends the second reader's outputs, a row for each view, into the look."""
        is_die, settled, _ = _chances(outputs.mean(0))
        faces = inputs.face_chances(outputs, self.kind).mean(0)
        return replace(
            look,
            is_die=_blended(look.is_die, is_die, _DIE_WEIGHT),
            settled=_blended(look.settled, settled, _SETTLED_WEIGHT),
            faces=np.array([_blended(*pair, _FACE_WEIGHT) for pair in zip(look.faces, faces, strict=True)]),
        )

    def _with_own_dice(self, image: Image, look: Look) -> Look:
        if self.own_dice is None or look.is_die < _WORTH_A_SECOND_OPINION:
            return look
        return replace(look, faces=self.own_dice.chances(image, self._die(look), look.faces), portrait=0)


def _chances(outputs: Floats) -> tuple[float, float, float]:
    """The chances that a crop shows a die, that the die lies flat and in view, and that it is a portrait."""
    odds = outputs[inputs.IS_DIE], _UNSETTLED_BIAS_NATS - outputs[inputs.UNSETTLED], outputs[inputs.PORTRAIT]
    is_die, settled, portrait = inputs.sigmoid(np.array(odds)).tolist()
    return is_die, settled, portrait


def _blended(chance: float, other: float, weight: float) -> float:
    """The mean of two chances in log odds, with this `weight` for the `other`."""
    return 1 / (1 + math.exp(-(1 - weight) * log_odds(chance) - weight * log_odds(other)))


def _crops(image: Image, find: Find, views: Sequence[_View]) -> list[Image]:
    patch, x, y, edge = patch_around(image, find.x, find.y, find.edge)
    return [
        inputs.crop(patch, x, y, edge / zoom, inputs.view(turn, mirror=mirror), inputs.WIDE_PX)
        for turn, mirror, zoom in views
    ]


def _scales(image: Image, edge: float | None) -> Iterator[float]:
    """The scales at which the finder searches.

    One is enough if `edge` is known. Otherwise they run from a die that fills the picture to the smallest.
    """
    if edge:
        yield min(_MOST_ENLARGED, inputs.FINDER_EDGE_PX / edge)
        return
    longest = max(image.shape[:2])
    finest = min(1, max(_USUAL_SEARCH_PX / longest, 11 / _SMALLEST_EDGE_PX))
    scale = 1.1 * inputs.FINDER_EDGE_PX / max(min(image.shape[:2]), longest / 8)
    while scale < finest / 1.25:
        yield scale
        scale *= _PYRAMID_STEP
    yield finest


def _same(known: Find, find: Find) -> bool:
    return math.hypot(known.x - find.x, known.y - find.y) < 0.3 * known.edge and find.edge > known.edge / 1.5
