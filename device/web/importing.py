"""Receives a file of matches that the page uploads."""

import asyncio
import tempfile
from pathlib import Path

from aiohttp import web

from device.journal.facts import Counts
from device.journal.match import Match
from device.service.importing import matches_in
from device.text import cause_of
from rules.rulings import Refused

IMPORT_PATH = "/api/import"
_MOST_BYTES = 10**9  # a backup holds photographs too


async def matches_sent(request: web.Request, slow_work: asyncio.Semaphore) -> list[tuple[Match, Counts]]:
    name = request.query.get("name", "")[:100]
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with (path := Path(scratch) / "sent").open("wb") as file:
                async for part in request.content.iter_any():
                    if file.tell() + len(part) > _MOST_BYTES:
                        raise Refused("file-too-big", most=_MOST_BYTES // 10**6)
                    file.write(part)
        except OSError as error:
            raise Refused("file-unwritable", file=scratch, why=cause_of(error)) from error
        async with slow_work:
            return await asyncio.to_thread(matches_in, path, name)
