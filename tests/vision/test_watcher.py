"""Frames in, tables out: the real networks, on renders."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from device.sim.motions import cube, on_stage
from device.sim.tabletop import EDGE, Moment, Tabletop, middle
from tests.rig import acted, studio
from vision.reading.evidence import Look, Reading
from vision.reading.inputs import Part
from vision.reading.nets import Find
from vision.reading.reader import Reader
from vision.sources.recorded import Framing
from vision.studio.stage import body, looks
from vision.studio.stage.stage import Arm, Scene, Standing
from vision.table import Arm as SeenArm
from vision.table import Die, Landed, Turned
from vision.tracking import search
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


def moved(picture, zoom=1, degrees=0, shift=(0, 0)):
    matrix = cv2.getRotationMatrix2D((640, 360), degrees, zoom)
    matrix[:, 2] += shift
    return cv2.warpAffine(picture, matrix, (1280, 720), borderMode=cv2.BORDER_REFLECT_101 * (zoom >= 1))


@pytest.mark.parametrize(
    "move",
    [{"zoom": 1.9}, {"zoom": 0.55}, {"shift": (30, 20)}, {"degrees": 25}, {"degrees": 180}],
    ids=["lowered", "raised", "knocked", "turned", "turned round"],
)
def test_a_camera_that_moves_keeps_the_dice_and_reads_the_next_throw(camera, move):
    for face, place in zip(
        "12335", ((560, 300), (640, 290), (720, 330), (590, 400), (690, 420)), strict=True
    ):
        camera.top.put(0, face, place, spread=0)
    before = camera.after()
    tables = camera.films([moved(camera.picture(), **move)] * 20)
    assert [table.new_view for table in tables] == [True] + [False] * (len(tables) - 1)
    assert [report for table in tables for report in table.reports] == []
    assert {(die.id, die.face) for die in tables[0].dice} == {(die.id, die.face) for die in before.dice}
    for face, place in (("4", (480, 380)), ("6", (800, 400))):
        camera.top.put(1, face, place, spread=0)
    tables = camera.films([moved(camera.picture(), **move)] * 8)
    assert [faces(report.dice) for table in tables for report in table.reports] == ["46"]
    assert tables[-1].sure


def test_noise_that_an_encoder_freezes_between_key_frames_is_no_landmark(camera):
    list(acted(camera.top, "L throws 12345"))
    picture, rng = camera.picture(), np.random.default_rng(0)
    plain = np.where(picture == studio("pips").picture(Moment(())), np.uint8((25, 40, 70)), picture)
    key_frames = [cv2.convertScaleAbs(plain + rng.normal(0, 4, (*plain.shape[:2], 1))) for _ in range(3)]
    tables = camera.films(frame for frame in key_frames for _ in range(10))
    assert [(faces(table.dice), table.new_view) for table in tables] == [("12345", False)]


def test_dice_that_a_moved_camera_brings_into_view_may_or_may_not_have_been_thrown(camera):
    list(acted(camera.top, "L throws 12345; R throws 66"))
    near = camera.films([moved(camera.picture(), zoom=2, shift=(600, 0))] * 12)[-1]
    tables = camera.films([camera.picture()] * 20)
    assert (tables[0].new_view, faces(tables[-1].dice)) == (True, "1234566")
    reports = [report for table in tables for report in table.reports]
    others = ids(tables[-1].dice) - ids(near.dice)
    assert [(ids(one.dice), one.thrown, one.arm) for one in reports] == [(others, 0.5, None)]


@pytest.mark.parametrize("frames_before_the_end", [25, 22, 19])
def test_a_throw_that_knocks_the_camera_is_reported_whole(camera, frames_before_the_end):
    start, thrown = camera.top.moment(seconds=1.5), list(acted(camera.top, "L throws 12345"))
    film = studio("pips").film([start, *thrown, camera.top.moment(seconds=1)], camera.top.seats)
    frames = [frame.image for frame in film]
    frames[-frames_before_the_end:] = [moved(one, shift=(30, 20)) for one in frames[-frames_before_the_end:]]
    tables = camera.films(frames)
    reports = {one.id: one for table in tables for one in table.reports}
    assert any(table.new_view for table in tables)
    assert faces(die for one in reports.values() for die in one.dice) == "12345"


def test_something_that_blinds_the_camera_for_a_while_changes_nothing(camera):
    camera.after("L throws 12345")
    picture = camera.picture()
    assert camera.films([np.full_like(picture, 30)] * 20 + [picture] * 10) == []


@pytest.mark.parametrize("times", [0.55, 1.6, 2.6])
def test_new_dice_of_another_size_are_read_at_once(camera, times):
    camera.after()
    camera.after("L throws 23456")
    camera.after("L gathers")
    bare = camera.picture()
    for face, place in (("1", (570, 330)), ("3", (640, 400)), ("6", (710, 340))):
        camera.top.put(0, face, place, spread=0)
    thrown = camera.picture()
    dice = moved(np.where(thrown == bare, 0, 255).astype(np.uint8), zoom=times)
    table = camera.films([np.where(dice > 127, moved(thrown, zoom=times), bare)] * 8)[-1]
    assert (faces(table.dice), table.sure, table.new_view) == ("136", True, False)


def test_a_search_for_other_sizes_still_weighs_things_by_the_size_of_the_dice(camera, monkeypatch):
    camera.after("R throws 66")
    monkeypatch.setattr(search, "_may_hold_other_sizes", lambda *_: True)
    real = camera.watcher.reader._candidates

    def with_a_speck(image, edge):
        speck = Look(
            Find(image.shape[1] / 2, image.shape[0] / 2, EDGE / 4, 0.3), 0.1, 1, np.eye(6)[0], 0, 0, (0, 0), 0
        )
        return real(image, edge) or [speck]

    monkeypatch.setattr(camera.watcher.reader, "_candidates", with_a_speck)
    monkeypatch.setattr(camera.watcher.reader, "_judged", lambda image, look: look)
    marked = cv2.line(camera.picture().copy(), (280, 340), (320, 380), (255, 255, 255), 6)
    camera.films([marked] * 12)
    assert (faces(camera.watcher.table.dice), camera.watcher.table.sure) == ("66", True)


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


@pytest.mark.parametrize("row", ["66", "12345"])
def test_dice_that_are_pushed_flush_into_a_row_stay_the_same_dice_and_sure(camera, row):
    thrown = camera.after(f"L throws {row}")
    x, y = middle(camera.top.dice)
    camera.top.by_side[0] = [
        replace(die, x=x + n * EDGE, y=y, angle=0) for n, die in enumerate(camera.top.dice)
    ]
    table = camera.after()
    assert {(die.id, die.face) for die in table.dice} == {(die.id, die.face) for die in thrown.dice}
    assert all(abs(die.y - y) < EDGE / 8 for die in table.dice)
    assert table.sure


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
    assert camera.after().sure


def test_a_table_is_not_sure_while_what_may_be_a_die_is_left_out(camera):
    camera.after("R throws 66")
    real = camera.watcher.reader.read

    def with_the_three_uncounted(*args):
        dice = real(*args).dice
        return Reading(*(tuple(die for die in dice if (die.face == "3") == out) for out in (False, True)))

    camera.watcher.reader.read = with_the_three_uncounted
    table = camera.after("L throws 345")
    assert (faces(table.dice), table.uncounted, table.sure) == ("4566", True, False)
    assert camera.after("L gathers").sure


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

    def read(self, *args):
        reading = self.real.read(*args)
        self.calls += bool(reading.dice)
        return replace(reading, dice=tuple(self.change(list(reading.dice), self.calls)))


def test_a_large_thing_read_as_a_one_is_no_die_and_sets_no_size(camera):
    def with_a_cap(dice, _):
        return [*dice, *(Die("1", die.x + 1.1 * EDGE, die.y, 2 * EDGE) for die in dice[-1:])]

    camera.watcher.reader = Scripted(with_a_cap)
    camera.after()
    table = camera.after("L throws 23456")
    assert (faces(table.dice), table.sure) == ("23456", False)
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
