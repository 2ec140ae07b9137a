import cv2
import numpy as np
import pytest

from tests.helpers import FIXTURES
from vision.errors import VisionError
from vision.sources.cameras import Lens
from vision.sources.phone import Phone, Posted

TABLE = cv2.resize(cv2.imread(str(FIXTURES / "rendered-match" / "002.jpg")), (320, 180))
AHEAD_S = 1.7e9  # the phone's clock, of ours


def jpeg_of(image):
    return cv2.imencode(".jpg", np.ascontiguousarray(image))[1].tobytes()


class Table:
    def __init__(self):
        self.now = 0.0
        self.phone = Phone(Lens(width=320, fps=10), lambda: self.now, patience_s=0)

    def post(self, now, late_s=0.0, sender="a", degrees=0, image=TABLE):
        self.now = now
        return self.phone.receive(Posted(sender, AHEAD_S + now - late_s, degrees, jpeg_of(image)))

    def take(self):
        try:
            return self.phone.frame(self.now)
        except VisionError as error:
            return error.key


@pytest.fixture
def table():
    return Table()


def test_a_frame_keeps_the_time_that_it_was_taken_and_only_the_newest_waits(table):
    table.post(0)
    table.post(0.5, late_s=0.3)
    table.now = 0.6
    assert table.take().age_s == pytest.approx(0.4, abs=1e-3)
    assert table.take() == "phone-silent"


@pytest.mark.parametrize(
    ("now", "late_s", "used"),
    [(1.1, 0, True), (1.01, 0, False), (3, 1.5, False), (1.2, 0.5, False)],
    ids=["in time", "too soon", "stale", "out of order"],
)
def test_which_frames_are_used(table, now, late_s, used):
    table.post(1)
    assert table.post(now, late_s) == used


def test_a_phone_whose_clock_stopped_while_it_slept_is_heard_again(table):
    assert table.take() == "phone-missing"
    table.post(0)
    assert [table.post(now, late_s=3) for now in (3.5, 4.5, 5.5)] == [False, False, True]
    assert table.take().age_s == pytest.approx(0, abs=1e-3)


def test_one_phone_sends_at_a_time(table):
    table.post(0)
    with pytest.raises(VisionError, match="phone-taken"):
        table.post(4, sender="b")
    assert table.post(6, sender="b", late_s=1000)
    with pytest.raises(VisionError, match="phone-taken"):
        table.post(7)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff\xd8\xff",
        cv2.imencode(".png", TABLE)[1].tobytes(),
        jpeg_of(TABLE[:8]),
        jpeg_of(TABLE.repeat(2, 1)),
    ],
    ids=["empty", "cut short", "a PNG", "tiny", "too wide"],
)
def test_what_is_not_a_frame_is_refused_and_holds_no_place(table, body):
    with pytest.raises(VisionError, match="phone-frame"):
        table.phone.receive(Posted("b", 0, 0, body))
    assert table.post(0)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_screen_that_turns_is_a_fault_and_then_the_table_is_the_same_way_up(table, quarters):
    for now in (0, 1, 2):
        table.post(now)
        before = table.take().image
    turned = {"degrees": 90 * quarters, "image": np.rot90(TABLE, quarters)}
    table.post(3, **turned)
    assert table.take() == "phone-turned"
    table.post(4.5, **turned)
    assert cv2.absdiff(table.take().image, before).mean() < 3


def test_a_phone_that_now_sees_another_view_is_taken_as_it_is(table):
    upright = cv2.resize(TABLE[:, :100], (180, 320))
    for now, image in ((0, TABLE), (1, upright), (2.5, upright)):
        table.post(now, image=image)
        shot = table.take()
    assert shot.image.shape == upright.shape


def seen_through(table, pictures):
    shots = []
    for number, picture in enumerate(pictures):
        table.post(number / 5, image=picture)
        shots.append(table.take().image)
    return shots


@pytest.mark.parametrize("between", [[], [0 * TABLE]], ids=["at once", "after a black frame"])
def test_a_picture_that_turns_over_unannounced_is_turned_back_from_its_first_frame(table, between):
    over = np.rot90(TABLE, 2)
    shots = seen_through(table, [TABLE] * 7 + between + [over] * 7 + between + [TABLE])
    assert max(cv2.absdiff(shot, TABLE).mean() for shot in shots if shot.any()) < 3


def test_play_on_a_plain_cloth_is_never_taken_for_a_turn(table):
    cloth = np.full_like(TABLE, (40, 110, 30))
    left, right = (cv2.circle(cloth.copy(), at, 40, (120, 150, 205), -1) for at in ((20, 90), (290, 60)))
    pictures = [cloth, left, left, cloth, right, left, right, TABLE, cloth]
    assert (
        max(cv2.absdiff(*pair).mean() for pair in zip(seen_through(table, pictures), pictures, strict=True))
        < 3
    )
