"""Where a solver may leave its work for a later run. The rules touch no file, so the caller brings one."""

from typing import Protocol


class Cache(Protocol):
    """A cache may lose any entry, but never gives back a damaged one."""

    def get(self, name: str, /) -> bytes | None: ...

    def __setitem__(self, name: str, data: bytes, /) -> None: ...
