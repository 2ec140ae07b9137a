"""The reader on rendered scenes that training never saw: python -m benchmarks.renders

They are harsher than photographs on purpose, so this says little about a real table. What it does
show is whether confidence means something.
"""

from collections import Counter

import numpy as np

from vision.reader import Reader
from vision.studio.render import scene
from vision.studio.render.faces import Style

FIRST_SEED, SCENES = 10**7, 600
KINDS = {Style.PIPS: ("pips", "123456"), Style.ANGLO: ("poker", "AKQJT9"), Style.SPANISH: ("poker", "AKQJT9")}


def main() -> None:
    reader, counts = Reader(), Counter[tuple[str, str]]()
    for seed in range(FIRST_SEED, FIRST_SEED + SCENES):
        picture, labels = scene.render(seed)
        dice = labels[(labels["edge"] > 0) & (labels["style"] != scene.NOT_A_DIE)]
        if not len(dice) or dice[0]["style"] not in KINDS:
            continue
        reader.kind, faces = KINDS[Style(dice[0]["style"])]
        found = reader.read(picture).dice
        for truth in dice[dice["visible"] > 0.4]:
            group = (
                "cocked or stacked"
                if truth["unsettled"]
                else "half hidden"
                if truth["visible"] < 0.8
                else reader.kind
            )
            read = [
                die for die in found if np.hypot(*(truth["place"] - (die.x, die.y))) < 0.3 * truth["edge"]
            ]
            sure = [die.face == faces[truth["face"]] for die in read if die.sure]
            counts.update(
                {
                    (group, "dice"): 1,
                    (group, "found"): len(read),
                    (group, "sure"): len(sure),
                    (group, "sure but wrong"): sure.count(False),
                }
            )
    for group in sorted({group for group, _ in counts}):
        print(
            f"{group}: "
            + ", ".join(
                f"{counts[group, what]} {what}" for what in ("dice", "found", "sure", "sure but wrong")
            )
        )


if __name__ == "__main__":
    main()
