import logging
import os
import sys

from device.service.logs import logging_to_stderr
from device.service.parts import RETRY_S, Part


def log_a_bit_of_everything():
    logging.getLogger("device.referee.follower").debug("why")
    logging.getLogger("PIL").debug("chatter")
    part = Part("oled", lambda: 1 / 0, lambda _: None)
    for attempt in range(3):
        part.use(attempt * RETRY_S, print)
    logging.getLogger("device.web").error("a bug")


def test_only_bugs_are_shown_unless_more_is_asked_for(capsys):
    with logging_to_stderr(verbose=False, environment={"JOURNAL_STREAM": "1:2"}):
        log_a_bit_of_everything()
    (line,) = capsys.readouterr().err.splitlines()
    assert line.endswith("ERROR device.web: a bug")


def test_verbose_shows_all_of_ours_and_a_failing_parts_traceback_once(capsys):
    with logging_to_stderr(verbose=True, environment={}):
        log_a_bit_of_everything()
    said = capsys.readouterr().err
    assert "DEBUG device.referee.follower: why" in said
    assert (said.count("ZeroDivisionError"), "chatter" in said) == (1, False)


def test_the_journal_gets_everything_with_a_priority_on_each_line(capfd):
    stream = os.fstat(sys.stderr.fileno())
    with logging_to_stderr(verbose=False, environment={"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"}):
        log_a_bit_of_everything()
    first, *failure, last = capfd.readouterr().err.splitlines()
    assert (first, last) == ("<7>device.referee.follower: why", "<3>device.web: a bug")
    assert {line[:3] for line in failure} == {"<4>"}
