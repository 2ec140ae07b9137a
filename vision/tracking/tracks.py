"""What is known of one physical die, and which new sightings are dice that were known before."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import median

import numpy as np

from vision.table import Die
from vision.tracking.traces import Trace

CARRIED_S = 2.0  # the longest that a die is in a hand and still known for itself
HANDLING_S = 2.6  # a die that is slid or turned is seldom out of sight for longer
TURNED_EDGES = 2.0  # from where a die lay
_NEW_VIEW_EDGES = 4.0  # from where a die should show after the camera has moved, and maybe tilted
_MOST_ANCHORS = 10  # dice from which the camera's move is worked out
_JOSTLED_EDGES, _KNOCKED_EDGES = 1.2, 4.0
_AT_ONCE_S = 0.5  # between a die's going and a hand's coming to the next place, for one gesture
_SHAKEN_S = 1.6  # the least time in which a die is picked up, shaken in the cup and thrown
_A_HANDFUL = 3  # dice
_MOST_TIPPED = 2  # dice that one hand turns onto their sides; more were scattered
# Pairing a die with a sighting of another face costs as much as so many edges of distance: if a hand turned
# it over, if a hand tipped it onto a side, and if a throw tipped it.
_OVER_EDGES, _ON_A_SIDE_EDGES, _TIPPED_EDGES = 3.0, 8.0, 1.0


@dataclass(eq=False)
class Track:
    die: Die  # as it lies, or last lay
    landed: Die  # as its `Landed` report has it
    trace: Trace  # of its landing
    came_at: float
    seen_at: float  # when it last showed
    hidden: bool = False
    checked: bool = False  # whether a second look has confirmed its face
    gone_at: float = math.inf  # when its place was found bare
    handled: bool = False  # whether a hand stopped at it before it went


Pair = tuple[Track, Track]  # a die that went, and the sighting that is it


def _paired(
    went: Sequence[Track], came: Sequence[Track], cost: Callable[[Track, Track], float]
) -> list[Pair]:
    """Pairs dice with later sightings, the cheapest first. A pair of infinite cost is never made."""
    pairs: list[Pair] = []
    possible = [
        (old, new) for old in went for new in came if old.seen_at < new.came_at and cost(old, new) < math.inf
    ]
    for old, new in sorted(possible, key=lambda pair: cost(*pair)):
        if not any(old is one or new is other for one, other in pairs):
            pairs.append((old, new))
    return pairs


def match_struck(gone: Sequence[Track], came: Sequence[Track], time: float) -> list[Pair]:
    """Among the dice of a throw that landed at `time`, those that lay there before and were hit."""
    went = [old for old in gone if old.gone_at > min(new.trace.began for new in came)]
    lately = [old for old in went if old.seen_at > time - _SHAKEN_S]

    def cost(old: Track, new: Track) -> float:
        edges, same = old.die.widths_from(new.die), old.die.face == new.die.face or not old.die.sure
        if same and old.seen_at >= time:
            return edges
        # A hand may have taken it for this very throw, unless it alone lay there until the last moment.
        if old.handled and (lately != [old] or len(came) == 1):
            return edges if same and edges < _JOSTLED_EDGES else math.inf
        return edges + _TIPPED_EDGES * (not same) if edges < _KNOCKED_EDGES else math.inf

    return _paired(went, came, cost)


def match_handled(gone: Sequence[Track], came: Sequence[Track]) -> list[Pair]:
    """Among dice that were put down, those that the hand had only just taken: slid, carried or turned."""
    began = min(new.trace.began for new in came)
    just_now = [old for old in gone if old.gone_at > began - _AT_ONCE_S]
    carried = [old for old in gone if old.handled and old.gone_at > began - CARRIED_S and old not in just_now]
    filmed = came[0].trace.hand_s is not None
    alone = filmed and len(just_now) == len(came) == 1

    def cost(old: Track, new: Track) -> float:
        edges = old.die.widths_from(new.die)
        if old.die.face == new.die.face:
            return edges
        if old.gone_at < new.came_at - _SHAKEN_S and old.die.sure:  # its place was bare in between
            return math.inf
        if edges > (_KNOCKED_EDGES if alone else TURNED_EDGES) and old.die.sure and new.die.sure:
            return math.inf
        return edges + (_OVER_EDGES if old.die.is_opposite(new.die) else _ON_A_SIDE_EDGES)

    pairs = _paired(
        just_now, came, lambda old, new: cost(old, new) if old.die.face == new.die.face else math.inf
    )
    if len(pairs) < len(came):
        pairs = _paired(just_now, came, cost)
    rest = [new for new in came if all(new is not one for _, one in pairs)]
    back = _paired(carried, rest, lambda old, new: cost(old, new) if _untipped(old, new) else math.inf)
    pairs += back
    # Dice that were gathered may be laid out again by anyone, and then those that match do so by chance.
    others = sum(
        old.seen_at < came[0].came_at and all(old is not one for one, _ in pairs)
        for old in just_now + carried
    )
    unseen_s = max((new.came_at - old.seen_at for old, new in pairs), default=0)
    gathered = (
        filmed
        and len(pairs) <= _A_HANDFUL
        and others
        and unseen_s > (_SHAKEN_S if others >= _A_HANDFUL else HANDLING_S)
    )
    if len(pairs) < len(came) or gathered:
        return []
    return [] if sum(not _untipped(*pair) for pair in pairs) > _MOST_TIPPED else pairs


def placed_in_new_view(before: Sequence[Die], now: Sequence[Die]) -> list[Die]:
    """Where the dice from `before` the camera moved should show: shifted, turned and scaled all alike.

    Places are complex numbers, so each way to move them is a factor and a shift.
    """
    if not before or not now:
        return list(before)
    old, new = (np.array([complex(die.x, die.y) for die in dice]) for dice in (before, now))
    same = np.array([[one.face == other.face for other in now] for one in before])
    zoom = median(die.size for die in now) / median(die.size for die in before)
    pairs = np.argwhere(same[:_MOST_ANCHORS]).tolist()
    ways: list[tuple[complex, complex]] = [(1, 0), *((zoom, new[n] - zoom * old[o]) for o, n in pairs)]
    for (o, n), (p, m) in combinations(pairs, 2):
        if old[o] != old[p] and new[n] != new[m]:
            factor = (new[n] - new[m]) / (old[o] - old[p])
            ways.append((factor, new[n] - factor * old[o]))

    def misfit(way: tuple[complex, complex]) -> float:
        edges = np.abs((old * way[0] + way[1])[:, None] - new) / now[0].size
        return float(
            edges.min(0, where=same, initial=_NEW_VIEW_EDGES).sum() + abs(math.log(abs(way[0]) / zoom))
        )

    factor, shift = min(ways, key=misfit)
    places = (old * factor + shift).tolist()
    return [
        replace(die, x=at.real, y=at.imag, size=die.size * zoom)
        for die, at in zip(before, places, strict=True)
    ]


def match_in_new_view(old: Sequence[Track], new: Sequence[Track]) -> list[Pair]:
    """Pairs known dice, which have been `placed_in_new_view`, with the sightings there."""

    def cost(one: Track, other: Track) -> float:
        edges = other.die.widths_from(one.die)
        same = one.die.face == other.die.face or not (one.die.sure and other.die.sure)
        return edges if same and edges < _NEW_VIEW_EDGES else math.inf

    return _paired(old, new, cost)


def could_be(old: Track, new: Track, among: int) -> bool:
    """Whether a sighting could be this die after a hand moved it. `among` is the size of its lot."""
    return old.die.face == new.die.face or (
        among <= _MOST_TIPPED and old.die.widths_from(new.die) < TURNED_EDGES
    )


def _untipped(old: Track, new: Track) -> bool:
    return old.die.face == new.die.face or old.die.is_opposite(new.die) or not (old.die.sure and new.die.sure)
