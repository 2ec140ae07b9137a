"""What a screen that speaks should say of the latest change to a match."""

from device.match.snapshot import Snapshot
from rules.rulings import Message, say

# Rulings that are not spoken, since they are plain to see or the last sentence says them.
_PLAIN_TO_SEE = ("throws", "rerolls", "picks-up", "ball-moves", "match-won", "draw")
_MOST_SCORES = 3  # more take too long to hear


def sentences(snapshot: Snapshot) -> list[Message]:
    """A correction is not read out, since it may quote a score that it has taken back."""
    match = snapshot.match
    entry = match.log.entries[-1] if match.log.entries else None
    if entry is None:
        return [snapshot.awaited]
    if entry.cause != "play":
        return [say("speech-corrected"), *_score(snapshot), snapshot.awaited]
    rulings = [ruling.message for one in entry.played for ruling in one.rulings]
    if len(entry.played) > 1:  # a later move of the entry may have reversed an earlier one
        rulings = [ruling.message for ruling in entry.played[-1].rulings]
    scored = match.game.score != match.after(entry.keep).score and any(match.game.score)
    quoted = any("score" in message.args for message in rulings)
    said = [message for message in rulings if message.key not in _PLAIN_TO_SEE]
    return [*said, *(_score(snapshot) if scored and not quoted else []), snapshot.awaited]


def _score(snapshot: Snapshot) -> list[Message]:
    game = snapshot.match.game
    seats = sorted(game.seated, key=lambda seat: -game.score[seat])[:_MOST_SCORES]
    return [say("speech-score", seat=seat, score=game.score[seat]) for seat in seats]
