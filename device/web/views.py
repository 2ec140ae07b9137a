"""Snapshots and stored matches as the JSON that the page draws."""

from dataclasses import asdict
from typing import Any

from device.folders import folder_of, module_of
from device.journal.archive import Archive
from device.journal.match import Equipment, Match
from device.match.asking import Asking
from device.match.judging import Reading
from device.match.last_word import Setting, last_word_of
from device.match.snapshot import Snapshot, version_of
from device.night import fairness, people
from device.panel.outputs import TUNES
from device.text import Words, clock, keys_in
from device.web import accounts, standings, table_state
from rules import house
from rules.game import Contest
from rules.rulings import Message
from rules.setup import GAMES
from vision.table import FACES

Json = dict[str, Any]
_RECENT_MATCHES = 50
_PAGE_KEYS = "ui-", "rule-", "value-", "law-"  # the prefixes of the keys that are sent to the page


def state(snapshot: Snapshot) -> Json:
    match, game = snapshot.match, snapshot.match.game
    return {
        "version": version_of(match),
        "language": snapshot.words.language,
        "game": game.name,
        "players": match.players,
        "rules": asdict(match.setup.house),
        "kit": match.equipment._asdict(),
        "score": game.score,
        "dice": game.dice,
        "faces": FACES[match.equipment.dice],
        "over": game.over,
        "board": module_of(game.name, "board").state(snapshot),  # the JSON that its board.js draws
        "clock": clock(match.elapsed if snapshot.clock_s is None else snapshot.clock_s),
        "paused": match.paused,
        "aiming": snapshot.aiming,
        "awaited": snapshot.say(snapshot.awaited),
        "news": snapshot.news and snapshot.say(snapshot.news),
        "hint": snapshot.hint and snapshot.say(snapshot.hint),
        "asking": _asked(snapshot, snapshot.asking),
        "doubt": _asked(snapshot, snapshot.doubt),
        "settings": [_setting(snapshot, one) for one in last_word_of(game.name).settings(game)],
        "may_give": isinstance(game, Contest) and {"this": game.in_play or any(game.dice)},
        "reading": snapshot.reading and _reading(snapshot.reading()),
        "faults": list(map(snapshot.say, snapshot.faults)),
        "cue": snapshot.cue and snapshot.cue._asdict(),
        "may_undo": bool(match.log.past),
        "may_redo": bool(match.log.future),
        "aids": accounts.state(snapshot),
        **table_state.state(snapshot),
    }


def _asked(snapshot: Snapshot, asking: Asking | None) -> list[str] | None:
    return asking and [snapshot.say(part) for part in (asking.question, *asking.answers)]


def _setting(snapshot: Snapshot, setting: Setting) -> Json:
    """The page offers a count as the numbers up to `most`, and any other setting as its `choices`."""
    choices = [
        {"value": value, "name": snapshot.say(setting.name(value))}
        for value in setting.choices
        if setting.names
    ]
    about = {"what": setting.what, "label": snapshot.say(setting.label), "seat": setting.seat}
    return about | {"now": setting.now, "most": setting.choices[-1], "choices": choices}


def _reading(reading: Reading) -> Json:
    hands = [{"seat": seat, "dice": [die._asdict() for die in dice]} for seat, dice in reading.hands]
    return {"hands": hands, "on_the_board": reading.on_the_board, "seen_at": reading.seen_at}


def _fair(players: list[fairness.Fairness], words: Words) -> list[Json]:
    return [
        {"player": one.player, "faces": one.faces, "counts": one.counts, "verdict": words(one.verdict)}
        for one in players
    ]


def fair_dice(match: Match, archive: Archive, snapshot: Snapshot) -> Json:
    words = snapshot.words
    evening = [snapshot.night.named(other, words) for other in fairness.evening_of(match, archive)]
    return {"match": _fair(fairness.of(match), words), "evening": _fair(fairness.of(match, evening), words)}


def past(archive: Archive, snapshot: Snapshot, before: int | None = None) -> Json:
    """One page of past matches. Its cost does not grow with the journal."""
    damaged: list[Message] = []
    matches, night = archive.listed(_RECENT_MATCHES, damaged.append, before), snapshot.night
    recent = [
        {
            "id": match.id,
            "started": match.started,
            "key": match.key,
            "counts": night.counts(match.key) if match.league else None,
            "tie": standings.tie_of(night, match.key, snapshot.words),
            "players": [
                people.shown(night.name_now(name, match.key), snapshot.words)
                for name in match.summary["players"]
            ],
            **{key: match.summary[key] for key in ("game", "score", "over", "winner")},
        }
        for match in matches
    ]
    ids = [*(match.id for match in matches), *(int(str(message.args["id"])) for message in damaged)]
    return {
        "matches": recent,
        "earlier": min(ids) if len(ids) == _RECENT_MATCHES else None,
        "damaged": [message.args["id"] for message in damaged],
    }


def wording(words: Words) -> Json:
    """The page's own words, and what its new-match form may offer."""
    keys = [key for key in keys_in(words.language) if key.startswith(_PAGE_KEYS)]
    games = {
        name: {
            "name": words(f"game-{name}"),
            "sided": folder_of(name).sided,
            "seats": [game.seat_counts[0], game.seat_counts[-1]],
            "dice": sorted(
                (kind for kind, faces in FACES.items() if faces in game.kinds),
                key=lambda kind: kind != Equipment.usual(game).dice,
            ),
            "presets": {words(f"preset-{preset}"): asdict(rules) for preset, rules in game.presets.items()},
            "choices": {
                rule: {"least": valid[0], "most": valid[-1]} if isinstance(valid, range) else valid
                for rule, valid in house.choices(next(iter(game.presets.values()))).items()
            },
        }
        for name, game in GAMES.items()
    }
    return {"words": {key: words(key) for key in keys}, "games": games, "tunes": TUNES}
