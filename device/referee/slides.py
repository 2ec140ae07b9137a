"""Which die is which: new dice that may be old ones, moved."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from device.referee import costs
from device.referee.sight import Sight, untouched
from device.referee.story import Held, Story
from vision.table import Die

_NEARBY_WIDTHS = 3


class _Match(NamedTuple):
    cost: float
    distance: float
    old: Held
    new: Die

    @property
    def is_stray(self) -> bool:
        return not self.old.counts_as


def _cost(sight: Sight, old: Die, new: Die) -> float:
    if new.lies_as(old):
        return costs.BACK_IN_ITS_PLACE
    across = sight.side(old.x) != sight.side(new.x) and new.widths_from(old) > _NEARBY_WIDTHS
    if not sight.seen_gone_before(old, new):
        return costs.SLID + costs.ACROSS_THE_TABLE * across
    arrival, left = sight.arrivals[new.id], sight.departures.get(old.id)
    if across or left is None or left.table <= arrival.last_clear:
        return costs.PUT_BACK
    return costs.OUT_FROM_UNDER_COVER if arrival.from_under_cover else costs.LIFTED


def _is_plausible(sight: Sight, pair: _Match) -> bool:
    if not pair.is_stray:
        return pair.new.sure or (pair.cost <= costs.SLID and sight.is_gone(pair.old.die))
    # A die that is nobody's counts only if it has just gone, or is back just as it was.
    left = sight.departures.get(pair.old.die.id)
    just_gone = left is None or left.table + left.in_doubt >= sight.number
    return untouched(pair.old.die, pair.new) or (pair.cost <= costs.SLID and just_gone)


def _preference(pair: _Match) -> tuple[float, bool, float, float]:
    """Among cheap matches, a player's own die comes before a stray, and then the nearest."""
    return max(pair.cost, costs.SLID), pair.is_stray, pair.cost, pair.distance


def _matches(story: Story, sight: Sight, dice: list[Die]) -> list[_Match]:
    held = [one for hand in story.hands for one in hand]
    taken = {one.die.id for one in held} | story.waiting | story.spent
    missing = [one for one in held if one.die.id not in sight.showing]
    missing += [Held(die, "") for die in sight.lately_missing if die.id not in taken and die.sure]
    pairs = [
        _Match(_cost(sight, old.die, new), new.widths_from(old.die), old, new)
        for new in dice
        for old in missing
        if new.face in (old.die.face, old.counts_as) and sight.could_be(old.die, new)
    ]
    matches: list[_Match] = []
    for pair in sorted(pairs, key=_preference):
        if _is_plausible(sight, pair) and not any(pair.old is m.old or pair.new is m.new for m in matches):
            matches.append(pair)
    return matches


def _moved(story: Story, matches: list[_Match], cost: float) -> Story:
    now = {match.old.die.id: match.new for match in matches}
    hands = tuple(
        tuple(Held(now.get(one.die.id, one.die), one.counts_as) for one in hand) for hand in story.hands
    )
    return replace(story, hands=hands, spent=story.spent | now.keys(), cost=story.cost + cost)


def _restores_a_hand(story: Story, sight: Sight) -> bool:
    """Dice that were seen gone come back all together. A few of them are being laid out."""
    showing = [sum(one.die.id in sight.showing for one in hand) for hand in story.hands]
    return all(count in (0, len(hand)) for count, hand in zip(showing, story.hands, strict=True))


def _cost_of_all(matches: list[_Match], sight: Sight) -> float:
    *others, dearest = sorted(matches, key=lambda match: match.cost)
    # One die seen gone, which comes back as several others are slid, was only missed.
    missed = others and others[-1].cost == costs.SLID and dearest.new in sight.new
    return costs.SLID if missed else dearest.cost


def _some(
    story: Story, sight: Sight, dice: list[Die], matches: list[_Match]
) -> Iterator[tuple[list[_Match], float]]:
    """Which dice may have been moved while the rest were thrown, or are unclear."""
    slid = [match for match in matches if match.cost <= costs.SLID and match.new.sure]
    if 1 < len(slid) == sum(die.sure for die in dice):
        yield slid, costs.SLID
    for hand in story.hands:
        # A die of a hand that was wholly gathered lands near where one lay only by chance.
        if all(sight.seen_gone_before(one.die, dice[0]) for one in hand):
            yield [m for m in slid if m.old in hand and untouched(m.old.die, m.new)], costs.KEPT_UNSEEN
            slid = [match for match in slid if match.old not in hand]
    in_place = [match for match in slid if match.cost == costs.BACK_IN_ITS_PLACE]
    yield in_place, costs.SOME_BACK_IN_PLACE
    if len(slid) > len(in_place):
        yield slid, costs.SOME_SLID


def slides(story: Story, sight: Sight, dice: list[Die]) -> Iterator[tuple[Story, list[Die]]]:
    """Each way to take some of `dice` for old ones, with the dice that remain to be explained."""
    matches = _matches(story, sight, dice)
    if len(matches) == len(dice):
        cost = _cost_of_all(matches, sight)
        moved = _moved(story, matches, cost)
        if cost <= costs.SLID:
            yield moved, []
            yield story.at(costs.SAME_FACES_BY_CHANCE + costs.SAME_FACE_BY_CHANCE * len(dice)), dice
            return
        if _restores_a_hand(moved, sight):
            yield moved, []
    yield story, dice
    for some, cost in _some(story, sight, dice, matches):
        if 0 < len(some) < len(dice):
            yield _moved(story, some, cost), [die for die in dice if all(die is not m.new for m in some)]
