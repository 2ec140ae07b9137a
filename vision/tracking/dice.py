"""Follows each physical die from when it lands until it is picked up, and reports what happened to it.

It sees no pixels: a `Witness` says what covers a place, and how a die came to one.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from statistics import fmean
from typing import NamedTuple, Protocol

from vision.table import UNSEEN, Arm, Die, Landed, Report, StillTable, Turned
from vision.tracking import tracks
from vision.tracking.traces import LET_FALL, Trace
from vision.tracking.tracks import CARRIED_S, HANDLING_S, TURNED_EDGES, Pair, Track

_SAME_SPOT_EDGES = 0.5  # two dice never show nearer, even from a low camera
SECOND_LOOK_S = 0.35  # a new die is read once more, in case it was misread or a neighbour was missed
_LEGIBLE = 0.75  # confidence
_UNMOVED_EDGES = 0.3
_UNTOUCHED_EDGES, _UNTOUCHED_DEGREES = 0.08, 6
_ONE_THROW_EDGES, _ONE_THROW_S = 14.0, 0.6  # between dice of one throw
_ONE_HAND_EDGES = 5.0  # ... and of any others that came together
_OTHER_ARM_DEGREES = 70
_THROWN = 0.6  # the chance above which dice are followed as a throw
_WHOLE_THROW = 5  # dice; a throw of so many is reported without waiting for more
_THROWS_JUDGED = 8  # the latest whole throws, which show whether throws look thrown at this table
_MORE_DICE_S = 0.7  # the longest that a smaller throw waits for the cup to leave and other dice to stop
_HANDS_LEAVE_S = 2.0  # the longest that dice which were put down wait, to see which others are missing
_SETTLING_S = 1.0  # a die that changes so soon after landing was misread, or still rocking
_HALF_TURN_S = 2.5  # a die on its side is given so long to be turned on, or back
_MISSED_S = 8.0  # a die that lies exactly as a lost one did within this time is the same die
_OPEN_S = 6.0  # dice can join a throw for so long
_STOPPED_S = 0.25  # a hand that stays over a die for so long has done more than pass

# The chance that a die was turned on purpose
_BY_A_HAND = 0.98  # alone, or to its opposite face, under a hand that stopped
_HAND_UNSEEN = 0.9  # in a photo; or to its opposite face, which a knock seldom does
_AMONG_OTHERS = 0.3  # while the hand moved others too
_IN_PASSING = 0.05
_UNTOUCHED = 0.001  # or hit by a throw


class Witness(Protocol):
    def covers(self, die: Die) -> bool:
        """Whether the die's place is under something, or is not at rest."""

    def is_busy(self, die: Die) -> bool:
        """Whether a hand, a cup or another die is moving near this die."""

    def trace(self, die: Die) -> Trace:
        """How the die came to its place."""

    def hand_seconds(self, die: Die, since: float) -> float:
        """For how long a hand has been at the die's place, since that time."""


@dataclass(eq=False)
class _Lot:
    """Dice that appeared together. Known ones are taken out, and the rest make one `Landed` report."""

    id: int
    time: float
    tracks: list[Track] = field(default_factory=list)
    reported: set[tuple[int, str, bool]] | None = None  # each die's id, face and sureness, as last reported

    @property
    def _most_thrown_traces(self) -> list[Trace]:
        """The half that look most thrown, since dice of a throw may stop under the hand and look put down."""
        traces = sorted((track.trace for track in self.tracks), key=lambda trace: -trace.thrown)
        return traces[: (len(traces) + 1) // 2]

    @property
    def thrown(self) -> float:
        return fmean(trace.thrown for trace in self._most_thrown_traces) if self.tracks else 0

    @property
    def arm(self) -> Arm | None:
        arms = [trace.arm for trace in self._most_thrown_traces if trace.arm]
        return min(arms, key=lambda arm: sum(map(arm.degrees_from, arms)), default=None)

    def came_with(self, track: Track) -> bool:
        """Whether a die came with this lot. It may show much later, if a hand has covered it since."""
        trace, arm = track.trace, self.arm
        if trace.hand_s is None:
            return track.came_at < self.time + _ONE_THROW_S
        thrown = min(trace.thrown, self.thrown) > _THROWN
        other_arm = arm and trace.arm and arm.degrees_from(trace.arm) > _OTHER_ARM_DEGREES
        edges = _ONE_HAND_EDGES if other_arm or not thrown else _ONE_THROW_EDGES
        at_the_time = trace.began - _ONE_THROW_S < self.time < track.came_at + _ONE_THROW_S
        return at_the_time and any(track.die.widths_from(one.die) < edges for one in self.tracks)


class _Turn(NamedTuple):
    """A change of face that has not yet been reported."""

    was: Die
    due_at: float
    by_hand: float
    arm: Arm | None


class Tracker:
    def __init__(self, width: int, height: int) -> None:
        self.table: StillTable | None = None
        self._size = width, height
        self._ids = count(1)
        self._lying: list[Track] = []
        self._gone: list[Track] = []
        self._lots: list[_Lot] = []
        self._turns: dict[Track, _Turn] = {}
        self._looked_thrown: dict[int, bool] = {}  # the latest lots of five, by id
        self._view_began = -math.inf
        self._new_view = False  # the camera has moved, and no table has reported that yet

    @property
    def lying(self) -> list[Die]:
        return [track.die for track in self._lying]

    @property
    def hidden(self) -> list[Die]:
        return [track.die for track in self._lying if track.hidden]

    def change_view(self, time: float, found: Sequence[Die]) -> None:
        """Matches the known dice with those `found` after the camera moved. `see` takes the others as new."""
        self._view_began, self._new_view, self._gone = time, True, []
        for track, die in zip(self._lying, tracks.placed_in_new_view(self.lying, found), strict=True):
            track.die, track.hidden = die, True
        self._found_in_new_view(found, time)
        width, height = self._size
        self._lying = [one for one in self._lying if 0 <= one.die.x < width and 0 <= one.die.y < height]

    def _found_in_new_view(self, found: Sequence[Die], time: float) -> bool:
        """Matches these dice with known ones that the camera's move lost. Says whether any matched."""
        away = [track for track in self._lying if track.hidden] + self._gone
        pairs = tracks.match_in_new_view(
            [one for one in away if one.seen_at < self._view_began],
            [Track(die, die, Trace(time), time, time) for die in found],
        )
        for old, sighting in pairs:
            if old in self._lying:
                self._lying.remove(old)
                self._gone.append(old)
            self._put_back(old, _as_known(old.die, sighting.die), time)
        return bool(pairs)

    def see(
        self,
        time: float,
        found: Sequence[Die],
        examined: Callable[[Die], bool],
        witness: Witness,
        uncounted: bool = False,
    ) -> StillTable | None:
        """`found` are all the dice in the places that were `examined`. Gives the table, if it has changed."""
        new = [self._sure_if_known(die) for die in found]
        for track in list(self._lying):
            there = min(new, key=track.die.widths_from, default=None)
            misread = there and there.sure and _is_misread(track, there, time)
            if there and (misread or _is_unmoved(track.die, there)):
                new.remove(there)
                if misread or not track.die.sure:
                    track.die = track.landed = replace(there, id=track.die.id)
                track.hidden = False
                track.checked |= (
                    there.sure and time > track.came_at + SECOND_LOOK_S and not witness.is_busy(there)
                )
            elif there and there.widths_from(track.die) < _SAME_SPOT_EDGES:
                self._lose(track, time, witness)
            elif witness.covers(track.die):
                track.hidden = True
            elif examined(track.die):
                self._lose(track, time, witness)
            if not track.hidden and track.gone_at > time:
                track.seen_at = time
        for die in new:
            self._add(die, time, witness)
        return self._table(time, witness, uncounted)

    def _sure_if_known(self, die: Die) -> Die:
        """At the place of a die that was sure, a legible reading is sure too: it is known to be a die."""
        known = any(old.die.sure and old.die.widths_from(die) < _SAME_SPOT_EDGES for old in self._lying)
        return replace(die, sure=True, doubt=None) if known and die.confidence > _LEGIBLE else die

    def _lose(self, track: Track, time: float, witness: Witness) -> None:
        track.gone_at = time
        track.handled = witness.hand_seconds(track.die, track.seen_at - _ONE_THROW_S) >= _STOPPED_S
        self._lying.remove(track)
        self._gone = [one for one in self._gone if one.gone_at > time - _MISSED_S]
        # A die that only paused on its way is forgotten.
        lot = next((lot for lot in self._lots if track in lot.tracks and lot.reported is None), None)
        if lot and lot.thrown <= _THROWN:
            lot.tracks.remove(track)
            self._lots = [one for one in self._lots if one.tracks or one.reported]
        else:
            self._gone.append(track)

    def _add(self, die: Die, time: float, witness: Witness) -> None:
        trace = witness.trace(die)
        shows_late = trace.began < self._view_began + _SETTLING_S and trace.thrown <= LET_FALL
        if shows_late and self._found_in_new_view([die], time):
            return
        for old in self._gone:
            rethrown = old.handled and trace.thrown > _THROWN
            if old.die.lies_as(die) and old.gone_at > time - _MISSED_S and not rethrown:
                self._put_back(old, old.die, time)
                return
        die = replace(die, id=next(self._ids))
        track = Track(die, die, trace, time, time)
        self._lying.append(track)
        # A sighting joins no reported lot yet, since it may prove to be a known die that was moved.
        if not (
            lot := next((lot for lot in self._lots if lot.reported is None and lot.came_with(track)), None)
        ):
            self._lots.append(lot := _Lot(next(self._ids), time))
        lot.tracks.append(track)

    def _put_back(self, track: Track, die: Die, time: float) -> None:
        self._gone.remove(track)
        self._lying.append(track)
        track.die, track.seen_at, track.gone_at, track.hidden = die, time, math.inf, False

    def _table(self, time: float, witness: Witness, uncounted: bool) -> StillTable | None:
        """The table, or None if it has not changed. A die that has only been covered is no change."""
        waiting = [lot for lot in self._lots if lot.reported is None and self._must_wait(lot, time, witness)]
        ready = [lot for lot in self._lots if lot not in waiting]
        for lot in reversed(ready):
            self._take_out_known_dice(lot, time)
        reports: list[Report] = [*self._landed_reports(ready, time), *self._turned_reports(time)]
        showing, hidden = tuple(track.die for track in self._lying if not track.hidden), tuple(self.hidden)
        settled, new_view, self._new_view = not waiting and not self._turns, self._new_view, False
        table = StillTable(time, *self._size, showing, hidden, tuple(reports), settled, new_view, uncounted)
        if (last := self.table) and not new_view:
            same = {*last.dice, *last.hidden} == {*showing, *hidden}
            same &= (last.settled, last.uncounted) == (settled, uncounted)
            if same and not reports and (hidden or not last.hidden):
                return None
        self.table = table
        return table

    def _candidates_for(self, lot: _Lot, away: Iterable[Track]) -> list[Track]:
        """Those of the dice that are `away` which could have reappeared in this lot.

        If the lot looks thrown, they are only dice that were in sight too lately to have been in the cup.
        """
        throws = [one for one in (lot, *self._reported_lots_of(lot, lot.tracks[0])) if one.thrown > _THROWN]
        since = max(
            (one.time - (HANDLING_S if one is lot else _ONE_THROW_S) for one in throws), default=-math.inf
        )
        return [old for old in away if old.seen_at > since]

    def _must_wait(self, lot: _Lot, time: float, witness: Witness) -> bool:
        busy = any(witness.is_busy(track.die) for track in lot.tracks)
        earlier = sum(len(one.tracks) for one in self._reported_lots_of(lot, lot.tracks[0]))
        short = earlier + sum(track.die.sure for track in lot.tracks) < _WHOLE_THROW
        if busy and time < lot.time + (
            _MORE_DICE_S * short if lot.thrown > _THROWN else _HANDS_LEAVE_S * (not earlier)
        ):
            return True
        # The lot may consist of known dice that were moved, whose old places are still covered.
        began = min(track.trace.began for track in lot.tracks)
        away = [old for old in self._lying if old.hidden and old not in lot.tracks] + self._gone
        away = [old for old in self._candidates_for(lot, away) if old.seen_at > began - CARRIED_S]
        like = [[old for old in away if tracks.could_be(old, new, len(lot.tracks))] for new in lot.tracks]
        if all(like) and any(old.gone_at > time for some in like for old in some):
            return time < lot.time + _HANDS_LEAVE_S
        # A misreading would hide that a die was only slid, so its second look is waited for.
        unchecked = any(
            one.came_at > time - SECOND_LOOK_S and one.trace.hand_s is not None for one in lot.tracks
        )
        return unchecked and lot.thrown <= _THROWN and any(old.gone_at <= time for old in away)

    def _reported_lots_of(self, lot: _Lot, track: Track) -> list[_Lot]:
        """Lots already reported that this die of the lot may belong to."""
        others = (one for one in self._lots if one is not lot and one.reported)
        return [one for one in others if one.came_with(track)]

    def _take_out_known_dice(self, lot: _Lot, time: float) -> None:
        """Takes out of a lot the dice that are known ones: slid, carried, turned or knocked."""
        came = [track for track in lot.tracks if track.gone_at > time and track.die == track.landed]
        if not came or time > max(track.came_at for track in came) + _HANDS_LEAVE_S + _ONE_THROW_S:
            return
        more_of_a_throw = any(
            min(one.thrown, lot.thrown) > _THROWN for one in self._reported_lots_of(lot, came[0])
        )
        put_down = lot.reported is None and not more_of_a_throw
        pairs = tracks.match_handled(self._candidates_for(lot, self._gone), came) if put_down else []
        if struck := lot.thrown > _THROWN and len(pairs) < len(lot.tracks):
            pairs = tracks.match_struck(self._gone, came, lot.time)
        for old, new in pairs:
            was, unseen_s = old.die, new.came_at - old.seen_at
            lot.tracks.remove(new)
            self._lying.remove(new)
            self._put_back(old, _as_known(was, new.die), time)
            if not was.sure or (new.came_at < old.came_at + _SETTLING_S and not old.handled):
                old.landed = old.die
            elif old.die.face != was.face:
                by_hand = _UNTOUCHED if struck else _chance_on_purpose(pairs, was, new, unseen_s)
                self._note_turn(old, was, new, by_hand)
        for track in list(lot.tracks) if lot.reported is None else ():
            for throw in self._reported_lots_of(lot, track)[-1:]:
                lot.tracks.remove(track)
                throw.tracks.append(track)

    def _note_turn(self, track: Track, was: Die, sighting: Track, by_hand: float) -> None:
        if earlier := self._turns.pop(track, None):
            was = earlier.was
        if track.die.face != was.face:
            halfway = sighting.trace.hand_s is not None and not track.die.is_opposite(was)
            self._turns[track] = _Turn(
                was, sighting.came_at + _HALF_TURN_S * halfway, by_hand, sighting.trace.arm
            )

    def _landed_reports(self, lots: Iterable[_Lot], time: float) -> Iterable[Landed]:
        for lot in lots:
            dice = tuple(track.landed for track in lot.tracks)
            before, lot.reported = lot.reported, {(die.id, die.face, die.sure) for die in dice}
            if lot.reported != (before or set()):
                # A hand puts dice down one by one, and may fetch each from the table.
                came_at = (
                    lot.time
                    if lot.thrown > _THROWN
                    else max((one.came_at for one in lot.tracks), default=time)
                )
                yield Landed(lot.id, came_at, dice, self._chance_thrown(lot), lot.arm)
            in_doubt = any(not track.die.sure and track.gone_at > time - CARRIED_S for track in lot.tracks)
            if not dice or (time > lot.time + _OPEN_S and not in_doubt):
                self._lots.remove(lot)

    def _chance_thrown(self, lot: _Lot) -> float:
        """The chance that a lot was thrown.

        At some tables whole throws often look put down, as when they are cast from a bare hand. There, a lot
        of several dice that looks put down may well have been thrown.
        """
        others = [plain for id_, plain in self._looked_thrown.items() if id_ != lot.id][-_THROWS_JUDGED:]
        if len(lot.tracks) == _WHOLE_THROW:
            self._looked_thrown = dict([*self._looked_thrown.items()][-_THROWS_JUDGED:]) | {
                lot.id: lot.thrown > _THROWN
            }
        return max(lot.thrown, UNSEEN * others.count(False) / (len(others) + 1) * (len(lot.tracks) > 1))

    def _turned_reports(self, time: float) -> Iterable[Turned]:
        """Reports the turns that are due. A die out of sight waits, since it may be being turned further."""
        for track, turn in list(self._turns.items()):
            if track.gone_at < time - CARRIED_S:
                del self._turns[track]
            elif turn.due_at <= time < track.gone_at and not (
                track.hidden and time < turn.due_at + _HALF_TURN_S
            ):
                del self._turns[track]
                yield Turned(next(self._ids), time, (track.die,), turn.by_hand, turn.arm)


def at_the_spot(die: Die, others: Iterable[Die]) -> list[Die]:
    return [other for other in others if die.widths_from(other) < _SAME_SPOT_EDGES]


def _as_known(was: Die, now: Die) -> Die:
    """A known die at its new place. If the new reading is doubtful, the die keeps its old face."""
    if now.sure or not was.sure:
        return replace(now, id=was.id)
    return replace(now, id=was.id, face=was.face, sure=True, doubt=None)


def _is_unmoved(old: Die, new: Die) -> bool:
    """A doubtful die may read as any face, and at any angle."""
    return old.widths_from(new) < _UNMOVED_EDGES and (old.face == new.face or not old.sure or not new.sure)


def _is_misread(track: Track, now: Die, time: float) -> bool:
    """Whether a new die reads otherwise at its second look. A finger may have hidden some of its pips."""
    soon = time < track.came_at + (_SETTLING_S if track.trace.hand_s is None else HANDLING_S)
    return (
        soon
        and not track.checked
        and track.die.face != now.face
        and track.die.lies_as(replace(now, face=track.die.face))
    )


def _chance_on_purpose(pairs: Sequence[Pair], was: Die, new: Track, unseen_s: float) -> float:
    hand_s, over = new.trace.hand_s, was.is_opposite(new.die)
    if hand_s and hand_s >= _STOPPED_S:
        alone = len(pairs) == 1 and was.widths_from(new.die) < TURNED_EDGES
        return _BY_A_HAND if alone or over else _AMONG_OTHERS
    # A die that nothing has covered, and that lies so exactly as it did, was misread.
    in_place = was.widths_from(new.die) < _UNTOUCHED_EDGES and was.degrees_from(new.die) < _UNTOUCHED_DEGREES
    if in_place and (hand_s is None or unseen_s < _ONE_THROW_S):
        return _UNTOUCHED
    return _HAND_UNSEEN if over or hand_s is None else _IN_PASSING
