"""The routes. Anyone may watch; changes and camera pictures need the table's code."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from device.games import FOLDERS
from device.journal.archive import Archive
from device.journal.match import Match
from device.journal.photos import PhotoStore
from device.match import events
from device.match.snapshot import Snapshot, version_of
from device.panel.panel import Panel
from device.service.camera_events import CameraEvents
from device.web import orders, views
from device.web.access import Access
from device.web.camera import FRAMES_PATH, CameraRoutes
from device.web.live import Broadcast
from rules.rulings import Message, Refused
from vision.phone import Phone

MOST_REQUEST_BYTES = 4096
_STATIC = Path(__file__).parent / "static"
_COOKIE = "cacho-table"
_REPLY_S = 5.0
_STATUS = {
    "code-needed": 401,
    "code-wrong": 401,
    "code-too-many": 429,
    "too-busy": 503,
    "phone-not-asked": 403,
    "no-camera": 404,
    "no-photo": 404,
    "no-such-match": 404,
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@dataclass(frozen=True)
class Backend:
    """What the page is given of the device. It can read, and it can enqueue."""

    latest: Callable[[], Snapshot]
    offer: Callable[[events.Event], bool]
    panel: Panel
    camera_events: CameraEvents
    archive: Archive
    photos: PhotoStore
    access: Access
    line: float = 0.5
    phone: Phone | None = None  # if one is to be the camera


class _Routes:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._slow_work = asyncio.Semaphore()  # one piece at a time, since it competes with the referee
        self._timeline: tuple[object, str] = None, ""

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not self.backend.access.knows_host(host):
            raise web.HTTPMisdirectedRequest
        if request.method not in ("GET", "HEAD"):
            # A browser lets no other site send these types here unasked, and it names the site that sends.
            ours = f"{request.scheme}://{host}"
            expected = "image/jpeg" if request.path == FRAMES_PATH else "application/json"
            if request.headers.get("Origin", ours) != ours or request.content_type != expected:
                raise web.HTTPForbidden
        try:
            return await handler(request)
        except Refused as error:
            return self._refusal(error.message)

    def _refusal(self, message: Message) -> web.Response:
        return web.json_response(
            {"error": self.backend.latest().say(message)}, status=_STATUS.get(message.key, 400)
        )

    def _admit(self, request: web.Request) -> None:
        if not self.backend.access.admits(request.cookies.get(_COOKIE, "")):
            raise Refused("code-needed")

    async def _slowly(self, work: Callable[[], object]) -> web.Response:
        async with self._slow_work:
            return web.json_response(await asyncio.to_thread(work))

    def _match(self, request: web.Request) -> Match:
        number = request.match_info["id"]
        return self.backend.latest().match if number == "now" else self.backend.archive.numbered(int(number))

    def camera_routes(self) -> list[web.RouteDef]:
        it = self.backend
        return CameraRoutes(
            it.latest, it.camera_events, it.phone, it.line, self._admit, self._slow_work
        ).routes()

    async def page(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(_STATIC / "index.html")

    async def wording(self, _: web.Request) -> web.Response:
        return await self._slowly(lambda: views.wording(self.backend.latest().words))

    async def past(self, _: web.Request) -> web.Response:
        return await self._slowly(lambda: views.past(self.backend.archive))

    async def fair_dice(self, request: web.Request) -> web.Response:
        return await self._slowly(
            lambda: views.fair_dice(self._match(request), self.backend.archive, self.backend.latest().words)
        )

    async def timeline(self, request: web.Request) -> web.Response:
        snapshot = self.backend.latest()
        if request.match_info["id"] != "now":
            return await self._slowly(lambda: views.timeline(self._match(request), snapshot.words))
        key = version_of(snapshot.match), snapshot.words.language
        if self._timeline[0] != key:
            self._timeline = key, json.dumps(views.timeline(snapshot.match, snapshot.words))
        return web.json_response(text=self._timeline[1])

    async def unlock(self, request: web.Request) -> web.Response:
        body = await request.read()
        token = self.backend.access.unlock(body.decode(errors="replace").strip('"'), request.remote or "")
        response = web.json_response({})
        response.set_cookie(_COOKIE, token, httponly=True, samesite="Strict")
        return response

    async def order(self, request: web.Request) -> web.Response:
        self._admit(request)
        command, version = orders.read(await request.read(), self.backend.latest().match)
        loop, answers = asyncio.get_running_loop(), asyncio.Queue[Message | None]()

        def reply(refusal: Message | None) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(answers.put_nowait, refusal)

        if not self.backend.offer(events.Request(command, reply, version)):
            raise Refused("too-busy")
        try:
            refusal = await asyncio.wait_for(answers.get(), _REPLY_S)
        except TimeoutError:
            raise Refused("too-busy") from None
        return self._refusal(refusal) if refusal else web.json_response({})

    async def photo(self, request: web.Request) -> web.Response:
        self._admit(request)
        found = await asyncio.to_thread(self.backend.photos.photo, request.match_info["name"])
        if not found:
            raise Refused("no-photo")
        if request.match_info["as"] == "jpg":
            return web.Response(body=found[0], content_type="image/jpeg")
        return web.json_response(json.loads(found[1]) | {"line": self.backend.line})


async def _games_script(_: web.Request) -> web.Response:
    imports = "".join(f'import * as {name} from "/games/{name}/board.js";\n' for name in FOLDERS)
    script = f"{imports}export const GAMES = {{ {', '.join(FOLDERS)} }};\n"
    return web.Response(text=script, content_type="text/javascript")


async def _games_styles(_: web.Request) -> web.Response:
    imports = "".join(f'@import "/games/{name}/board.css";\n' for name in FOLDERS)
    return web.Response(text=imports, content_type="text/css")


def make_app(backend: Backend) -> web.Application:
    routes, broadcast = _Routes(backend), Broadcast(backend.latest, backend.panel)
    app = web.Application(middlewares=[routes.guard], client_max_size=MOST_REQUEST_BYTES)
    app.add_routes(
        [
            web.get("/", routes.page),
            web.static("/static", _STATIC),
            web.get("/games.js", _games_script),
            web.get("/games.css", _games_styles),
            *(web.static(f"/games/{name}", folder.path / "static") for name, folder in FOLDERS.items()),
            web.get("/api/live", broadcast.watch, allow_head=False),
            web.get("/api/wording", routes.wording),
            web.get("/api/past", routes.past),
            web.get("/api/match/{id:now|[0-9]{1,12}}", routes.timeline),
            web.get("/api/match/{id:now|[0-9]{1,12}}/fair", routes.fair_dice),
            web.post("/api/unlock", routes.unlock),
            web.post("/api/order", routes.order),
            web.get("/api/photo/{name:[0-9a-f-]+}.{as:jpg|json}", routes.photo),
            *routes.camera_routes(),
        ]
    )
    tasks: list[asyncio.Task[None]] = []

    async def start(_: web.Application) -> None:
        tasks.append(asyncio.create_task(broadcast.run()))

    async def stop(_: web.Application) -> None:
        broadcast.close()
        tasks.pop().cancel()

    async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    app.on_startup.append(start)
    app.on_shutdown.append(stop)
    app.on_response_prepare.append(add_headers)
    return app
