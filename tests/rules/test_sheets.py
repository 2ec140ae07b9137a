"""Laws S1 to S8, in both games."""

from collections import Counter
from itertools import product

import pytest

from rules.dice import PIPS, in_order
from rules.rulings import Refused
from tests.helpers import after, refusal, setup_of


def alalay(text="", rules="", seats=2):
    return after(setup_of("alalay", rules, seats).start(), text)


def generala(text="", rules="", seats=2):
    return after(setup_of("generala", rules, seats).start(), text)


def sheet(game, seat=0):
    return game.position["sheets"][seat]


def test_each_figure_is_made_by_as_many_throws_as_it_should_be():
    throws = Counter(map(in_order, product(PIPS, repeat=5)))
    made = {
        box.name: sum(count for dice, count in throws.items() if box.worth(dice))
        for box in alalay().terms.boxes
        if box.is_a_figure
    }
    assert made == {"escalera": 360, "full": 300, "poker": 156, "grande": 6, "grande2": 6}


@pytest.mark.parametrize(
    ("dice", "box", "servida", "later"),
    [
        ("34561", "escalera", 25, 20),
        ("12346", "escalera", 0, 0),
        ("22555", "full", 35, 30),
        ("55555", "full", 0, 0),
        ("25555", "poker", 45, 40),
        ("55555", "poker", 45, 40),
        ("55555", "generala", 50, 50),
        ("55555", "doble", 0, 0),
        ("25556", "5", 15, 15),
        ("25556", "Quinas", 15, 15),
    ],
)
def test_what_a_box_is_worth(dice, box, servida, later):
    assert generala(f"Ana throws {dice}; Ana scores {box}", "outright=false").score[0] == servida
    assert generala(f"Ana throws 11223; Ana rerolls {dice}; Ana scores {box}").score[0] == later


@pytest.mark.parametrize(("first", "doble"), [("66666", 100), ("66665", 0)])
def test_the_doble_needs_fifty_in_the_generala(first, doble):
    text = f"Ana throws {first}; Ana scores generala; Ana throws 22222; Ana scores doble"
    assert sheet(generala(text, "outright=false", 1))["doble"] == doble


def test_the_opening_ranks_the_one_highest_and_its_order_holds():
    game = generala("Ana tosses 6; Beto tosses 1; Caro tosses 1; Beto tosses 2; Caro tosses 3", seats=3)
    assert game.due == (2, 0, 1)
    game = after(game, "Caro throws 12346; Ana throws 66661; Beto throws 12346")
    assert game.due == (2, 0, 1)
    assert refusal(game, "Ana throws 12346") == ("S1", "out-of-turn")


def test_the_table_sets_the_turn_and_whoever_is_passed_over_has_his_at_the_end():
    game = generala("Ana throws 12346; decide; set captain Caro", seats=3)
    order = []
    while not game.over:
        order.append(game.up_next)
        game = after(game, f"{game.up_next + 1} throws 12346; decide")
    assert order == [2, 0, 1] * 10 + [2, 1]


def test_a_throw_too_many_is_refused():
    twice = "Ana throws 12346; Ana keeps 1 throws 2235"
    assert refusal(alalay(twice), "Ana rerolls 12345") == ("S8", "no-throw-left")
    assert refusal(generala(f"{twice}; Ana rerolls 12345"), "Ana rerolls 12345") == ("S8", "no-throw-left")
    assert refusal(generala(twice), "Ana keeps 6 throws 1234") == ("S2", "not-held")


@pytest.mark.parametrize(
    "text",
    [
        "Ana throws 12346; Ana scores 6",
        "Ana throws 22555; Ana scores 5",  # a full, but not scored as one
        "Ana throws 22555; Ana scores poker",
        "Ana throws 22556; Ana keeps 2255 throws 5; Ana scores full",
        "Ana throws 12346; Beto throws 12346",
        "Ana throws 12346; decide",
    ],
)
def test_a_volteo_is_owed_unless_the_table_says_otherwise(text):
    assert refusal(alalay(), text) == ("S3", "volteo-owed")
    assert len(alalay(text, "volteo=optional").results) == 1


def test_volteos_turn_one_or_two_different_dice_after_the_last_throw():
    game = alalay("Ana throws 12556; Ana turns 2")
    assert game.dice[0] == "15556"
    assert refusal(game, "Ana keeps 555 throws 55") == ("S3", "no-throw-after-volteo")
    assert refusal(game, "Ana turns 4") == ("S3", "not-held")
    assert refusal(game, "Ana turns 1; Ana turns 6") == ("S8", "volteo-too-many")
    assert refusal(alalay("Ana throws 12446; Ana turns 2"), "Ana turns 5") == ("S3", "turned-already")
    assert refusal(generala("Ana throws 12556"), "Ana turns 2") == ("S3", "not-in-this-game")


def test_two_volteos_that_cancel_out_still_lose_the_five_points():
    assert alalay("Ana throws 12345; Ana turns 3; Ana turns 4; Ana scores escalera").score[0] == 20


def test_a_turn_fills_one_open_box():
    game = generala("Ana throws 22555; Ana scores full", seats=1)
    assert refusal(game, "Ana scores 5") == ("S5", "has-scored")
    assert refusal(game, "Ana keeps 555 throws 55") == ("S5", "has-scored")
    assert refusal(game, "Ana throws 33444; Ana scores full") == ("S5", "box-filled")
    with pytest.raises(Refused, match="unknown-box"):
        after(game, "Ana throws 33444; Ana scores grande")


def test_the_next_throw_fills_the_box_that_was_picked_or_else_scores_most():
    assert sheet(generala("Ana throws 12255; Beto throws 12346")) == {"5": 10}
    assert sheet(generala("Ana throws 12255; Ana picks 1; Beto throws 12346")) == {"1": 1}
    assert sheet(generala("Ana throws 12255; Ana picks 1; Ana rerolls 12366; decide")) == {"6": 12}
    assert sheet(generala("Ana throws 22216; decide")) == {"2": 6}  # the sixes could hold more


def test_a_turn_that_was_only_taken_to_be_over_can_go_on():
    game = generala("Ana throws 12255; decide; Ana keeps 2255 throws 5")
    assert (game.score, len(game.results), game.to_move) == ((0, 0), 0, 0)
    assert sheet(after(game, "decide")) == {"full": 30}


def test_picking_again_moves_a_turn_that_is_written():
    game = generala("Ana throws 22555; Ana scores full; Ana picks 5")
    assert (sheet(game), len(game.results), game.to_move) == ({"5": 15}, 1, 1)


def test_a_dormida_wins_at_once_and_only_on_a_first_throw():
    game = alalay("Ana throws 15555; Ana scores poker; Beto throws 22222")
    assert (game.over, game.winner, game.score) == (True, 1, (45, 0))
    assert refusal(game, "Beto scores grande") == ("S7", "match-over")
    assert not alalay("Ana throws 12222; Ana keeps 2222 throws 2").over
    assert alalay("Ana throws 22222; Ana scores grande2", "outright=false").score == (50, 0)


def test_a_skip_scratches_the_cheapest_box_unless_one_is_named():
    game = generala("Ana skips; Ana skips; Ana skips generala; Ana skips", seats=1)
    assert sheet(game) == {"1": 0, "2": 0, "generala": 0, "doble": 0}
    assert refusal(generala("Ana skips"), "Ana skips") == ("S1", "nothing-to-skip")


def test_a_skip_that_is_said_early_leaves_the_turn_in_play_open():
    game = generala("Ana throws 12346; Beto skips; Ana keeps 1234 throws 5; decide", seats=3)
    assert (game.score, game.to_move) == ((20, 0, 0), 2)


def test_only_those_with_the_highest_total_draw():
    rounds = "Ana throws 12346; Beto throws 12346; Caro skips;" * 11
    game = generala(f"{rounds} decide", seats=3)
    assert (game.over, game.winner, game.score, game.position["drawn"]) == (True, None, (16, 16, 0), [0, 1])


def test_one_who_leaves_keeps_his_points_and_cannot_win():
    game = generala("Ana throws 15555; Beto throws 12346; Ana leaves", seats=3)
    assert (game.over, game.to_move) == (False, 1)
    game = after(game, "Beto leaves")
    assert (game.winner, game.score) == (2, (45, 0, 0))


def test_a_newcomer_plays_all_eleven_rounds_so_must_come_in_the_first():
    game = generala("Ana throws 12346; Beto throws 12346; Caro joins after Ana")
    assert (game.due, game.seated) == ((2,), (0, 2, 1))
    assert refusal(game, "Caro throws 12346; decide; Dani joins") == ("S1", "too-late-to-join")


def test_the_table_has_the_last_word():
    game = alalay("Ana throws 12346; Ana fouls turned 12345; Ana allowed 12345; Ana scores escalera")
    assert (game.score, game.fouls) == ((20, 0), 1)
    assert after(game, "set score 120-7; Beto throws 22555; decide").score == (120, 42)
    assert after(game, "Beto throws 12346; void").awaited().key == "await-throw"
