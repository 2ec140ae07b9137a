"""Flat printed things: playing cards, game boards, and a pitch drawn on a napkin."""

import cv2
import numpy as np

from vision.studio.render import clutter, faces, paint, pieces
from vision.studio.render.die import Light
from vision.studio.render.paint import Decoy, Pixels, Rng, any_colour, blend, chance, pick

_CARD_PX = 160  # a card is drawn upright in the middle of a square this wide
_CARD_TALL_PX = 124
_BOARD_PX = 256
_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_CARD_SPOTS = faces.SPOTS | {2: [(0, -1), (0, 1)], 3: [(0, -1), (0, 0), (0, 1)]}
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def _paper(rng: Rng) -> Pixels:
    return paint.hsv(rng.uniform(0.08, 0.2), rng.uniform(0, 0.2), rng.uniform(0.78, 1))


def _sprite(picture: Pixels, outline: Pixels) -> Pixels:
    alpha = paint.share_of(outline)
    return paint.merged([*(picture[..., n] * alpha for n in range(3)), alpha])


def _card(rng: Rng, paper: Pixels, wide: float) -> Pixels:
    outline, ink, frame = (np.zeros((_CARD_PX, _CARD_PX), np.uint8) for _ in range(3))
    middle, half = _CARD_PX / 2, np.array([wide, _CARD_TALL_PX]) / 2
    rim = np.vstack([_CORNERS, _CORNERS[:1]]) * (half - 5) + middle
    paint.polygon(outline, rim)
    paint.stroke(outline, rim, 10)
    rank, suit = int(rng.integers(13)), pick(rng, ("club", "spade", "heart", "diamond", "dot"))
    colour = faces.black_ink(rng) if suit in ("club", "spade") else faces.red_ink(rng)
    picture = paper
    if chance(rng, 0.1):  # its back
        paint.polygon(frame, _CORNERS * (half - 6) + middle)
        lace = paint.noise(rng, frame.shape, rng.uniform(2, 6)) < 0.8
        return _sprite(blend(paper, any_colour(rng), paint.share_of(frame) * lace), outline)
    if rank < 10:
        across, down, radius = rng.uniform(0.38, 0.5), rng.uniform(0.55, 0.68), rng.uniform(7, 11)
        radius *= rng.uniform(1, 2.6) if rank == 0 else 1
        for x, y in _CARD_SPOTS[rank + 1]:
            faces.draw_suit(ink, suit, middle + x * across * half[0], middle + y * down * half[1], radius)
    else:
        inner = half * (rng.uniform(0.6, 0.75), rng.uniform(0.7, 0.85))
        paint.polygon(frame, _CORNERS * inner + middle)
        paint.stroke(ink, np.vstack([_CORNERS, _CORNERS[:1]]) * inner + middle, 1, pick(rng, (0, 255)))
        robes = [faces.gilt(rng), faces.red_ink(rng), paint.hsv(0.62, 0.8, 0.5), faces.black_ink(rng)]
        for robe in rng.permutation(robes)[: rng.integers(1, 5)]:
            figure = cv2.resize(faces.engraving(rng), frame.shape).astype(np.uint8) & frame
            patches = paint.noise(rng, frame.shape, rng.uniform(5, 16)) > 0
            picture = blend(picture, robe, paint.share_of(figure | figure[::-1, ::-1]) * patches)
    index, tall = np.zeros_like(ink), rng.uniform(9, 19)
    x, y = middle - half + (3 + tall * 0.45, 5 + tall / 2)
    paint.write(index, _RANKS[rank], (x, y), tall, pick(rng, paint.FONTS), 0.15)
    faces.draw_suit(index, suit, x, y + tall * 1.05, tall * 0.36)
    if suit == "dot":  # a Spanish deck has coins, cups and a frame
        colour = pick(rng, (faces.gilt(rng), any_colour(rng)))
        paint.stroke(ink, rim, 1)
    return _sprite(blend(picture, colour, paint.share_of(ink | index | index[::-1, ::-1])), outline)


def cards(rng: Rng, canvas: Pixels, edge: float, tilt: Pixels, light: Light) -> list[Decoy]:
    """True to scale, or as small as dice: nothing in a picture tells the reader how big a thing is."""
    paper, wide = _paper(rng), _CARD_TALL_PX * rng.uniform(0.62, 0.76)
    scale = edge * (rng.uniform(0.75, 1.4) if chance(rng, 0.7) else rng.uniform(1.4, 3.6)) / wide
    place, degrees, fanned = np.full(2, len(canvas) / 2), rng.uniform(0, 360), chance(rng, 0.25)
    decoys = []
    for _ in range(rng.integers(2, 8)):
        if fanned:
            place, degrees = place + rng.normal(0, 0.35 * wide * scale, 2), degrees + rng.uniform(0, 20)
        else:
            place, degrees = rng.uniform(0.1, 0.9, 2) * len(canvas), rng.uniform(0, 360)
        sprite = clutter.scaled(_card(rng, paper, wide), _CARD_PX * scale, degrees)
        clutter.lay(canvas, pieces.foreshortened(sprite, tilt), place[0], place[1], light, rng.uniform(0, 2))
        decoys.append((place, min(wide * scale * rng.uniform(0.9, 1.3), 70)))
    return decoys


def _pitch(rng: Rng, cell: float) -> tuple[Pixels, Pixels, list[Pixels]]:
    """Lines, a centre spot and a tally, in ballpoint."""
    outline, ink = (np.zeros((_BOARD_PX, _BOARD_PX), np.uint8) for _ in range(2))
    middle, half, pen = _BOARD_PX / 2, cell * rng.uniform(0.6, 1.4), rng.uniform(1, 4)
    paint.polygon(outline, _CORNERS * (middle, half * rng.uniform(1.1, 2)) + middle)
    places, shake = [], rng.uniform(0, 2)
    for x in np.arange(rng.uniform(0, cell), _BOARD_PX, cell):
        paint.stroke(ink, rng.normal([(x, middle - half), (x, middle), (x, middle + half)], shake), pen)
        places.append(np.array([x + cell / 2, middle]))
        if chance(rng, 0.5):
            paint.disc(ink, x + cell / 2, middle, cell * rng.uniform(0.08, 0.36), line=pick(rng, (-1, 2, 3)))
        elif chance(rng, 0.4):
            paint.write(ink, paint.word(rng, 1), (x + cell / 2, middle), cell / 2, paint.FONTS[0], 0.1)
    for y in (middle - half, middle + half) * chance(rng, 0.5):
        paint.stroke(ink, rng.normal([(0, y), (middle, y), (_BOARD_PX, y)], shake), pen)
    return blend(_paper(rng), any_colour(rng) * 0.6, paint.share_of(ink)), outline, places


def _squares(rng: Rng, cell: float) -> tuple[Pixels, Pixels, list[Pixels]]:
    """Draughts, ludo or backgammon, with spots and counters on some of the squares."""
    masks = [np.zeros((_BOARD_PX, _BOARD_PX), np.uint8) for _ in range(4)]
    kind, places = pick(rng, ("chequered", "ruled", "round", "points")), []
    for row, column in np.ndindex(int(_BOARD_PX / cell) + 1, int(_BOARD_PX / cell) + 1):
        centre = (np.array([column, row]) + 0.5) * cell
        if kind == "chequered" and (row + column) % 2:
            paint.polygon(masks[0], _CORNERS * cell / 2 + centre)
        elif kind == "ruled":
            paint.polygon(masks[1], _CORNERS * cell / 2 + centre, 255 * chance(rng, 0.25))
            paint.stroke(masks[0], _CORNERS * cell / 2 + centre, 1 + cell // 25)
        elif kind == "round":
            paint.disc(masks[rng.integers(2)], centre[0], centre[1], cell * 0.45)
        elif kind == "points" and row % 4 == 0:
            paint.polygon(masks[column % 2], np.array([(-0.5, -0.5), (0.5, -0.5), (0, 3)]) * cell + centre)
        if chance(rng, 0.3):
            home = kind != "points" and chance(rng, 0.3)  # ludo's four starting spots
            for x, y in _CORNERS * cell * 0.18 + centre if home else [centre]:
                paint.disc(masks[pick(rng, (2, 3))], x, y, cell * (0.11 if home else rng.uniform(0.1, 0.42)))
            places.append(centre)
    picture = clutter.pale_or_any(rng)
    for mask in masks:
        picture = blend(picture, clutter.pale_or_any(rng) * pick(rng, (0.3, 1, 1)), paint.share_of(mask))
    return picture, np.full_like(masks[0], 255), places


def board(rng: Rng, canvas: Pixels, edge: float, tilt: Pixels, light: Light) -> list[Decoy]:
    cell = edge * paint.log_uniform(rng, 0.7, 1.8)
    picture, outline, places = pick(rng, (_pitch, _squares))(rng, cell)
    degrees, centre = rng.uniform(0, 360), rng.uniform(0.3, 0.7, 2) * len(canvas)
    sprite = pieces.foreshortened(paint.turned(_sprite(picture, outline), degrees), tilt)
    clutter.lay(canvas, sprite, centre[0], centre[1], light, 1)
    linear = pieces.foreshortening(tilt) @ cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
    return [(centre + linear @ (place - _BOARD_PX / 2), cell) for place in places[:: len(places) // 6 + 1]]
