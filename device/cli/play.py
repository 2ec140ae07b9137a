"""`cacho play`: opens the journal, the panel, the page and a source, and runs the session on them."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial

from device import events
from device.cli import feeds
from device.cli.console import Console
from device.cli.narrator import narrator
from device.cli.table import setup_and_kit
from device.eyes import Eyes
from device.journal.album import Album
from device.journal.match import Match
from device.journal.writer import Journal
from device.panel import panel as panels
from device.panel.panel import Panel
from device.panel.screens.overlays import Invitation
from device.panel.terminal import Terminal, qr_as_text
from device.parts import Part
from device.referee.follower import Habits
from device.runtime import Runtime
from device.session import Session, Wiring, new_match
from device.watchdog import Watchdog
from rules.notation import record
from rules.rulings import Refused, say
from vision.cameras import Camera
from vision.sources import Frame, Framing

_TERMINAL_STEP_S = 0.05
_MATCH_FLAGS = ("game", "players", "dice", "sets", "preset", "rule")


@dataclass(frozen=True)
class Stage:
    """How a source is to be played."""

    start: Callable[[Runtime, Eyes], None]
    live: bool  # at the table: timed by the clock, resumed, and counted in the league
    page: bool  # whether it is served when no port is given
    framing: Framing = Framing()
    camera: bool = False
    own_dice: bool = True  # whether the dice are the ones that this table may have taught
    panel_in_terminal: bool = True


def film(frames: Iterable[Frame], eyes: Eyes) -> Iterator[events.Event]:
    for frame in frames:
        yield from eyes.see(frame)
    yield events.FilmEnded()


def _typed() -> Iterator[events.Event]:
    # Not sys.stdin: a thread that waits on it holds a lock that Python needs in order to exit.
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        yield from map(events.Typed, lines)


def play(console: Console) -> int:
    setup_and_kit(console)  # a mistake in the flags is named before a missing camera is
    source = feeds.source_of(console)
    if source == "keyboard":
        if sys.stdin.isatty():
            console.note(console.words("keyboard-help"))
        return perform(
            console,
            Stage(
                lambda runtime, _: runtime.feed(_typed(), joined=False),
                True,
                sys.stdin.isatty(),
                panel_in_terminal=False,
            ),
        )
    if not feeds.is_camera(source):
        frames = feeds.recorded(source)
        return perform(
            console,
            Stage(
                lambda runtime, eyes: runtime.feed(film(frames, eyes)), False, False, feeds.framing(console)
            ),
        )

    connect = feeds.connector(console)
    # The service waits for a camera. Someone at a terminal would rather be told.
    opened: list[Camera] = [] if Watchdog(os.environ).supervised else [connect()]

    def watch(runtime: Runtime, eyes: Eyes) -> None:
        runtime.watch(Part("camera", lambda: opened.pop() if opened else connect(), runtime.send), eyes)

    return perform(console, Stage(watch, True, True, feeds.framing(console), camera=True))


def _match_to_play(console: Console, journal: Journal, live: bool) -> Match:
    """The match that was left, unless another has been asked for since."""
    setup, kit = setup_and_kit(console)
    fresh = new_match(setup, kit, league=live, asked=f"{record.write(setup, ())}{kit.dice} {kit.sets}")
    last = journal.last_live() if live else None
    if last is None:
        return fresh
    try:
        last = last.replayed()
    except Refused:
        journal.news = say("cannot-resume")
        return fresh
    flagged = any(getattr(console.args, flag) for flag in _MATCH_FLAGS)
    unchanged = last.asked == fresh.asked or (last.setup, last.kit) == (setup, kit)
    if not last.game.over:
        return last if unchanged or (last.played and not flagged) else fresh
    return (
        new_match(replace(last.setup, leader=last.game.next_leader), last.kit, True, last.asked)
        if unchanged
        else fresh
    )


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
        album = stack.enter_context(closing(Album(console.data, settings.photos_mb * 10**6)))
        match = _match_to_play(console, journal, stage.live)
        eyes = Eyes(match.kit.dice, console.data if stage.own_dice else None, stage.framing)
        habits = Habits(line=settings.camera.line, stillness_s=settings.play.stillness_s)
        wiring = Wiring(
            journal, album, narrator(console, terminal.log if terminal else None), habits, settings.play.hints
        )
        if stage.camera:
            wiring.teach = lambda on: setattr(eyes, "teaching", on)
        if watchdog.supervised:
            wiring.shut_down = _power_off
        session = Session(match, console.words, wiring)
        stack.callback(session.close)

        drivers = panels.drivers_for(settings)
        panel = stack.enter_context(
            closing(Panel(settings, drivers, lambda: session.snapshot, runtime.offer))
        )
        stack.callback(runtime.close)
        notes = [console.words("panel-mock")] if drivers is panels.MOCK and not args.json else []
        runtime.every("lights", panels.LIGHTS_STEP_S, panel.step_lights)
        runtime.every("screen", panels.SCREEN_STEP_S, panel.step_screen)
        for stop in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, stop, signal.signal(stop, lambda *_: runtime.stop()))
        stage.start(runtime, eyes)

        if stage.page or args.port is not None:

            def serve() -> None:
                # Slow to import, so it happens on this thread while the first frames are read.
                from device.web import app, gate, server

                keeper = gate.Gate(console.data, [*settings.web.names, args.host or ""])
                table = app.Table(
                    lambda: session.snapshot,
                    runtime.offer,
                    panel,
                    eyes,
                    journal.archive,
                    album,
                    keeper,
                    habits.line,
                )
                port = settings.web.port if args.port is None else args.port
                server.serve(
                    table,
                    args.host or settings.web.host,
                    port,
                    runtime.stopping,
                    partial(_invite, console, terminal),
                )

            runtime.spawn("web", serve)
        for note in notes:
            (terminal.log if terminal else console.note)(note)
        if terminal:
            runtime.every("terminal", _TERMINAL_STEP_S, lambda _: terminal.draw(panel))
        runtime.run(session, watchdog, stage.live, lambda: setattr(eyes, "kind", session.match.kit.dice))
    return 0
