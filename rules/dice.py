"""Dice are a string of faces, such as "11446" or "AKKQ9", kept in one order."""

import re
from collections.abc import Iterable

from rules.rulings import Refused

PIPS = "123456"
POKER = "AKQJT9"
HAND = 5
_LONGEST_QUOTED = 40  # characters of a bad hand that an error message repeats
_ORDER = {face: n for n, face in enumerate(PIPS + POKER)}


def in_order(faces: Iterable[str]) -> str:
    return "".join(sorted(faces, key=_ORDER.__getitem__))


def opposite(face: str) -> str:
    faces = PIPS if face in PIPS else POKER
    return faces[-1 - faces.index(face)]


def without(dice: str, some: str) -> str | None:
    """What is left after taking `some` away, or None if they are not all there."""
    for face in some:
        if face not in dice:
            return None
        dice = dice.replace(face, "", 1)
    return dice


def swapped(dice: str, old: str, new: str) -> str:
    return in_order(dice.replace(old, new, 1))


def parse(text: str, kinds: tuple[str, ...], count: int | None = None) -> str:
    """Reads dice as people type them: `33325`, `3 3 3 2 5`, `3,3,3,2,5` or `kkaq10`. N, for negros, is 9."""
    faces = re.sub(
        r"[\s,;]+", "", text.upper().replace("10", "T").replace("N", "9") if POKER in kinds else text
    )
    text = text if len(text) <= _LONGEST_QUOTED else f"{text[:_LONGEST_QUOTED]}…"
    if not any(set(faces) <= set(kind) for kind in kinds):
        raise Refused("bad-faces", text=text, valid=" / ".join(" ".join(kind) for kind in kinds))
    if count is not None and len(faces) != count:
        raise Refused("bad-count", text=text, found=len(faces), count=count)
    return in_order(faces)
