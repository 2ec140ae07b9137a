"""Parses the command line. The help and error texts are in help.ftl, read only when one is shown."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from device.cli.console import BAD_INPUT, complain
from device.service import settings
from device.text import LANGUAGES, Words, language_of
from rules import house
from rules.rulings import Refused, say
from rules.setup import GAMES, house_for
from vision.sources.addresses import censored

_RULES = "--game --preset --rule"
# Each command's module in this package, and its options.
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
    "history": ("history", ""),
    "export": ("history", "id --csv --spanish"),
    "replay": ("history", "file"),
    "backup": ("backup", "zip"),
    "restore": ("backup", "zip"),
    "report": ("backup", "id --to"),
    "doctor": ("doctor", ""),
    "teach": ("teach", "--source --dice --forget"),
    "record": ("record", "folder --source --dice --tables"),
}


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
    "--port": {"metavar": "N", "between": (0, 65535)},
    "--seed": {"metavar": "N", "between": (0, 10**9), "default": 7},
    "--annotate": {"metavar": "FOLDER", "type": Path},
    "--throws": {"metavar": "N", "between": (0, 9)},
    "--match": {"metavar": "FILE", "type": Path},
    "--filled": {"metavar": "BOXES", "action": "append", "default": []},
    "--to": {"metavar": "FILE", "type": Path, "required": True},
    "--csv": _SWITCH,
    "--spanish": _SWITCH,
    "--tonight": _SWITCH,
    "--month": {"metavar": "MONTH"},
    "--forget": _SWITCH,
    "--tables": {"metavar": "N", "between": (1, 1000), "default": 12},
    "paths": {"metavar": "PATH", "nargs": "+"},
    "hands": {"metavar": "HAND", "nargs": "+"},
    "pair": {"metavar": "HAND", "nargs": "*"},
    "hand": {"metavar": "HAND", "nargs": "*"},
    "change": {"metavar": "WORD", "nargs": "*"},
    "id": {"metavar": "ID", "nargs": "?", "between": (1, 10**18)},
    "file": {"metavar": "FILE", "type": Path},
    "files": {"metavar": "FILE", "nargs": "+", "type": Path},
    "zip": {"metavar": "FILE", "type": Path},
    "folder": {"metavar": "FOLDER", "nargs": "?", "type": Path, "default": Path("recording")},
}
# Each text that argparse puts through gettext, as our message with the same placeholders.
_ARGPARSE_TEXTS = {
    "usage: ": say("help-usage"),
    "argument %(argument_name)s: %(message)s": say(
        "usage-argument", name="%(argument_name)s", why="%(message)s"
    ),
    "the following arguments are required: %s": say("usage-required", names="%s"),
    "unrecognized arguments: %s": say("usage-unknown", text="%s"),
    "invalid choice: %(value)r (choose from %(choices)s)": say(
        "usage-choice", text="%(value)r", valid="%(choices)s"
    ),
    "expected one argument": say("usage-value"),
    "ignored explicit argument %r": say("usage-no-value", text="%r"),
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


def _whole_number(least: int, most: int, words: Words | None, text: str) -> int:
    if text.isdecimal() and len(text) <= len(str(sys.maxsize)) and least <= int(text) <= most:
        return int(text)
    why = say("usage-number", text=repr(text), least=str(least), most=str(most))
    raise argparse.ArgumentTypeError(words(why) if words else why)


def _words_for(argv: Sequence[str]) -> Words:
    """The language of --lang, even if other arguments are wrong; else of the settings, else the locale."""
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
    """Without `words` the parser has no help texts, and is quicker to build."""
    presets = _presets(words) if words else ""

    def text(key: str, name: str = "") -> str:
        return words(key, name=name, presets=presets) if words else name

    def fill(parser: argparse.ArgumentParser, options: str) -> None:
        arguments = parser.add_argument_group(text("help-arguments"))
        flags = parser.add_argument_group(text("help-options"))
        flags.add_argument("-h", "--help", action="help", help=text("help-help"))
        flags.add_argument("--version", action=_PrintVersion, nargs=0, help=text("help-version"))
        for option in (*options.split(), *_EVERYWHERE.split()):
            spec: dict[str, Any] = _OPTIONS[option] | {"help": text(f"option-{option.lstrip('-')}")}
            if "metavar" in spec:
                spec["metavar"] = text("placeholder", spec["metavar"])
            if "between" in spec:
                least, most = spec.pop("between")
                spec["type"] = partial(_whole_number, least, most, words)
            if (
                option in _EVERYWHERE.split()
            ):  # valid before or after the command, so no parser sets a default
                spec["default"] = argparse.SUPPRESS
            (flags if option.startswith("-") else arguments).add_argument(option, **spec)

    style: dict[str, Any] = {"add_help": False, "allow_abbrev": False}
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
    """`welcome` is true when `cacho` is typed alone at a terminal, which starts play and opens the page."""
    return argparse.Namespace(config=None, lang=None, json=False, verbose=False, welcome=welcome)


def _parsed(argv: Sequence[str], words: Words | None) -> argparse.Namespace:
    parser = _parser(words)
    args = parser.parse_args(argv, _defaults(welcome=False))
    if args.command:
        return args
    if args.json or not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise _Mistake(words and words("usage-required", names=words("placeholder", name="COMMAND")))
    return parser.parse_args(["play", *argv], _defaults(welcome=True))


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Exits on --help or a mistake. The translations are slow to load, so only those cases load them."""
    if {"-h", "--help"}.isdisjoint(argv):
        with suppress(_Mistake):
            return _parsed(argv, None)
    from unittest.mock import patch

    words = _words_for(argv)
    texts = {english: words(message) for english, message in _ARGPARSE_TEXTS.items()}
    with patch.object(argparse, "_", lambda english: texts.get(english, english)):
        try:
            return _parsed(argv, words)
        except _Mistake as mistake:
            complain(words("as-is", text=censored(str(mistake))))
            sys.exit(BAD_INPUT)
