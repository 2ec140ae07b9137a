"""Orders from phones, which come late, twice, or about a match that has since moved on."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from device.journal.match import Match
from device.match import events, review
from rules.rulings import Message, Refused

_REMEMBERED_ORDERS = 256


class Answers:
    """Sees that each order is carried out at most once."""

    def __init__(self) -> None:
        self._given: dict[str, Message | None] = {}

    def is_due(self, request: events.Request) -> bool:
        """Not if its sender has given up on it. One that was sent before gets the same answer again."""
        if not request.claim():
            return False
        if request.id in self._given:
            request.reply(self._given[request.id])
            return False
        return True

    def give(self, request: events.Request, refusal: Message | None) -> None:
        if request.id is not None:
            self._given[request.id] = refusal
        if len(self._given) > _REMEMBERED_ORDERS:
            del self._given[next(iter(self._given))]
        request.reply(refusal)


def key_in(version: str) -> str:
    """Of the match that a version is of."""
    if not re.fullmatch(r"\w*/[0-9]{1,9}", version):
        raise Refused("record-changed")
    return version.partition("/")[0]


def as_seen(match: Match, version: str) -> Match:
    """The match as it was at one of its versions."""
    count = version.partition("/")[2]
    if key_in(version) != match.key or int(count) > len(match.log.entries):
        raise Refused("record-changed")
    return match.as_of(int(count))


def brought_up_to_date(correction: events.Correction, match: Match, version: str) -> events.Correction:
    """Finds the move that the sender meant. Refused if his hand, up to that move, has changed since."""
    seen, index = as_seen(match, version), correction.index
    if index is None or not 0 <= index < len(seen.played):
        return correction if index is None or seen.log is match.log else replace(correction, index=-1)
    start = match.shared_with(seen.played)
    if index < start:
        return correction
    then, now = (
        [(one.move, one.elapsed, one.photo) for one in which.played[start:]] for which in (seen, match)
    )
    first = max(start, review.first_throw(seen, index))
    moved = {
        start + block.a + n: start + block.b + n
        for block in SequenceMatcher(None, then, now, autojunk=False).get_matching_blocks()
        for n in range(block.size)
    }
    seat = getattr(seen.played[index].move, "seat", None)
    his = (n for n in range(first, index + 1) if getattr(seen.played[n].move, "seat", None) == seat)
    if not all(n in moved for n in his):
        raise Refused("hand-changed")
    return replace(correction, index=moved[index])
