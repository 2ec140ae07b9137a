"""The night for the page and the TV: who is next, what can be tapped, the standings, and their routes."""

import asyncio
import io
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from aiohttp import web

from device.match import speech, tapping
from device.match.quoting import named
from device.match.snapshot import Snapshot
from device.night import league, lineup, people, tables
from device.night.league import Standing
from device.night.night import Night
from device.night.tournament import Tournament
from device.text import Words
from rules import moves
from rules.notation import lines
from rules.rulings import Refused, say
from rules.setup import GAMES
from vision.table import FACES

Json = dict[str, Any]
_PAD_VERBS = {moves.Throw: "throws", moves.Toss: "tosses", moves.Despeje: "clears"}


def state(snapshot: Snapshot) -> Json:
    """What the live state has beside the match itself."""
    match, game, night, words = snapshot.match, snapshot.match.game, snapshot.night, snapshot.words
    entries, next_up = match.log.entries, lineup.next_up(night, match)
    return {
        "seated": game.seated,
        "turn": game.to_move,
        "drop_in": game.drop_in and not game.over,
        "under_way": bool(match.played) and not game.over,
        "target": words(f"target-{game.name}", **asdict(match.setup.house)),
        "taps": _taps(snapshot) if snapshot.tapping else None,
        "speech": [snapshot.say(sentence) for sentence in speech.sentences(snapshot)],
        "amended": bool(entries) and entries[-1].cause != "play",
        "night": {
            "serial": night.serial,
            "carried_on": snapshot.night_carried_on,
            "friendly": night.counts(match.key) != "league",
            "waiting": lineup.waiting(night, match),
            "next": next_up and words(next_up),
            "tournament": night.drawn and night.drawn.kind,
        },
    }


def _taps(snapshot: Snapshot) -> Json:
    """After full time, the first throw of the next match."""
    match, words = snapshot.match, snapshot.words
    game, players, dice = match.game, match.players, match.equipment.dice
    if game.over:
        setup, equipment = lineup.following(snapshot.night, match)
        game, players, dice = setup.start(), setup.players, equipment.dice
    tossing = game is match.game and bool(match.played) and isinstance(match.played[-1].move, moves.Toss)
    pads, hands, calls = tapping.offers(game, tossing)

    def label(move: moves.Move) -> str:
        move = moves.Stand(game.to_move or 0) if isinstance(move, moves.Decide) else move
        return words(named(move, game.name), players)

    return {
        "faces": FACES[dice],
        "pads": [
            {
                "label": words(f"pad-{_PAD_VERBS[pad.kind]}", players, seat=pad.seat),
                "line": f"{lines.quoted(players[pad.seat])} {_PAD_VERBS[pad.kind]}",
                "dice": pad.dice,
            }
            for pad in pads
        ],
        "hands": [
            hand._asdict() | {"name": players[hand.seat], "line": lines.quoted(players[hand.seat])}
            for hand in hands
        ],
        "calls": [{"label": label(move), "line": lines.write(move, players)} for move in calls],
    }


def _rows(rows: Iterable[Standing], words: Words) -> list[Json]:
    return [asdict(row) | {"name": people.shown(row.name, words)} for row in rows]


def _tournament(tournament: Tournament, words: Words) -> Json:
    kind, last = tournament.drawn.kind, len(tournament.rounds)
    return {
        "name": words(f"value-{kind}"),
        "champions": tournament.champions,
        "table": _rows(tournament.table, words) if kind == "round-robin" else None,
        "rounds": [
            {
                "name": words("round-name", number=n, to_go=last - n if kind == "knock-out" else -1),
                "ties": [{"players": tie.players, "score": tie.score, "winner": tie.winner} for tie in ties],
            }
            for n, ties in enumerate(tournament.rounds, 1)
        ],
    }


def standings(night: Night, words: Words, game: str | None) -> Json:
    played = {outcome.game for outcome in night.results()}
    return {
        "games": [name for name in GAMES if name in played],
        "tonight": _rows(league.table(night.results(game, tonight=True)), words),
        "all_time": _rows(league.table(night.results(game)), words),
        "known": [name for name in night.known if not people.is_numbered(name)],
        "tournament": night.tournament and _tournament(night.tournament, words),
    }


def qr_picture(link: str) -> web.Response:
    import segno  # only needed when someone asks

    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="#fff", border=2, omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


class NightRoutes:
    """Anyone who may watch may have these. They read only the latest snapshot."""

    def __init__(self, latest: Callable[[], Snapshot]) -> None:
        self._latest = latest

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/tv", self._tv),
            web.get("/api/watch.svg", self._qr),
            web.get("/api/night", self._standings),
            web.get("/api/rivals", self._rivals),
            web.get("/api/league.csv", self._csv),
        ]

    async def _tv(self, _: web.Request) -> web.StreamResponse:
        return web.FileResponse(Path(__file__).parent / "static" / "tv.html")

    async def _qr(self, request: web.Request) -> web.Response:
        """The page's address without the table's code, since a TV is for everyone."""
        invite = self._latest().invitation
        return qr_picture(f"http://{invite().address if invite else request.host}/")

    async def _standings(self, request: web.Request) -> web.Response:
        snapshot = self._latest()
        found = await asyncio.to_thread(standings, snapshot.night, snapshot.words, _game(request))
        return web.json_response(found)

    async def _rivals(self, request: web.Request) -> web.Response:
        snapshot, name, game = self._latest(), request.query.get("name", ""), _game(request)

        def record(tonight: bool) -> list[Json]:
            return _rows(league.head_to_head(name, snapshot.night.results(game, tonight)), snapshot.words)

        return web.json_response(
            await asyncio.to_thread(lambda: {"tonight": record(True), "all_time": record(False)})
        )

    async def _csv(self, request: web.Request) -> web.Response:
        snapshot, game, tonight = self._latest(), _game(request), "tonight" in request.query
        rows = await asyncio.to_thread(lambda: league.table(snapshot.night.results(game, tonight)))
        name = snapshot.words(say("league-file", tonight=int(tonight)))
        return web.Response(
            body=tables.as_csv(rows, snapshot.words).encode("utf-8-sig"),  # or Excel garbles accents
            content_type="text/csv",
            headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
        )


def _game(request: web.Request) -> str | None:
    game = request.query.get("game") or None
    if game not in (None, *GAMES):
        raise Refused("bad-request")
    return game
