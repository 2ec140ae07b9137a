"""Which of the dice on the table are taken for hands, when the players ask to have them judged."""

from dataclasses import replace

import pytest

from device.referee.lying import hands_lying
from device.referee.observed import faces_of
from tests.bar import R_AHEAD, Bar, WatchedBar


def hands(bar):
    follower = bar.scorer.follower
    found = hands_lying(follower.histories[0], follower.observed.table)
    return [(one.side, "".join(sorted(faces_of(one.dice))), one.on_the_board) for one in found]


def paused(game="futbol"):
    bar = Bar(game)
    bar.scorer.pause(True)
    return bar


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("", []),
        ("L throws 22346", [(0, "22346", False)]),
        ("R throws 22346", [(1, "22346", False)]),
        ("L throws 22346; R throws 55", [(0, "22346", False)]),
        ("L throws 554; R throws 22346", [(0, "455", False), (1, "22346", False)]),
        (
            "R throws 11111; R gathers; R throws 22346; L throws 55346",
            [(0, "34556", False), (1, "22346", False)],
        ),
    ],
)
def test_dice_that_nobody_holds_are_of_the_half_on_which_they_lie(script, expected):
    assert hands(paused().play(script)) == expected


def test_where_the_dice_go_round_there_is_one_hand():
    assert hands(paused("cubilete").play("R throws 22346; L throws 554")) == [(0, "22346", False)]


@pytest.mark.parametrize("seed", range(4))
def test_hands_on_the_board_keep_their_dice_and_their_owners_wherever_they_lie(seed):
    bar = WatchedBar(seed=seed).play(R_AHEAD + "L slides 22; R slides 55")
    assert hands(bar) == [(0, "22346", True), (1, "34556", True)]
    for side, who in enumerate("RL"):
        alone = WatchedBar(seed=seed).play(f"{R_AHEAD} {who} gathers")
        assert [hand[0] for hand in hands(alone)] == [side]


def test_a_doubtful_thing_among_five_legible_dice_is_left_out():
    bar = paused()
    list(bar.top.throw(0, "22346"))
    *five, far = [*bar.top.dice[:4], bar.top.put(0, "6", (100, 100)), bar.top.dice[4]]
    assert hands(bar.see([*five, replace(far, face="1", confidence=0.5, sure=False)])) == [
        (0, "22346", False)
    ]
