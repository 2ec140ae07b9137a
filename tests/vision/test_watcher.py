"""Frames in, tables out: the real networks, on renders."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from device.sim.motions import cube, on_stage
from device.sim.tabletop import EDGE, Tabletop, middle
from tests.rig import acted, studio
from vision.reading.evidence import Reading
from vision.reading.inputs import Part
from vision.reading.reader import Reader
from vision.sources.recorded import Framing
from vision.studio.stage import body, looks
from vision.studio.stage.stage import Arm, Scene, Standing
from vision.table import Arm as SeenArm
from vision.table import Die, Landed, Turned
from vision.tracking.watcher import Watcher

CUP = looks.cup(np.random.default_rng(3))


class Camera:
    def __init__(self):
        self.watcher, self.top, self.time, self.tables = Watcher(Reader()), Tabletop(Random(4)), 0, []

    def films(self, pictures):
        seen = len(self.tables)
        for picture in pictures:
            self.time += 0.1
            self.tables += filter(None, [self.watcher.watch(picture, self.time)])
        return self.tables[seen:]

    def picture(self, arms=(), vessels=(), dice=(), **changes):
        scene = Scene((*map(cube, self.top.dice), *dice), tuple(arms), tuple(vessels))
        return studio("pips").picture(replace(self.top.moment(), **changes), scene)

    def after(self, script="", **scene):
        """The last table, once the dice have jumped to where the script leaves them."""
        list(acted(self.top, script))
        self.films([self.picture(**scene)] * 12)
        return self.tables[-1]

    def plays(self, *moments):
        """The latest of each report, after these are filmed with the people who play them."""
        start = replace(self.top.moment(seconds=0.5), dice=())
        frames = studio("pips").film([start, *moments, self.top.moment(seconds=1)], self.top.seats)
        reports = {
            one.id: one for table in self.films(frame.image for frame in frames) for one in table.reports
        }
        return list(reports.values())


@pytest.fixture
def camera():
    return Camera()


def ids(dice):
    return {die.id for die in dice}


def faces(dice):
    return "".join(sorted(die.face for die in dice))


def hand_at(place, pose=body.COVERING):
    return Arm(0, (-38, 0), True, pose.at(*on_stage(*place), pose.z))


def test_a_die_under_a_hand_that_lies_still_is_hidden_and_one_that_has_gone_is_not(camera):
    first = camera.after("L throws 12345")  # lying there from the first frame
    camera.films([camera.picture([hand_at(middle(camera.top.dice))])] * 100)
    assert camera.watcher.table is first
    assert ids(camera.after().dice) == ids(first.dice)
    picked = camera.after("L picks 12")
    assert (faces(picked.dice), picked.hidden) == ("345", ())
    assert ids(picked.dice) < ids(first.dice)


def test_a_sleeve_the_colour_of_the_table_hides_dice_too(camera):
    first, stage = camera.after("L throws 12345"), studio("pips")._stage(())
    table = camera.picture().mean((0, 1)) / 255
    person = replace(
        stage._people[0], cloth=np.full((8, 8, 3), table, np.float32), build=body.Build(slack=0.9)
    )
    x, y = middle(camera.top.dice)
    arm = Arm(0, (-38, on_stage(x, y)[1] - 10), True, body.FLAT.at(*on_stage(x + 13 * EDGE, y), 1))
    shot = type(stage)(stage.lens, stage._table, stage._make, [person], stage._lamp, 0.3).shot(
        Scene(tuple(map(cube, camera.top.dice)), (arm,))
    )
    covered = [die for die in first.dice if shot.parts[round(die.y * 0.3), round(die.x * 0.3)] == Part.ARM]
    camera.films([shot.picture] * 30)
    assert covered
    assert ids(camera.tables[-1].dice + camera.tables[-1].hidden) == ids(first.dice)


def test_noise_and_a_change_of_light_make_no_new_table(camera):
    camera.after("L throws 12345")
    picture, rng = camera.picture(), np.random.default_rng(0)
    noisy = (
        cv2.convertScaleAbs(picture * gain + rng.normal(0, 4, picture.shape))
        for gain in (1, 1, 0.9, 0.6, 0.6, 0.6, 0.6)
    )
    assert camera.films(noisy) == []


def test_no_network_runs_while_nothing_changes(camera, monkeypatch):
    camera.after("L throws 12345")
    camera.films([camera.picture()] * 40)
    monkeypatch.setattr(camera.watcher, "reader", None)
    monkeypatch.setattr(camera.watcher.people, "_finder", None)
    assert camera.films([camera.picture()] * 30) == []


def test_an_arm_that_never_rests_does_not_hold_up_the_dice(camera):
    camera.after()
    list(acted(camera.top, "R throws 12345"))
    table = camera.films(camera.picture([hand_at((100 + 25 * (n % 3), 360))]) for n in range(6))[-1]
    assert len(table.dice) == 5


def test_dice_of_another_size_are_found_after_the_camera_is_moved(camera):
    camera.after("L throws 12345")
    camera.after("L gathers")
    camera.time += 30
    list(acted(camera.top, "L throws 66"))
    x, y = middle(camera.top.dice)
    closer = cv2.warpAffine(
        camera.picture(), np.array([[3, 0, 640 - 3 * x], [0, 3, 360 - 3 * y]]), (1280, 720)
    )
    assert {die.face for die in camera.films([closer] * 20)[-1].dice} == {"6"}
    assert camera.watcher.edge > 110


@pytest.mark.parametrize(("seat", "way"), [(0, "slam"), (75, "pour"), (200, "cast"), (280, "slam")])
def test_a_throw_is_one_report_with_the_arm_that_threw_it(camera, seat, way):
    camera.top.seats[0], camera.top.ways, camera.top.halves = seat, (way,), False
    (report,) = camera.plays(*acted(camera.top, "L throws 12345"))
    assert (type(report), faces(report.dice)) == (Landed, "12345")
    assert report.thrown > 0.6
    assert report.arm.degrees_from(SeenArm(seat + 180)) < 40


def test_two_throws_at_once_are_two_reports(camera):
    reports = camera.plays(camera.top.moment(camera.top.throwing(0, "123"), camera.top.throwing(1, "56")))
    assert {faces(one.dice): one.arm.degrees_from(SeenArm(0)) < 90 for one in reports} == {
        "123": False,
        "56": True,
    }


def test_a_die_keeps_its_identity_when_it_is_slid_or_turned_and_not_when_it_is_thrown_again(camera):
    script = "L throws 12346; L slides 12; L turns 3; L picks 6; L throws 6"
    thrown, turned, again = camera.plays(*acted(camera.top, script))
    assert (type(turned), faces(turned.dice), turned.by_hand > 0.9) == (Turned, "4", True)
    assert (type(again), faces(again.dice), again.thrown > 0.9) == (Landed, "6", True)
    last = camera.tables[-1]
    assert faces(die for die in last.dice if die.id in ids(thrown.dice)) == "1244"


def test_a_shadow_hides_nothing(camera):
    camera.after("L throws 12345")
    picked = camera.after("L picks 12", shadow=middle(camera.top.dice))
    assert (len(picked.dice), picked.hidden) == (3, ())


@pytest.mark.parametrize("x", [-8, -13.5], ids=["in view", "cut by the border"])
def test_dice_in_a_standing_cup_are_not_on_the_table(camera, x):
    camera.after("R throws 12345")
    inside = [cube(Die("6", 0, 0, EDGE))._replace(at=(x + 0.7, y, 0.6), held=Part.CUP) for y in (-0.6, 0.6)]
    camera.after(vessels=[Standing(CUP, (x, 0, CUP.height / 2))], dice=inside)
    assert faces(camera.after(vessels=[Standing(CUP, (x, 0, CUP.height / 2))], dice=inside).dice) == "12345"


@pytest.mark.parametrize("colour", [(25, 35, 60), (200, 215, 225)])
def test_a_die_on_a_coaster_is_on_the_table(camera, colour):
    bare = camera.picture()
    die = camera.top.put(0, "5", (300, 360), spread=0)
    thrown, coaster = camera.picture(), np.zeros(bare.shape[:2], np.uint8)
    cv2.circle(coaster, (290, 350), round(2.6 * EDGE), (255,), -1)
    bare = np.where(coaster[..., None] > 0, np.uint8(colour), bare)
    cv2.fillPoly(coaster, [cv2.boxPoints(((die.x, die.y), (EDGE, EDGE), die.angle)).astype(np.int32)], (0,))
    thrown = np.where(coaster[..., None] > 0, np.uint8(colour), thrown)
    assert faces(camera.films([bare] * 5 + [thrown] * 12)[-1].dice) == "5"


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
