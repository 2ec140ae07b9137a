"""What `cacho play` and `cacho demo` share: running the device from a source."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from device.assemble import Plan, assemble
from device.cli.console import Console
from device.cli.narrator import narrator
from device.cli.resuming import open_table
from device.match.invitation import Invitation
from device.panel.panel import MOCK, drivers_for
from device.panel.terminal import Terminal, qr_as_text
from device.service import settings
from device.service.camera_choice import CameraChoice
from device.service.camera_events import CameraEvents
from device.service.power import power_off
from device.service.runtime import Runtime
from device.service.watchdog import Watchdog
from rules.rulings import Message
from vision.sources.recorded import Framing

_TERMINAL_STEP_S = 0.05
_STOP_SIGNALS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGBREAK")]  # Ctrl-Break


@dataclass(frozen=True)
class PlayInput:
    """Where the play comes from, and how it is to be treated."""

    start: Callable[[Runtime, CameraEvents], None] | None  # None for a camera, which `choice` starts
    live: bool  # at the table: timed by the clock, resumed, and counted in the league
    page: bool  # whether the page is served even with no --port
    framing: Framing = Framing()
    own_dice: bool = True  # whether the dice taught at this table are used
    panel_in_terminal: bool = True
    choice: CameraChoice | None = None
    first_run: bool = False  # the camera has yet to be chosen
    note: Message | None = None  # printed at the terminal when play starts


def _invite(console: Console, terminal: Terminal | None, invitation: Invitation) -> None:
    key = "phone-at" if invitation.for_camera else "page-at"
    text = console.words(key, link=invitation.link, code=invitation.code)
    if terminal:
        terminal.invite(text, invitation.link, invitation.for_camera)
    else:
        console.note("\n".join([text, *qr_as_text(invitation.link) * sys.stderr.isatty()]))


def _open_in_a_browser(link: str) -> None:
    """Does nothing on Linux with no desktop, where a text browser would take over the terminal."""
    import webbrowser

    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        webbrowser.open(link)


def _announcer(
    console: Console, terminal: Terminal | None, source: PlayInput, runtime: Runtime
) -> Callable[[Invitation], None]:
    to_open: bool = console.args.welcome

    def announce(invitation: Invitation) -> None:
        nonlocal to_open
        _invite(console, terminal, invitation)
        if to_open:
            to_open, link = False, _own_link(console, source, invitation)
            (terminal.log if terminal else console.note)(console.words("page-opening", link=link))
            runtime.spawn("browser", partial(_open_in_a_browser, link), joined=False)

    return announce


def _own_link(console: Console, source: PlayInput, invitation: Invitation) -> str:
    """The link for this machine's browser. It uses loopback if possible, which needs no certificate."""
    if console.settings.web.host in (settings.Web().host, "0.0.0.0"):
        invitation = invitation._replace(address=f"127.0.0.1:{invitation.address.rpartition(':')[2]}")
    return invitation.link_to("setup" if source.first_run else "")


def _terminal(console: Console, source: PlayInput) -> Terminal | None:
    """The panel takes over the whole terminal, so it gives way to JSON and to the log."""
    args = console.args
    free = sys.stdout.isatty() and not args.json and not (args.verbose and sys.stderr.isatty())
    return Terminal(sys.stdout) if source.panel_in_terminal and free else None


def run_match(console: Console, source: PlayInput) -> int:
    args, terminal = console.args, _terminal(console, source)
    runtime, watchdog = Runtime(), Watchdog(os.environ)
    plan = Plan(
        console.settings,
        console.data,
        console.words,
        drivers_for(console.settings),
        match=lambda host: open_table(console, host, source.live),
        tell=narrator(console, terminal.log if terminal else None),
        framing=source.framing,
        own_dice=source.own_dice,
        shut_down=power_off if watchdog.supervised else None,
        choice=source.choice,
        live=source.live,
        settings_file=settings.file_in_use(args.config),
    )
    with assemble(plan, runtime) as device, ExitStack() as stack:
        for stop in _STOP_SIGNALS:
            stack.callback(signal.signal, stop, signal.signal(stop, lambda *_: runtime.stop()))
        if source.start:
            source.start(runtime, device.camera_events)
        if source.choice:
            device.watch_cameras(source.choice)
        if source.page or args.port is not None:
            device.serve_page(
                args.host, args.port, _announcer(console, terminal, source, runtime), args.welcome
            )
        if source.note:
            (terminal.log if terminal else console.note)(console.words(source.note))
        if plan.drivers is MOCK and not args.json:
            (terminal.log if terminal else console.note)(console.words("panel-mock"))
        if terminal:
            runtime.every("terminal", _TERMINAL_STEP_S, lambda _: terminal.draw(device.panel))
        runtime.run(device.handle, watchdog, source.live)
    return 0
