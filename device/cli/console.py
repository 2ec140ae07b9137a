"""What every command is handed: its arguments, the settings, and the two output streams."""

import json
import sys
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from device.service.settings import Settings
from device.text import Words
from rules.rulings import Message

BAD_INPUT = 2


@dataclass(frozen=True)
class Console:
    args: Namespace
    settings: Settings
    words: Words
    data: Path

    def out(self, record: dict[str, Any], text: Message | str | None) -> None:
        """The record with --json, else the text."""
        if self.args.json:
            print(json.dumps(record, separators=(",", ":")), flush=True)
        elif text:
            print(self.words(text) if isinstance(text, Message) else text, flush=True)

    def note(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def complain(self, message: Message) -> None:
        complain(self.words(message))


def complain(text: str) -> None:
    """Always one line, whatever is in a file's name."""
    print(
        "cacho:", "".join(c if c.isprintable() else repr(c)[1:-1] for c in text), file=sys.stderr, flush=True
    )
