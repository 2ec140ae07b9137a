"""Orders from phones, which may come late, twice, or about a match that has since moved on."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from device.journal.match import Match
from device.match import events, review
from rules.rulings import Message, Refused

_REMEMBERED_ORDERS = 256
_SAME_ORDER_S = 60.0  # two phones that enter the same thing within this time mean it only once


class Replies:
    """Replies to orders, and sees that each is carried out at most once, even if two phones give it."""

    def __init__(self) -> None:
        self._given: dict[str, Message | None] = {}
        self._entered: tuple[object, str | None, float] = None, None, 0  # the latest: what, by whom and when

    def is_due(self, request: events.Request) -> bool:
        """False if the sender has given up, or if the order is a repeat, which gets its first reply again."""
        if not request.claim():
            return False
        if request.id in self._given:
            request.reply(self._given[request.id])
            return False
        return True

    def check_new(self, request: events.Request, match: Match, time: float) -> None:
        """Refuses a missed move that the record has just gained, from another phone or from the camera."""
        command, (what, phone, at) = request.command, self._entered
        twice = what and what == _entry(command) and phone != request.phone and time < at + _SAME_ORDER_S
        if isinstance(command, events.Insert) and command.index is None and request.version:
            since = match.played[match.shared_with(as_seen(match, request.version).played) :]
            twice = twice or any(one.move == command.move for one in since)
        if twice:
            raise Refused("entered-already")

    def give(self, request: events.Request, refusal: Message | None, time: float) -> None:
        if request.id is not None:
            self._given[request.id] = refusal
        if len(self._given) > _REMEMBERED_ORDERS:
            del self._given[next(iter(self._given))]
        if not refusal and isinstance(request.command, events.Correction | events.Undo):
            self._entered = _entry(request.command), request.phone, time
        request.reply(refusal)


def _entry(command: object) -> object:
    """What an order adds to the record, whatever place in the record it names."""
    match command:
        case events.Insert(move):
            return move
        case events.Judge(hands):
            return [(seat, sorted(face for _, face in dice)) for seat, dice in hands]
    return command if isinstance(command, events.Give) else None


def key_in(version: str) -> str:
    """The key of the match that this version belongs to."""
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
    """Finds the move that the sender meant. Refuses if its hand, up to that move, has since changed."""
    if not isinstance(correction, events.AboutAMove | events.Insert):
        return correction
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
    own = (n for n in range(first, index + 1) if getattr(seen.played[n].move, "seat", None) == seat)
    if not all(n in moved for n in own):
        raise Refused("hand-changed")
    return replace(correction, index=moved[index])
