"""The threads. One, the caller's, owns the session; the others only enqueue or read snapshots."""

import queue
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from device.match import events
from device.match.session import Session
from device.service.camera_events import CameraEvents
from device.service.parts import Part
from device.service.watchdog import Watchdog
from vision.cameras import Camera
from vision.sources import Frame

_QUEUED_EVENTS = 12  # each may hold a frame
_IDLE_S = 0.25
_JOIN_S = 10.0  # in all. A thread left inside onnxruntime aborts the process; systemd waits 15 s
_CAMERA_PAUSE_S = 0.2
_HUNG_S = 15.0  # longer than any camera's own time-out


class _Finished:
    pass


class Runtime:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.stopping = threading.Event()
        self._stop_asked = False
        self._queue: queue.Queue[events.Event | _Finished | Exception] = queue.Queue(_QUEUED_EVENTS)
        self._threads: list[threading.Thread] = []
        self._camera_seen_at: float | None = None

    def offer(self, event: events.Event) -> bool:
        """Never blocks: for buttons and the page."""
        try:
            self._queue.put_nowait(event)
        except queue.Full:
            return False
        return True

    def send(self, event: events.Event | _Finished | Exception) -> None:
        """Waits for room, so that a film never loses a table."""
        while not self.stopping.is_set():
            with suppress(queue.Full):
                return self._queue.put(event, timeout=_IDLE_S)
        return None

    def stop(self) -> None:
        """Takes no lock, so a signal handler may call it."""
        self._stop_asked = True

    def spawn(self, name: str, work: Callable[[], object], joined: bool = True) -> None:
        """If the work fails, so does `run`: a restart is better than limping on unawares."""

        def guarded() -> None:
            try:
                work()
            except Exception as error:  # noqa: BLE001
                self.send(error)

        thread = threading.Thread(target=guarded, name=name, daemon=True)
        self._threads += [thread] * joined
        thread.start()

    def every(self, name: str, step_s: float, step: Callable[[float], object]) -> None:
        def work() -> None:
            step(self.clock())
            while not self.stopping.wait(step_s):
                step(self.clock())
            step(self.clock())

        self.spawn(name, work)

    def feed(self, source: Iterable[events.Event], joined: bool = True) -> None:
        """Sends every event of a source that ends, and then ends the run."""

        def work() -> None:
            for event in source:
                if self.stopping.is_set():
                    return
                self.send(event)
            self.send(_Finished())

        self.spawn("source", work, joined)

    def watch(self, camera: Part[Camera], camera_events: CameraEvents) -> None:
        """One thread drains the camera, so that the other always reads its newest frame."""
        newest: queue.Queue[Frame] = queue.Queue(1)

        def drain() -> None:
            while not self.stopping.is_set():
                now = self._camera_seen_at = self.clock()
                image = camera.use(now, partial(_frame, now))
                if image is None:
                    self.stopping.wait(_CAMERA_PAUSE_S)
                    continue
                with suppress(queue.Empty):
                    newest.get_nowait()
                newest.put(replace(image, time=self.clock()))
            camera.close()

        def read() -> None:
            while not self.stopping.is_set():
                with suppress(queue.Empty):
                    for event in camera_events.see(newest.get(timeout=_IDLE_S)):
                        self.send(event)

        self.spawn("camera", drain)
        self.spawn("reader", read)

    def run(
        self, session: Session, watchdog: Watchdog, live: bool, after_each: Callable[[], None] = lambda: None
    ) -> None:
        """Until the source ends or `stop` is called. Live time is the clock's; a film's is its own."""
        try:
            ticked_at = -_IDLE_S
            while not self._stop_asked:
                now = self.clock()
                # A driver stuck for good is freed only by a restart, which resumes the match.
                if self._camera_seen_at is None or now - self._camera_seen_at < _HUNG_S:
                    watchdog.feed(now)
                if live and now - ticked_at >= _IDLE_S:
                    ticked_at = now
                    session.handle(events.Tick(now))
                try:
                    event = self._queue.get(timeout=_IDLE_S)
                except queue.Empty:
                    continue
                if isinstance(event, _Finished):
                    return
                if isinstance(event, Exception):
                    raise event
                session.handle(event)
                after_each()
        finally:
            watchdog.say("STOPPING=1")
            self.close()

    def close(self) -> None:
        self.stopping.set()
        deadline = time.monotonic() + _JOIN_S
        while self._threads:
            self._threads.pop().join(max(0, deadline - time.monotonic()))


def _frame(now: float, camera: Camera) -> Frame:
    return Frame(camera.frame(now), now)
