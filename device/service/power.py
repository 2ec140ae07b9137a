"""Switches the machine off, as the installed service is allowed to."""

import subprocess

from device.text import cause_of, system_error
from rules.rulings import Refused


def power_off() -> None:
    try:
        done = subprocess.run(
            ["systemctl", "--no-ask-password", "--no-block", "poweroff"],
            capture_output=True,
            text=True,
            timeout=10,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refused("shut-down-failed", why=cause_of(error)) from error
    if done.returncode:
        raise Refused("shut-down-failed", why=system_error(done.stderr.strip(), str(done.returncode)))
