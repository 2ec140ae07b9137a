"""The routes of the night: the TV, the standings, the championships and the laws."""

import asyncio
import io
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from device.match.snapshot import Snapshot
from device.night import league, tables
from device.web import laws, standings
from rules.rulings import Refused, say
from rules.setup import GAMES


def qr_picture(link: str) -> web.Response:
    import segno  # only needed when someone asks

    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="#fff", border=2, omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


class NightRoutes:
    """Routes that need no code. They read only the latest snapshot."""

    def __init__(self, latest: Callable[[], Snapshot]) -> None:
        self._latest = latest

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/tv", self._tv),
            web.get("/api/watch.svg", self._qr),
            web.get("/api/night", self._standings),
            web.get("/api/person", self._person),
            web.get("/api/championship", self._championship),
            web.get("/api/laws", self._laws),
            web.get("/api/league.csv", self._csv),
        ]

    async def _tv(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(Path(__file__).parent / "static" / "tv.html")

    async def _qr(self, request: web.Request) -> web.Response:
        """The page's address without the table's code, since a TV is for everyone."""
        invite = self._latest().invitation
        return qr_picture(f"http://{invite().address if invite else request.host}/")

    async def _standings(self, request: web.Request) -> web.Response:
        latest, which = self._latest(), (_game(request), _month(request))
        return web.json_response(
            await asyncio.to_thread(standings.overview, latest.night, latest.words, *which)
        )

    async def _person(self, request: web.Request) -> web.Response:
        latest, which = self._latest(), (request.query.get("id", ""), _game(request))
        return web.json_response(
            await asyncio.to_thread(standings.record, latest.night, latest.words, *which)
        )

    async def _championship(self, request: web.Request) -> web.Response:
        latest, id_ = self._latest(), request.query.get("id", "")
        return web.json_response(
            await asyncio.to_thread(standings.championship, latest.night, latest.words, id_)
        )

    async def _laws(self, _: web.Request) -> web.Response:
        return web.json_response(laws.as_played(self._latest().match.setup, self._latest().words))

    async def _csv(self, request: web.Request) -> web.Response:
        snapshot, tonight, month = self._latest(), "tonight" in request.query, _month(request)
        rows = await asyncio.to_thread(
            lambda: league.table(snapshot.night.results(_game(request), tonight, month))
        )
        name = "-".join(filter(None, (snapshot.words(say("league-file", tonight=int(tonight))), month)))
        return web.Response(
            body=tables.as_csv(rows, snapshot.words).encode("utf-8-sig"),  # or Excel garbles accents
            content_type="text/csv",
            headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
        )


def _month(request: web.Request) -> str:
    return league.month(text) if (text := request.query.get("month")) else ""


def _game(request: web.Request) -> str | None:
    game = request.query.get("game") or None
    if game not in (None, *GAMES):
        raise Refused("bad-request")
    return game
