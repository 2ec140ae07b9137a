"""What `cacho play` and `cacho demo` share: which match to play, and running the device from a source."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from device.cli.choices import setup_and_equipment
from device.cli.console import Console
from device.cli.narrator import narrator
from device.journal.match import Match
from device.journal.writer import Journal
from device.match.events import Invitation
from device.panel.panel import MOCK, drivers_for
from device.panel.terminal import Terminal, qr_as_text
from device.service.assemble import Plan, assemble
from device.service.camera_events import CameraEvents
from device.service.power import power_off
from device.service.runtime import Runtime
from device.service.watchdog import Watchdog
from rules.notation import record
from rules.rulings import Refused, say
from vision.phone import Phone
from vision.sources import Framing

_logger = logging.getLogger(__name__)
_TERMINAL_STEP_S = 0.05
_MATCH_FLAGS = ("game", "players", "dice", "sets", "preset", "rule")


@dataclass(frozen=True)
class Source:
    """Where the play comes from, and how it is to be treated."""

    start: Callable[[Runtime, CameraEvents], None]
    live: bool  # at the table: timed by the clock, resumed, and counted in the league
    page: bool  # whether it is served when no port is given
    framing: Framing = Framing()
    camera: bool = False
    own_dice: bool = True  # whether the dice are the ones that this table may have taught
    panel_in_terminal: bool = True
    phone: Phone | None = None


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
        _logger.warning("the last match does not fit today's rules", exc_info=True)
        journal.news = say("cannot-resume")
        return fresh
    flagged = any(getattr(console.args, flag) for flag in _MATCH_FLAGS)
    unchanged = last.asked == fresh.asked or (last.setup, last.equipment) == (setup, equipment)
    if not last.game.over:
        return last if unchanged or (last.played and not flagged) else fresh
    if not unchanged:
        return fresh
    return Match.new(last.setup.rematch(last.game), last.equipment, True, last.asked)


def _invite(console: Console, terminal: Terminal | None, invitation: Invitation) -> None:
    key = "phone-at" if invitation.for_camera else "page-at"
    text = console.words(key, link=invitation.link, code=invitation.code)
    if terminal:
        terminal.invite(text, invitation.link, invitation.for_camera)
    else:
        console.note("\n".join([text, *qr_as_text(invitation.link) * sys.stderr.isatty()]))


def _terminal(console: Console, source: Source) -> Terminal | None:
    """The panel takes over the whole terminal, so it gives way to JSON and to the log."""
    args = console.args
    free = sys.stdout.isatty() and not args.json and not (args.verbose and sys.stderr.isatty())
    return Terminal(sys.stdout) if source.panel_in_terminal and free else None


def run_match(console: Console, source: Source) -> int:
    args, terminal = console.args, _terminal(console, source)
    runtime, watchdog = Runtime(), Watchdog(os.environ)
    plan = Plan(
        console.settings,
        console.data,
        console.words,
        drivers_for(console.settings),
        match=lambda journal: _match_to_play(console, journal, source.live),
        tell=narrator(console, terminal.log if terminal else None),
        framing=source.framing,
        own_dice=source.own_dice,
        live_camera=source.camera,
        shut_down=power_off if watchdog.supervised else None,
        phone=source.phone,
    )
    with assemble(plan, runtime) as device, ExitStack() as stack:
        for stop in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, stop, signal.signal(stop, lambda *_: runtime.stop()))
        source.start(runtime, device.camera_events)
        if source.page or args.port is not None:
            device.serve_page(args.host, args.port, partial(_invite, console, terminal))
        if plan.drivers is MOCK and not args.json:
            (terminal.log if terminal else console.note)(console.words("panel-mock"))
        if terminal:
            runtime.every("terminal", _TERMINAL_STEP_S, lambda _: terminal.draw(device.panel))
        runtime.run(device.session.handle, watchdog, source.live)
    return 0
