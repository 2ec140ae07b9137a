"""Keeps the C heap from growing through a long night."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_OWN_MAPPING_BYTES = 3_000_000  # just over a 1280x720 frame, which is quicker to reuse than to map
_SPARE_BYTES = 8_000_000


def limit_spare_memory() -> None:
    """By default glibc keeps, for each thread, as much free memory as the largest picture ever took."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, _OWN_MAPPING_BYTES)
        mallopt(_M_TRIM_THRESHOLD, _SPARE_BYTES)
        mallopt(_M_ARENA_MAX, 1)
