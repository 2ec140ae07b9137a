"""Which die is which: new dice that may be old ones, moved."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from device.referee import costs
from device.referee.sight import Sight
from device.referee.story import Held, Story
from vision.table import Die

_NEARBY_WIDTHS = 3


class _Match(NamedTuple):
    cost: float
    distance: float
    old: Held
    new: Die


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


def _stray_moved(sight: Sight, pair: _Match) -> bool:
    """A die that is nobody's counts only if it has just gone, or is back just as it was."""
    left = sight.departures.get(pair.old.die.id)
    return pair.new.lies_as(pair.old.die) or (
        pair.cost <= costs.SLID and (left is None or left.table == sight.number)
    )


def _matches(story: Story, sight: Sight, dice: list[Die], halves: bool) -> list[_Match]:
    held = [one for hand in story.hands for one in hand]
    taken = {one.die.id for one in held} | story.waiting | story.spent
    missing = [one for one in held if one.die.id not in sight.showing]
    missing += [Held(die, "") for die in sight.lately_missing if die.id not in taken and die.sure]
    view = sight if halves else replace(sight, line=0)
    pairs = [
        _Match(_cost(view, old.die, new), new.widths_from(old.die), old, new)
        for new in dice
        for old in missing
        if new.face in (old.die.face, old.counts_as) and sight.could_be(old.die, new)
    ]
    matches: list[_Match] = []
    for pair in sorted(
        pairs, key=lambda pair: (max(pair.cost, costs.SLID), not pair.old.counts_as, *pair[:2])
    ):
        plausible = (
            (pair.new.sure or pair.cost <= costs.SLID) if pair.old.counts_as else _stray_moved(sight, pair)
        )
        if plausible and not any(pair.old is m.old or pair.new is m.new for m in matches):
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


def slides(story: Story, sight: Sight, dice: list[Die], halves: bool) -> Iterator[tuple[Story, list[Die]]]:
    """Each way to take some of `dice` for old ones, with the dice that remain to be explained."""
    matches = _matches(story, sight, dice, halves)
    plainly_slid = False
    if matches and len(matches) == len(dice):
        *others, cost = sorted(match.cost for match in matches)
        if others and others[-1] == costs.SLID:
            cost = min(cost, costs.SLID)  # one die seen gone, among several slid, was only missed
        moved, plainly_slid = _moved(story, matches, cost), cost <= costs.SLID
        if plainly_slid or _restores_a_hand(moved, sight):
            yield moved, []
    yield story.at(costs.SAME_FACES_BY_CHANCE * plainly_slid), dice
    if (unclear := [die for die in dice if not die.sure]) and not plainly_slid:
        some = [match for match in matches if match.cost <= costs.SLID and match.new.sure]
        if 1 < len(some) == len(dice) - len(unclear):
            yield _moved(story, some, costs.SLID), unclear
    # One die of a hand that was wholly gathered lands where one lay only by chance.
    gathered = [
        one
        for hand in story.hands
        if all(sight.seen_gone_before(one.die, dice[0]) for one in hand)
        for one in hand
    ]
    matches = [match for match in matches if match.old not in gathered]
    counted = 0
    for limit, cost in ((costs.BACK_IN_ITS_PLACE, costs.SOME_BACK_IN_PLACE), (costs.SLID, costs.SOME_SLID)):
        some = [match for match in matches if match.cost <= limit and match.new.sure]
        if counted < len(some) < len(dice) and not plainly_slid:
            counted = len(some)
            yield _moved(story, some, cost), [die for die in dice if all(die is not m.new for m in some)]
