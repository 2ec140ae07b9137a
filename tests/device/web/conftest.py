import queue
import threading
from contextlib import closing

import pytest

from device.service.camera_choice import CameraChoice, CameraSource
from device.service.settings import Settings
from device.web.access import Access
from device.web.app import Backend
from device.web.server import Endpoint, serve


class Served:
    """The real server on loopback, in front of a rig."""

    def __init__(self, rig, phone=None):
        self.rig, self.phone, self.now, self.port = rig, phone, 0.0, 0
        source = CameraSource("phone", phone=phone) if phone else CameraSource("camera", "camera")
        self.choice, self.host = CameraChoice(rig.journal.folder, Settings().camera, source), "127.0.0.1"
        self.answering = True
        self._one_at_a_time = threading.RLock()
        self.start()

    def do(self, action):
        with self._one_at_a_time:
            action()
        return True

    def start(self):
        rig, announced = self.rig, queue.Queue()
        self.access = Access(
            rig.journal.folder,
            ["mesa.example"],
            lambda: self.now,
            lambda: self.rig.session.snapshot.night.key,
        )
        backend = Backend(
            lambda: self.rig.session.snapshot,
            lambda event: self.do(lambda: self.rig.do(event)),
            rig.panel,
            lambda: rig.camera_events,
            rig.journal.archive,
            rig.photos,
            self.access,
            choice=self.choice,
            answering=lambda: self.answering,
        )
        self._stopping = threading.Event()
        self._thread = threading.Thread(
            target=serve,
            args=(backend, Endpoint(lambda: self.host, self.port), self._stopping, announced.put),
        )
        self._thread.start()
        self.invitation = announced.get(timeout=30)
        self.port = int(self.invitation.address.split(":")[1])

    def close(self):
        self._stopping.set()
        self._thread.join()


@pytest.fixture
def served(rig):
    with closing(Served(rig)) as server:
        yield server
