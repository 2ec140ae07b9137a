"""A piece of hardware that may be missing, fail at any moment, and come back."""

import logging
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from device.match.events import Fault
from device.text import cause_of, message_of
from rules.rulings import Message, say
from vision.errors import VisionError

_logger = logging.getLogger(__name__)
RETRY_S = 3.0


class _Closable(Protocol):
    def close(self) -> None: ...


T = TypeVar("T", bound=_Closable)
R = TypeVar("R")


class Part(Generic[T]):
    def __init__(
        self, name: str, connect: Callable[[], T], report: Callable[[Fault], object], retry_s: float = RETRY_S
    ) -> None:
        self._name, self._connect, self._report, self._retry_s = name, connect, report, retry_s
        self._device: T | None = None
        self._failed_at: float | None = None

    def use(self, now: float, action: Callable[[T], R]) -> R | None:
        """Runs `action` on the device.

        Returns None while the part is failing, and retries every few seconds.
        """
        if self._failed_at is not None and now - self._failed_at < self._retry_s:
            return None
        try:
            self._device = self._device or self._connect()
            result = action(self._device)
        except Exception as error:  # the drivers raise OSError, ImportError, ValueError and their own
            self.close()
            if self._failed_at is None:
                _logger.warning("the %s failed", self._name, exc_info=True)
                self._report(Fault(self._name, self.describe(error)))
            self._failed_at = now
            return None
        if self._failed_at is not None:
            self._failed_at = None
            _logger.info("the %s works again", self._name)
            self._report(Fault(self._name, None))
        return result

    def describe(self, error: Exception) -> Message:
        if isinstance(error, VisionError):
            return message_of(error)
        return say("part-failed", part=self._name, why=cause_of(error))

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            try:
                device.close()
            except Exception:
                _logger.debug("the %s did not close cleanly", self._name, exc_info=True)
