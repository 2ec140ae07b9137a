"""Snapshots and stored matches as the JSON that the page draws."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from device.journal.archive import Archive
from device.journal.match import Equipment, Match, Played
from device.match.announcer import headline
from device.match.snapshot import Snapshot, version_of
from device.night import fairness, league
from device.text import Words, catalogue, clock
from rules import house, moves
from rules.cubilete import ranking
from rules.cubilete.match import Cubilete
from rules.futbol.match import SEATS, Futbol
from rules.rulings import Refused
from rules.setup import GAMES
from vision.table import FACES

Json = dict[str, Any]
_RECENT_MATCHES = 50


def _futbol(game: Futbol, words: Words) -> Json:
    return {
        "ball": game.pitch.ball,
        "captain": game.pitch.captain,
        "volteos": game.volteos,
        "rerolls": [game.hand.in_play and game.may_reroll(seat) for seat in SEATS],
        "may_sit_down": [
            not (game.shot and game.hand.winner is None) and game.allows(moves.SitDown(seat))
            for seat in SEATS
        ],
    }


def _cubilete(game: Cubilete, words: Words) -> Json:
    best = game.to_beat
    return {
        "patas": game.house.patas,
        "to_beat": best and words(ranking.name(best.dice)),
        "turn": game.awaited().args.get("seat"),
    }


_BOARDS: dict[str, Callable[[Any, Words], Json]] = {"futbol": _futbol, "cubilete": _cubilete}


def state(snapshot: Snapshot) -> Json:
    match, game = snapshot.match, snapshot.match.game
    return {
        "version": version_of(match),
        "language": snapshot.words.language,
        "game": game.name,
        "players": match.setup.players,
        "rules": asdict(match.setup.house),
        "kit": match.equipment._asdict(),
        "score": game.score,
        "dice": game.dice,
        "over": game.over,
        "board": _BOARDS[game.name](game, snapshot.words),
        "clock": clock(match.elapsed if snapshot.clock_s is None else snapshot.clock_s),
        "paused": match.paused,
        "awaited": snapshot.say(snapshot.awaited),
        "news": snapshot.news and snapshot.say(snapshot.news),
        "hint": snapshot.hint and snapshot.say(snapshot.hint),
        "asking": snapshot.asking and list(map(snapshot.say, snapshot.asking)),
        "faults": list(map(snapshot.say, snapshot.faults)),
        "cue": snapshot.cue and snapshot.cue._asdict(),
        "may_undo": bool(match.log.past),
        "may_redo": bool(match.log.future),
    }


def _fair(players: list[fairness.Fairness], words: Words) -> list[Json]:
    return [
        {"player": one.player, "faces": one.faces, "counts": one.counts, "verdict": words(one.verdict)}
        for one in players
    ]


def fair_dice(match: Match, archive: Archive, words: Words) -> Json:
    evening = fairness.evening_of(match, archive)
    return {"match": _fair(fairness.of(match), words), "evening": _fair(fairness.of(match, evening), words)}


def timeline(match: Match, words: Words) -> Json:
    """The rulings as they were shown. The dice come from refereeing again, where today's laws still can."""
    if match.played and not match.states:
        with suppress(Refused):
            match = match.replayed()
    players, items, last_photo = match.setup.players, [], None
    for index, one in enumerate(match.played):
        if main := headline(one.rulings):
            foul = isinstance(one.move, moves.Foul)
            items.append(
                {
                    "index": index,
                    "clock": clock(one.elapsed),
                    "seat": getattr(one.move, "seat", None),
                    "text": words(main.message, players),
                    "law": main.law,
                    "rulings": [
                        {"law": ruling.law, "text": words(ruling.message, players)} for ruling in one.rulings
                    ],
                    "kind": _kind(one),
                    "dice": match.dice_at(index) if match.states else [],
                    # A hand may be decided by clearing the table: show the last picture with dice.
                    "photo": one.photo if foul or _shows_dice(one.move) else last_photo,
                    "before": last_photo if foul else None,
                    "corrected": one.corrected,
                }
            )
        last_photo = one.photo if _shows_dice(one.move) else last_photo
    notes = [
        {"clock": clock(entry.elapsed), "text": words(entry.note, players)}
        for entry in match.log.entries
        if entry.note
    ]
    return {
        "version": version_of(match),
        "game": match.game.name,
        "players": players,
        "items": items,
        "notes": notes,
    }


def _kind(one: Played) -> str:
    keys = {ruling.message.key for ruling in one.rulings}
    if "foul" in keys:
        return "foul"
    if keys & {"goal", "carabina-scores"}:
        return "goal"
    return "hand" if "hand-won" in keys else "move"


def _shows_dice(move: moves.Move) -> bool:
    return isinstance(
        move, moves.Toss | moves.Throw | moves.Reroll | moves.Volteo | moves.Despeje | moves.Allow
    )


def past(archive: Archive) -> Json:
    matches = archive.listed()
    recent = [
        {
            "id": match.id,
            "started": match.started,
            **{key: match.summary[key] for key in ("game", "players", "score", "over")},
        }
        for match in matches[:_RECENT_MATCHES]
    ]
    return {
        "league": {game: list(map(asdict, rows)) for game, rows in league.tables(matches).items()},
        "matches": recent,
    }


def wording(words: Words) -> Json:
    """The page's own words, and what its new-match form may offer."""
    keys = re.findall(r"^([\w-]+) =", catalogue(words.language, "page"), re.MULTILINE)
    games = {
        name: {
            "name": words("game-name", game=name),
            "seats": [game.seat_counts[0], game.seat_counts[-1]],
            "dice": sorted(
                (kind for kind, faces in FACES.items() if faces in game.kinds),
                key=lambda kind: kind != Equipment.usual(game).dice,
            ),
            "presets": {
                words("preset-name", preset=preset): asdict(rules) for preset, rules in game.presets.items()
            },
            "choices": {
                rule: {"least": valid[0], "most": valid[-1]} if isinstance(valid, range) else valid
                for rule, valid in house.choices(next(iter(game.presets.values()))).items()
            },
        }
        for name, game in GAMES.items()
    }
    return {"words": {key: words(key) for key in keys}, "games": games}
