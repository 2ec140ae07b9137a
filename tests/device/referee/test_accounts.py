"""The model of the camera and of hands by itself, with no game."""

from dataclasses import replace

import pytest

from device.referee.accounts import accounts
from device.referee.layout import Layout, as_thrown
from device.referee.observed import Observed
from device.referee.rates import Rates
from vision.table import Die, Reach, StillTable

HAND = tuple(Die(face, 300 + 70 * n, 300, 44, id=n + 1) for n, face in enumerate("22346"))
THREE = HAND[2]


def likeliest(new, gone_first=False, stop=None):
    """The three is replaced by a new die, by an arm that stops at `stop`, or by none."""
    rest = tuple(die for die in HAND if die is not THREE)
    observed = Observed().next(StillTable(0, 1280, 720, HAND, reaches=(Reach(1, 0, (0, 300)),)))
    if gone_first:
        observed = observed.next(StillTable(2, 1280, 720, rest))
    new = replace(new, id=9)
    reaches = (Reach(2, 3, (0, 300), (stop,), frozenset({9})),) if stop else ()
    observed = observed.next(StillTable(4, 1280, 720, (*rest, new), reaches=reaches))
    return accounts(Rates(), observed, Layout((as_thrown(HAND), ())), observed.lots([new])[0])[0].why.strip(
        "; "
    )


@pytest.mark.parametrize(
    ("new", "gone_first", "stop", "why"),
    [
        (replace(THREE, face="5", y=600), True, (440, 600), "1 thrown"),
        (replace(THREE, y=600), False, (440, 600), "1 moved"),
        (replace(THREE, face="4", y=320), False, (440, 300), "1 turned over"),
        (replace(THREE, face="5", y=320), False, (440, 300), "turned to another face"),
        (replace(THREE, face="5", y=410), False, (1000, 300), "a 3 knocked to 5"),
        (replace(THREE, face="4"), False, None, "a 3 read as 4"),
        (THREE, True, None, "1 never moved"),
    ],
)
def test_the_likeliest_account(new, gone_first, stop, why):
    assert likeliest(new, gone_first, stop) == why
