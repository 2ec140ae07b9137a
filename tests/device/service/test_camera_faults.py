"""What the match and the Camera tab make of a camera that is out, covered, blurred or moved."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pytest

from device.match import events
from device.panel.terminal import Terminal, qr_as_text
from rules.rulings import say
from tests.helpers import FIXTURES
from tests.seats import throw_from
from vision.sources.recorded import Frame
from vision.table import Die, StillTable
from vision.tracking.preview import Preview

TEN_DICE = cv2.imread(str(FIXTURES / "rendered-match" / "002.jpg"))


def film(rig, image, seconds):
    """Gives the number of dice marked, and the advice, after each frame."""
    judged = []
    for _ in range(round(seconds * 5)):
        rig.now += 0.2
        rig.do(*rig.camera_events.see(Frame(image, rig.now)))
        dice, notes = rig.camera_events.latest.judged()
        judged.append((len(dice), *notes))
    return judged


def test_a_hand_over_the_dice_is_called_that_from_its_first_frame_and_has_no_readings_on_it(rig):
    assert film(rig, TEN_DICE, 1)[-1] == (10, "good")
    hand = cv2.ellipse(TEN_DICE.copy(), (100, 330), (230, 160), 0, 0, 360, (120, 150, 205), -1)
    assert set(film(rig, hand, 1.6)) == {(5, "covered")}
    assert film(rig, TEN_DICE, 1.6)[-1] == (10, "good")


@pytest.mark.parametrize("blur_px", [4, 12])
def test_a_picture_that_loses_its_focus_says_so_and_shows_no_readings(rig, blur_px):
    film(rig, TEN_DICE, 1)
    assert set(film(rig, cv2.GaussianBlur(TEN_DICE, (0, 0), blur_px), 1.6)) == {(0, "blurred")}


def test_a_table_that_is_cleared_asks_for_dice(rig):
    film(rig, TEN_DICE, 1)
    bare = cv2.copyMakeBorder(TEN_DICE[:150], 0, 300, 0, 0, cv2.BORDER_REFLECT)
    assert film(rig, bare, 1.6)[-1] == (0, "no-dice")


def pictured(*dice):
    """White squares, on a cloth whose edge runs under the first."""
    image = np.full((300, 600, 3), 30, np.uint8)
    image[:, :100] = 220
    for die in dice:
        cv2.drawMarker(image, (die.x, die.y), (255,) * 3, cv2.MARKER_SQUARE, 20, 20)
    return image, StillTable(0, 600, 300, dice)


def test_nothing_is_said_of_dice_that_have_gone_and_a_slid_die_takes_its_mark_along():
    first, second = Die("1", 100, 100, 40, id=1), Die("2", 300, 100, 40, id=2)
    preview = Preview(pictured()[0]).next(*pictured(first, second))
    assert preview.next(*pictured()).judged() == ([], ["no-dice"])
    slid = replace(second, x=500)
    assert preview.next(*pictured(first, slid)).judged() == ([first, slid], ["good"])


def test_no_hand_is_decided_by_stillness_while_the_camera_is_out(rig):
    rig.type("1 awarded")
    rig.watch("L throws 33356; R throws 44256; R picks 256; R throws 125")
    rig.do(events.Fault("camera", say("phone-silent")), events.Tick(rig.now + 60))
    rig.do(events.Fault("camera", None), events.Tick(rig.now + 61))
    assert len(rig.game.results) == 1
    rig.do(events.Tick(rig.now + 70))
    assert len(rig.game.results) == 2


def test_dice_in_a_view_of_another_shape_are_not_a_throw(rig):
    film(rig, TEN_DICE[:, :400], 1)
    film(rig, TEN_DICE[50:, 400:], 2)
    assert (len(rig.session.match.lying.dice), len(rig.session.match.played)) == (5, 0)


def test_the_seats_are_forgotten_with_the_view(rig):
    throw_from(rig, (90, 270))
    rig.do(events.Pause(True), events.Pause(False))
    assert all(rig.session.snapshot.seats)
    rig.do(events.NewView(), events.Seen(StillTable(rig.now, 720, 1280)))
    assert not any(rig.session.snapshot.seats)


def test_the_qr_code_for_a_camera_fits_the_smallest_terminal(rig, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    link, out = "https://192.168.100.100:8080/phone#123456", io.StringIO()
    terminal = Terminal(out)
    terminal.invite(rig.session.snapshot.words("phone-at", link=link, code="123456"), link, needed=True)
    terminal.draw(rig.panel)
    assert all(text in out.getvalue() for text in (*qr_as_text(link), link))
