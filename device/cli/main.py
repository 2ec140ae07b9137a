"""Runs a command. Its module is imported only when it runs, for a quick start."""

import argparse
import errno
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence
from keyword import iskeyword
from typing import NoReturn, TextIO

from device.cli import arguments
from device.cli.console import BAD_INPUT, Console, complain
from device.service import settings
from device.service.logs import logging_to_stderr
from device.text import Words, language_of, message_of
from rules.rulings import Refused
from vision.errors import VisionError

_logger = logging.getLogger(__name__)
_INTERRUPTED = 130
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main(argv: Sequence[str] | None = None) -> int:
    args = arguments.parse(sys.argv[1:] if argv is None else argv)
    with logging_to_stderr(args.verbose):
        return _run_command(args)


def _settings(args: argparse.Namespace) -> settings.Settings:
    try:
        return settings.load(args.config)
    except Refused:
        if args.command == "restore":  # a restore may be what mends the settings
            return settings.Settings()
        raise


def _run_command(args: argparse.Namespace) -> int:
    words = Words(args.lang or language_of(os.environ))
    try:
        try:
            chosen = _settings(args)
            if not args.lang and chosen.language != "auto":
                words = Words(chosen.language)
            if args.command == "play":
                from device.journal.formats import refuse_newer_files

                refuse_newer_files(settings.data_folder())
        except Refused as error:
            if args.command == "play" and "NOTIFY_SOCKET" in os.environ:
                from device.cli.cannot_start import wait_until_mended

                complain(words(error.message))
                return wait_until_mended(error, args.config, words)
            raise
        module = importlib.import_module(f"device.cli.{arguments.COMMANDS[args.command][0]}")
        return int(
            getattr(module, args.command + "_" * iskeyword(args.command))(
                Console(args, chosen, words, settings.data_folder())
            )
        )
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
    """Drops unwritten output, which Python would otherwise retry on exit, with a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _prepare_streams() -> None:
    """Windows needs UTF-8 set: redirected output uses a code page that lacks most of what is printed."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # so that the console obeys escape codes


def run() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # more threads only slow the start
    # With these on, Windows can take a minute to open a webcam.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    _prepare_streams()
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
