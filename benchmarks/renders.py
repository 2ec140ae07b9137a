"""The reader on rendered scenes that training never saw: python -m benchmarks.renders

They are harsher than photographs on purpose, so this says little about a real table. What it does
show is whether confidence means something. The reader is told the dice's size, which play has learned.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from vision.reading.evidence import Reading
from vision.reading.reader import Reader
from vision.studio.render import scene
from vision.studio.render.faces import Mark, Style
from vision.studio.render.paint import Pixels
from vision.studio.stage import closeups
from vision.table import FACES, Die

FIRST_SEED, SCENES = 10**7, 600  # the thresholds were chosen on other seeds
_LOW_SINE = 0.64  # 40 degrees off vertical
_SAME_PLACE_EDGES = 0.3
_STRAY_EDGES = 0.5
_OUTCOMES = ("in all", "found", "sure", "sure but wrong")


def _group(truth: Pixels) -> str:
    if truth["unsettled"]:
        return "stacked" if truth["lies_on"] >= 0 else "cocked"
    if truth["visible"] < 0.8:
        return "half hidden"
    if truth["mark"] != Mark.PLAIN:
        return "logos, and portraits with no letter"
    if np.hypot(*truth["tilt"]) > _LOW_SINE:
        return "pips and poker, from 40 to 64 degrees"
    return "pips" if truth["style"] == Style.PIPS else "poker"


def _edges_apart(truth: Pixels, die: Die) -> float:
    return float(np.hypot(*(truth["place"] - (die.x, die.y))) / truth["edge"])


def tally(labels: Pixels, found: Sequence[Die], faces: str) -> Iterator[tuple[str, str]]:
    """A group and an outcome for everything that counts in one scene."""
    dice = labels[(labels["edge"] > 0) & (labels["style"] != scene.NOT_A_DIE)]
    for truth in dice[dice["visible"] > 0.4]:
        group = _group(truth)
        yield group, "in all"
        for die in found:
            if _edges_apart(truth, die) < _SAME_PLACE_EDGES:
                yield group, "found"
                yield from [(group, "sure")] * die.sure
                yield from [(group, "sure but wrong")] * (die.sure and die.face != faces[truth["face"]])
    yield from [("not dice", "in all")] * int((labels["style"] == scene.NOT_A_DIE).sum())
    for die in found:
        if all(_edges_apart(truth, die) > _STRAY_EDGES for truth in dice):
            yield "not dice", "found"
            yield from [("not dice", "sure"), ("not dice", "sure but wrong")] * die.sure


def tally_scene(labels: Pixels, reading: Reading, faces: str) -> Counter[tuple[str, str]]:
    """Adds the picture as a whole, which is wrong if any die in it is missed, misread or invented."""
    counts = Counter(tally(labels, reading.dice, faces))
    groups = {group for group, _ in counts}
    found = all(counts[group, "found"] == counts[group, "in all"] for group in groups - {"not dice"})
    right = found and not any(counts[group, "sure but wrong"] for group in groups)
    outcomes = (True, found, reading.sure, reading.sure and not right)
    counts.update(("whole pictures", what) for what, so in zip(_OUTCOMES, outcomes, strict=True) if so)
    return counts


def report(counts: Counter[tuple[str, str]]) -> None:
    for group in sorted({group for group, _ in counts}):
        print(f"  {group}: " + ", ".join(f"{counts[group, what]} {what}" for what in _OUTCOMES))


def measure(
    reader: Reader, render: Callable[..., tuple[Pixels, ...]], seeds: range
) -> Counter[tuple[str, str]]:
    counts = Counter[tuple[str, str]]()
    for seed in seeds:
        picture, labels, _ = render(seed, scene.Borrowed())
        first = labels[0]
        if first["style"] != Style.ODD:
            reader.kind = "poker" if first["style"] in (Style.ANGLO, Style.SPANISH) else "pips"
            reading = reader.read(picture, float(first["edge"]) or None)
            counts.update(tally_scene(labels, reading, FACES[reader.kind]))
    return counts


def main() -> None:
    for name, renderer in (("Flat scenes", scene), ("3D scenes", closeups)):
        print(name)
        report(measure(Reader(), renderer.render_with_owners, range(FIRST_SEED, FIRST_SEED + SCENES)))


if __name__ == "__main__":
    main()
