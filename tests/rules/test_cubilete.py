from collections import Counter
from itertools import product

import pytest

from rules.cubilete import ranking
from tests.helpers import after, refusal, setup_of

THROWS = ["".join(throw) for throw in product("AKQJT9", repeat=5)]
ROUND = "Ana throws QQJT9; Beto throws KKKT9; Caro throws JJJT9; decide;"


def start(rules="", text=""):
    return after(setup_of("cubilete", rules, 3).start(), text)


def test_counts_over_all_throws():
    assert Counter(ranking.group(throw).size for throw in THROWS) == {
        1: 120,
        2: 2700,
        3: 3500,
        4: 1300,
        5: 156,
    }
    assert Counter(filter(None, map(ranking.carabina, THROWS))) == {
        "aces": 1,
        "naturales": 1,
        "no-naturales": 30,
    }


def test_c1_the_opening():
    assert start("", "Ana tosses Q; Beto tosses 9; Caro tosses A").leader == 2
    assert start("", "Ana tosses 9; Beto tosses K; Caro tosses K; Beto tosses T; Caro tosses J").leader == 2
    assert start("", "Ana throws QQJT9").leader == 0
    assert refusal(start(), "Beto tosses A") == ("C1", "out-of-turn")


def test_c2_a_turn():
    game = start("", "Ana throws QQJT9; Ana keeps QQ throws KK9; Ana keeps KK throws KJ9")
    assert (game.in_turn, game.up_next, game.dice[0]) == (False, 1, "KKKJ9")
    assert refusal(game, "Caro throws QQJT9") == ("C2", "out-of-turn")
    assert refusal(start("", "Ana throws QQJT9"), "Ana keeps KK throws KKK") == ("C2", "not-held")


def test_c2_opener_limits():
    turns = "Ana throws QQJT9; Ana keeps QQ throws QT9; Beto throws JJT99; Beto keeps JJ throws T99"
    assert start("opener_limits=false", turns).throws_left == 1
    assert refusal(start("opener_limits=true", turns), "Beto keeps 99 throws 999") == ("C2", "no-throw-left")


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("QQQQ9", "KKKJ9"),
        ("KKKJ9", "QQQJ9"),
        ("9999K", "KKKQQ"),
        ("AAAT9", "QQQJ9"),
        ("AKKQQ", "QQQKK"),
        ("16623", "55542"),
    ],
)
def test_c3_ranking(better, worse):
    verdict = ranking.judge([worse, better], first_holds=True)
    assert (verdict.winner, verdict.ruling.law, verdict.points) == (1, "C3", 1)


def test_c4_a_pata_and_the_lead():
    game = start("", ROUND)
    assert (game.score, game.up_next) == ((0, 1, 0), 1)
    assert start("", "Ana throws QQQQQ; decide").results == ()


def test_c5_ties():
    tie = "Ana throws KKKT9; Beto throws QQJT9; Caro throws AKKQQ; decide;"
    assert start("ties=first-holds", tie).score == (1, 0, 0)
    again = start("ties=roll-off", tie + "Ana throws JJT9K; Caro throws JJQT9;")
    assert (again.score, again.up_next) == ((0, 0, 0), 0)
    assert refusal(again, "Ana throws JJT9K; Ana keeps JJ throws JJJ") == ("C2", "no-throw-left")
    assert after(again, "Ana throws JJT9K; Caro throws QQJT9").score == (0, 0, 1)


@pytest.mark.parametrize(("dice", "points"), [("AAAAA", 10), ("KKKKK", 5), ("AKKKK", 2), ("AAAAK", 2)])
def test_c6_a_carabina_ends_the_round(dice, points):
    game = start("patas=20", f"Ana throws QQQQQ; Beto throws {dice}")
    assert (game.score, game.results[0].dice[2], game.leader) == ((0, points, 0), None, 1)
    assert game.over == (points == 10)


def test_c6_five_aces_win_even_from_behind():
    assert start("patas=30", "set score 0-25-0; Ana throws AAAAA").winner == 0


def test_c7_the_game():
    assert not start("", "set score 0-8-0;" + ROUND).over
    game = start("", "set score 0-9-0;" + ROUND)
    assert (game.winner, game.next_leader, start("patas=1", ROUND).winner) == (1, 1, 1)
    assert refusal(game, "Beto throws QQJT9") == ("C7", "match-over")


def test_c8_a_fourth_throw_is_void():
    game = start("", "Ana throws QQJT9; Ana rerolls KQJT9; Ana rerolls JJT9K")
    assert refusal(game, "Ana rerolls AAAAA") == ("C8", "no-throw-left")
    assert after(game, "Ana fouls reroll AAAAA").dice == game.dice


def test_a_last_player_taken_to_have_stopped_may_throw_on():
    game = start("", ROUND + "Caro keeps JJJ throws J9; decide")
    assert (game.score, len(game.results)) == ((0, 0, 1), 1)
