"""The account of a stored match, which divides its result between dice and choices, and players' totals."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

import msgspec

from device.journal.archive import Archive
from device.journal.cache import DiskCache
from device.journal.match import Match
from rules.account import Account, Cause, Unit
from rules.cache import Cache
from rules.rulings import Refused

VERSION = 1  # of the cached shares: raise it when a change to the code would change them
# Every correction adds an entry, so the last entry tells whether a match has changed.
_LAST_ENTRIES = """
    SELECT value, (
        SELECT number || keep || played FROM entries WHERE match = value ORDER BY number DESC LIMIT 1
    ) FROM json_each(?)
"""


class _Shares(msgspec.Struct):
    """One match's shares, by seat. The unit is None for a match that has no account."""

    last_entry: str
    unit: Unit | None = None
    seats: list[dict[Cause, float]] = []


class Total(NamedTuple):
    game: str
    unit: Unit
    matches: int
    shares: dict[Cause, float]


def of(match: Match, cache: Cache) -> Account | None:
    """Raises `Refused` if the match is too long to solve, or no longer fits the laws."""
    states = [match.setup.start(), *match.replayed().states]
    return match.setup.game.account(states, [one.move for one in match.played], cache)


def _shares(archive: Archive, keys: Iterable[str]) -> Iterator[tuple[str, _Shares]]:
    """The shares are cached, so a match is read only the first time and after a correction."""
    cache = DiskCache(archive.path.parent)
    for key, entry in archive.rows(_LAST_ENTRIES, msgspec.json.encode([*keys]).decode()):
        name = f"account-{VERSION}-{sha256(key.encode()).hexdigest()[:16]}"
        shares, stored = _Shares(sha256(str(entry).encode()).hexdigest()), cache.get(name)
        if stored and (kept := msgspec.json.decode(stored, type=_Shares)).last_entry == shares.last_entry:
            yield key, kept
            continue
        with suppress(Refused):
            if (account := of(archive.keyed(key), cache)) and account.ledgers:
                shares.unit, shares.seats = account.unit, [dict(one.shares) for one in account.ledgers]
            cache[name] = msgspec.json.encode(shares)
        yield key, shares


def totals(archive: Archive, played: Sequence[tuple[str, str, int]]) -> list[Total]:
    """One player's totals, by game. `played` has the key, the game and his seat for each of his matches."""
    found = dict(_shares(archive, (key for key, _, _ in played)))
    counts, sums = Counter[tuple[str, Unit]](), dict[tuple[str, Unit], dict[Cause, float]]()
    for key, game, seat in played:
        if (shares := found.get(key)) and shares.unit:
            counts[game, shares.unit] += 1
            total = sums.setdefault((game, shares.unit), {})
            total |= {cause: total.get(cause, 0) + share for cause, share in shares.seats[seat].items()}
    return [Total(*kind, count, sums[kind]) for kind, count in counts.most_common()]
