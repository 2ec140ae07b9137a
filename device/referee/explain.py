"""Every way in which one story can go on to the table that is seen now."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from device.referee import costs
from device.referee.customs import Customs
from device.referee.sight import Sight
from device.referee.slides import slides
from device.referee.story import Story
from rules.dice import HAND
from vision.table import Die

_MOST_UNSEEN = 2  # dice of one throw; with more, what landed was something else
_MOST_OVER_THE_LINE = 2  # dice, when both throw at once
_FAR_OVER_WIDTHS = 6  # a die that rolls so far may stop anywhere


def explain(story: Story, sight: Sight, customs: Customs) -> list[Story]:
    if story.spent & sight.showing.keys():  # a covered die was taken to have moved, and there it is
        story = story.at(costs.SEEN_TWICE)
    story = _without_the_vanished(story, sight, customs)
    new = sight.new
    fresh = sorted(
        {*new, *(sight.showing[id_] for id_ in story.waiting if id_ in sight.showing)},
        key=lambda die: (die.x, die.id),
    )
    stories = [story]
    if fresh:
        start = replace(story, waiting=story.waiting | {die.id for die in new})
        stories = [
            told
            for groups, cost in _cuts(fresh, sight)
            for told in _tell(start.at(cost), sight, customs, groups)
            # One side's throw is never made whole with a die that the other's then lacks.
            if not (cost and len(groups) > 1 and told.waiting)
        ]
        stories = _charge_for_waiting(stories, sight)
    return [after for told in stories for after in customs.at_rest(told, sight, long_still=False)]


def _without_the_vanished(story: Story, sight: Sight, customs: Customs) -> Story:
    """Dice that left before they made a whole throw. If one was due, it has been missed."""
    vanished = [sight.departures[id_].die for id_ in story.waiting if id_ in sight.departures]
    if story.spent or vanished:
        spent = story.spent & {die.id for die in sight.lately_missing}
        story = replace(story, spent=spent | {die.id for die in vanished})
    if not vanished:
        return story
    blind = set(story.blind)
    for side in (0, 1):
        lost = [die for die in vanished if sight.side(die.x) == side]
        replaced = any(sight.side(die.x) == side for die in sight.new)
        if lost and not replaced and customs.awaits_dice(story.game, side):
            hand, beside = story.hands[side], sight.departures[lost[0].id].beside
            due = sum(one.die.id not in beside and sight.is_gone(one.die) for one in hand) if hand else HAND
            if due and len(lost) >= due - _MOST_UNSEEN:
                blind.add(side)
    legible = sum(die.sure for die in vanished)
    cost = costs.NEVER_EXPLAINED + costs.EACH_FURTHER_DIE * (legible - 1) if legible else 0
    story = replace(story, waiting=story.waiting - {die.id for die in vanished}, blind=frozenset(blind))
    return customs.passing_over(story.at(cost)) if legible else story


def _cuts(dice: list[Die], sight: Sight) -> Iterator[tuple[dict[int, list[Die]], float]]:
    """Ways to share dice between the sides. Each lot belongs to the half that holds most of it."""
    on_the_left = sum(sight.side(die.x) == 0 for die in dice)
    for cut in range(len(dice) + 1):
        groups = {side: lot for side, lot in enumerate((dice[:cut], dice[cut:])) if lot}
        over = dice[min(cut, on_the_left) : max(cut, on_the_left)]
        if len(groups) > 1 and len(over) > _MOST_OVER_THE_LINE:
            continue
        if all(_half_of(lot, sight) == side for side, lot in groups.items()):
            each = costs.OVER_THE_LINE if len(groups) == 1 else costs.OVER_THE_LINE_AT_ONCE
            widths = sum(min(sight.widths_from_the_line(die), _FAR_OVER_WIDTHS) for die in over)
            yield groups, each * len(over) + costs.A_WIDTH_OVER_THE_LINE * widths


def _half_of(dice: list[Die], sight: Sight) -> int:
    on_the_right = 2 * sum(sight.side(die.x) for die in dice)
    return (
        sight.side(fmean(die.x for die in dice))
        if on_the_right == len(dice)
        else int(on_the_right > len(dice))
    )


def _tell(story: Story, sight: Sight, customs: Customs, groups: dict[int, list[Die]]) -> list[Story]:
    stories = [story]
    sides = [side for side in customs.order(story.game) if side in groups]
    for side in sorted(sides, key=lambda side: max(sight.arrivals[die.id].table for die in groups[side])):
        stories = [
            told for before in stories for told in _tell_side(before, sight, customs, side, groups[side])
        ]
    return stories


def _tell_side(story: Story, sight: Sight, customs: Customs, side: int, dice: list[Die]) -> Iterator[Story]:
    ids = {die.id for die in dice}
    for slid, rest in slides(story, sight, dice):
        yield replace(slid, waiting=slid.waiting - ids | {die.id for die in rest})
        sure = [die for die in rest if die.sure]
        # The latest dice may make a throw by themselves. Those that lay before are then strays.
        for since in sorted({sight.arrivals[die.id].table for die in sure}):
            lot = [die for die in sure if sight.arrivals[die.id].table >= since]
            strays = [die for die in rest if die not in lot]
            if sum(sight.arrivals[die.id].table == sight.number - 1 for die in strays) > len(lot):
                continue  # too many, and too fresh: they are of the same throw
            start = replace(slid, waiting=slid.waiting - ids)
            if strays:
                start = customs.passing_over(start.at(costs.STRAY * (1 + len(strays) / 2)))
            if all(_half_of(some, sight) == side for some in (lot, strays) if some):
                yield from customs.landed(start, sight, side, lot)


def _charge_for_waiting(stories: list[Story], sight: Sight) -> list[Story]:
    """To wait is cheap while nothing fits, and second best as soon as something does."""
    cheapest: dict[frozenset[int], float] = {}
    arrived, legible = sight.new, {die.id for die in sight.table.dice if die.sure}
    charged = []
    for story in sorted(stories, key=lambda story: len(story.waiting)):
        cost = story.cost + costs.WAITING * bool(arrived and story.waiting)
        fuller = [other for waiting, other in cheapest.items() if waiting < story.waiting]
        if fuller and (unused := len(story.waiting & legible)):
            cost = max(cost, min(fuller) + costs.PASSED_OVER + costs.EACH_FURTHER_DIE * (unused - 1))
        cheapest[story.waiting] = min(cost, cheapest.get(story.waiting, cost))
        charged.append(story.at(cost - story.cost))
    return charged
