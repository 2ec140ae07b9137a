"""The live chance, the account of a match and a player's totals, as JSON, and their routes."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from aiohttp import web

from device.journal.archive import Archive
from device.journal.cache import DiskCache
from device.journal.match import Match
from device.match import accounts, review
from device.match.hints import as_a_future
from device.match.snapshot import Snapshot, version_of
from device.text import Words, clock
from device.web.review import item
from rules.account import Account, Cause, Unit, costing, rounded, signed
from rules.rulings import Refused

Json = dict[str, Any]
T = TypeVar("T")
_WAIT_S, _LOOK_S = 1.5, 0.02  # how long a request waits for its job, and how often it checks
_JOBS_KEPT = 6
_SCALES: dict[Unit, tuple[int, int]] = {
    "chance": (100, 1),
    "goals": (1, 2),
    "points": (1, 1),
}  # factor, digits


def state(snapshot: Snapshot) -> Json:
    """The part of the live state about the aids: the live chance and the advice."""
    match, aids = snapshot.match, snapshot.aids
    return {
        "chance": aids.chance if match.game.has_odds else None,
        "advice": aids.allow_advice(match),
        "choosing": match.game.chooser is not None,
        "asked": _asked(snapshot, match),
    }


def _asked(snapshot: Snapshot, match: Match) -> list[Json]:
    return [
        {
            "moves": one.moves,
            "clock": clock(one.elapsed),
            "text": snapshot.words("advice-asked", match.players, seat=one.seat),
        }
        for one in snapshot.aids.asked.get(match.key, ())
    ]


def _rows(shares: Mapping[Cause, float], digits: int, label: Callable[[str], str]) -> list[Json]:
    """A ledger's rows, rounded so that they add up to the last. Dice and choices are shown even at 0."""
    shown, sums = rounded(shares, digits), ("start", "result")
    amounts: dict[str, float] = {**shown, "result": sum(shown.values())}  # type: ignore[dict-item]
    return [
        {
            "label": label(cause),
            "amount": f"{round(amount, digits) + 0:.{digits}f}" if cause in sums else signed(amount, digits),
        }
        for cause, amount in amounts.items()
        if amount or cause in (*sums, "dice", "choices", "rival")
    ]


def _finished(match: Match, account: Account, words: Words) -> Json:
    players, unit, rows = match.players, account.unit, list(review.newest_first(match))
    scale, digits = _SCALES[unit]

    def ledger(seat: int) -> Json:
        def label(cause: str) -> str:
            return words("share", players, cause=cause, unit=unit, seat=seat, other=int(not seat))

        shares = {cause: scale * share for cause, share in account.ledgers[seat].shares.items()}
        return {"seat": seat, "rows": _rows(shares, digits, label)}

    def ruling(move: int, verdict: bool) -> Json:
        """The ruling that a move brought, or else the last ruling before it."""
        earlier = [row for row in rows if row.index <= move and (verdict or not row.closing)] or rows[-1:]
        verdicts = (row for row in earlier if verdict and row.index == move and row.kind in ("hand", "goal"))
        return item(match, next(verdicts, earlier[0]), words)

    def gain(seat: int, amount: float) -> str:
        return words("swing", players, seat=seat, unit=unit, gain=signed(scale * amount, digits))

    # Where one player's gain is the other's loss, the winner's ledger says it all.
    winner, mirrored = match.game.winner, "rival" in account.ledgers[0].shares
    return {
        "headline": None if winner is None else _headline(account, winner, words, players),
        "ledgers": [ledger(seat) for seat in ([winner or 0] if mirrored else range(len(players)))],
        "mistakes": [
            {"text": words(costing(worst, scale), players), "item": worst and ruling(worst.move, False)}
            for _, worst in account.ledgers
        ],
        "turning_points": [
            {"moves": move + 1, "seat": seat, "text": gain(seat, amount), "item": ruling(move, True)}
            for move, seat, amount in account.turning_points
        ],
    }


def _headline(account: Account, winner: int, words: Words, players: tuple[str, ...]) -> str | None:
    """Says what did most to put the winner ahead of the runner-up: dice, choices or the table."""
    others = [one for seat, one in enumerate(account.ledgers) if seat != winner]
    if not others:
        return None
    his, next_best = account.ledgers[winner].shares, max(others, key=lambda one: one.result).shares
    leads = {cause: his[cause] - next_best[cause] for cause in his}
    leads["choices"] += leads.get("rival", 0)
    if his.get("unplayed"):  # the match was cut short, so points did not decide it
        return None
    causes: tuple[Cause, ...] = ("dice", "choices", "table")
    return words("decided-by", players, seat=winner, cause=max(causes, key=leads.__getitem__))


def as_json(snapshot: Snapshot, match: Match, account: Account | None) -> Json:
    about = {"version": version_of(match), "players": match.players, "started": match.started}
    found: Json = {**about, "game": match.setup.game.name, "asked": _asked(snapshot, match)}
    if account is None:
        return found
    words, unit = snapshot.words, account.unit
    return found | {
        "unit": unit,
        "title": words("line-of", unit=unit),
        "line": [[moves, [round(one, 4) for one in expected]] for moves, expected in account.line],
        "score": match.game.score,
        "end": _finished(match, account, words) if account.ledgers else None,
    }


def _total(total: accounts.Total, words: Words) -> Json:
    def label(cause: str) -> str:
        return words("share-in-all", cause=cause, unit=total.unit)

    title = words("totals-of", game=words(f"game-{total.game}"), count=total.matches, unit=total.unit)
    return {"title": title, "rows": _rows(total.shares, 1 if total.unit == "points" else 2, label)}


class AccountRoutes:
    """Routes that need no code. Their slow work runs in the background, and is shared by all who ask."""

    def __init__(
        self, latest: Callable[[], Snapshot], keyed: Callable[[str], Match], archive: Archive
    ) -> None:
        self._latest, self._keyed, self._archive = latest, keyed, archive
        self._jobs: dict[object, tuple[object, Future[Any]]] = {}  # by subject, the latest last

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/api/account/{key:[0-9a-f]+}", self._account), web.get("/api/luck", self._luck)]

    async def _finished_job(self, about: object, version: object, work: Callable[[], T]) -> Future[T] | None:
        """The finished job for this `version` of a subject, or None if it takes too long.

        A subject has one job at a time, and at most `_JOBS_KEPT` jobs exist.
        """
        jobs, until = self._jobs, monotonic() + _WAIT_S
        while monotonic() < until:
            began_for, job = jobs.get(about, (None, None))
            if job and job.done() and began_for == version:
                return job
            idle = [one for one, (_, other) in jobs.items() if other.done()]
            if about in idle or (job is None and (len(jobs) < _JOBS_KEPT or idle)):
                if job or len(jobs) == _JOBS_KEPT:
                    del jobs[about if job else idle[0]]
                jobs[about] = version, as_a_future(work)
            await asyncio.sleep(_LOOK_S)
        return None

    async def _account(self, request: web.Request) -> web.Response:
        match = await asyncio.to_thread(self._keyed, request.match_info["key"])
        snapshot, account, more = self._latest(), None, Json()
        if match.fits_the_laws and (match.game.over or (match.game.has_odds and snapshot.aids.chance)):
            work = partial(accounts.of, match, DiskCache(self._archive.path.parent))
            job = await self._finished_job(match.key, version_of(match), work)
            try:
                account, more = job.result() if job else None, {"working": job is None}
            except Refused as refusal:
                more = {"refusal": snapshot.words(refusal.message)}
        return web.json_response(await asyncio.to_thread(as_json, snapshot, match, account) | more)

    async def _luck(self, request: web.Request) -> web.Response:
        snapshot, game = self._latest(), request.query.get("game") or None
        person = snapshot.night.people.real(request.query.get("id", ""))
        results = (one for one in snapshot.night.results(game) if person in one.people)
        played = [(one.key, one.game, one.people.index(person)) for one in results]
        # A correction can change the totals and no result, so each opening of a player's sheet redoes them.
        work = partial(accounts.totals, self._archive, played)
        job = await self._finished_job("totals", (played, request.query.get("look")), work)
        totals = [_total(total, snapshot.words) for total in job.result()] if job else []
        return web.json_response({"working": job is None, "totals": totals})
