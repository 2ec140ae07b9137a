"""Turns a change in the record into what is said about it: event lines, the news and a cue."""

from collections.abc import Iterator
from typing import Any

from device.journal.match import Entry, Match, hand_summary
from device.match.review import CHEERED, DECISIVE, headline
from device.match.snapshot import CueKind
from device.text import Words
from rules.chain import shared
from rules.notation import lines
from rules.rulings import Message, say

Line = dict[str, Any]

# The cue for each ruling. If a move has several rulings, the first in this order is sounded.
_CUES: dict[str, CueKind] = {
    **dict.fromkeys((*CHEERED, "match-won"), "goal"),
    "foul": "foul",
    **dict.fromkeys(DECISIVE, "hand"),
}


def news_of(entry: Entry) -> tuple[Message | None, CueKind, int | None]:
    """The news that this entry brings, its cue, and the seat that the cue is about."""
    rulings = [ruling for one in entry.played for ruling in one.rulings]
    main = headline(rulings)
    news = main.message if main else None
    if entry.cause not in ("play", "revision"):
        news = entry.note
        if entry.cause != "correction" or not all(one.corrected for one in entry.played):
            return news, "tick", None  # moves that are only refereed again are not cheered again
    elif entry.note:
        news = say("revised-to", what=news) if news else entry.note
    for key, kind in _CUES.items():
        for ruling in rulings:
            if ruling.message.key == key:
                seat = ruling.message.args.get("seat")
                return news, kind, seat if isinstance(seat, int) else None
    return news, "tick", None


def _hand(match: Match, number: int, words: Words) -> Line:
    if number >= len(match.game.results):
        undecided = dict.fromkeys(("dice", "winner", "law", "reason"))
        return {"hand": number + 1, **undecided, "score": list(match.game.score), **match.game.position}
    result = match.game.results[number]
    why = {"law": result.ruling.law, "reason": words(result.ruling.message, match.players)}
    ball = {} if result.ball is None else {"ball": result.ball}
    return {"hand": number + 1, **hand_summary(result), **why, "score": list(result.score), **ball}


def lines_for(
    before: Match, after: Match, hands_told: int, words: Words, frame: int | None = None
) -> Iterator[Line]:
    """The event lines for a change. The first `hands_told` hands were announced before, so are "revised"."""
    players = after.players
    for entry in after.log.entries[len(before.log.entries) :]:
        if entry.note:
            yield {"event": "correction", "cause": entry.cause, "text": words(entry.note, players)}
        for one in entry.played if entry.cause in ("play", "revision") else ():
            rulings = [{"law": ruling.law, "text": words(ruling.message, players)} for ruling in one.rulings]
            yield {
                "event": "move",
                "move": lines.write(one.move, players),
                "seconds": round(one.elapsed, 1),
                "rulings": rulings,
                **({} if frame is None else {"frame": frame}),
            }
    old, new = before.game.results, after.game.results
    for number in range(shared(old, new), max(len(old), len(new))):
        if old[number : number + 1] != new[number : number + 1]:
            yield {"event": "revised" if number < hands_told else "hand", **_hand(after, number, words)}
