"""Who threw, by the arm and by the half. A bearing of 0 is right, 90 down, 180 left and 270 up."""

import pytest

from device.referee.evidence import NewCamera
from device.referee.seats import Seats
from tests.bar import GATHER, R_AHEAD, WatchedBar
from vision.table import Arm, Die, Landed, StillTable

TABLE = StillTable(0, 1000, 600)
LEFT, RIGHT = (200,) * 5, (800,) * 5
RED, BLUE = (40, 40, 200), (200, 60, 40)


def lot(arm=None, across=LEFT):
    return Landed(1, 0, tuple(Die("1", x, 300, 40) for x in across), 1, arm)


def after(throws, count=2, line=None):
    """The seats after these throws, each a seat and a lot."""
    seats = Seats(((),) * count, line)
    for seat, thrown in throws:
        _, seats = seats.after(seat, thrown, TABLE, opens_turn=True)
    return seats


def ring(*arms):
    return after([(seat, lot(arm)) for seat, arm in enumerate(arms)], len(arms))


def named(seats, thrown):
    chances = seats.chances(thrown, TABLE)
    assert sum(chances) == pytest.approx(1)
    return chances.index(max(chances)) if seats.names_someone(thrown, TABLE) else None


@pytest.mark.parametrize(("bearing", "seat"), [(20, 0), (100, 1), (255, 2), (60, None)])
def test_an_arm_names_the_nearest_seat_unless_it_is_between_two(bearing, seat):
    assert named(ring(Arm(0), Arm(120), Arm(240)), lot(Arm(bearing))) == seat


@pytest.mark.parametrize("part", ["skin", "sleeve"])
@pytest.mark.parametrize(
    ("his", "hers"), [(RED, BLUE), ((90, 90, 90), (90, 90, 130)), ((90, 90, 90), (130, 90, 90))]
)
@pytest.mark.parametrize("light", [0.8, 1, 1.2])
def test_neighbours_are_told_apart_by_their_colours_as_the_light_changes(part, his, hers, light):
    seats = ring(Arm(80, **{part: his}), Arm(100, **{part: hers}), Arm(270))
    seen = (Arm(90, **{part: tuple(light * level for level in colour)}) for colour in (his, hers))
    assert [named(seats, lot(arm)) for arm in seen] == [0, 1]
    assert named(seats, lot(Arm(90))) is None


def test_a_colour_does_not_outweigh_the_other_side_of_the_table():
    assert named(ring(Arm(0, RED), Arm(180, BLUE)), lot(Arm(0, BLUE))) == 0


def test_an_arm_like_nobodys_is_that_of_the_player_who_has_not_thrown_yet():
    seats = after([(0, lot(Arm(0))), (1, lot(Arm(120)))], count=3)
    assert [named(seats, lot(Arm(bearing))) for bearing in (0, 120, 240)] == [0, 1, 2]


def test_when_everyone_reaches_from_one_place_no_arm_names_anybody():
    seats = ring(Arm(90), Arm(100), Arm(80))
    for seat, bearing in ((0, 0), (1, 180)) * 4:
        _, seats = seats.after(seat, lot(Arm(bearing)), TABLE, opens_turn=True)
    assert named(seats, lot(Arm(180))) is None


def test_players_who_change_chairs_are_learned_again():
    before, since = ([(0, lot(Arm(a))), (1, lot(Arm(b)))] for a, b in ((0, 180), (180, 0)))
    assert named(after(before * 20 + since * 6), lot(Arm(180))) == 0


@pytest.mark.parametrize(("bearing", "seat"), [(180, 0), (0, 1), (280, 0), (100, 1)])
def test_the_first_player_is_the_one_on_the_left_or_else_above(bearing, seat):
    first, second = (
        after([], line=0.5).chances(lot(Arm(bearing), half), TABLE)[seat] for half in (LEFT, RIGHT)
    )
    assert first + second > 1.2


def test_the_halves_count_for_as_long_as_the_players_keep_to_them():
    tidy = [(0, lot(Arm(180), LEFT)), (1, lot(Arm(0), RIGHT))]
    crossed = [(0, lot(Arm(180), RIGHT)), (1, lot(Arm(0), LEFT))]
    chances = [
        after(throws, line=0.5).chances(lot(None, RIGHT), TABLE)[1]
        for throws in (tidy * 6, (tidy + crossed) * 3, (tidy + crossed) * 3 + tidy * 6)
    ]
    assert chances == pytest.approx([0.97, 0.5, 0.97], abs=0.01)


@pytest.mark.parametrize(
    ("across", "least", "most"),
    [
        (RIGHT, 0.99, 1),
        ((450, 450, 550, 550, 550), 0.8, 0.95),
        ((450, 450, 450, 900, 900), 0.05, 0.2),
        ((450, 900), 0.8, 0.95),
        (LEFT, 0, 0.01),
    ],
)
def test_with_no_arms_a_throw_across_the_line_is_less_surely_that_halfs(across, least, most):
    assert least < after([], line=0.5).chances(lot(None, across), TABLE)[1] < most


def test_the_line_can_be_moved():
    assert named(after([], line=0.1), lot(None, LEFT)) == 1


@pytest.mark.parametrize(("seats", "his", "hers"), [((90, 270), 150, 570), ((0, 180), 300, 980)])
def test_ten_dice_that_land_together_go_to_the_nearer_seats(seats, his, hers):
    bar = WatchedBar(seats=seats).play(R_AHEAD + GATHER)
    for side, faces, far in ((0, "11235", his), (1, "66645", hers)):
        for n, face in enumerate(faces):
            along = 190 + 80 * n
            bar.top.put(side, face, (along + 300, far) if seats[0] else (far, along), spread=0)
    bar.camera.sees_arms = False
    assert bar.see().game.dice == ("11235", "45666")


def test_another_camera_knows_no_seat():
    bar = WatchedBar().play(R_AHEAD)
    bar.scorer.take(NewCamera(0))
    assert bar.scorer.follower.seats == (None, None)
