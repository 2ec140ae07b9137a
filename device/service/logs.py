"""Where the log goes: to the system journal under the service, and otherwise to standard error."""

import logging
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

_OURS = ("device", "vision")
_PRIORITIES = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4, logging.ERROR: 3, logging.CRITICAL: 2}


class _ForTheJournal(logging.Formatter):
    """systemd takes each line as an entry, and its syslog priority from a prefix."""

    def format(self, record: logging.LogRecord) -> str:
        priority = _PRIORITIES.get(record.levelno, _PRIORITIES[logging.INFO])
        return "\n".join(f"<{priority}>{line}" for line in super().format(record).splitlines())


def _goes_to_the_journal(environment: Mapping[str, str]) -> bool:
    """A desktop's terminal may inherit JOURNAL_STREAM, so the variable must name stderr itself."""
    with suppress(OSError, ValueError):
        stream = os.fstat(sys.stderr.fileno())
        return environment.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
    return False


@contextmanager
def logging_to_stderr(verbose: bool, environment: Mapping[str, str] = os.environ) -> Iterator[None]:
    """Logs all that our packages say under systemd or if `verbose`, and otherwise only errors."""
    journal, handler, root = _goes_to_the_journal(environment), logging.StreamHandler(), logging.getLogger()
    if journal:
        handler.setFormatter(_ForTheJournal("%(name)s: %(message)s"))
    else:
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s", "%H:%M:%S"))
    handler.setLevel(logging.DEBUG if verbose or journal else logging.ERROR)
    for name in _OURS:
        logging.getLogger(name).setLevel(handler.level)
    root.addHandler(handler)
    try:
        yield
    finally:
        root.removeHandler(handler)
        for name in _OURS:
            logging.getLogger(name).setLevel(logging.NOTSET)
