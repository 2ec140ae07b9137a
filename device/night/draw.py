"""Who meets whom, and in what order. Results play no part here."""

from collections.abc import Iterator, Sequence, Set
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Bracket: TypeAlias = "tuple[Bracket, Bracket] | str"  # a tie between two halves, or an entrant
_LEAST_FOR_GROUPS = {8: 24, 4: 12, 2: 0}  # by number of groups, the fewest entrants: three to a group
_LOOK_AHEAD = 32  # ties that `least_tiring` tries to order
_MOST_ORDERS_TRIED = 2000


def rounds_of(entrants: Sequence[str]) -> list[list[tuple[str, str]]]:
    """Each pair once, by the circle method, so that nobody plays twice in a round."""
    ring: list[str | None] = [*entrants[::2], *[None] * (len(entrants) % 2), *entrants[1::2][::-1]]
    rounds = []
    for _ in range(len(ring) - 1):
        pairs = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        rounds.append([(first, second) for first, second in pairs if first and second])
        ring.insert(1, ring.pop())
    return rounds


def seeded(entrants: Sequence[T]) -> tuple[T | None, ...]:
    """The entrants' places in a bracket, where neighbours meet. The top seeds get any byes, and meet last."""
    seeds = [0]
    while len(seeds) < len(entrants):
        seeds = [seed for high in seeds for seed in (high, 2 * len(seeds) - 1 - high)]
    return tuple(entrants[seed] if seed < len(entrants) else None for seed in seeds)


def bracket_of(places: Sequence[str | None]) -> "Bracket | None":
    if len(places) == 1:
        return places[0]
    first, second = bracket_of(places[: len(places) // 2]), bracket_of(places[len(places) // 2 :])
    return (first, second) if first and second else first or second


def with_a_latecomer(bracket: Bracket, against: str, person: str) -> Bracket:
    if isinstance(bracket, str):
        return (against, person) if bracket == against else bracket
    return with_a_latecomer(bracket[0], against, person), with_a_latecomer(bracket[1], against, person)


def paths(bracket: Bracket, path: str = "") -> dict[str, str]:
    """For each entrant, the halves (0 or 1) that lead to him from the final."""
    if isinstance(bracket, str):
        return {bracket: path}
    return paths(bracket[0], f"{path}0") | paths(bracket[1], f"{path}1")


def groups_of(entrants: Sequence[str]) -> list[list[str]]:
    """Deals the entrants to and fro by seed, so that the groups are about equally strong."""
    count = next(count for count, least in _LEAST_FOR_GROUPS.items() if len(entrants) >= least)
    order = [*range(count), *reversed(range(count))]
    return [
        [one for n, one in enumerate(entrants) if order[n % len(order)] == group] for group in range(count)
    ]


def least_tiring(ties: Sequence[Set[str]], last: Set[str]) -> int:
    """The index of the tie to play next, so as to put off anyone's playing twice running.

    Each tie is given as its players, and `last` is those who have just played. Earlier ties are preferred.
    """
    tries = iter(range(_MOST_ORDERS_TRIED))

    def orders(left: list[int], before: Set[str]) -> Iterator[list[int]]:
        yield []
        for n in left:
            if ties[n].isdisjoint(before) and next(tries, None) is not None:
                yield from ([n, *rest] for rest in orders([one for one in left if one != n], ties[n]))

    near = list(range(len(ties)))[:_LOOK_AHEAD]
    best: list[int] = []
    for order in orders(near, last):
        best = max(best, order, key=len)
        if len(best) == len(near):
            break
    return best[0] if best else min(range(len(ties)), key=lambda n: len(ties[n] & last))
