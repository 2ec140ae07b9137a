"""Which camera the table has. The page may change it at any time, and the next start remembers."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec

from device.service import settings
from device.service.files import writing_to
from rules.rulings import Refused
from vision.sources import addresses, cameras, streams
from vision.sources.cameras import Camera, Lens
from vision.sources.phone import Phone

_logger = logging.getLogger(__name__)
FILE = "camera.json"


class StoredChoice(msgspec.Struct, frozen=True, kw_only=True):
    version: Literal[1] = 1
    source: str | None = None  # as for --source, so a stream's address includes its password
    instead_of: str = ""  # the settings' source when this was chosen. If that is edited, the settings win
    shared: bool = False  # whether phones on the network may open the page
    aimed: bool = False  # whether the aiming check has been passed or skipped since the choice


def load(data: Path, camera: settings.Camera) -> StoredChoice:
    """An unreadable file counts as no choice, and the page then asks for a camera again."""
    try:
        stored = msgspec.json.decode((data / FILE).read_bytes(), type=StoredChoice)
    except FileNotFoundError:
        return StoredChoice()
    except (OSError, ValueError) as error:
        _logger.warning("%s cannot be used: %s", FILE, type(error).__name__)  # its text may hold a password
        return StoredChoice()
    return stored if stored.instead_of == str(camera.source) else StoredChoice(shared=stored.shared)


def lens_of(camera: settings.Camera) -> Lens:
    return Lens(camera.width, camera.fps, camera.mains_hz)


@dataclass(frozen=True)
class CameraSource:
    kind: Literal["camera", "phone", "stream", "none"]
    shown: str = ""  # which webcam or stream, with no password
    connect: Callable[[], Camera] | None = None
    phone: Phone | None = None
    name: str = field(default="", repr=False)  # as for --source, so it may hold a password

    @classmethod
    def named(cls, name: str, lens: Lens) -> "CameraSource":
        """Opens nothing yet. Raises `VisionError` for a mistyped address."""
        if name == "none":
            return cls("none")
        if name == "phone":
            phone = Phone(lens)
            return cls("phone", connect=lambda: phone, phone=phone)
        if addresses.is_address(name):
            address = addresses.Address(name)
            return cls("stream", str(address), partial(streams.Stream, address, lens), name=address.secret)
        return cls("camera", name, partial(cameras.connect, name, lens), name=name)


class CameraChoice:
    """The page's thread changes the choice, and the session's thread marks it as aimed. Others only read."""

    def __init__(self, data: Path, camera: settings.Camera, source: CameraSource) -> None:
        self._data, self._camera, self._stored = data, camera, load(data, camera)
        self.source = source
        self.shared = self._stored.shared or source.kind == "phone"
        self._changing = threading.Lock()

    @property
    def is_to_be_aimed(self) -> bool:
        """Whether the aiming check is due. Only a phone, or a camera chosen on the page, gets the check."""
        chosen = self.source.connect is not None and self.source.name == self._stored.source
        return not self._stored.aimed and (self.source.kind == "phone" or chosen)

    def mark_aimed(self) -> None:
        with suppress(Refused):  # if it cannot be stored, it holds for this run
            self._store(aimed=True)

    def choose(self, name: str) -> None:
        """Accepts only cameras and addresses, never a file, because the name comes from the page."""
        if name not in ("none", "phone", "camera", *cameras.webcams()):
            name = addresses.Address(name).secret
        same_phone = name == "phone" and self.source.phone is not None  # a sending phone is not interrupted
        if not same_phone:
            self.source = CameraSource.named(name, lens_of(self._camera))
        self.shared |= name == "phone"
        self._store(source=name, aimed=same_phone and self._stored.aimed)

    def share(self, shared: bool) -> None:
        self.shared = shared or self.source.kind == "phone"
        self._store()

    def _store(self, **changes: object) -> None:
        """The change holds for this run even if it cannot be written."""
        with self._changing:
            about = {"instead_of": str(self._camera.source), "shared": self.shared}
            self._stored = msgspec.structs.replace(self._stored, **about, **changes)
            self._write()

    def _write(self) -> None:
        new = self._data / f"{FILE}-new"
        with writing_to(FILE):
            # The service's folder is group-writable, so that members can run `cacho doctor`. A user's is not.
            new.touch(0o660 if self._data.stat().st_mode & 0o020 else 0o600)
            new.write_bytes(msgspec.json.encode(self._stored))
            new.replace(self._data / FILE)
