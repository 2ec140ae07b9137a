"""Opens the journal, the panel and the page, and runs a session on them from a given source."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial

from device.cli.console import Console
from device.cli.narrator import narrator
from device.cli.table import setup_and_equipment
from device.journal.match import Match
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match.session import Session, Wiring
from device.match.snapshot import Snapshot
from device.panel import panel as panels
from device.panel.panel import Panel
from device.panel.screens.overlays import Invitation
from device.panel.terminal import Terminal, qr_as_text
from device.referee.follower import Habits
from device.service.camera_events import CameraEvents
from device.service.runtime import Runtime
from device.service.watchdog import Watchdog
from rules.notation import record
from rules.rulings import Refused, say
from vision.sources import Framing

_TERMINAL_STEP_S = 0.05
_MATCH_FLAGS = ("game", "players", "dice", "sets", "preset", "rule")


@dataclass(frozen=True)
class Stage:
    """How a source is to be played."""

    start: Callable[[Runtime, CameraEvents], None]
    live: bool  # at the table: timed by the clock, resumed, and counted in the league
    page: bool  # whether it is served when no port is given
    framing: Framing = Framing()
    camera: bool = False
    own_dice: bool = True  # whether the dice are the ones that this table may have taught
    panel_in_terminal: bool = True


def _match_to_play(console: Console, journal: Journal, live: bool) -> Match:
    """The match that was left, unless another has been asked for since."""
    setup, equipment = setup_and_equipment(console)
    fresh = Match.new(
        setup, equipment, league=live, asked=f"{record.write(setup, ())}{equipment.dice} {equipment.sets}"
    )
    last = journal.last_live() if live else None
    if last is None:
        return fresh
    try:
        last = last.replayed()
    except Refused:
        journal.news = say("cannot-resume")
        return fresh
    flagged = any(getattr(console.args, flag) for flag in _MATCH_FLAGS)
    unchanged = last.asked == fresh.asked or (last.setup, last.equipment) == (setup, equipment)
    if not last.game.over:
        return last if unchanged or (last.played and not flagged) else fresh
    if not unchanged:
        return fresh
    return Match.new(replace(last.setup, leader=last.game.next_leader), last.equipment, True, last.asked)


def _power_off() -> None:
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


def _invite(console: Console, terminal: Terminal | None, invitation: Invitation) -> None:
    text = console.words("page-at", link=invitation.link, code=invitation.code)
    if terminal:
        terminal.invite(text, invitation.link)
    else:
        console.note("\n".join([text, *qr_as_text(invitation.link) * sys.stderr.isatty()]))


def perform(console: Console, stage: Stage) -> int:
    settings, args = console.settings, console.args
    runtime, watchdog = Runtime(), Watchdog(os.environ)
    terminal = (
        Terminal(sys.stdout) if stage.panel_in_terminal and sys.stdout.isatty() and not args.json else None
    )
    with ExitStack() as stack:
        journal = stack.enter_context(closing(Journal(console.data)))
        photos = stack.enter_context(closing(PhotoStore(console.data, settings.photos_mb * 10**6)))
        match = _match_to_play(console, journal, stage.live)
        camera_events = CameraEvents(
            match.equipment.dice, console.data if stage.own_dice else None, stage.framing
        )
        habits = Habits(line=settings.camera.line, stillness_s=settings.play.stillness_s)
        wiring = Wiring(
            journal,
            photos,
            narrator(console, terminal.log if terminal else None),
            habits,
            settings.play.hints,
        )
        if stage.camera:
            wiring.teach = lambda on: setattr(camera_events, "teaching", on)
        if watchdog.supervised:
            wiring.shut_down = _power_off
        session = Session(match, console.words, wiring)
        stack.callback(session.close)

        def latest() -> Snapshot:
            return session.snapshot

        drivers = panels.drivers_for(settings)
        panel = stack.enter_context(closing(Panel(settings, drivers, latest, runtime.offer)))
        stack.callback(runtime.close)
        runtime.every("lights", panels.LIGHTS_STEP_S, panel.step_lights)
        runtime.every("screen", panels.SCREEN_STEP_S, panel.step_screen)
        for stop in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, stop, signal.signal(stop, lambda *_: runtime.stop()))
        stage.start(runtime, camera_events)

        def serve() -> None:
            # Slow to import, so it happens on its own thread while the first frames are read.
            from device.web import app, gate, server

            host = args.host or settings.web.host
            port = settings.web.port if args.port is None else args.port
            keeper = gate.Gate(console.data, [*settings.web.names, args.host or ""])
            table = app.Table(
                latest, runtime.offer, panel, camera_events, journal.archive, photos, keeper, habits.line
            )
            server.serve(table, host, port, runtime.stopping, partial(_invite, console, terminal))

        if stage.page or args.port is not None:
            runtime.spawn("web", serve)
        if drivers is panels.MOCK and not args.json:
            (terminal.log if terminal else console.note)(console.words("panel-mock"))
        if terminal:
            runtime.every("terminal", _TERMINAL_STEP_S, lambda _: terminal.draw(panel))
        runtime.run(
            session,
            watchdog,
            stage.live,
            lambda: setattr(camera_events, "kind", session.match.equipment.dice),
        )
    return 0
