"""Names on a small screen that has only Latin letters. No two players may look the same."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from device.panel.screens.canvas import Type, fitted, legible, width_of


def legible_names(names: Sequence[str]) -> tuple[str, ...]:
    """The names in Latin letters. Two that come out alike, as 李 and 黎 do, get their seat numbers."""
    plain = [legible(name).strip() for name in names]
    return tuple(
        name if name and plain.count(name) == 1 else f"{name} {seat}".strip()
        for seat, name in enumerate(plain, 1)
    )


def short_names(names: Sequence[str], width: int, font: Type = "B10") -> tuple[str, ...]:
    """The names cut to `width` pixels. Those that would look alike keep an ending that tells them apart."""
    return _short_names(legible_names(names), width, font)


@lru_cache(maxsize=16)
def _short_names(names: tuple[str, ...], width: int, font: Type) -> tuple[str, ...]:
    def cut(name: str, ending: str = "") -> str:
        return fitted(name, width - width_of(ending, font), font) + ending

    short = [cut(name) for name in names]
    alike = defaultdict(list)
    for seat, name in enumerate(names):
        # "Yusnie" could be Yusniel or Yusnielito, even if only one of them was cut to that.
        alike[min((one for one in short if name.startswith(one)), key=len)].append(seat)
    for seats in alike.values():
        to_mend = [seat for seat in seats if short[seat] != names[seat]] if seats[1:] else []
        for seat in to_mend:
            others = [names[other] for other in seats if other != seat]
            short[seat] = cut(names[seat][:-1], _ending(names[seat], others, width, font))
    if len(set(short)) < len(short):
        return tuple(cut(name, str(seat)) for seat, name in enumerate(names, 1))
    return tuple(short)


def _ending(name: str, others: list[str], width: int, font: Type) -> str:
    """What tells a name from `others`: its number, the initial of its last word, or its last letters."""
    last = name.split()[-1]
    if last != name:
        if last.isdecimal():
            return f".{last}"
        if all(other.split()[-1][0] != last[0] for other in others):
            return f" {last[0]}"
    ending = f".{name[-2:]}"
    return ending if width_of(name[0] + ending, font) <= width else name[-1]
