"""What one report may have been, before any game says what that means."""

from dataclasses import replace

import pytest

from device.referee import accounts
from device.referee.layout import Layout, as_thrown, counted
from device.referee.observed import Observed, faces_of
from vision.table import Arm, Die, Landed, StillTable, Turned

HAND = tuple(Die(face, 100 * n, 100, 40, id=n) for n, face in enumerate("22346", 1))
HELD = Layout((as_thrown(HAND), ()))
THROWN, PUT_DOWN = 0.99, 0.05


def landing(kept, faces, thrown, layout=HELD, laying_out=(), away_s=5, beside=(), x=100):
    """The accounts, by name, of dice that land after all of 22346 but its first `kept` have been picked up.

    A face that is followed by "?" is doubtful.
    """
    dice = tuple(
        Die(face[0], x + 100 * n, 300, 40, sure=face[1:] != "?", id=20 + n)
        for n, face in enumerate(faces.split())
    )
    lot, observed = Landed(19, 10, dice, thrown, Arm(0)), Observed()
    for table in (
        StillTable(0, 900, 600, HAND + beside),
        StillTable(10 - away_s, 900, 600, HAND[:kept] + beside),
        StillTable(10, 900, 600, HAND[:kept] + beside + dice, reports=(lot,)),
    ):
        observed = observed.next(table)
    return {one.why: one for one in accounts.of_landed(observed, layout, lot, laying_out)}


def likeliest(found):
    return max(found.values(), key=lambda one: one.chance).why


def test_the_same_faces_were_put_back_unless_they_were_seen_thrown():
    assert likeliest(landing(2, "3 4 6", PUT_DOWN)) == "3 put back"
    found = landing(2, "3 4 6", THROWN)
    assert found["3 thrown again"].chance > 10 * found["3 put back"].chance
    assert found["3 put back"].gesture is None


def test_other_faces_were_never_put_back():
    assert set(landing(3, "5 5", PUT_DOWN)) == {"2 thrown", "2 thrown again"}


def test_a_die_that_comes_back_with_its_opposite_face_may_have_been_turned_over():
    change = landing(3, "4 1", PUT_DOWN)["1 put down turned over"].gesture
    assert (change.how, counted(change.picked), sorted(counted(change.hand))) == (
        "turned over",
        "6",
        list("12234"),
    )


@pytest.mark.parametrize(("faces", "turned"), [("5 5 4 4 6", 3), ("5 5 4 3 1", 3), ("5 5 4 4 1", None)])
def test_no_more_than_three_dice_are_put_down_turned_over(faces, turned):
    found = [why for why in landing(0, faces, PUT_DOWN) if "turned over" in why]
    assert found == [f"{turned} put down turned over"] * bool(turned)


@pytest.mark.parametrize(
    ("faces", "why", "expected"),
    [
        ("2 2", "2 put back", True),
        ("2 2 3 4 1", "1 put down turned over", True),
        ("2 2 3 4 6", "5 put back", False),
        ("2 5", "1 put down turned over", False),
    ],
)
def test_a_player_who_must_lay_his_dice_out_lays_those_he_keeps_or_all_five_with_a_volteo(
    faces, why, expected
):
    free, obliged = (landing(0, faces, PUT_DOWN, laying_out=sides)[why].chance for sides in ((), (0,)))
    assert obliged > 20 * free if expected else obliged == free


def test_dice_that_follow_part_of_a_throw_were_likelier_held_in_the_hand():
    waits = replace(HELD, waiting=(Landed(9, 8, (Die("5", 0, 0, 40, id=10),), THROWN),))
    alone, following = (
        landing(2, "3 4 6", PUT_DOWN, layout)["3 put back"].chance for layout in (HELD, waits)
    )
    assert following > 5 * alone


def test_only_all_five_are_handed_over():
    assert ["handed over" in landing(kept, " ".join("1" * (5 - kept)), PUT_DOWN) for kept in (0, 1)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("away_s", "hit"), [(0.2, True), (2, False)])
def test_a_die_that_vanished_as_a_throw_landed_may_be_the_nearest_of_that_throw(away_s, hit):
    found = landing(4, "1 1 5", THROWN, away_s=away_s, x=300)
    assert ("2 thrown" in found) == hit
    if hit:
        knocked = found["2 thrown"]
        assert (faces_of(knocked.gesture.lot.dice), knocked.layout.hands[0][-1].die.face) == ("11", "5")
        assert knocked.chance < found["3 thrown"].chance / 10


@pytest.mark.parametrize(
    ("faces", "legible"),
    [("1 1 5?", 2), ("1 5?", 0), ("1 1 1 5? 5?", 3), ("1 1 1 1 1 1", 6), ("1 1 1 1 1 1 1", 0)],
)
def test_a_lot_has_no_account_if_half_is_doubtful_or_it_is_far_too_many(faces, legible):
    assert set(landing(5, faces, THROWN)) == ({f"{legible} thrown"} if legible else set())


def test_ignoring_a_doubtful_die_is_unlikely():
    assert landing(5, "1 1 5?", THROWN)["2 thrown"].chance < landing(5, "1 1", THROWN)["2 thrown"].chance / 10


@pytest.mark.parametrize(
    ("faces", "first_id", "sure", "kept"),
    [("22", 10, True, True), ("25", 10, True, False), ("22", -5, True, False), ("22", 10, False, False)],
    ids=["his faces", "other faces", "there before he threw", "doubtful"],
)
def test_spare_dice_that_make_five_with_a_throw_may_be_those_that_he_kept(faces, first_id, sure, kept):
    spare = tuple(Die(face, 100 * n, 500, 40, sure=sure, id=first_id + n) for n, face in enumerate(faces))
    found = landing(0, "1 1 5", THROWN, replace(HELD, spare=spare), beside=spare)
    assert ("as the five lie" in found) == kept
    if kept:
        change = found["as the five lie"].gesture
        assert (counted(change.stayed), counted(change.picked)) == ("22", "346")
        assert found["as the five lie"].chance < found["3 thrown"].chance


def turned(faces, arm=None, layout=HELD):
    dice = tuple(replace(die, face=face) for die, face in zip(HAND, faces, strict=True) if face != "-")
    return {one.why: one for one in accounts.of_turned(layout, Turned(9, 5, dice, 0.9, arm), 0)}


def test_two_dice_that_exchange_faces_leave_the_hand_as_it_was():
    (account,) = turned("--43-").values()
    assert (account.gesture, counted(account.layout.hands[0])) == (None, "22436")


@pytest.mark.parametrize(
    ("face", "arm", "likely"), [("5", None, True), ("1", None, False), ("5", Arm(0), False)]
)
def test_a_side_face_with_no_arm_seen_may_have_been_thrown(face, arm, likely):
    account = turned(f"----{face}", arm)["thrown at once"]
    assert (account.gesture.how, account.chance > 0.01) == ("thrown", likely)
