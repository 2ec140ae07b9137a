"""Reads users' text files, and turns the faults of a file into refusals that name it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules.rulings import Refused, say

_MOST_BYTES = 10**5
_DOS_END_OF_FILE = "\x1a"


@contextmanager
def faults_in(name: Path | str) -> Iterator[None]:
    """Puts the name of a file, or of a setting, before any refusal."""
    try:
        yield
    except Refused as error:
        raise Refused("in-file", file=str(name), why=error.message) from error


@contextmanager
def writing_to(path: Path | str) -> Iterator[None]:
    """Turns an `OSError` into the refusal that `path` cannot be written."""
    try:
        yield
    except OSError as error:
        raise Refused("file-unwritable", file=str(path), why=error.strerror or "") from error


def _decoded(data: bytes) -> str:
    """Unicode in any of its forms, or else Windows-1252, as older Windows editors save it.

    A statistical detector will not do: it can take a short UTF-8 file with "ÑOÑO" in it for Windows-1252.
    """
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if not encoding.startswith("utf-8"):
            raise
        return data.decode("cp1252")


def read_text(path: Path, most_bytes: int = _MOST_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
        if len(data) > most_bytes:
            raise Refused("file-too-big", most=f"{most_bytes / 10**6:g}")
        return _decoded(data).removesuffix(_DOS_END_OF_FILE)
    except UnicodeDecodeError as error:
        raise Refused("in-file", file=str(path), why=say("not-text")) from error
    except FileNotFoundError:
        raise Refused("file-missing", file=str(path)) from None
    except OSError as error:
        raise Refused("file-unreadable", file=str(path), why=error.strerror or "") from error
    except Refused as error:
        raise Refused("in-file", file=str(path), why=error.message) from error
