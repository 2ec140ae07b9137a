"""Setting the table up: the first-run page, the choice of camera, a backup and a report."""

import asyncio
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import IO

import msgspec
from aiohttp import web

from device.journal.match import Match
from device.journal.photos import PhotoStore
from device.match.invitation import is_loopback
from device.match.snapshot import Snapshot
from device.service import backup, report
from device.service.camera_choice import CameraChoice
from device.text import cause_of
from device.web.night import qr_picture
from rules.rulings import Refused
from vision.errors import VisionError
from vision.sources import cameras

_PART_BYTES = 2**18


class _Change(msgspec.Struct, forbid_unknown_fields=True):
    source: str | None = None
    shared: bool | None = None


@dataclass
class SetupRoutes:
    latest: Callable[[], Snapshot]
    choice: CameraChoice | None  # None for a film or the keyboard, which cannot be swapped for a camera
    data: Path
    photos: PhotoStore
    keyed: Callable[[str], Match]
    settings_file: Path | None
    admit: Callable[[web.Request], None]
    slow_work: asyncio.Semaphore

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/setup", self._page),
            web.get("/api/source", self._source),
            web.post("/api/source", self._change),
            web.get("/api/invitation.svg", self._invitation),
            web.get("/api/backup.zip", self._backup, allow_head=False),
            web.get("/api/report/{key:[0-9a-f]+}.zip", self._report, allow_head=False),
        ]

    async def _page(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(Path(__file__).parent / "static" / "setup.html")

    def _choice(self, request: web.Request) -> CameraChoice:
        self.admit(request)
        if self.choice is None:
            raise Refused("source-fixed")
        return self.choice

    async def _source(self, request: web.Request) -> web.Response:
        choice, invite = self._choice(request), self.latest().invitation
        invitation = invite() if invite else None
        return web.json_response(
            {
                "kind": choice.source.kind,
                "shown": choice.source.shown,
                "webcams": cameras.webcams(),
                "shared": choice.shared,
                "link": invitation and invitation.link,
                "for_camera": bool(invitation and invitation.for_camera),
                "reachable": bool(invitation and not is_loopback(invitation.address)),
            }
        )

    async def _change(self, request: web.Request) -> web.Response:
        choice = self._choice(request)
        try:
            change = msgspec.json.decode(await request.read(), type=_Change)
            if change.source is not None:
                choice.choose(change.source)
            if change.shared is not None:
                choice.share(change.shared)
        except VisionError as error:
            raise Refused(error.key, **error.details) from None
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise Refused("bad-request") from None
        return web.json_response({})

    async def _invitation(self, request: web.Request) -> web.Response:
        self.admit(request)
        if not (invite := self.latest().invitation):
            raise Refused("no-photo")
        return qr_picture(invite().link)

    async def _backup(self, request: web.Request) -> web.StreamResponse:
        write = partial(backup.write, data=self.data, settings_file=self.settings_file, passwords="left out")
        return await self._zip(request, f"cacho-{date.today()}", write)

    async def _report(self, request: web.Request) -> web.StreamResponse:
        key, words = request.match_info["key"], self.latest().words

        def write(file: IO[bytes]) -> None:
            report.write(file, self.keyed(key), self.photos, self.data, self.settings_file, words)

        return await self._zip(request, f"cacho-{key[:8]}", write)

    async def _zip(
        self, request: web.Request, name: str, write: Callable[[IO[bytes]], None]
    ) -> web.StreamResponse:
        self.admit(request)
        headers = {"Content-Disposition": f'attachment; filename="{name}.zip"'}
        response = web.StreamResponse(headers=headers | {"Content-Type": "application/zip"})
        with tempfile.TemporaryFile() as file:
            try:
                async with self.slow_work:
                    await asyncio.to_thread(write, file)
            except OSError as error:
                raise Refused("file-unwritable", file=tempfile.gettempdir(), why=cause_of(error)) from error
            response.content_length = file.tell()
            file.seek(0)
            await response.prepare(request)
            while part := await asyncio.to_thread(file.read, _PART_BYTES):
                await response.write(part)
        return response
