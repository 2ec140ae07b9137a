import pytest

from device.journal.match import Equipment
from device.match import events
from device.night import fairness, league
from device.night.fairness import Fairness
from device.night.night import Night
from rules.setup import Setup


@pytest.mark.parametrize(
    ("counts", "p", "key"),
    [
        ((4, 4, 4, 4, 4, 9), None, "fair-too-few"),
        ((10,) * 6, 1, "fair-so-far"),
        ((5, 8, 9, 8, 10, 20), 0.0199, "fair-unusual"),
        ((100, 100, 100, 100, 90, 110), 0.8491, "fair"),
        ((5, 5, 5, 5, 5, 35), 0, "fair-suspect"),
    ],
)
def test_the_chi_square_test(counts, p, key):
    result = Fairness("Ana", "123456", counts)
    assert (result.p_value, result.verdict.key) == (pytest.approx(p, abs=1e-4), key)


def test_kept_turned_and_void_dice_do_not_count(rig):
    rig.type(
        "1 tosses 2; 1 throws 11126; 2 throws 44456; 1 keeps 111 throws 33; 1 turns 3; 1 fouls turned 11111"
    )
    assert fairness.of(rig.session.match)[0].counts == (3, 2, 2, 0, 0, 1)


def test_the_evening_and_the_league_go_by_name(rig):
    for names in (("José", "Ana"), ("ana", "JOSE"), ("Ana", "José")):
        rig.do(events.NewMatch(Setup.agree("futbol", names, rules=["goals=1"]), Equipment()))
        rig.type("set ball 4; 1 throws 11111; 2 throws 22346; decide")
    match = rig.session.match
    assert fairness.of(match, fairness.evening_of(match, rig.journal.archive))[0].counts == (
        10,
        2,
        1,
        1,
        0,
        1,
    )
    rows = league.table(Night.stored(rig.journal.archive).results("futbol"))
    assert [(row.name, row.played, row.won, row.points) for row in rows] == [
        ("Ana", 3, 2, 6),
        ("José", 3, 1, 3),
    ]
