"""The live state beyond the match itself: who is here, who is next, and what can be tapped."""

from collections.abc import Iterable
from typing import Any

from device.match import speech, tapping
from device.match.quoting import named
from device.match.snapshot import Snapshot
from device.night import lineup
from device.web import laws, standings
from rules import moves
from rules.notation import lines
from vision.table import FACES

Json = dict[str, Any]
_PAD_VERBS = {moves.Throw: "throws", moves.Toss: "tosses", moves.Despeje: "clears"}


def state(snapshot: Snapshot) -> Json:
    match, game, night, words = snapshot.match, snapshot.match.game, snapshot.night, snapshot.words
    entries, next_up = match.log.entries, lineup.next_up(night, match)

    def here(ids: Iterable[str]) -> list[Json]:
        return [standings.person(night, one, words) | {"going": one in night.going_home} for one in ids]

    return {
        "seated": game.seated,
        "turn": game.to_move,
        "drop_in": game.drop_in and not game.over,
        "under_way": bool(match.played) and not game.over,
        "target": laws.target(match.setup, words),
        "house": laws.unusual(match.setup, words),
        "taps": _taps(snapshot) if snapshot.tapping else None,
        "speech": [snapshot.say(sentence) for sentence in speech.sentences(snapshot)],
        "amended": bool(entries) and entries[-1].cause != "play",
        "night": {
            "serial": night.serial,
            "carried_on": snapshot.night_carried_on,
            "friendly": night.counts(match.key) != "league",
            "playing": here(lineup.at_the_table(night, match)),
            "waiting": here(lineup.waiting(night, match)),
            "next": next_up and words(next_up),
            "tie": standings.tie_of(night, match.key, words),
        },
    }


def _taps(snapshot: Snapshot) -> Json:
    """The moves that can be tapped. After full time, they are the first throws of the next match."""
    match, words = snapshot.match, snapshot.words
    game, players, dice = match.game, match.players, match.equipment.dice
    if game.over:
        next_ = lineup.following(snapshot.night, match)
        game, players, dice = next_.setup.start(), next_.setup.players, next_.equipment.dice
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
