"""What the LEDs, the buzzer and the OLED should be doing at a given moment. No hardware here."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from device.match.snapshot import Cue, CueKind, Snapshot
from device.panel import screens
from device.panel.screens.canvas import PAGE_S

CHEER_S = 3.6
_FLASH_S = 0.3
_CHASE_S = 0.1
_FAULT_BLINK_S = 2.0
# Hertz and seconds; 0 Hz is a rest.
TUNES: dict[CueKind, tuple[tuple[int, float], ...]] = {
    "tick": ((1760, 0.05),),
    "hand": ((1047, 0.1), (1568, 0.15)),
    "goal": ((784, 0.15), (1047, 0.15), (1319, 0.15), (1568, 0.3), (1319, 0.15), (1568, 0.6)),
    "foul": ((2637, 0.15), (0, 0.1), (2637, 0.5)),
    "ask": ((880, 0.1), (0, 0.05), (1175, 0.2)),
    "refused": ((262, 0.25),),
}


class Lights(NamedTuple):
    pitch: tuple[bool, ...]
    goals: tuple[bool, ...]


@dataclass
class Outputs:
    """Call `follow` with the latest snapshot, then read the outputs. Each display thread has its own."""

    snapshot: Snapshot
    now: float
    _cue: Cue | None = None
    _cue_at: float = -math.inf
    _changed_at: float | None = None
    _drawn: tuple[object, Image.Image] | None = None

    def follow(self, snapshot: Snapshot, now: float) -> None:
        before, cue = self.snapshot, snapshot.cue
        changed = (snapshot.activity, cue, snapshot.faults) != (before.activity, before.cue, before.faults)
        if self._changed_at is None or changed:
            self._changed_at = now
        self.snapshot, self.now = snapshot, now
        if cue != self._cue:
            self._cue, self._cue_at = cue, now

    @property
    def idle_s(self) -> float:
        return self.now - (self.now if self._changed_at is None else self._changed_at)

    @property
    def _cheering(self) -> bool:
        return self._cue is not None and self._cue.kind == "goal" and self.now - self._cue_at < CHEER_S

    def lights(self) -> Lights:
        game, since = self.snapshot.match.game, self.now - self._cue_at
        pitch = screens.row_of_lights(self.snapshot)
        sided = len(game.score) == 2
        if self._cue and self._cheering:
            step = int(since / _CHASE_S + 1e-6) % len(pitch)
            runner = step if self._cue.seat == 0 else len(pitch) - 1 - step
            flash = int(since / _FLASH_S + 1e-6) % 2 == 0
            goals = tuple(flash and (side == self._cue.seat or not sided) for side in (0, 1))
            return Lights(tuple(n == runner for n in range(len(pitch))), goals)
        if self.snapshot.faults and self.idle_s % _FAULT_BLINK_S < _CHASE_S:
            return Lights(pitch, (True, True))  # the only sign of a fault if the OLED has failed
        return Lights(
            pitch, tuple(game.over and (game.winner in (side, None) or not sided) for side in (0, 1))
        )

    def tone_hz(self) -> int:
        since = self.now - self._cue_at + 1e-6
        for hertz, seconds in TUNES[self._cue.kind] if self._cue else ():
            if since < seconds:
                return hertz
            since -= seconds
        return 0

    def picture(self) -> Image.Image:
        """The OLED's picture. It is redrawn only when something in it may have changed."""
        snapshot, page = self.snapshot, int(self.idle_s / PAGE_S)
        clock = snapshot.clock_s and int(snapshot.clock_s)
        content = (self._changed_at, snapshot.activity, snapshot.cue, snapshot.prompt, snapshot.view)
        key = (content, snapshot.invitation, page, clock, self._cheering)
        if self._drawn is None or self._drawn[0] != key:
            self._drawn = key, screens.draw(snapshot, page * PAGE_S, self._cheering)
        return self._drawn[1]
