"""A long history and a full bar: python -m benchmarks.crowd

Start-up and the list of past matches with 3,000 stored matches, and what 30 viewers cost the referee.
"""

import asyncio
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any
from urllib.request import urlopen

import aiohttp

from benchmarks.device import running
from device.journal.match import Equipment, Match
from device.journal.writer import Journal
from device.match import events
from device.match.host import Host
from device.match.scorer import Scorer
from device.sim import matches
from device.sim.camera import Camera
from rules.setup import Setup

MATCHES, VIEWERS = 3000, 30
SETUP = Setup.agree("futbol", "AB")
TABLES_APART_S = 0.1  # some thirty times faster than people play


def tables(seed: int) -> list[Any]:
    return list(Camera().tables(matches.players(SETUP, Equipment(), seed).match()))


def fill(folder: Path) -> None:
    scorer, journal = Scorer(Match.new(SETUP, Equipment(), league=True)), Journal(folder)
    for table in tables(1):
        scorer.see(table)
    host = Host(journal)
    for number in range(MATCHES):
        players = (f"Home {number % 40}", f"Away {number % 37}")
        host.note(match := replace(scorer.match, key=str(number), setup=replace(SETUP, players=players)))
        journal.hold(match)
    journal.flush()
    journal.close()


def start_up(folder: Path) -> tuple[float, float]:
    """Seconds until the match is on, and seconds for that list to load."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "device.cli", "play", "--source", "keyboard", "--port", "0", "--json"]
    pipes: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=os.environ | {"CACHO_DATA": str(folder)}, text=True, **pipes) as child:
        child.stdout.readline()
        started = time.perf_counter() - start
        address = re.search(r"http://[^/]+", child.stderr.readline())[0]
        start = time.perf_counter()
        with urlopen(f"{address}/api/past") as league:
            league.read()
        loaded = time.perf_counter() - start
        child.communicate()
    return started, loaded


def watch(address: str) -> None:
    """As the page does: follows the stream, and fetches the play by play whenever it changes."""

    async def viewer(client: aiohttp.ClientSession) -> None:
        version = None
        async for line in (await client.get(f"http://{address}/api/live")).content:
            if (found := re.search(rb'"version": "(.*?)"', line)) and version != (version := found[1]):
                await (await client.get(f"http://{address}/api/match/now")).read()

    async def crowd() -> None:
        async with aiohttp.ClientSession() as client:
            await asyncio.gather(*(viewer(client) for _ in range(VIEWERS)))

    asyncio.run(crowd())


def ruling_ms(viewers: bool) -> float:
    """Mean wall time from a still table to its ruling being stored and shown."""
    with tempfile.TemporaryDirectory() as folder, running(Path(folder), SETUP) as (device, address):
        crowd = multiprocessing.get_context("spawn").Process(target=watch, args=(address,))
        if viewers:
            crowd.start()
        time.sleep(2)
        costs = []
        for table in tables(1)[:100]:
            start = time.perf_counter()
            device.session.handle(events.Seen(table))
            costs.append(time.perf_counter() - start)
            time.sleep(TABLES_APART_S * Random(len(costs)).uniform(0.5, 1.5))
        if viewers:
            crowd.terminate()
    return 1000 * fmean(costs[1:])


def main() -> None:
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        fill(Path(full))
        for name, folder in (("no", empty), (MATCHES, full)):
            started, loaded = map(median, zip(*(start_up(Path(folder)) for _ in range(3)), strict=True))
            print(
                f"with {name} matches stored: start-up {started:.2f} s, past matches {loaded:.3f} s",
                flush=True,
            )
    alone, watched = map(median, zip(*((ruling_ms(False), ruling_ms(True)) for _ in range(3)), strict=True))
    print(f"a ruling: {alone:.2f} ms, or {watched:.2f} with {VIEWERS} viewers ({watched / alone - 1:+.0%})")


if __name__ == "__main__":
    main()
