from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from device.sim.tabletop import Tabletop, middle
from tests.rig import acted, studio
from vision.reader import Reader
from vision.sources import Framing
from vision.watcher import Watcher


class Camera:
    def __init__(self):
        self.watcher, self.top, self.time, self.tables = Watcher(Reader()), Tabletop(Random(4)), 0, []

    def films(self, pictures):
        seen = len(self.tables)
        for picture in pictures:
            self.time += 0.1
            self.tables += filter(None, [self.watcher.watch(picture, self.time)])
        return self.tables[seen:]

    def after(self, script="", **changes):
        list(acted(self.top, script))
        moment = replace(self.top.moment(), **changes)
        self.films([studio("pips").picture(moment, moment)] * 8)
        return self.tables[-1]


@pytest.fixture
def camera():
    return Camera()


def ids(dice):
    return {die.id for die in dice}


def test_a_die_keeps_its_identity_while_covered_and_loses_it_when_gone(camera):
    first = camera.after("L throws 12345")  # lying there from the first frame
    under = camera.after(gesture="cup", at=middle(camera.top.dice))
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
    fidgets = (replace(moment, gesture="hand", at=(1100 + 25 * (n % 3), 360)) for n in range(4))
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


def test_framing():
    image = np.arange(8, dtype=np.uint8).reshape(2, 4)
    assert Framing(turn=90).apply(image).tolist() == [[4, 0], [5, 1], [6, 2], [7, 3]]
    assert Framing(mirror=True, area=(0, 0, 0.5, 0.5)).apply(image).tolist() == [[3, 2]]
