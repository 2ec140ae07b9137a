"""Results that are slow to work out, one to a file. Any of the files may be deleted."""

import logging
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

_logger = logging.getLogger(__name__)
_CHECK_BYTES = sha256().digest_size


class DiskCache:
    """A `rules.cache.Cache`. Each file starts with a hash of the rest, so a damaged file is a miss."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "cache"

    def get(self, name: str) -> bytes | None:
        with suppress(OSError):
            stored = (self._folder / name).read_bytes()
            check, data = stored[:_CHECK_BYTES], stored[_CHECK_BYTES:]
            return data if sha256(data).digest() == check else None
        return None

    def __setitem__(self, name: str, data: bytes) -> None:
        draft = self._folder / f"draft-{secrets.token_hex(4)}"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(sha256(data).digest() + data)
            draft.replace(self._folder / name)
        except OSError:
            _logger.debug("%s cannot be cached", name, exc_info=True)
            with suppress(OSError):
                draft.unlink()
