"""What every command is handed: its arguments, the settings, and the two output streams."""

import json
import os
import re
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, AnyStr

from device.service.settings import Settings
from device.text import Words
from rules.notation.lines import LONGEST_LINE
from rules.rulings import Message

BAD_INPUT = 2
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass
class Console:
    args: Namespace
    settings: Settings
    words: Words  # in play, it follows the language of the table
    data: Path

    def out(self, record: dict[str, Any], text: Message | str | None) -> None:
        """Prints `record` under --json, and otherwise `text`."""
        if self.args.json:
            print(json.dumps(record, separators=(",", ":")), flush=True)
        elif text:
            print(self.words(text) if isinstance(text, Message) else text, flush=True)

    def note(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def complain(self, message: Message) -> None:
        complain(self.words(message))


def escaped(name: str) -> str:
    """The name with its control characters escaped, so that a terminal does not obey them."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], name)


def lines_of(stream: IO[AnyStr]) -> Iterator[AnyStr]:
    """The stream's lines. An overlong line is cut short, but stays long enough to be refused."""
    most, begins = 2 * LONGEST_LINE, True
    while part := stream.readline(most):
        if begins:
            yield part
        begins = part[-1:] in ("\n", b"\n")


def _begins_a_file(stream: IO[str]) -> bool:
    with suppress(OSError):
        output = os.fstat(stream.fileno())
        return stat.S_ISREG(output.st_mode) and not output.st_size
    return False


def print_file(text: str, for_a_spreadsheet: bool = False) -> None:
    """Prints in UTF-8 whatever the locale. A file for a spreadsheet gets a byte-order mark, unless piped."""
    marked = for_a_spreadsheet and _begins_a_file(sys.stdout)
    sys.stdout.buffer.write(text.encode("utf-8-sig" if marked else "utf-8"))
    sys.stdout.buffer.flush()


def complain(text: str) -> None:
    """Prints an error on one line, even if a file's name in it has a line break."""
    print(
        "cacho:", "".join(c if c.isprintable() else repr(c)[1:-1] for c in text), file=sys.stderr, flush=True
    )
