"""`cacho demo`: simulated players, rendered, through the real reader, referee and panel."""

import sys
from collections.abc import Iterable, Iterator

from device.cli.console import Console
from device.cli.running import PlayInput, run_match
from device.cli.what_to_play import setup_and_equipment
from device.folders import folder_of
from device.service.camera_events import CameraEvents
from device.service.runtime import Runtime
from device.sim import matches
from device.sim.film import Studio
from vision.sources.recorded import Frame

_LINGER_S = 5.0  # so that the last cheer is seen


def _in_real_time(frames: Iterable[Frame], runtime: Runtime) -> Iterator[Frame]:
    start = runtime.clock()
    for frame in frames:
        runtime.stopping.wait(start + frame.time - runtime.clock())
        yield frame
    runtime.stopping.wait(_LINGER_S)


def demo(console: Console) -> int:
    args = console.args
    folder = folder_of(setup_and_equipment(console).setup.game.name)
    args.players = args.players or folder.demo_players
    args.rule = [folder.demo_rule, *args.rule]
    fixture = setup_and_equipment(console)
    setup, equipment = fixture.setup, fixture.equipment
    watched = not args.json and (sys.stdout.isatty() or args.port is not None)

    def start(runtime: Runtime, camera_events: CameraEvents) -> None:
        frames = Studio(equipment.dice).match(matches.players(setup, equipment, args.seed))
        runtime.feed(camera_events.film(_in_real_time(frames, runtime) if watched else frames))

    return run_match(console, PlayInput(start, live=False, page=watched, own_dice=False))
