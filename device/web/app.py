"""The routes. Anyone may watch; changes and camera pictures need the table's code."""

import asyncio
import json
import threading
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import msgspec
from aiohttp import web

from device.folders import every_folder
from device.journal.archive import Archive
from device.journal.match import Match
from device.journal.photos import PhotoStore
from device.match import events, requests
from device.match.snapshot import Snapshot, version_of
from device.panel.panel import Panel
from device.service.aiming import AimingCheck
from device.service.camera_choice import CameraChoice
from device.service.camera_events import CameraEvents
from device.web import cookies, old_browser, orders, review, views
from device.web.access import Access
from device.web.accounts import AccountRoutes
from device.web.camera import FRAMES_PATH, CameraRoutes
from device.web.importing import IMPORT_PATH, matches_sent
from device.web.live import Broadcast
from device.web.night import NightRoutes
from device.web.setup import SetupRoutes
from device.web.stalls import Stalls
from rules.rulings import Message, Refused
from rules.setup import GAMES
from vision.sources.phone import Phone

MOST_REQUEST_BYTES = 4096
_STATIC = Path(__file__).parent / "static"
_GAME_PATHS = {path.name: path for folder in every_folder() for path in folder.paths}  # the shared ones too
_REPLY_S = 5.0
_LONGEST_PATH_BYTES = 200  # under the longest name that a file may have
# Refusals that ask a question. Each has the field that a resent order agrees by, and the key for yes.
_QUESTIONS = {"drop-misfits": ("drop", "option-drop"), "unsettles": ("unsettle", "option-go-on")}
_BODIES = {FRAMES_PATH: "image/jpeg", IMPORT_PATH: "application/octet-stream"}
_STATUS = {
    "code-needed": 401,
    "code-wrong": 401,
    **dict.fromkeys(_QUESTIONS, 409),
    "code-too-many": 429,
    "too-busy": 503,
    "code-needs-https": 403,
    "source-fixed": 409,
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
    """What the page may use of the device. The page only reads state and enqueues events."""

    latest: Callable[[], Snapshot]
    offer: Callable[[events.Event], bool]
    panel: Panel
    camera_events: Callable[[], CameraEvents]  # a function, since each chosen camera has its own
    archive: Archive
    photos: PhotoStore
    access: Access
    line: float = 0.5
    choice: CameraChoice | None = None
    answering: Callable[[], bool] = lambda: True  # whether the session is still taking events
    settings_file: Path | None = None
    aiming_check: Callable[[], AimingCheck] = AimingCheck

    @property
    def phone(self) -> Phone | None:
        """The phone's source, if a phone is chosen as the camera."""
        return self.choice.source.phone if self.choice else None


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
        if len(request.path.encode(errors="replace")) > _LONGEST_PATH_BYTES:
            raise web.HTTPNotFound
        if request.method not in ("GET", "HEAD"):
            # Against CSRF: browsers name the origin, and let no other site post these types unasked.
            ours = f"{request.scheme}://{host}"
            expected = _BODIES.get(request.path, "application/json")
            if request.headers.get("Origin", ours) != ours or request.content_type != expected:
                raise web.HTTPForbidden
        try:
            return await handler(request)
        except Refused as error:
            return self._refusal(error.message)
        except web.RequestPayloadError:
            return self._refusal(Message("bad-request"))

    def _refusal(self, message: Message, players: Sequence[str] = ()) -> web.Response:
        latest = self.backend.latest()
        said: dict[str, object] = {"error": latest.words(message, players or latest.match.players)}
        if message.key in _QUESTIONS:
            (field, yes), count = _QUESTIONS[message.key], message.args["count"]
            options = [latest.words(key, count=count) for key in ("option-cancel", yes)]
            said |= {"agreeing": {field: count}, "options": options}
        return web.json_response(said, status=_STATUS.get(message.key, 400))

    def _admit(self, request: web.Request) -> None:
        if not self.backend.access.admits(cookies.token(request, "table")):
            raise Refused("code-needed")

    async def _slow_json(self, work: Callable[[], object]) -> web.Response:
        async with self._slow_work:
            return web.json_response(await asyncio.to_thread(work))

    def _match(self, request: web.Request) -> Match:
        number, latest = request.match_info["id"], self.backend.latest()
        if number == "now":
            return latest.match
        return latest.night.named(self.backend.archive.numbered(int(number)), latest.words)

    def _match_of(self, version: str | None) -> Match:
        return self.backend.latest().match if version is None else self._keyed(requests.key_in(version))

    def _keyed(self, key: str) -> Match:
        latest = self.backend.latest()
        if key == latest.match.key:
            return latest.match
        return latest.night.named(self.backend.archive.keyed(key), latest.words)

    def table_routes(self) -> list[web.RouteDef]:
        backend, admit, slow_work = self.backend, self._admit, self._slow_work
        camera = CameraRoutes(
            backend.latest,
            backend.camera_events,
            backend.aiming_check,
            backend.choice,
            backend.line,
            backend.access,
            admit,
            slow_work,
        )
        setup = SetupRoutes(
            backend.latest,
            backend.choice,
            backend.archive.path.parent,
            backend.photos,
            self._keyed,
            backend.settings_file,
            admit,
            slow_work,
        )
        accounts = AccountRoutes(backend.latest, self._keyed, backend.archive)
        return [*camera.routes(), *setup.routes(), *accounts.routes()]

    async def page(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(_STATIC / "index.html")

    async def old_browser(self, _: web.Request) -> web.Response:
        return old_browser.page(self.backend.latest())

    async def wording(self, _: web.Request) -> web.Response:
        return await self._slow_json(lambda: views.wording(self.backend.latest().words))

    async def past(self, request: web.Request) -> web.Response:
        before = int(request.match_info.get("before", 0)) or None
        return await self._slow_json(lambda: views.past(self.backend.archive, self.backend.latest(), before))

    async def fair_dice(self, request: web.Request) -> web.Response:
        return await self._slow_json(
            lambda: views.fair_dice(self._match(request), self.backend.archive, self.backend.latest())
        )

    async def timeline(self, request: web.Request) -> web.Response:
        snapshot = self.backend.latest()
        if request.match_info["id"] != "now":
            return await self._slow_json(lambda: review.timeline(self._match(request), snapshot.words))
        key = version_of(snapshot.match), snapshot.words.language, snapshot.match.players
        if self._timeline[0] != key:
            self._timeline = key, json.dumps(review.timeline(snapshot.match, snapshot.words))
        return web.json_response(text=self._timeline[1])

    async def record(self, request: web.Request) -> web.Response:
        most, words = request.query.get("most", str(review.USUAL_ROWS)), self.backend.latest().words
        if not most.isdecimal() or len(most) > 6:
            raise Refused("bad-request")
        return await self._slow_json(
            lambda: review.timeline(self._keyed(request.match_info["key"]), words, int(most))
        )

    async def unlock(self, request: web.Request) -> web.Response:
        if not cookies.is_private(request):
            raise Refused("code-needs-https")
        body = await request.read()
        token = self.backend.access.unlock(body.decode(errors="replace").strip('"'), request.remote or "")
        return _admitting(request, token)

    async def _carried_out(self, order: events.Request) -> Message | None:
        """Sends an order to the session, and waits. Returns the refusal, or None if it was carried out."""
        loop, answers = asyncio.get_running_loop(), asyncio.Queue[Message | None]()

        def reply(refusal: Message | None) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(answers.put_nowait, refusal)

        # The first to claim the order settles it: the session carries it out, or this route withdraws it.
        claim = partial(threading.Lock().acquire, False)
        if not self.backend.offer(replace(order, reply=reply, claim=claim)):
            raise Refused("too-busy")
        try:
            return await asyncio.wait_for(answers.get(), _REPLY_S)
        except TimeoutError:
            return Message("too-busy") if claim() else await answers.get()
        finally:
            claim()  # withdraws the order if the phone has disconnected

    async def import_(self, request: web.Request) -> web.Response:
        self._admit(request)
        matches = await matches_sent(request, self._slow_work)
        if refusal := await self._carried_out(events.Request(events.Import(tuple(matches)))):
            return self._refusal(refusal)
        latest = self.backend.latest()
        return web.json_response({"news": latest.news and latest.say(latest.news)})

    async def order(self, request: web.Request) -> web.Response:
        self._admit(request)
        order = await asyncio.to_thread(orders.read, await request.read(), self._match_of)
        refusal = await self._carried_out(order)
        if refusal and order.version and refusal.key not in ("no-such-match", "too-busy", "record-changed"):
            return self._refusal(refusal, (await asyncio.to_thread(self._match_of, order.version)).players)
        if refusal:
            return self._refusal(refusal)
        # A new night renews the code, so the phone that asked for it is given the new token.
        renewed = isinstance(order.command, events.NewNight)
        return _admitting(request, self.backend.access.token) if renewed else web.json_response({})

    async def picture(self, request: web.Request) -> web.Response:
        self._admit(request)
        version, index = request.match_info["version"], int(request.match_info["index"])
        return await self._slow_json(
            lambda: review.picture(
                requests.as_seen(self._match_of(version), version), index, self.backend.photos
            )
        )

    async def replay(self, request: web.Request) -> web.Response:
        self._admit(request)
        clip = await asyncio.to_thread(self.backend.photos.replay, request.match_info["name"])
        return web.json_response(body=msgspec.json.encode(clip))

    async def photo(self, request: web.Request) -> web.Response:
        self._admit(request)
        found = await asyncio.to_thread(self.backend.photos.photo, request.match_info["name"])
        if not found:
            raise Refused("no-photo")
        return web.Response(body=found[0], content_type="image/jpeg")


def _admitting(request: web.Request, token: str) -> web.Response:
    return cookies.with_token(web.json_response({}), request, "table", token)


async def _games_script(_: web.Request) -> web.Response:
    imports = "".join(f'import * as {name} from "/games/{name}/board.js";\n' for name in GAMES)
    script = f"{imports}export const GAMES = {{ {', '.join(GAMES)} }};\n"
    return web.Response(text=script, content_type="text/javascript")


async def _games_styles(_: web.Request) -> web.Response:
    imports = "".join(f'@import "/games/{name}/board.css";\n' for name in _GAME_PATHS)
    return web.Response(text=imports, content_type="text/css")


def make_app(backend: Backend, stalls: Stalls) -> web.Application:
    routes, broadcast = _Routes(backend), Broadcast(backend.latest, backend.panel, backend.answering)
    app = web.Application(middlewares=[stalls.watch, routes.guard], client_max_size=MOST_REQUEST_BYTES)
    app.add_routes(
        [
            web.get("/", routes.page),
            web.get("/old-browser", routes.old_browser),
            web.static("/static", _STATIC),
            web.get("/games.js", _games_script),
            web.get("/games.css", _games_styles),
            *(web.static(f"/games/{name}", path / "static") for name, path in _GAME_PATHS.items()),
            web.get("/api/live", broadcast.watch, allow_head=False),
            web.get("/api/wording", routes.wording),
            web.get("/api/past", routes.past),
            web.get("/api/past/{before:[0-9]{1,12}}", routes.past),
            web.post(IMPORT_PATH, routes.import_),
            web.get("/api/match/{id:now|[0-9]{1,12}}", routes.timeline),
            web.get("/api/match/{id:now|[0-9]{1,12}}/fair", routes.fair_dice),
            web.get("/api/record/{key:[0-9a-f]+}", routes.record),
            web.get("/api/picture/{version:[0-9a-f]+/[0-9]+}/{index:[0-9]{1,9}}", routes.picture),
            web.get("/api/replay/{name:[0-9a-f-]+}", routes.replay),
            web.post("/api/unlock", routes.unlock),
            web.post("/api/order", routes.order),
            web.get("/api/photo/{name:[0-9a-f-]+}.jpg", routes.photo),
            *routes.table_routes(),
            *NightRoutes(backend.latest).routes(),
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
