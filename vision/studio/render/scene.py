"""A random training scene, with the truth about every die in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.studio.render import camera, clutter, die, dominoes, paint, pieces, sheets, surfaces
from vision.studio.render.die import Light, Make
from vision.studio.render.dominoes import Box
from vision.studio.render.faces import Style
from vision.studio.render.paint import Decoy, Pixels, Rng, chance

SCENE_PX = 192
MOST_LABELS = 40
ANY_WAY_UP_SINE = 0.6  # 37 degrees: a steeper view is learned only from an upright camera
NOT_A_DIE = -1
STYLES = [Style.PIPS] * 15 + [Style.ANGLO] * 3 + [Style.SPANISH] * 2 + [Style.ODD]
COCKED_SHARE, STACKED_SHARE = 0.035, 0.09

LABEL = np.dtype(
    [
        ("place", "f4", 2),  # the middle of the top face, in pixels
        ("edge", "f4"),  # pixels; 0 marks an unused row
        ("axes", "f4", (2, 2)),  # the top face's two sides, as they show
        ("tilt", "f4", 2),  # the top face's normal, as it shows
        ("style", "i1"),  # a Style, or NOT_A_DIE for a decoy
        ("face", "i1"),
        ("mark", "i1"),  # a Mark
        ("visible", "f4"),  # share of the top face
        ("unsettled", "?"),  # cocked or stacked
        ("beneath", "f4"),  # share that shows of the die that it is stacked on; NaN if there is none
        ("lies_on", "i1"),  # that die's row, or -1
    ]
)


@dataclass(frozen=True)
class Borrowed:
    """Other people's pictures, which add variety that drawing alone lacks."""

    photos: Sequence[Pixels] = ()
    icons: Sequence[Pixels] = ()


@dataclass(frozen=True, eq=False)
class _Placed:
    style: Style
    make: Make
    centre: tuple[float, float]
    rotation: Pixels
    edge: float
    depth: float  # larger is nearer the lens
    unsettled: bool = False
    lies_on: "_Placed | None" = None


def _polar(length: float, angle: float) -> Pixels:
    return np.array([np.cos(angle) * length, np.sin(angle) * length])


def _random_light(rng: Rng, tilt: Pixels) -> Light:
    lean = np.radians(rng.uniform(0, 62))
    on_table = np.append(_polar(np.sin(lean), rng.uniform(0, 2 * np.pi)), np.cos(lean))
    direction = die.pose(tilt, 0) @ on_table
    return Light(direction, rng.uniform(0.3, 0.9), rng.uniform(0.05, 0.85), paint.log_uniform(rng, 0.02, 0.3))


def _random_tilt(rng: Rng) -> Pixels:
    if chance(rng, 0.2):
        return _polar(np.sin(np.radians(rng.uniform(28, 64))), rng.normal(-np.pi / 2, 0.15))
    degrees = rng.uniform(0, 14) if chance(rng, 0.55) else rng.uniform(10, 33)
    return _polar(np.sin(np.radians(degrees)), rng.uniform(0, 2 * np.pi))


def _spots(
    rng: Rng, edge: float, count: int, lined_up: bool, taken: Sequence[Box]
) -> list[tuple[Pixels, float]]:
    """Places and yaws on the table: scattered, in clumps or lined up, but never overlapping."""
    spots: list[tuple[Pixels, float]] = []
    clumping = rng.random()
    for _ in range(count * 5):
        place, yaw = rng.uniform(-0.49, 0.49, 2) * SCENE_PX, rng.uniform(0, 2 * np.pi)
        if spots and lined_up and chance(rng, 0.8):
            neighbour, yaw = paint.pick(rng, spots)
            place = neighbour + _polar(
                edge * (1 + 0.12 * rng.random() ** 2), yaw + rng.integers(4) * np.pi / 2
            )
            yaw += rng.normal(0, 0.02)
        elif spots and chance(rng, clumping):
            place = paint.pick(rng, spots)[0] + _polar(edge * rng.uniform(1, 1.4), rng.uniform(0, 7))
        boxes = [(tuple(p), (edge * 0.97,) * 2, float(np.degrees(y))) for p, y in [(place, yaw), *spots]]
        clear = not dominoes.overlaps(boxes[0], [*boxes[1:], *taken])
        if clear and len(spots) < count and np.abs(place).max() < SCENE_PX * 0.52:
            spots.append((place, yaw))
    return spots


def _throw(
    rng: Rng, edge: float, tilt: Pixels, taken: Sequence[Box], unsettled_times: float
) -> list[_Placed]:
    style = paint.pick(rng, STYLES)
    most = int(np.clip((SCENE_PX / edge) ** 2 / 2.6, 1, 9))
    count = 0 if chance(rng, 0.1) else int(rng.integers(most // 2, most + 1)) or 1
    table, perspective = die.pose(tilt, 0), rng.uniform(0, 0.3) / SCENE_PX
    lined_up = chance(rng, 0.25)  # the readers must learn to tell a row of like dice from a domino
    mixed = chance(rng, 0.1 if lined_up else 0.7)
    make, placed = die.random_make(rng, style), []
    for spot, yaw in _spots(rng, edge, count, lined_up, taken):
        make = die.random_make(rng, style) if mixed else make
        x, y, depth = table[:, :2] @ spot
        centre = np.round(np.array([x, y]) + SCENE_PX / 2)
        seen = tilt + np.array([x, y]) * perspective
        seen *= min(1, 0.9 / np.hypot(*seen))
        cocked = np.hypot(*tilt) < 0.3 and chance(rng, COCKED_SHARE * unsettled_times)
        if cocked:
            # Leaning toward the top of the picture is left out: a low camera sees every die so.
            seen = _polar(rng.uniform(0.64, 0.71), rng.uniform(-0.5, np.pi + 0.5))
            yaw = np.arctan2(seen[1], seen[0]) + rng.normal(0, 0.15)
        size = edge * (rng.uniform(0.85, 1.03) if mixed else 1)
        placed.append(_Placed(style, make, (centre[0], centre[1]), die.pose(seen, yaw), size, depth, cocked))
        if not cocked and chance(rng, STACKED_SHARE * unsettled_times):
            above = np.round(centre + seen * size + rng.normal(0, size * 0.13, 2))
            # From straight above, a die squared up on another hides it.
            squared = np.hypot(*seen) > 0.3 and chance(rng, 0.25)
            rotation = die.pose(seen, yaw + (rng.normal(0, 0.15) if squared else rng.uniform(0.35, 1.2)))
            at, nearer = (above[0], above[1]), depth + 3 * size
            upper = die.random_make(rng, style) if mixed and chance(rng, 0.3) else make
            placed.append(_Placed(style, upper, at, rotation, size * 1.04, nearer, True, placed[-1]))
    return sorted(placed, key=lambda one: one.depth)


def _decoy(place: Pixels | tuple[float, float], edge: float) -> tuple[object, ...]:
    return (place, edge, np.eye(2), (0, 0), NOT_A_DIE, 0, 0, 0, False, np.nan, -1)


def _litter(
    rng: Rng, canvas: Pixels, edge: float, light: Light, borrowed: Borrowed
) -> list[tuple[object, ...]]:
    decoys = []
    if chance(rng, 0.06):
        decoys += [_decoy(place, edge) for place in clutter.keyboard(rng, canvas, edge, light)[5:10]]
    for _ in range(paint.pick(rng, (0, 1, 2, 4, 6))):
        sprite = clutter.thing(rng, min(edge, 45), light, borrowed.icons)
        x, y = rng.uniform(10, SCENE_PX - 10, 2)
        clutter.lay(canvas, sprite, x, y, light, edge * rng.uniform(0, 0.3))
        decoys.append(_decoy((x, y), float(np.clip(len(sprite) * rng.uniform(0.6, 0.95), 14, 60))))
    for x, y in rng.uniform(10, SCENE_PX - 10, (paint.pick(rng, (0, 0, 0, 1, 3)), 2)):
        clutter.lay(canvas, clutter.crumb(rng, edge, light), x, y, light, 1)
        decoys.append(_decoy((x, y), edge))
    return decoys


def _other_games(
    rng: Rng, canvas: Pixels, edge: float, tilt: Pixels, light: Light
) -> tuple[list[tuple[object, ...]], list[Box]]:
    """Lays what is most like dice. Gives the decoys, and where on the table no die can lie."""
    marks: list[Decoy] = []
    taken: list[Box] = []
    if chance(rng, 0.09):
        marks += sheets.board(rng, canvas, edge, tilt, light)
    if chance(rng, 0.13):
        marks += sheets.cards(rng, canvas, edge, tilt, light)
    if chance(rng, 0.13):
        marks += pieces.strew(rng, canvas, edge, tilt, light)
    if chance(rng, 0.22):
        halves, taken = dominoes.lay(rng, canvas, edge * rng.uniform(0.85, 1.15), tilt, light)
        marks += halves
    return [_decoy(place, size) for place, size in marks if 0 < min(place) <= max(place) < SCENE_PX], taken


def _draw_shadows_and_reflections(
    rng: Rng, canvas: Pixels, dice: Sequence[_Placed], sprites: Sequence[Pixels], light: Light
) -> None:
    """The readers must learn to tell these from the lower die of a stack."""
    lamps = [light]
    if chance(rng, 0.3):
        other = light.direction * (*rng.uniform(-1.3, 1, 2), 1)
        lamps.append(replace(light, direction=other, shadow=light.shadow * rng.uniform(0.3, 0.9)))
    polish = rng.uniform(0.05, 0.4) * chance(rng, 0.2)
    haze = rng.uniform(0.02, 0.08)
    for one, sprite in zip(dice, sprites, strict=True):
        for lamp in lamps:
            die.cast_shadow(canvas, one.make, one.rotation, *one.centre, one.edge, lamp)
        if polish and not one.lies_on:
            x, y = one.centre - one.rotation[:2, 2] * one.edge
            paint.paste(canvas, paint.blur(sprite * polish, haze * one.edge), x, y)


def render(seed: int, borrowed: Borrowed = Borrowed()) -> tuple[Pixels, Pixels]:
    """The picture and its LABEL rows."""
    return render_with_owners(seed, borrowed)[:2]


def render_with_owners(
    seed: int, borrowed: Borrowed, unsettled_times: float = 1
) -> tuple[Pixels, Pixels, Pixels]:
    """The picture, its labels, and each pixel's owner: 2 + twice a die's row, one more on its top, or else 0.

    Cocked and stacked dice come `unsettled_times` as often as usual.
    """
    rng = np.random.default_rng(seed)
    close_up = chance(rng, 0.06)
    edge = rng.uniform(52, 125) if close_up else paint.log_uniform(rng, 23, 52)
    tilt = _random_tilt(rng)
    light = _random_light(rng, tilt)
    canvas = surfaces.table(rng, (SCENE_PX, SCENE_PX), borrowed.photos)
    decoys = _litter(rng, canvas, edge, light, borrowed)
    lookalikes, taken = ([], []) if close_up else _other_games(rng, canvas, edge, tilt, light)
    dice = [] if lookalikes and chance(rng, 0.35) else _throw(rng, edge, tilt, taken, unsettled_times)
    light = replace(
        light,
        bounce=canvas.mean((0, 1))[:, None] * (rng.uniform(0, 0.5) * chance(rng, 0.6)),
        sheen=rng.uniform(0, 0.8) * chance(rng, 0.3),
    )
    # A lone pip is the face most like other things, so it is shown more often.
    faces = [0 if one.style == Style.PIPS and chance(rng, 0.08) else int(rng.integers(6)) for one in dice]
    casts = [
        die.cast(rng, one.make, face, one.rotation, one.edge, light)
        for one, face in zip(dice, faces, strict=True)
    ]
    _draw_shadows_and_reflections(rng, canvas, dice, [sprite for sprite, _ in casts], light)

    owner = np.zeros((SCENE_PX, SCENE_PX), np.uint8)

    def cover(sprite: Pixels, x: float, y: float, mark: Pixels) -> None:
        under, alpha = paint.overlap(owner, sprite[..., 3], x, y)
        np.copyto(under, paint.overlap(owner, mark, x, y)[1], where=alpha > 0.5)

    drawn = []
    for number, (one, face, (sprite, top)) in enumerate(zip(dice, faces, casts, strict=True), 1):
        # Settled dice get this close shadow too, or it would give the others away.
        if chance(rng, 0.7 if one.unsettled else 0.5):
            clutter.lay(canvas, sprite, *one.centre, light, one.edge * rng.uniform(0.05, 0.25))
        paint.paste(canvas, sprite, *one.centre)
        cover(sprite, *one.centre, top.astype(np.uint8) + 2 * number)
        drawn.append((face, top.sum(), (sprite[..., 3] > 0.5).sum()))
    if chance(rng, 0.13):
        over = clutter.hand(rng, light) if chance(rng, 0.6) else clutter.cap(rng, light)
        sprite = clutter.scaled(over, min(edge, 45) * rng.uniform(3, 6), rng.uniform(0, 360))
        x, y = rng.uniform(0, SCENE_PX, 2)
        clutter.lay(canvas, sprite, x, y, light, edge * 0.3)
        cover(sprite, x, y, np.zeros(sprite.shape[:2], np.uint8))

    showing = np.bincount(owner.ravel(), minlength=2 * len(dice) + 2).reshape(-1, 2)[1:]
    shares: dict[_Placed | None, float] = {None: np.nan}
    rows: list[tuple[object, ...]] = []
    for one, (face, whole_top, whole), (sides_seen, top_seen) in zip(dice, drawn, showing, strict=True):
        shares[one] = (sides_seen + top_seen) / whole
        axes, normal = one.rotation[:2, :2].T, one.rotation[:2, 2]
        place = one.centre + normal * one.edge / 2
        mark, visible = one.make.faces[face].mark, top_seen / max(whole_top, 1)
        stack = shares[one.lies_on], dice.index(one.lies_on) if one.lies_on else -1
        rows.append((place, one.edge, axes, normal, one.style, face, mark, visible, one.unsettled, *stack))
    rows = (rows + lookalikes + decoys)[:MOST_LABELS]
    labels = np.zeros(MOST_LABELS, LABEL)
    labels[: len(rows)] = rows
    return camera.photograph(rng, canvas, edge), labels, owner
