"""The command line. Its help and its complaints are in help.ftl, which is read only when one is shown."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from device.cli.console import BAD_INPUT, complain
from device.service import settings
from device.text import LANGUAGES, Words, language_of
from rules import house
from rules.rulings import Message, Refused, say
from rules.setup import GAMES, house_for
from vision.sources.addresses import censored

_RULES = "--game --preset --rule"
# Name: its module, and its options.
COMMANDS = {
    "demo": ("demo", f"{_RULES} --players --dice --sets --seed --host --port"),
    "play": ("play", f"--source {_RULES} --players --dice --sets --host --port"),
    "read": ("read", "paths --dice --annotate"),
    "judge": ("judge", f"hands {_RULES}"),
    "odds": ("judge", f"pair {_RULES} --throws --match"),
    "advise": ("advise", f"hand {_RULES} --filled --throws"),
    "league": ("night", "--game --tonight --month --csv"),
    "import": ("night", "files"),
    "players": ("night", "change"),
    "history": ("stored", ""),
    "export": ("stored", "id --csv --spanish"),
    "replay": ("stored", "file"),
    "backup": ("backup", "zip"),
    "restore": ("backup", "zip"),
    "report": ("backup", "id --to"),
    "doctor": ("doctor", ""),
    "teach": ("teach", "--source --dice --forget"),
    "record": ("record", "folder --source --dice --tables"),
}


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or len(text) > len(str(sys.maxsize)) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return parse


_SWITCH = {"action": "store_true"}
_EVERYWHERE = "--config --lang --json --verbose"
_OPTIONS: dict[str, dict[str, Any]] = {
    "--config": {"metavar": "FILE", "type": Path},
    "--lang": {"choices": LANGUAGES},
    "--json": _SWITCH,
    "--verbose": _SWITCH,
    "--source": {"metavar": "SOURCE"},
    "--game": {"metavar": "|".join(GAMES)},
    "--players": {"metavar": "A,B"},
    "--dice": {"choices": ("pips", "poker")},
    "--sets": {"choices": ("auto", "1", "2")},
    "--preset": {"metavar": "P"},
    "--rule": {"metavar": "RULE", "action": "append", "default": []},
    "--host": {"metavar": "HOST"},
    "--port": {"metavar": "N", "type": _whole_number(0, 65535)},
    "--seed": {"metavar": "N", "type": _whole_number(0, 10**9), "default": 7},
    "--annotate": {"metavar": "FOLDER", "type": Path},
    "--throws": {"metavar": "N", "type": _whole_number(0, 9)},
    "--match": {"metavar": "FILE", "type": Path},
    "--filled": {"metavar": "BOXES", "action": "append", "default": []},
    "--to": {"metavar": "FILE", "type": Path, "required": True},
    "--csv": _SWITCH,
    "--spanish": _SWITCH,
    "--tonight": _SWITCH,
    "--month": {"metavar": "MONTH"},
    "--forget": _SWITCH,
    "--tables": {"metavar": "N", "type": _whole_number(1, 1000), "default": 12},
    "paths": {"metavar": "PATH", "nargs": "+"},
    "hands": {"metavar": "HAND", "nargs": "+"},
    "pair": {"metavar": "HAND", "nargs": "*"},
    "hand": {"metavar": "HAND", "nargs": "*"},
    "change": {"metavar": "WORD", "nargs": "*"},
    "id": {"metavar": "ID", "nargs": "?", "type": _whole_number(1, 10**18)},
    "file": {"metavar": "FILE", "type": Path},
    "files": {"metavar": "FILE", "nargs": "+", "type": Path},
    "zip": {"metavar": "FILE", "type": Path},
    "folder": {"metavar": "FOLDER", "nargs": "?", "type": Path, "default": Path("recording")},
}
# argparse complains in English prose, so each complaint is matched to a message.
_COMPLAINTS = {
    "usage-argument": r"argument (?P<name>\S+): (?P<why>.*)",
    "usage-required": r"the following arguments are required: (?P<names>.*)",
    "usage-unknown": r"unrecognized arguments: (?P<text>.*)",
    "usage-choice": r"invalid choice: (?P<text>.*) \(choose from (?P<valid>.*)\)",
    "usage-value": r"expected one argument",
    "usage-no-value": r"ignored explicit argument (?P<text>.*)",
    "usage-number": r"(?P<text>.*) is not a number from (?P<least>\d+) to (?P<most>\d+)",
}


class _Mistake(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _Mistake(message)


class _PrintVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version  # slow to import

        print("cacho", version("cacho"))
        parser.exit()


def _complaint(prose: str, words: Words) -> Message:
    for key, pattern in _COMPLAINTS.items():
        if found := re.fullmatch(pattern, prose, re.DOTALL):
            parts: dict[str, Any] = found.groupdict()
            for part in parts.keys() & {"name", "names"}:
                parts[part] = ", ".join(words("placeholder", name=one) for one in parts[part].split(", "))
            return say(key, **parts | ({"why": _complaint(parts["why"], words)} if "why" in parts else {}))
    return say("as-is", text=prose)


def _words_for(argv: Sequence[str]) -> Words:
    """By whatever of the command line can be understood, else the settings, else the locale."""
    given, parser = argparse.Namespace(lang=None, config=None), _Parser(add_help=False, allow_abbrev=False)
    for option in ("--lang", "--config"):
        parser.add_argument(option, **_OPTIONS[option])
    with suppress(_Mistake):
        parser.parse_known_args(argv, given)
    with suppress(Refused):
        if not given.lang and (chosen := settings.load(given.config).language) != "auto":
            return Words(chosen)
    return Words(given.lang or language_of(os.environ))


def _presets(words: Words) -> str:
    listed = (house.listing(house_for(game), game.presets) for game in GAMES.values())
    return "; ".join(f"{name}: {words(presets)}" for name, presets in zip(GAMES, listed, strict=True))


def _parser(words: Words | None) -> argparse.ArgumentParser:
    """With no `words` it has no help, and is quicker to make."""
    presets = _presets(words) if words else ""

    def text(key: str, name: str = "") -> str:
        return words(key, name=name, presets=presets) if words else name

    class Formatter(argparse.HelpFormatter):
        def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
            super().add_usage(usage, actions, groups, f"{text('help-usage')} " if prefix is None else prefix)

    def fill(parser: argparse.ArgumentParser, options: str) -> None:
        arguments = parser.add_argument_group(text("help-arguments"))
        flags = parser.add_argument_group(text("help-options"))
        flags.add_argument("-h", "--help", action="help", help=text("help-help"))
        flags.add_argument("--version", action=_PrintVersion, nargs=0, help=text("help-version"))
        for option in (*options.split(), *_EVERYWHERE.split()):
            spec: dict[str, Any] = _OPTIONS[option] | {"help": text(f"option-{option.lstrip('-')}")}
            if "metavar" in spec:
                spec["metavar"] = text("placeholder", spec["metavar"])
            if option in _EVERYWHERE.split():  # before the command or after it, so neither sets a default
                spec["default"] = argparse.SUPPRESS
            (flags if option.startswith("-") else arguments).add_argument(option, **spec)

    style: dict[str, Any] = {"add_help": False, "allow_abbrev": False, "formatter_class": Formatter}
    parser = _Parser("cacho", description=text("help-cacho"), **style)
    commands = parser.add_subparsers(
        title=text("help-commands"), dest="command", metavar=text("placeholder", "COMMAND")
    )
    fill(parser, "")
    for name, (_, options) in COMMANDS.items():
        summary = text(f"command-{name}")
        fill(commands.add_parser(name, help=summary, description=summary, **style), options)
    return parser


def _defaults(welcome: bool) -> argparse.Namespace:
    """`welcome`: someone at a terminal gave no command, so the table is started and its page is opened."""
    return argparse.Namespace(config=None, lang=None, json=False, verbose=False, welcome=welcome)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Exits, after showing the help or naming the mistake."""
    parser = _parser(_words_for(argv) if {"-h", "--help"} & set(argv) else None)
    try:
        args = parser.parse_args(argv, _defaults(welcome=False))
        if args.command:
            return args
        if args.json or not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
            raise _Mistake("the following arguments are required: COMMAND")
        return parser.parse_args(["play", *argv], _defaults(welcome=True))
    except _Mistake as mistake:
        words = _words_for(argv)
        complain(words(_complaint(censored(str(mistake)), words)))
        sys.exit(BAD_INPUT)
