"""Switches the machine off, as the installed service is allowed to."""

import subprocess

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
        raise Refused("shut-down-failed", why=str(error)) from error
    if done.returncode:
        raise Refused("shut-down-failed", why=done.stderr.strip())
