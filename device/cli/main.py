"""Parses the command line. Each command's module is imported only when it runs, for a quick start."""

import argparse
import errno
import importlib
import io
import logging
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn, TextIO

from device.cli.console import BAD_INPUT, Console, complain
from device.service import settings
from device.service.logs import logging_to_stderr
from device.text import LANGUAGES, Words, language_of, message_of
from rules.rulings import Refused
from rules.setup import GAMES
from vision.errors import VisionError

_logger = logging.getLogger(__name__)
_INTERRUPTED = 130
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(re.sub(r"(\w://)\S+", r"\1...", message))  # a stream's address may hold a password
        sys.exit(BAD_INPUT)


def _whole_number(least: int, most: int) -> Any:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return parse


_OPTIONS: dict[str, dict[str, Any]] = {
    "--source": {"metavar": "camera|phone|N|URL|FILM|FOLDER|keyboard", "help": "where the play comes from"},
    "--game": {"metavar": "|".join(GAMES)},
    "--players": {"metavar": "A,B", "help": "in a game with two sides, the left one first"},
    "--dice": {"choices": ("pips", "poker")},
    "--sets": {"choices": ("auto", "1", "2"), "help": "sets of dice, in a game with two sides"},
    "--preset": {
        "metavar": "P",
        "help": "; ".join(f"{name}: {', '.join(game.presets)}" for name, game in GAMES.items()),
    },
    "--rule": {
        "metavar": "NAME=VALUE",
        "action": "append",
        "default": [],
        "help": "a house rule; may be repeated",
    },
    "--host": {"metavar": "H", "help": "address to serve the page on (default: this machine only)"},
    "--port": {
        "metavar": "N",
        "type": _whole_number(0, 65535),
        "help": "port for the page; 0 takes a free one",
    },
    "--seed": {
        "metavar": "N",
        "type": _whole_number(0, 10**9),
        "default": 7,
        "help": "another number, another match",
    },
    "--annotate": {"metavar": "DIR", "type": Path, "help": "save pictures of what was read"},
    "--throws": {"metavar": "N", "type": _whole_number(0, 9), "help": "re-rolls still to come (default: 2)"},
    "--csv": {"action": "store_true", "help": "for a spreadsheet"},
    "--forget": {"action": "store_true", "help": "go back to the dice that cacho came knowing"},
    "--tables": {"metavar": "N", "type": _whole_number(1, 1000), "default": 12, "help": "how many to save"},
    "paths": {"nargs": "+", "metavar": "PATH"},
    "hands": {"nargs": "+", "metavar": "HAND", "help": "such as 33325 or kkaq10"},
    "id": {"nargs": "?", "type": _whole_number(1, 10**18), "metavar": "ID", "help": "default: the newest"},
    "file": {"type": Path, "metavar": "FILE"},
    "folder": {"type": Path, "nargs": "?", "default": Path("recording"), "metavar": "FOLDER"},
}
_RULES = "--game --preset --rule"
# Name: module, what it does, and its options.
_COMMANDS = {
    "demo": (
        "demo",
        "a whole match with no hardware",
        f"{_RULES} --players --dice --sets --seed --host --port",
    ),
    "play": ("play", "referee a match", f"--source {_RULES} --players --dice --sets --host --port"),
    "read": ("read", "read the dice in photos, folders and films", "paths --dice --annotate"),
    "judge": ("judge", "who wins and why; - reads a contest a line", f"hands {_RULES}"),
    "odds": ("judge", "the first hand's exact chance, and what to keep", f"hands {_RULES} --throws"),
    "history": ("stored", "list the stored matches", ""),
    "export": ("stored", "print a stored match", "id --csv"),
    "replay": ("stored", "referee a match record again", "file"),
    "doctor": ("doctor", "check each part, and say how to mend it", ""),
    "teach": ("teach", "learn this table's own dice", "--source --dice --forget"),
    "record": (
        "record",
        "save still tables and their readings as a fixture",
        "folder --source --dice --tables",
    ),
}


def _parser() -> argparse.ArgumentParser:
    # They may come before the command or after it, so neither place may set a default.
    everywhere = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    everywhere.add_argument("--config", type=Path, metavar="FILE", help="the settings file")
    everywhere.add_argument("--lang", choices=LANGUAGES)
    everywhere.add_argument("--json", action="store_true", help="print JSON Lines")
    everywhere.add_argument("--verbose", action="store_true", help="log what it sees and does, and why")
    parser = _Parser(
        "cacho", description="A dice referee for a bar table.", parents=[everywhere], allow_abbrev=False
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (_, summary, options) in _COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, parents=[everywhere], allow_abbrev=False
        )
        for option in options.split():
            command.add_argument(option, **_OPTIONS[option])
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv, argparse.Namespace(config=None, lang=None, json=False, verbose=False))
    with logging_to_stderr(args.verbose):
        return _run_command(args)


def _run_command(args: argparse.Namespace) -> int:
    words = Words(args.lang or language_of(os.environ))
    try:
        try:
            chosen = settings.load(args.config)
        except Refused as error:
            if args.command == "play" and "NOTIFY_SOCKET" in os.environ:
                from device.service.settings_error import wait_for_settings

                complain(words(error.message))
                return wait_for_settings(error, args.config, words)
            raise
        if not args.lang and chosen.language != "auto":
            words = Words(chosen.language)
        module = importlib.import_module(f"device.cli.{_COMMANDS[args.command][0]}")
        return int(getattr(module, args.command)(Console(args, chosen, words, settings.data_folder())))
    except (Refused, VisionError) as error:
        _logger.debug("the command was refused", exc_info=True)
        complain(words(error.message if isinstance(error, Refused) else message_of(error)))
        return BAD_INPUT
    except OSError as error:
        if error.errno not in _DISK_FULL:
            raise
        return _output_is_full(words)


def _output_is_full(words: Words) -> int:
    _discard(sys.stdout)
    try:
        complain(words("output-full"))
    except OSError:
        _discard(sys.stderr)
    return BAD_INPUT


def _discard(stream: TextIO) -> None:
    """Or Python would try again to write what is left as it exits, with a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def run() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads cost start-up time and gain nothing here
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            status = main()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:  # such as `cacho history | head`
        _discard(sys.stdout)
        status = 0
    except OSError as error:
        if error.errno not in _DISK_FULL:
            raise
        status = _output_is_full(Words(language_of(os.environ)))
    sys.exit(status)
