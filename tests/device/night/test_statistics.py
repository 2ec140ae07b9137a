from dataclasses import replace

import pytest

from device.journal.match import Equipment
from device.match import events
from device.night import fairness, league, tables
from device.night.fairness import Fairness
from device.night.night import Night
from device.text import Words
from rules.rulings import say
from rules.setup import Setup
from tests.helpers import match_after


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


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((5,) * 6, say("fair-so-far", count=30)),
        ((50,) * 6, say("fair", count=300)),
        ((5, 8, 9, 8, 10, 20), say("fair-unusual", count=60, times=50)),
        ((5, 5, 5, 5, 5, 35), say("fair-suspect", count=60, times=1000)),
    ],
)
def test_the_verdict_says_how_often_fair_dice_would_do_so(counts, verdict):
    assert Fairness("Ana", "123456", counts).verdict == verdict


def test_poker_dice_are_counted_by_their_own_faces():
    ana, beto = fairness.of(match_after("1 throws AAKQ9", "cubilete"))
    assert (ana.faces, ana.counts, beto.counts) == ("AKQJT9", (2, 1, 1, 0, 0, 1), (0,) * 6)


def outcomes(text):
    """Such as "Ana 2 Beto 1; Ana 0 Caro 0". Those with the best score share the match."""
    for words in map(str.split, text.split(";")):
        names, score = tuple(words[::2]), [*map(int, words[1::2])]
        best = [seat for seat, one in enumerate(score) if one == max(score)]
        summary = {"game": "generala", "players": names, "score": score, "over": True}
        summary |= {"winner": None, "drawn": best} if best[1:] else {"winner": best[0]}
        yield replace(league.Outcome.of("", "", summary), people=names)


def rows(table):
    return [(row.name, row.won, row.drawn, row.lost, row.points) for row in table]


def test_the_league_goes_by_points_and_then_by_what_was_scored():
    played = outcomes("Ana 0 Dani 1; Ana 1 Beto 1; Ana 1 Beto 1 Caro 0; Caro 5 Ana 0; Ana 2 Beto 9 Eva 9")
    assert rows(league.table(played)) == [
        ("Beto", 0, 3, 0, 3),
        ("Caro", 1, 0, 1, 3),
        ("Dani", 1, 0, 0, 3),
        ("Ana", 0, 2, 3, 2),
        ("Eva", 0, 1, 0, 1),
    ]


def test_head_to_head_leaves_out_matches_that_a_third_player_won():
    played = outcomes("Ana 1 Caro 0; Ana 1 Caro 1 Beto 0; Ana 0 Caro 1; Ana 2 Beto 1 Dani 3; Beto 1 Caro 0")
    assert rows(league.head_to_head("Ana", played)) == [
        ("Caro", 1, 1, 1, 4),
        ("Beto", 1, 0, 0, 3),
        ("Dani", 0, 0, 1, 0),
    ]


def test_the_table_for_a_terminal_is_in_columns_and_numbers_players_in_its_language():
    assert tables.as_lines(league.table(outcomes("Ana 0 X 1")), Words("en"))[1:] == [
        "X          1    1      0     0       3",
        "Ana        1    0      0     1       0",
    ]
    assert "Jugador 2" in tables.as_lines([league.Standing("", "Player 2")], Words("es"))[1]
