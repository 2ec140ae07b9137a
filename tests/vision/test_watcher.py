import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from device.sim import habits
from device.sim.arms import Pose
from device.sim.tabletop import EDGE, Cup, Tabletop, middle, on_the_border
from tests.rig import acted, studio
from vision.arms import Arms
from vision.backdrop import Backdrop
from vision.cups import InCups
from vision.reading.evidence import Reading
from vision.tracking.motion import aligned, changed_cells, thumbnail
from vision.reading.reader import Reader
from vision.sources.recorded import Framing
from vision.table import Die
from vision.tracking.watcher import Watcher


class Camera:
    def __init__(self):
        self.watcher, self.top, self.time, self.tables = Watcher(Reader()), Tabletop(Random(4)), 0, []
        self.still = self.top.moment(seconds=0.5)

    def films(self, pictures):
        seen = len(self.tables)
        for picture in pictures:
            self.time += 0.1
            self.tables += filter(None, [self.watcher.watch(picture, self.time)])
        return self.tables[seen:]

    def after(self, script="", poses=(), **changes):
        list(acted(self.top, script))
        self.films([studio("pips").picture(replace(self.top.moment(), **changes), poses)] * 12)
        return self.tables[-1]

    def plays(self, *moments):
        """The last table, after these are filmed with their arms."""
        self.films(frame.image for frame in studio("pips").film([self.still, *moments]))
        self.still = self.top.moment(seconds=0)
        return self.tables[-1]

    def posed(self, gesture, at):
        return [Pose(self.top.arm(0, gesture, self.top.stop(at)), at, 1)]


@pytest.fixture
def camera():
    return Camera()


def ids(dice):
    return {die.id for die in dice}


def test_a_die_keeps_its_identity_while_covered_and_loses_it_when_gone(camera):
    first = camera.after("L throws 12345")  # lying there from the first frame
    under = camera.after(poses=camera.posed("cup", middle(camera.top.dice)))
    assert under.hidden
    assert under.covered
    assert ids(under.dice + under.hidden) >= ids(first.dice)
    assert ids(camera.after().dice) == ids(first.dice)
    picked = camera.after("L picks 12")
    assert (sorted(die.face for die in picked.emptied), picked.hidden, picked.covered) == (["1", "2"], (), ())
    assert ids(picked.dice) < ids(first.dice)


def test_noise_and_a_change_of_light_make_no_new_table(camera):
    camera.after("L throws 12345")
    picture, rng = studio("pips").picture(camera.top.moment()), np.random.default_rng(0)
    noisy = (
        cv2.convertScaleAbs(picture * gain + rng.normal(0, 4, picture.shape))
        for gain in (1, 1, 0.9, 0.6, 0.6, 0.6, 0.6)
    )
    assert camera.films(noisy) == []


def test_nothing_is_read_while_nothing_changes(camera, monkeypatch):
    camera.after("L throws 12345")
    monkeypatch.setattr(camera.watcher, "reader", None)
    assert camera.films([studio("pips").picture(camera.top.moment())] * 30) == []


def test_an_arm_that_never_rests_does_not_hold_up_the_dice(camera):
    camera.after()
    list(acted(camera.top, "L throws 12345"))
    moment = camera.top.moment()
    fidgets = ([Pose(camera.top.arm(1, "hand"), (1100 + 25 * (n % 3), 360), 0)] for n in range(6))
    table = camera.films(studio("pips").picture(moment, hand) for hand in fidgets)[-1]
    assert (len(table.dice), bool(table.covered)) == (5, True)


def test_dice_of_another_size_are_found_after_the_camera_is_moved(camera):
    camera.after("L throws 12345")
    camera.after("L gathers")
    camera.time += 30
    list(acted(camera.top, "L throws 66"))
    x, y = middle(camera.top.dice)
    closer = cv2.warpAffine(
        studio("pips").picture(camera.top.moment()),
        np.array([[3, 0, 640 - 3 * x], [0, 3, 360 - 3 * y]]),
        (1280, 720),
    )
    assert {die.face for die in camera.films([closer] * 8)[-1].dice} == {"6"}
    assert camera.watcher.edge > 110


@pytest.mark.parametrize(("seat", "pouring"), [(0, 0), (75, 1), (200, 0), (280, 1)])
def test_a_throw_comes_with_the_reach_that_brought_it(camera, seat, pouring):
    camera.top.seats[0], camera.top.pouring, camera.top.halves = seat, pouring, False
    table = camera.plays(*acted(camera.top, "L throws 12345"))
    (reach,) = [reach for seen in camera.tables for reach in seen.reaches if reach.brought]
    assert reach.brought == ids(table.dice)
    assert math.dist(reach.entry, on_the_border(seat)) < 4 * EDGE
    assert bool(reach.rolled) == bool(pouring)


def test_a_reach_says_where_its_hand_stopped_and_what_it_took(camera):
    before = camera.plays(*acted(camera.top, "L throws 12345"))
    one = next(die for die in before.dice if die.face == "1")
    camera.plays(*acted(camera.top, "L picks 1"))
    (reach,) = [reach for seen in camera.tables for reach in seen.reaches if reach.took]
    assert reach.took == {one.id}
    assert min(math.dist(stop, (one.x, one.y)) for stop in reach.dwelt) < 3 * EDGE


def test_two_arms_at_once_are_two_reaches(camera):
    table = camera.plays(camera.top.moment(camera.top.throwing(0, "123"), camera.top.throwing(1, "56")))
    brought = {reach.entry[0] > 640: reach.brought for seen in camera.tables for reach in seen.reaches}
    assert brought == {
        right: {d.id for d in table.dice if (d.face > "4") == right} for right in (False, True)
    }


def test_a_shadow_is_no_arm_and_hides_nothing(camera):
    camera.after("L throws 12345")
    picked = camera.after("L picks 12", shadow=middle(camera.top.dice))
    assert (len(picked.dice), picked.hidden, picked.reaches) == (3, (), ())


def test_the_place_of_a_die_is_known_to_be_bare_after_the_light_changed_around_it():
    lit = np.full((180, 320, 3), (60, 140, 90), np.uint8)
    shaded, die = lit // 3, Die("3", 160, 90, 11)
    shaded[:, :100], shaded[:, 220:] = lit[:, :100], lit[:, 220:]
    shaded = cv2.blur(shaded, (41, 41))
    backdrop = Backdrop(lit, 320, [])
    for picture, lying in [(shaded, (die,))] * 3 + [(lit, ())]:
        backdrop.compare(picture, lying, clear=True)
        if lying:
            backdrop.learn(lying, [])
    assert backdrop.is_bare(die, under_an_arm=True)


def test_dice_in_a_standing_cup_are_not_on_the_table(camera):
    camera.top.untidiness = 0
    camera.after("R throws 12345")
    camera.top.habit = lambda name, scale=1: name == "dice left in the cup"
    camera.top.acting = 0
    list(habits.pick_up(camera.top, 1, "123"))
    assert len(camera.top.cups[1].dice) == 3
    assert sorted(die.face for die in camera.after().dice) == ["4", "5"]


def test_a_die_in_a_cup_stays_there_while_the_rim_is_hidden_and_until_it_is_seen_to_have_gone(camera):
    die, in_cups = Die("6", 300, 360, EDGE), InCups()
    bare, standing = (
        thumbnail(studio("pips").picture(replace(camera.still, cups=cups)))
        for cups in ((), (Cup((300, 360), (die,)),))
    )
    assert in_cups.holds(standing, 0.25, die, [die])
    in_cups.forget([], in_view=lambda die: False)
    assert in_cups.holds(bare, 0.25, die, [die])
    in_cups.forget([], in_view=lambda die: True)
    assert not in_cups.holds(bare, 0.25, die, [die])


def test_a_cup_that_the_border_cuts_is_still_a_cup(camera):
    camera.after("R throws 12345")
    camera.top.cups[0] = Cup((1.6 * EDGE, 360), (Die("6", 2.2 * EDGE, 360, EDGE),))
    assert len(camera.after().dice) == 5


class Scripted:
    """The real reader, with some of its readings changed."""

    def __init__(self, change):
        self.real, self.change, self.calls = Reader(), change, 0

    def read(self, image, **options):
        return self._changed(self.real.read(image, **options))

    def read_sized(self, image, edge):
        return self._changed(self.real.read_sized(image, edge))

    def _changed(self, reading):
        self.calls += bool(reading.dice)
        return Reading(tuple(self.change(list(reading.dice), self.calls)), reading.sure)


def test_a_large_thing_read_as_a_one_is_no_die_and_sets_no_size(camera):
    cap = Die("1", 640, 640, 3 * EDGE)
    camera.watcher.reader = Scripted(lambda dice, _: [*dice, cap])
    camera.after()
    assert sorted(die.face for die in camera.after("L throws 23456").dice) == list("23456")
    camera.after("L gathers")
    camera.time += 30
    assert [die.face for die in camera.after("R throws 1").dice] == ["1"]
    assert camera.watcher.edge == pytest.approx(EDGE, rel=0.15)


def test_a_doubtful_die_gets_a_second_look_before_anyone_is_told(camera):
    camera.after("R throws 66")
    camera.watcher.reader = Scripted(lambda dice, call: [replace(die, sure=call > 1) for die in dice])
    seen = len(camera.tables)
    assert len(camera.after("L throws 3").dice) == 3
    assert all(die.sure for table in camera.tables[seen:] for die in table.dice)


def test_a_new_die_that_was_misread_is_put_right_within_a_second(camera):
    camera.after("R throws 66")
    camera.watcher.reader = Scripted(
        lambda dice, call: [replace(d, face="5") if call == 1 else d for d in dice]
    )
    seen = len(camera.tables)
    camera.after("L throws 3")
    first, last = camera.tables[seen], camera.tables[-1]
    assert [sorted(die.face for die in table.dice) for table in (first, last)] == [list("566"), list("366")]
    assert last.time - first.time < 1


def test_framing():
    image = np.arange(8, dtype=np.uint8).reshape(2, 4)
    assert Framing(turn=90).apply(image).tolist() == [[4, 0], [5, 1], [6, 2], [7, 3]]
    assert Framing(mirror=True, area=(0, 0, 0.5, 0.5)).apply(image).tolist() == [[3, 2]]


def test_a_knock_to_the_camera_leaves_no_arm_lying_on_the_table():
    table = np.full((180, 320, 3), 90, np.uint8)
    for x in range(0, 120, 14):
        cv2.circle(table, (x, 80 + x % 3 * 9), 9, (200, 200, 200), 2)
    knocked = np.roll(table, (3, -2), (0, 1))
    arms, moved = Arms(table, 1280), changed_cells(knocked, table)[0]
    arms.watch(knocked, moved, 0.1, 44)
    assert arms.in_view
    arms.watch(knocked, moved & False, 0.4, 44)
    assert not arms.in_view
    assert aligned(table, cv2.blur(table, (2, 1))) is table  # or a faint sleeve would be lost
