"""Writes the referee's moves into the record."""

from device.journal.match import Match, Played
from device.referee.history import Rematch, Steps, agreed
from rules.rulings import say


def written(match: Match, believed: Steps, steps: Steps, photo_prefix: str) -> Match:
    """The match with `steps` as its moves. Until now its moves were the `believed` steps."""
    played = match.played[: agreed(believed, steps)]
    for step in steps[len(played) :]:
        assert not isinstance(step.move, Rematch)
        if len(played) < len(match.played) and match.played[len(played)].move == step.move:
            played = played.plus(match.played[len(played)])
        else:
            photo = None if step.seen_at is None else photo_name(photo_prefix, step.seen_at)
            played = played.plus(Played(step.move, match.elapsed, photo, dice=step.dice))
    keep = match.shared_with(played)
    if keep < len(match.played):
        return match.rewritten(played, "revision", say("revised"))
    return match.rewritten(played, "play") if keep < len(played) else match


def photo_name(prefix: str, time: float) -> str:
    return f"{prefix}-{round(time * 1000)}"
