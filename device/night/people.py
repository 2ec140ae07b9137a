"""A player is his name, whatever its case and accents. "Player 2" is one name in every language."""

import re
from collections.abc import Iterable
from functools import lru_cache

from device.text import Words
from rules.names import folded

_NUMBERED = re.compile(r"(?:Player|Jugador) ([1-9][0-9]?)")


@lru_cache(maxsize=1024)
def identity(name: str) -> str:
    return re.sub(r"^jugador (?=[0-9]+$)", "player ", folded(name))


def is_numbered(name: str) -> bool:
    """Whether it is what a seat is called until someone gives it a name."""
    return bool(_NUMBERED.fullmatch(name))


def shown(name: str, words: Words) -> str:
    numbered = _NUMBERED.fullmatch(name)
    return words("player-number", number=int(numbered[1])) if numbered else name


def among(name: str, names: Iterable[str]) -> bool:
    return identity(name) in map(identity, names)


def without(names: Iterable[str], others: Iterable[str]) -> tuple[str, ...]:
    gone = set(map(identity, others))
    return tuple(name for name in names if identity(name) not in gone)


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Each player once, spelled as he first appears."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(identity(name), name)
    return tuple(first.values())


def renamed(name: str, old: str, new: str) -> str:
    return new if identity(name) == identity(old) else name
