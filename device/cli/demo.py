"""`cacho demo`: simulated players, rendered, through the real reader, referee and panel."""

import sys
from collections.abc import Iterable, Iterator

from device.cli.console import Console
from device.cli.stage import Stage, perform
from device.cli.table import setup_and_kit
from device.eyes import Eyes
from device.runtime import Runtime
from device.sim import matches
from device.sim.film import Studio
from vision.sources import Frame

_PLAYERS = {"futbol": "Oruro,Potosí", "cubilete": "Habana,Santiago,Trinidad"}
_SHORT_MATCH = {"futbol": "goals=1", "cubilete": "patas=3"}
_LINGER_S = 5.0  # for the last cheer


def _in_real_time(frames: Iterable[Frame], runtime: Runtime) -> Iterator[Frame]:
    start = runtime.clock()
    for frame in frames:
        runtime.stopping.wait(start + frame.time - runtime.clock())
        yield frame
    runtime.stopping.wait(_LINGER_S)


def demo(console: Console) -> int:
    args = console.args
    game = setup_and_kit(console)[0].game.name
    args.players = args.players or _PLAYERS[game]
    args.rule = [_SHORT_MATCH[game], *args.rule]
    setup, kit = setup_and_kit(console)
    watched = not args.json and (sys.stdout.isatty() or args.port is not None)

    def start(runtime: Runtime, eyes: Eyes) -> None:
        frames = Studio(kit.dice).film(matches.players(setup, kit, args.seed).match())
        runtime.feed(eyes.film(_in_real_time(frames, runtime) if watched else frames))

    return perform(console, Stage(start, live=False, page=watched, own_dice=False))
