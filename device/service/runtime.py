"""The threads. The one that calls `run` owns the session; the others only enqueue or read snapshots."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from device.match import events
from device.service.camera_events import CameraEvents
from device.service.parts import Part
from device.service.watchdog import Watchdog
from vision.sources.cameras import Camera, Shot
from vision.sources.recorded import Frame

_logger = logging.getLogger(__name__)
_QUEUED_EVENTS = 12  # few, since each may hold a frame
_IDLE_S = 0.25
_JOIN_S = 10.0  # for all threads together. Exiting while one is in onnxruntime aborts; systemd allows 15 s
_CAMERA_PAUSE_S = 0.2
_SILENT_S = 3.0  # the longest that one event may take before the page says that the referee is not answering
_HUNG_S = 15.0  # longer than any camera's own time-out


class _Finished:
    pass


_Item = events.Event | _Finished | Exception
# These are small and are sent only once, so they join the queue even when it is full.
_NEVER_DROPPED = (events.Fault, events.Serving, Exception)


class Runtime:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.stopping = threading.Event()
        self._stop_asked = False
        self._queue: queue.SimpleQueue[_Item] = queue.SimpleQueue()
        self._room = threading.Semaphore(_QUEUED_EVENTS)
        self._threads: list[threading.Thread] = []
        self._camera_seen_at: float | None = None  # written only by the camera's thread
        self._busy_since: float | None = None  # written only by the session's thread

    def answering(self) -> bool:
        """Whether the session is getting through its events. Uses real time, as `clock` may be sped up."""
        since = self._busy_since
        return since is None or time.monotonic() - since < _SILENT_S

    def offer(self, event: events.Event) -> bool:
        """Never blocks: for the panel and the page. False if the queue is full."""
        return self._put(event, 0)

    def send(self, event: _Item) -> None:
        """Waits for room, so that a film never loses a table."""
        while not self._put(event, _IDLE_S) and not self.stopping.is_set():
            pass

    def _put(self, item: _Item, wait_s: float) -> bool:
        admitted = isinstance(item, _NEVER_DROPPED) or self._room.acquire(timeout=wait_s)
        if admitted:
            self._queue.put(item)
        return admitted

    def _take(self) -> _Item | None:
        try:
            item = self._queue.get(timeout=_IDLE_S)
        except queue.Empty:
            return None
        if not isinstance(item, _NEVER_DROPPED):
            self._room.release()
        return item

    def stop(self) -> None:
        """Takes no lock, so a signal handler may call it."""
        self._stop_asked = True

    def spawn(self, name: str, work: Callable[[], object], joined: bool = True) -> threading.Thread:
        """Starts a thread. If it fails, so does `run`: a restart is better than going on without it."""

        def guarded() -> None:
            try:
                work()
            except Exception as error:  # noqa: BLE001
                self.send(error)

        thread = threading.Thread(target=guarded, name=name, daemon=True)
        self._threads += [thread] * joined
        thread.start()
        return thread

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

    def watch(self, camera: Part[Camera], camera_events: CameraEvents, wanted: Callable[[], bool]) -> None:
        """Reads the camera until it is no longer `wanted` or the run ends. Returns after its last event.

        The calling thread drains the camera, so that the reader's thread always gets the newest frame.
        """
        newest: queue.Queue[Frame] = queue.Queue(1)
        over = threading.Event()

        def read() -> None:
            while not over.is_set() and not self.stopping.is_set():
                with suppress(queue.Empty):
                    for event in camera_events.see(newest.get(timeout=_IDLE_S)):
                        self.send(event)

        reader = self.spawn("reader", read, joined=False)
        while wanted() and not self.stopping.is_set():
            now = self._camera_seen_at = self.clock()
            shot = camera.use(now, partial(_shot, now))
            if shot is None:
                self.stopping.wait(_CAMERA_PAUSE_S)
                continue
            with suppress(queue.Empty):
                newest.get_nowait()
            newest.put(Frame(shot.image, self.clock() - shot.age_s))
        over.set()
        camera.close()
        reader.join()
        self._camera_seen_at = None

    def run(self, handle: Callable[[events.Event], None], watchdog: Watchdog, live: bool) -> None:
        """Handles events until the source ends or `stop` is called.

        Live play is timed by the clock, and a film by its frames.
        """
        try:
            ticked_at = -_IDLE_S
            while not self._stop_asked:
                now, self._busy_since = self.clock(), time.monotonic()
                # If the camera's driver hangs, the watchdog goes unfed, and systemd restarts into the match.
                if self._camera_seen_at is None or now - self._camera_seen_at < _HUNG_S:
                    watchdog.feed(now)
                if live and now - ticked_at >= _IDLE_S:
                    ticked_at = now
                    handle(events.Tick(now))
                event = self._take()
                if isinstance(event, _Finished):
                    return
                if isinstance(event, Exception):
                    raise event
                if event is not None:
                    handle(event)
        finally:
            watchdog.say("STOPPING=1")
            self.close()

    def close(self) -> None:
        self.stopping.set()
        deadline = time.monotonic() + _JOIN_S
        while self._threads:
            self._threads.pop().join(max(0, deadline - time.monotonic()))
        while not self._queue.empty():
            if isinstance(late := self._queue.get(), Exception):
                _logger.error("a thread failed as the run ended", exc_info=late)


def _shot(now: float, camera: Camera) -> Shot:
    return camera.frame(now)
