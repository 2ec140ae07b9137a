"""A sequence that grows at its end, and shares its start with every earlier version of itself.

Each state of a match holds all its results, and each point that undo can go back to holds all its moves.
As tuples those would cost the square of the match's length.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import eq
from typing import Any, TypeVar, overload

T = TypeVar("T")


class Chain(Sequence[T]):
    """Immutable, and equal to the tuple of its items.

    Adding an item takes constant time. An index, or a slice from the start, takes logarithmic time:
    each link also points far back, to where a skew-binary count of its length would carry.
    """

    __slots__ = ("_far", "_last", "_length", "_rest")
    _far: "Chain[T]"
    _rest: "Chain[T]"
    _last: T

    def __init__(self) -> None:
        self._length = 0

    def plus(self, item: T) -> "Chain[T]":
        link: Chain[T] = Chain()
        link._length, link._last, link._rest, link._far = self._length + 1, item, self, self
        far = self._far if self else self
        if far and self._length - far._length == far._length - far._far._length:
            link._far = far._far
        return link

    def __add__(self, items: Iterable[T]) -> "Chain[T]":
        return reduce(Chain.plus, items, self)

    def _first(self, count: int) -> "Chain[T]":
        chain = self
        while chain._length > count:
            chain = chain._far if chain._far._length >= count else chain._rest
        return chain

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> "Chain[T]": ...
    def __getitem__(self, index: int | slice) -> "T | Chain[T]":
        if isinstance(index, int):
            return self._first(range(self._length)[index] + 1)._last
        start, stop, step = index.indices(self._length)
        if step != 1:
            return Chain[T]() + list(self)[index]
        head = self._first(stop)
        return Chain[T]() + [*islice(reversed(head), max(0, stop - start))][::-1] if start else head

    def __reversed__(self) -> Iterator[T]:
        chain = self
        while chain._length:
            yield chain._last
            chain = chain._rest

    def __iter__(self) -> Iterator[T]:
        return reversed([*reversed(self)])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Chain | tuple):
            return NotImplemented
        return self is other or len(self) == len(other) == shared(self, other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies and pickles go through a tuple, since following the links would overflow the stack."""
        return (Chain.__add__, (Chain(), tuple(self))) if self else (Chain, ())

    def __repr__(self) -> str:
        return f"Chain{tuple(self)}"


def shared(a: Sequence[T], b: Sequence[T], same: Callable[[T, T], bool] = eq) -> int:
    """How many items the two begin with alike. Links that two chains share are not looked at."""
    count = min(len(a), len(b))
    if not (isinstance(a, Chain) and isinstance(b, Chain)):
        return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if not same(x, y)), count)
    x, y = a._first(count), b._first(count)
    while x is not y and x._length:
        if not same(x._last, y._last):
            count = x._length - 1
        x, y = x._rest, y._rest
    return count
