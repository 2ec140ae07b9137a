"""Every word that a player reads, in Spanish and English, from Fluent files.

Shared words are beside this file, and a game's own are in its folder. No two files have the same key.
"""

import errno
import locale
import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

from rules.rulings import SPELLED, Argument, Message, spelled
from vision.errors import VisionError

Language = Literal["es", "en"]
LANGUAGES: tuple[Language, ...] = ("es", "en")
_HERE = Path(__file__).parent
_KEY = re.compile(r"^([\w-]+) =", re.MULTILINE)
_LONGEST_PART = 2500  # characters. Fluent prints {???} for anything longer
_LONGEST_QUOTED = 600  # characters of typed text or of a file's name
_ERRNO_NAMES = {os.strerror(number): name for number, name in errno.errorcode.items()}


def language_of(environment: Mapping[str, str]) -> Language:
    """The locale's language, looked up in gettext's order. Windows sets no variable, and says "Spanish"."""
    named = (environment.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)
    return "es" if re.match(r"(es|spanish)(?![a-z])", chosen.lower()) else "en"


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def message_of(error: VisionError) -> Message:
    return Message(error.key, error.details)


def system_error(english: str, name: str) -> Message:
    """Errors of libraries and the system are in English only, so the Spanish message gives just `name`."""
    return spelled(english, Words("es")("system-error", name=name))


def cause_of(error: BaseException) -> Message:
    number = error.errno if isinstance(error, OSError) else None
    name = errno.errorcode.get(number or 0) or getattr(error, "sqlite_errorname", type(error).__name__)
    return system_error(str(error) or name, name)


def files_in(language: Language) -> list[Path]:
    return sorted([*(_HERE / language).glob("*.ftl"), *_HERE.parent.glob(f"games/*/{language}.ftl")])


@cache
def keys_in(language: Language) -> dict[str, Path]:
    """Maps each key to its file, so that no file is parsed until one of its messages is needed."""
    return {key: file for file in files_in(language) for key in _KEY.findall(file.read_text("utf-8"))}


@cache
def _bundle(language: Language, file: Path) -> Any:
    from fluent.runtime import FluentBundle, FluentResource  # slow to import, and not always needed

    bundle = FluentBundle([language], use_isolating=False)
    bundle.add_resource(FluentResource(file.read_text("utf-8")))
    return bundle


def _clipped(arg: str | int) -> str | int:
    half = _LONGEST_QUOTED // 2
    return f"{arg[:half]}…{arg[-half:]}" if isinstance(arg, str) and len(arg) > _LONGEST_QUOTED else arg


class Words:
    """Call it with a message, or with a key and arguments, to get the text in one language."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, message: Message | str, players: Sequence[str] = (), /, **args: Argument) -> str:
        if isinstance(message, str):
            message = Message(message, args)
        if message.key == SPELLED:
            return str(message.args[self.language])
        named = dict(message.naming(players).args)
        if isinstance(why := named.get("why"), str) and why in _ERRNO_NAMES:
            named["why"] = system_error(why, _ERRNO_NAMES[why])
        values = {
            name: self(arg, players)[:_LONGEST_PART] if isinstance(arg, Message) else _clipped(arg)
            for name, arg in named.items()
        }
        # So that a sentence can agree with a part of it: `$won-count` is the `count` of the message `won`.
        for name, arg in named.items():
            details = arg.args if isinstance(arg, Message) else {}
            values |= {f"{name}-{key}": one for key, one in details.items() if not isinstance(one, Message)}
        if (file := keys_in(self.language).get(message.key)) is None:
            return message.key
        bundle = _bundle(self.language, file)
        return str(bundle.format_pattern(bundle.get_message(message.key).value, values)[0])
