"""Where a solver may leave its work for a later run. The rules touch no file, so the caller brings one."""

from typing import Protocol


class Cache(Protocol):
    """It may lose anything, but what it gives back is whole."""

    def get(self, name: str, /) -> bytes | None: ...

    def __setitem__(self, name: str, data: bytes, /) -> None: ...
