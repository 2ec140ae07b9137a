"""What the real tracker would report of simulated play, from a camera with no pixels and some errors."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from device.sim.tabletop import EDGE, HEIGHT, WIDTH, Act, Moment
from rules.dice import PIPS, POKER
from vision.table import Arm, Die, StillTable
from vision.tracking import traces
from vision.tracking.dice import Tracker
from vision.tracking.traces import Trace

_ACT_S, _THROW_S = 0.8, 2.2  # with the shaking
_SECOND_LOOK_S = 0.4
_STOPPED_S, _PASSING_S = 0.5, 0.1  # for which a hand is over a die
_HAND_EDGES = 2.4  # from its middle to its rim
_SWAY_DEGREES = 12  # of a player's bearing, from one act to the next
_THROWN = {"slam": traces.FROM_A_CUP, "pour": traces.FROM_A_CUP, "cast": traces.ROLLED_IN}


@dataclass(frozen=True)
class Errors:
    """Shares of moments, and of acts."""

    missed_or_doubtful: float = 0  # one die; a second look has it right
    misread: float = 0  # one new die, with confidence; likewise
    wrong_arm: float = 0  # no arm is seen, or one from anywhere else


@dataclass
class Camera:
    """It is the tracker's `Witness` too."""

    rng: Random = field(default_factory=lambda: Random(0))
    errors: Errors = Errors()
    sees_arms: bool = True  # otherwise it takes photographs
    time: float = 0
    _tracker: Tracker = field(default_factory=lambda: Tracker(WIDTH, HEIGHT))
    _acts: Sequence[tuple[Act, Arm | None]] = ()
    _hidden: Sequence[Die] = ()
    _began: float = 0

    def covers(self, die: Die) -> bool:
        return any(die.widths_from(one) < 0.5 for one in self._hidden)

    def is_busy(self, die: Die) -> bool:
        return False

    def trace(self, die: Die) -> Trace:
        if not self.sees_arms:
            return Trace(self.time)
        for act, arm in self._acts:
            if any(die.widths_from(one) < 0.8 for one in act.left):
                thrown = _THROWN.get(act.verb, traces.FROM_A_HAND)
                return Trace(self._began, thrown, arm, self.hand_seconds(die, self._began))
        return Trace(self._began, hand_s=0)

    def hand_seconds(self, die: Die, since: float) -> float:
        at_it = (
            act for act, _ in self._acts if any(die.widths_from(one) < 0.8 for one in act.took + act.left)
        )
        act = next(at_it, None)
        if not act or act.verb in _THROWN or not self.sees_arms:
            return 0
        return _PASSING_S if act.verb == "brush" else _STOPPED_S

    def look(self, dice: Sequence[Die], hidden: Sequence[Die] = ()) -> list[StillTable]:
        """The table, if these dice are a change. A die with another on top of it does not show."""
        self._hidden, on_top = hidden, [die for die in dice if not die.sure]
        found = [
            die
            for die in dice
            if die not in hidden and all(die is one or die.widths_from(one) > 0.5 for one in on_top)
        ]
        table = self._tracker.see(self.time, found, lambda die: True, self)
        return [table] if table else []

    def tables(self, moments: Iterable[Moment]) -> Iterator[StillTable]:
        for moment in moments:
            self._acts = [(act, self._arm(act)) for act in moment.acts]
            self.time += _THROW_S if any(act.verb in _THROWN for act in moment.acts) else _ACT_S
            self._began = self.time - _ACT_S
            for act in (act for act in moment.acts if act.verb == "cover"):
                under = [die for die in moment.dice if math.dist((die.x, die.y), act.at) < _HAND_EDGES * EDGE]
                yield from self.look(moment.dice, under)
            yield from self.look(self._with_errors(moment))
            for step in (_SECOND_LOOK_S, _SECOND_LOOK_S, max(0, moment.seconds - _SECOND_LOOK_S)):
                self.time += step
                yield from self.look(moment.dice)

    def _arm(self, act: Act) -> Arm | None:
        if self.rng.random() < self.errors.wrong_arm:
            return self.rng.choice((None, Arm(self.rng.uniform(0, 360))))
        return Arm((act.sits_at + 180 + self.rng.gauss(0, _SWAY_DEGREES)) % 360)

    def _with_errors(self, moment: Moment) -> Sequence[Die]:
        draw, errors = self.rng.random(), self.errors
        victims = [die for act in moment.acts for die in act.left] if draw < errors.misread else moment.dice
        if not victims or draw >= errors.missed_or_doubtful + errors.misread:
            return moment.dice
        victim = self.rng.choice(victims)
        face = self.rng.choice((PIPS if victim.face in PIPS else POKER).replace(victim.face, ""))
        wrong = (
            replace(victim, face=face)
            if draw < errors.misread
            else replace(victim, face=face, confidence=0.5, sure=False)
        )
        missed = not wrong.sure and self.rng.random() < 0.5
        return [wrong if die is victim else die for die in moment.dice if die is not victim or not missed]
