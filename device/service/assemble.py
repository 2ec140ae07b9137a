"""Joins the session to the journal, the panel, the camera and the page, each on its thread."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from device.journal.match import Match
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match.announcer import Line
from device.match.host import Host
from device.match.invitation import Invitation
from device.match.session import Session, Wiring
from device.panel.panel import LIGHTS_STEP_S, SCREEN_STEP_S, Drivers, Panel
from device.referee.follower import Preferences
from device.service.camera_events import CameraEvents, Wanted
from device.service.heap import limit_spare_memory
from device.service.runtime import Runtime
from device.service.settings import Settings, Web
from device.text import Words
from vision.sources.phone import Phone
from vision.sources.recorded import Framing


@dataclass(frozen=True)
class Plan:
    """All that differs from one run of the device to another."""

    settings: Settings
    data: Path
    words: Words
    drivers: Drivers
    match: Callable[[Host], Match]  # the one to play, which may be one that was left
    tell: Callable[[Line], None]
    framing: Framing = Framing()
    own_dice: bool = True  # whether the dice are the ones that this table may have taught
    live_camera: bool = False
    shut_down: Callable[[], None] | None = None
    phone: Phone | None = None  # if one is to be the camera
    live: bool = True  # at the table, and so a part of the night
    no_camera: bool = False


@dataclass(frozen=True)
class Device:
    plan: Plan
    runtime: Runtime
    journal: Journal
    photos: PhotoStore
    session: Session
    panel: Panel
    camera_events: CameraEvents

    def serve_page(self, host: str | None, port: int | None, announce: Callable[[Invitation], None]) -> None:
        """On a thread of its own. A host or port that is None is taken from the settings."""
        settings = self.plan.settings
        if self.plan.phone and not host and settings.web.host == Web().host:
            host = "0.0.0.0"  # no phone could reach the default

        def serve() -> None:
            # Slow to import, so it happens here while the first frames are read.
            from device.web import access, app, server

            backend = app.Backend(
                lambda: self.session.snapshot,
                self.runtime.offer,
                self.panel,
                self.camera_events,
                self.journal.archive,
                self.photos,
                access.Access(
                    self.plan.data,
                    [*settings.web.names, host or ""],
                    night=lambda: self.session.snapshot.night.key,
                ),
                settings.camera.line,
                self.plan.phone,
                self.runtime.answering,
            )
            address = host or settings.web.host, settings.web.port if port is None else port
            server.serve(backend, *address, self.runtime.stopping, announce)

        self.runtime.spawn("web", serve)


@contextmanager
def assemble(plan: Plan, runtime: Runtime) -> Iterator[Device]:
    """The panel is live at once. The caller adds a source of events, and runs `runtime` on the session."""
    limit_spare_memory()
    settings = plan.settings
    with ExitStack() as stack:
        journal = stack.enter_context(closing(Journal(plan.data)))
        photos = stack.enter_context(closing(PhotoStore(plan.data, settings.photos_mb * 10**6)))
        preferences = Preferences(line=settings.camera.line, stillness_s=settings.play.stillness_s)
        wiring = Wiring(
            journal,
            photos,
            plan.tell,
            preferences,
            settings.play.hints,
            plan.live_camera,
            plan.shut_down,
            plan.no_camera,
        )
        host = Host(journal, plan.live)
        match = plan.match(host)
        words = Words(host.night.language) if plan.live and host.night.language else plan.words
        session = stack.enter_context(closing(Session(match, words, wiring, host)))
        panel = Panel(settings, plan.drivers, lambda: session.snapshot, runtime.offer)
        stack.callback(panel.close)
        stack.callback(runtime.close)  # the threads end before what they use is closed
        runtime.every("lights", LIGHTS_STEP_S, panel.step_lights)
        runtime.every("screen", SCREEN_STEP_S, panel.step_screen)
        taught = plan.data if plan.own_dice else None
        camera_events = CameraEvents(lambda: Wanted.by(session.snapshot), taught, plan.framing)
        yield Device(plan, runtime, journal, photos, session, panel, camera_events)
