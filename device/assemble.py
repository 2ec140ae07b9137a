"""Joins the session to the journal, the panel, the camera and the page, each on its thread."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from device.journal.formats import refuse_newer_files
from device.journal.match import Match
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match import events
from device.match.announcer import Line
from device.match.host import Host
from device.match.invitation import Invitation
from device.match.session import Session, Wiring
from device.panel.panel import LIGHTS_STEP_S, SCREEN_STEP_S, Drivers, Panel
from device.referee.follower import Preferences
from device.service.aiming import AimingCheck
from device.service.camera_choice import CameraChoice, CameraSource
from device.service.camera_events import CameraEvents, CameraTask
from device.service.heap import limit_spare_memory
from device.service.parts import RETRY_S, Part
from device.service.runtime import Runtime
from device.service.settings import Settings, Web
from device.text import Words
from vision.sources.recorded import Framing

_NO_CAMERA_STEP_S = 0.1


@dataclass(frozen=True)
class Plan:
    """All that differs from one run of the device to another."""

    settings: Settings
    data: Path
    words: Words
    drivers: Drivers
    match: Callable[[Host], Match]  # chooses the match to play: a new one, or one to resume
    tell: Callable[[Line], None]
    framing: Framing = Framing()
    own_dice: bool = True  # whether the dice taught at this table are used
    shut_down: Callable[[], None] | None = None
    choice: CameraChoice | None = None  # None if the play comes from a film or the keyboard
    live: bool = True  # played at the table, and so counted in the night
    settings_file: Path | None = None


@dataclass
class Device:
    plan: Plan
    runtime: Runtime
    journal: Journal
    photos: PhotoStore
    session: Session
    panel: Panel
    camera_events: CameraEvents
    aiming_check: AimingCheck = AimingCheck()  # replaced whole, by the session's thread
    _has_seen_a_table: bool = False  # with this camera. Dice on the first table do not count for the check
    _check_due: bool = False  # what the session was last told

    def handle(self, event: events.Event) -> None:
        """Passes an event to the session and to the aiming check. While the check is due, no throw counts."""
        choice, session = self.plan.choice, self.session
        if self._check_due != (due := bool(choice and choice.is_to_be_aimed)):
            self._check_due = due
            session.handle(events.CheckDue(due))
        session.handle(event)
        match, aiming = session.match, session.snapshot.aiming
        under_way, players = bool(match.played) and not match.game.over, len(match.game.seated)
        if isinstance(event, events.Source | events.NewView):
            self.aiming_check, self._has_seen_a_table = AimingCheck(), False
        elif under_way or not (aiming or self.aiming_check.passes(players)):
            self.aiming_check = AimingCheck()
        elif isinstance(event, events.Seen) and aiming and self._has_seen_a_table:
            self.aiming_check = self.aiming_check.after(event.table)
        self._has_seen_a_table |= isinstance(event, events.Seen)
        if choice and due and (under_way or self.aiming_check.passes(players)):
            choice.mark_aimed()  # a check that came due in mid-match would hold up the rematch

    def watch_cameras(self, choice: CameraChoice) -> None:
        """Starts a thread that reads the chosen camera, and switches whenever another is chosen."""
        source = choice.source

        def watch() -> None:
            nonlocal source
            while self._watch_while_chosen(choice, source):
                source, self.camera_events = choice.source, _camera_events(self.plan, self.session)
                self.runtime.send(events.Source(camera=source.connect is not None))

        self.runtime.spawn("camera", watch)

    def _watch_while_chosen(self, choice: CameraChoice, source: CameraSource) -> bool:
        """Returns True when another camera is chosen, and False when the run ends."""
        runtime = self.runtime
        if source.connect:
            part = Part("camera", source.connect, runtime.send, retry_s=0 if source.phone else RETRY_S)
            runtime.watch(part, self.camera_events, lambda: choice.source is source)
        while choice.source is source and not runtime.stopping.wait(_NO_CAMERA_STEP_S):
            pass
        return not runtime.stopping.is_set()

    def serve_page(
        self,
        host: str | None,
        port: int | None,
        announce: Callable[[Invitation], None],
        any_port: bool = False,
    ) -> None:
        """Starts the page's thread. A host or port that is None is taken from the settings."""
        settings, choice = self.plan.settings, self.plan.choice

        def listen_on() -> str:
            for_phones = choice is not None and choice.shared and settings.web.host == Web().host
            return host or ("0.0.0.0" if for_phones else settings.web.host)

        def serve() -> None:
            # Slow to import, so it happens here while the first frames are read.
            from device.web import access, app, server

            backend = app.Backend(
                lambda: self.session.snapshot,
                self.runtime.offer,
                self.panel,
                lambda: self.camera_events,
                self.journal.archive,
                self.photos,
                access.Access(
                    self.plan.data,
                    [*settings.web.names, host or ""],
                    night=lambda: self.session.snapshot.night.key,
                ),
                settings.camera.line,
                choice,
                self.runtime.answering,
                self.plan.settings_file,
                lambda: self.aiming_check,
            )
            endpoint = server.Endpoint(listen_on, settings.web.port if port is None else port, any_port)
            server.serve(backend, endpoint, self.runtime.stopping, announce)

        self.runtime.spawn("web", serve)


def _camera_events(plan: Plan, session: Session) -> CameraEvents:
    return CameraEvents(
        lambda: CameraTask.by(session.snapshot), plan.data if plan.own_dice else None, plan.framing
    )


@contextmanager
def assemble(plan: Plan, runtime: Runtime) -> Iterator[Device]:
    """Builds the device and starts its panel. The caller adds a source of events, and calls `runtime.run`."""
    limit_spare_memory()
    settings = plan.settings
    with ExitStack() as stack:
        refuse_newer_files(plan.data)
        journal = stack.enter_context(closing(Journal(plan.data)))
        photos = stack.enter_context(closing(PhotoStore(plan.data, settings.photos_mb * 10**6)))
        journal.make_room = photos.give_way
        preferences = Preferences(line=settings.camera.line, stillness_s=settings.play.stillness_s)
        has_camera = plan.choice is not None and plan.choice.source.connect is not None
        wiring = Wiring(
            journal,
            photos,
            plan.tell,
            preferences,
            settings.play.hints,
            has_camera,
            plan.shut_down,
            plan.live and not has_camera,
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
        camera_events = _camera_events(plan, session)
        yield Device(plan, runtime, journal, photos, session, panel, camera_events)
