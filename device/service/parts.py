"""A piece of hardware that may be missing, fail at any moment, and come back."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from device.match.events import Fault
from device.text import message_of
from rules.rulings import Message, say
from vision.errors import VisionError

RETRY_S = 3.0


class _Closable(Protocol):
    def close(self) -> None: ...


T = TypeVar("T", bound=_Closable)
R = TypeVar("R")


class Part(Generic[T]):
    def __init__(self, name: str, connect: Callable[[], T], report: Callable[[Fault], object]) -> None:
        self._name, self._connect, self._report = name, connect, report
        self._device: T | None = None
        self._failed_at: float | None = None

    def use(self, now: float, action: Callable[[T], R]) -> R | None:
        """None while the part is out. It is tried again every few seconds."""
        if self._failed_at is not None and now - self._failed_at < RETRY_S:
            return None
        try:
            self._device = self._device or self._connect()
            result = action(self._device)
        except Exception as error:  # noqa: BLE001 - the drivers raise OSError, ImportError, ValueError and their own
            self.close()
            if self._failed_at is None:
                self._report(Fault(self._name, self.describe(error)))
            self._failed_at = now
            return None
        if self._failed_at is not None:
            self._failed_at = None
            self._report(Fault(self._name, None))
        return result

    def describe(self, error: Exception) -> Message:
        if isinstance(error, VisionError):
            return message_of(error)
        return say("part-failed", part=self._name, why=str(error) or type(error).__name__)

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(Exception):
                device.close()
