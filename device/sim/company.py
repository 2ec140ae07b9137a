"""Animates the people at the table: turns each `Act` into movements of their hands, cups and dice.

Untidy people keep their hands and cups in view, and drum, drink and point while others play.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from device.sim.motions import Cup, Hand, Travel, cube, on_stage
from device.sim.tabletop import EDGE, HEIGHT, WIDTH, Act, Moment, on_the_border
from vision.studio.stage import body
from vision.studio.stage.body import Pose
from vision.studio.stage.looks import Vessel
from vision.studio.stage.stage import Scene
from vision.table import Die, Point

_CHEST_EDGES = 24.0  # from the edge of the playing area to a player's chest
_BESIDE_DEGREES = 24  # from a seat, round the table, to where each of its hands rests
_GRASP_EDGES = 2.6  # dice so near each other are taken in one grasp
_OTHER_HAND, _POINTING, _FIDGETING = 0.3, 0.35, 0.25  # the chance of each habit, for each act


class Company:
    def __init__(
        self, rng: Random, seats: Sequence[float], vessels: Sequence[Vessel], lean: float, untidy: bool
    ) -> None:
        """`seats` are bearings in degrees. The `vessels` are a cup for each set of dice, and glasses.

        `lean` is how much table a cup hides behind it, in die edges.
        """
        self.habits = Counter[str]()
        self._rng, self._seats, self._lean, self._untidy = rng, seats, lean, untidy
        self._hands = [[self._hand(seat, right) for right in (False, True)] for seat in range(len(seats))]
        self._cups = [Cup(look, self._for_a_cup(n, True)) for n, look in enumerate(vessels) if look.is_cup]
        glasses = (look for look in vessels if not look.is_cup)
        self._glasses = [
            Cup(look, self._outside(seat - 45, 5)) for seat, look in zip(seats, glasses, strict=False)
        ]
        self._lying: set[Die] = set()
        self._changes: list[tuple[float, Sequence[Die], Sequence[Die]]] = []  # when, what goes, what comes
        self._travels: list[Travel] = []
        self._working: dict[int, Hand] = {}  # by seat, the hand that last acted

    def _outside(self, degrees: float, edges: float) -> Point:
        """A point so many die edges outside the playing area, and further out on the camera's side."""
        x, y = on_the_border(degrees)
        across, down = (abs(at - half) > half - 1 for at, half in ((x, WIDTH / 2), (y, HEIGHT / 2)))
        x, y = on_stage(x, y)
        return x + math.copysign(edges, x) * across, y + math.copysign(edges, y) * down + self._lean * (y > 0)

    def _for_a_cup(self, seat: int, right: bool) -> Point:
        return self._outside(
            self._seats[seat % len(self._seats)] + _BESIDE_DEGREES * (-0.6 if right else 0.6), 2.6
        )

    def _resting(self, seat: int, right: bool) -> Pose:
        degrees = self._seats[seat] + (_BESIDE_DEGREES + self._rng.uniform(-6, 6)) * (-1.3 if right else 1)
        shape = self._rng.choice((body.FLAT, body.FLAT, body.FIST))
        return shape.at(*self._outside(degrees, self._rng.uniform(2.5, 6) if self._untidy else 12), shape.z)

    def _hand(self, seat: int, right: bool) -> Hand:
        turn = math.radians(self._seats[seat])
        across, down = (length / EDGE / 2 + _CHEST_EDGES for length in (WIDTH, HEIGHT))
        return Hand(
            seat, (-math.cos(turn) * across, -math.sin(turn) * down), right, self._resting(seat, right)
        )

    def _habit(self, name: str, chance: float) -> bool:
        happens = self._untidy and self._rng.random() < chance
        self.habits[name] += happens
        return happens

    def scene(self, time: float) -> Scene:
        """The scene at this time, which must not be earlier than at the last call."""
        self._changes.sort(key=lambda change: change[0])
        while self._changes and self._changes[0][0] <= time:
            _, went, came = self._changes.pop(0)
            self._lying = self._lying.difference(went).union(came)
        self._travels = [travel for travel in self._travels if travel.until > time]
        dice = [cube(die) for die in sorted(self._lying, key=lambda die: die.id)]
        dice += [travel.cube(time) for travel in self._travels if travel.since <= time]
        return Scene(
            (*dice, *(die for cup in self._cups for die in cup.dice(time))),
            tuple(hand.arm(time) for pair in self._hands for hand in pair),
            tuple(vessel.standing(time) for vessel in (*self._cups, *self._glasses)),
        )

    def perform(self, moment: Moment, before: Sequence[Die], time: float) -> float:
        """Starts the moment's acts at this time. Returns the time at which its dice have come to rest."""
        if not moment.acts:
            self._changes.append((time, before, moment.dice))
        done = max((self._perform(act, time) for act in moment.acts), default=time)
        if self._habit("drumming or drinking", _FIDGETING):
            self._fidget(time)
        return done

    def _perform(self, act: Act, time: float) -> float:
        hand = self._working.get(act.seat)
        if hand is None or hand.free_at < time - 0.1 or act.verb in ("slam", "pour"):
            hand = self._hands[act.seat][not self._habit("the other hand", _OTHER_HAND)]
        self._working[act.seat] = hand.begin(time)
        verbs: dict[str, Callable[[Hand, Act], float]] = {
            "slam": self._slam,
            "pour": self._pour,
            "cast": self._cast,
            "gather": self._take,
            "lift": self._take,
            "put": self._put,
            "slide": self._slide,
            "turn": self._turn,
            "brush": self._brush,
            "cover": self._cover,
        }
        done = verbs[act.verb](hand, act)
        hand.go_back()
        if act.verb in ("slam", "pour", "cast") and self._habit("pointing as the dice land", _POINTING):
            return self._point(act, time, done)
        return done

    def _reach(self, hand: Hand, shape: Pose, at: Point) -> float:
        hand.move(shape.at(*at, shape.z + 2.5))
        return hand.move(shape.at(*at, shape.z), 0.12)

    # Throws

    def _shake(self, hand: Hand, act: Act) -> Cup:
        """The player fetches the cup from wherever it was left, and shakes it."""
        cup = self._cups[act.side % len(self._cups)]
        grip = body.ROUND_A_CUP.at(*cup.home, cup.look.height / 2)
        hand.begin(cup.free_at - 0.3).move(grip)
        cup.pass_to(hand, hand.hold(max(0.05, cup.free_at - hand.free_at)))
        x, y = self._for_a_cup(act.seat, hand.right)
        hand.move(grip.at(x, y, 6))
        for way in (1, -1) * self._rng.randint(1, 2):
            hand.move(grip.at(x + way * 0.9, y + way * 0.6, 6.5 + way)._replace(roll=85 + way * 12), 0.13)
        return cup

    def _put_down(self, hand: Hand, cup: Cup) -> None:
        home = self._for_a_cup(hand.person, hand.right)
        grip = body.ROUND_A_CUP.at(*home, cup.look.height / 2)
        hand.move(grip._replace(z=grip.z + 2))
        cup.pass_to(home, hand.move(grip, 0.12))

    def _slam(self, hand: Hand, act: Act) -> float:
        cup = self._shake(hand, act)
        down = body.ROUND_A_CUP.at(*on_stage(*act.at), cup.look.height / 2)._replace(roll=-90, elbow=1.2)
        hand.move(down._replace(z=down.z + 3, roll=-40))
        cup.fill(0, landed := hand.move(down, 0.1))
        lifted = hand.hold(self._rng.uniform(0.3, 0.9))
        hand.move(down._replace(z=down.z + 4), 0.2)
        # Dice that end up beyond the cup's rim slide out as the cup lifts.
        for die in act.left:
            if math.dist((die.x, die.y), act.at) < (cup.look.mouth - 0.8) * EDGE:
                self._changes.append((landed, (), (die,)))
            else:
                self._travel(Travel((*down[:2], 0.5), cube(die), lifted + 0.05, lifted + 0.25), die)
        self._put_down(hand, cup)
        return lifted + 0.5

    def _short_of(self, hand: Hand, at: Point, edges: float) -> Point:
        """The point on the stage so many die edges from `at`, toward this hand's seat."""
        x, y = on_stage(*at)
        share = edges / math.dist((x, y), hand.seat)
        return x + (hand.seat[0] - x) * share, y + (hand.seat[1] - y) * share

    def _pour(self, hand: Hand, act: Act) -> float:
        cup = self._shake(hand, act)
        over = body.ROUND_A_CUP.at(*self._short_of(hand, act.at, 4.5), 4.5)
        hand.move(over._replace(roll=45))
        cup.fill(0, let_go := hand.move(over._replace(roll=-25, elbow=1), 0.18))
        hand.hold(0.25)
        self._put_down(hand, cup)
        return self._roll(act, over, let_go)

    def _cast(self, hand: Hand, act: Act) -> float:
        fist = body.FIST.at(*self._short_of(hand, act.at, 13), 3.5)
        for way in (0, 1, -1, 1):
            hand.move(fist._replace(z=fist.z + way * 0.7), 0.13 if way else None)
        opened = body.FLAT.at(*self._short_of(hand, act.at, 6), 3)._replace(roll=self._rng.choice((20, 120)))
        let_go = hand.move(opened, 0.2)
        hand.hold(0.12)
        return self._roll(act, opened, let_go)

    def _roll(self, act: Act, hand: Pose, time: float) -> float:
        rng, thrown, last = self._rng, len(act.left) - len(act.took), time
        for die in act.left[:thrown]:
            start, since = (
                (hand.x + rng.gauss(0, 0.6), hand.y + rng.gauss(0, 0.6), 2.2),
                time + rng.uniform(0, 0.12),
            )
            last = max(last, until := since + rng.uniform(0.4, 0.7))
            self._travel(Travel(start, cube(die), since, until, rng.uniform(5, 12)), die)
        for old, new in zip(act.took, act.left[thrown:], strict=True):
            self._shove(old, new, time + 0.3, time + 0.5)
        return last

    def _travel(self, travel: Travel, die: Die) -> None:
        self._travels.append(travel)
        self._changes.append((travel.until, (), (die,)))

    def _shove(self, old: Die, new: Die, since: float, until: float) -> None:
        self._changes.append((since, (old,), ()))
        self._travel(Travel(cube(old).at, cube(new), since, until, 1.6 * (old.face != new.face)), new)

    # Hands on dice

    def _in_grasps(self, dice: Sequence[Die]) -> list[tuple[Point, list[Die]]]:
        """Groups dice that one grasp can take, and gives the middle of each group."""
        grasps, left = [], list(dice)
        while left:
            near = [die for die in left if die.widths_from(left[0]) < _GRASP_EDGES]
            left = [die for die in left if die not in near]
            grasps.append(
                (
                    on_stage(*(sum(at) / len(near) for at in zip(*((d.x, d.y) for d in near), strict=True))),
                    near,
                )
            )
        return grasps

    def _take(self, hand: Hand, act: Act) -> float:
        for at, dice in self._in_grasps(act.took):
            self._reach(hand, body.COVERING if dice[1:] else body.PINCHING, at)
            self._changes.append((hand.move(body.GRASPING.at(*at, 0.8), 0.15), dice, ()))
        done = hand.free_at
        if act.verb == "gather" and self._cups:
            cup = self._cups[act.side % len(self._cups)]
            hand.move(body.GRASPING.at(*cup.home, cup.look.height + 1.5))
            cup.fill(len(act.took), hand.hold(max(0.15, cup.free_at - hand.free_at)))
        return done

    def _put(self, hand: Hand, act: Act) -> float:
        for at, dice in self._in_grasps(act.left):
            self._changes.append((self._reach(hand, body.GRASPING, at), (), dice))
            hand.hold(0.2)
        return hand.free_at + 0.2

    def _slide(self, hand: Hand, act: Act) -> float:
        shape = body.COVERING if act.took[1:] else self._rng.choice((body.POINTING, body.PINCHING))
        start = on_stage(
            *(sum(at) / len(act.took) for at in zip(*((d.x, d.y) for d in act.took), strict=True))
        )
        self._reach(hand, shape, start)
        since, until = hand.hold(0.1), hand.move(shape.at(*on_stage(*act.at), shape.z), 0.45)
        for old, new in zip(act.took, act.left, strict=True):
            self._shove(old, new, since, until)
        return hand.hold(0.1)

    def _turn(self, hand: Hand, act: Act) -> float:
        since = self._reach(hand, body.PINCHING, on_stage(*act.at))
        until = hand.move(
            body.PINCHING.at(*on_stage(*act.at), 1.1)._replace(roll=35), self._rng.uniform(0.3, 0.6)
        )
        self._shove(act.took[0], act.left[0], since, until)
        return hand.hold(0.1) + 0.1

    def _brush(self, hand: Hand, act: Act) -> float:
        start, end = (body.FLAT.at(*self._short_of(hand, act.at, edges), 2) for edges in (8, -1))
        since, until = hand.move(start._replace(yaw=-30)), hand.move(end._replace(yaw=30), 0.2)
        self._shove(act.took[0], act.left[0], since + 0.1, until)
        return until

    def _cover(self, hand: Hand, act: Act) -> float:
        self._reach(hand, body.COVERING, on_stage(*act.at))
        return hand.hold(self._rng.uniform(0.5, 2.5))

    # What idle hands do

    def _idle_hand(self, time: float) -> Hand | None:
        idle = [hand for pair in self._hands for hand in pair if hand.free_at < time - 0.5]
        return self._rng.choice(idle) if idle else None

    def _point(self, act: Act, time: float, landed: float) -> float:
        if not (hand := self._idle_hand(time)):
            return landed
        hand.begin(landed - self._rng.uniform(0.4, 0.8))
        at = self._short_of(hand, act.at, self._rng.uniform(-2, 2))
        hand.move(body.POINTING.at(*at, 3))
        hand.move(body.POINTING.at(at[0] + 0.5, at[1], 2), self._rng.uniform(0.4, 1))
        hand.go_back()
        return max(landed, hand.free_at + 0.2)

    def _fidget(self, time: float) -> None:
        if not (hand := self._idle_hand(time)):
            return
        hand.begin(time)
        glass = self._glasses[hand.person] if hand.person < len(self._glasses) else None
        if glass and not hand.right and glass.free_at < time:
            grip = body.ROUND_A_CUP.at(*glass.home, glass.look.height / 2)
            glass.pass_to(hand, hand.move(grip))
            hand.move(grip.at(hand.seat[0] * 0.9, hand.seat[1] * 0.9, 22))
            glass.pass_to(glass.home, hand.move(grip))
        else:
            hand.rest = self._resting(hand.person, hand.right)
            hand.move(hand.rest)
            for curl in (0.4, 0.05, 0.4):
                hand.move(hand.rest._replace(forefinger=curl, others=0.45 - curl), 0.15)
        hand.go_back()
