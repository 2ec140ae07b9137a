"""The camera's routes: what it sees, and the frames of a phone that is the camera.

All need the table's code, except that the camera's phone may send frames and get advice by its own token.
"""

import asyncio
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aiohttp import web

from device.journal.photos import as_jpeg
from device.match.snapshot import Snapshot
from device.service.aiming import AimingCheck
from device.service.camera_choice import CameraChoice
from device.service.camera_events import CameraEvents
from device.text import message_of
from device.web import cookies
from device.web.access import Access
from rules.rulings import Refused, say
from vision.errors import VisionError
from vision.sources.phone import MOST_FRAME_BYTES, Phone, Posted
from vision.tracking.preview import Preview

FRAMES_PATH = "/api/phone"
_PREVIEW_PX = 800
_UPLOAD_S = 10.0
_MOST_UPLOADS = 4  # at once, so that frames cannot fill the memory


@dataclass
class CameraRoutes:
    latest: Callable[[], Snapshot]
    camera_events: Callable[[], CameraEvents]
    aiming_check: Callable[[], AimingCheck]
    choice: CameraChoice | None
    line: float
    access: Access
    admit: Callable[[web.Request], None]
    slow_work: asyncio.Semaphore
    _uploads: int = 0

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/camera.jpg", self._picture),
            web.get("/api/camera.json", self._marks),
            web.post("/api/aimed", self._skip_the_check),
            web.get("/phone", self._phone_page),
            web.get(FRAMES_PATH, self._phone_limits),
            web.post(FRAMES_PATH, self._phone_frame),
        ]

    def phone(self) -> Phone | None:
        """The phone's source, if a phone is chosen as the camera."""
        return self.choice.source.phone if self.choice else None

    def _is_the_camera(self, request: web.Request) -> bool:
        return self.phone() is not None and self.access.admits_camera(cookies.token(request, "camera"))

    def _admit_camera(self, request: web.Request) -> None:
        if not self._is_the_camera(request):
            self.admit(request)

    def _preview(self) -> Preview:
        """The latest frame. Refused if the camera has since failed, so that no stale picture looks live."""
        preview = self.camera_events().latest
        if preview is None or self.latest().camera_fault:
            raise Refused("no-camera")
        return preview

    async def _picture(self, request: web.Request) -> web.Response:
        self.admit(request)
        async with self.slow_work:
            jpeg = await asyncio.to_thread(as_jpeg, self._preview().image, _PREVIEW_PX)
        return web.Response(body=jpeg, content_type="image/jpeg")

    async def _marks(self, request: web.Request) -> web.Response:
        self._admit_camera(request)
        snapshot = self.latest()
        if snapshot.camera_fault or self.camera_events().latest is None:
            error = snapshot.say(
                snapshot.camera_fault or say("camera-unused" if snapshot.tapping else "no-camera")
            )
            return web.json_response({"error": error, "phone": self.phone() is not None}, status=404)
        async with self.slow_work:
            return web.json_response(await asyncio.to_thread(self._judged, self._preview(), snapshot))

    def _judged(self, preview: Preview, snapshot: Snapshot) -> dict[str, Any]:
        dice, notes = preview.judged()
        height, width = preview.image.shape[:2]
        return {
            "width": width,
            "height": height,
            "line": self.line,
            "dice": [{"face": d.face, "x": d.x, "y": d.y, "size": d.size, "sure": d.sure} for d in dice],
            "settled": bool(preview.table and preview.table.settled),
            "seats": [
                {"name": name, "x": place[0], "y": place[1]}
                for name, place in zip(snapshot.match.players, snapshot.seats, strict=False)
                if place
            ],
            "advice": {name: snapshot.words(f"advice-{name}") for name in notes},
            "check": self._check(snapshot),
        }

    def _check(self, snapshot: Snapshot) -> dict[str, Any] | None:
        check, players = self.aiming_check(), len(snapshot.match.game.seated)
        if not (snapshot.aiming or check.passes(players)):
            return None
        return {
            "due": bool(self.choice and self.choice.is_to_be_aimed),
            "passed": check.passes(players),
            "said": list(map(snapshot.say, check.said(players))),
        }

    async def _skip_the_check(self, request: web.Request) -> web.Response:
        self._admit_camera(request)
        if self.choice:
            await asyncio.to_thread(self.choice.mark_aimed)
        return web.json_response({})

    async def _phone_page(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(Path(__file__).parent / "static" / "phone.html")

    def _phone(self, request: web.Request) -> Phone:
        self._admit_camera(request)
        if (phone := self.phone()) is None:
            raise Refused("phone-not-asked")
        return phone

    async def _phone_limits(self, request: web.Request) -> web.Response:
        phone = self._phone(request)
        return web.json_response({"longest": phone.longest_px, "fps": phone.fps})

    async def _phone_frame(self, request: web.Request) -> web.Response:
        """Takes one frame a post, because iPhones open no WebSocket to a self-signed server."""
        phone, query = self._phone(request), request.query
        try:
            sender, taken_s, degrees = query["sender"], float(query["taken"]), int(query["degrees"])
        except (KeyError, ValueError):
            raise web.HTTPBadRequest from None
        if not math.isfinite(taken_s):
            raise web.HTTPBadRequest
        try:
            used = phone.receive(Posted(sender, taken_s, degrees, await self._upload(request)))
        except VisionError as error:
            status = 409 if error.key == "phone-taken" else 400
            return web.json_response({"error": self.latest().say(message_of(error))}, status=status)
        response = web.json_response({"used": used})
        if self._is_the_camera(request):
            return response
        return cookies.with_token(response, request, "camera", self.access.new_camera_token())

    async def _upload(self, request: web.Request) -> bytes:
        if self._uploads >= _MOST_UPLOADS:
            raise Refused("too-busy")
        self._uploads += 1
        try:
            async with asyncio.timeout(_UPLOAD_S):
                return await request.clone(client_max_size=MOST_FRAME_BYTES).read()
        except TimeoutError:
            raise web.HTTPRequestTimeout from None
        finally:
            self._uploads -= 1
