from dataclasses import replace

import pytest

from device.service.aiming import AimingCheck
from device.text import Words
from vision.table import Arm, Die, Landed, StillTable

FIVE = tuple(Die("1", 50 * n, 50, 30) for n in range(5))
UNTRIED = AimingCheck()


def throw(number, bearing, **changes):
    return replace(Landed(number, 0, FIVE, 0.9, Arm(bearing)), **changes)


def after(*throws, check=UNTRIED, **about):
    for one in throws:
        check = check.after(StillTable(0, 1280, 720, reports=(one,), **about))
    return check


def keys(check, players=2):
    return [message.key for message in check.said(players)]


def test_it_passes_with_a_whole_throw_from_each_seat():
    throws = throw(1, 350), throw(2, 10), throw(3, 180)
    assert [keys(after(*throws[:n])) for n in range(4)] == [
        ["aim-throw"],
        ["aim-seen", "aim-throw"],
        ["aim-same-seat", "aim-throw"],
        ["aim-passed"],
    ]
    assert after(*throws).seats_seen(3) == 2
    assert keys(after(*(throw(n, 30 * n) for n in range(12))), players=12) == ["aim-passed"]


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"dice": FIVE[:3]}, "Only 3 of the five"),
        ({"dice": FIVE * 2}, "10 dice were seen"),
        ({"dice": (*FIVE[:4], replace(FIVE[4], sure=False, doubt="small"))}, "Lower the camera"),
        ({"thrown": 0.1}, "The cup was not seen"),
        ({"arm": None}, "The arm was not seen"),
    ],
)
def test_a_throw_that_was_not_seen_whole_says_what_to_change(changes, advice):
    check = after(throw(1, 0), throw(2, 180, **changes))
    assert (check.seats_seen(2), advice in Words("en")(check.said(2)[0])) == (1, True)


def test_dice_that_come_into_view_later_complete_their_throw():
    assert keys(after(throw(1, 0, dice=FIVE[:3]), throw(1, 0))) == ["aim-seen", "aim-throw"]


def test_a_camera_that_has_moved_is_checked_again():
    moved = after(throw(2, 180), check=after(throw(1, 0)), new_view=True)
    assert moved.throws == ()
    brought_into_view, thrown = throw(3, 0, arm=None), throw(4, 0, time=2)
    assert after(brought_into_view, thrown, check=moved).throws == (thrown,)
