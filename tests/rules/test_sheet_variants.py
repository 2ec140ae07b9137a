"""The house rules of the score sheets, and the law that was put right."""

import pytest

from rules import house
from rules.notation import record
from tests.helpers import after, refusal, setup_of

SCRATCHED = "Ana skips generala; Beto skips 1; Ana throws 44444"
# As the release with the former S6 exported it.
FORMER = """cacho 1
game: generala
players: Ana, Beto
rules: outright=true
date: 2026-03-14T21:00:00

Ana skips generala
Beto skips 1
Ana throws 44444
"""


def played(text):
    read = record.read(text)
    game = read.setup.start()
    for move in read.moves:
        game, _ = game.play(move)
    return game


@pytest.mark.parametrize(
    ("game", "rule", "turn", "usual", "points"),
    [
        ("generala", "generala_points=60", "throws 12333; Ana rerolls 33333; Ana scores generala", 50, 60),
        ("generala", "servida_bonus=10", "throws 22333; Ana scores full", 35, 40),
        ("generala", "ace_as_two=true", "throws 11345; Ana scores escalera", 0, 25),
        ("generala", "ace_as_two=true", "throws 12456; Ana scores escalera", 0, 0),
        ("generala", "any_five=true", "throws 12456; Ana scores escalera", 0, 25),
        ("generala", "any_five=true", "throws 11345; Ana scores escalera", 0, 0),
        ("alalay", "de_mano_again=true", "throws 12466; Ana rerolls 22333; Ana scores full", 30, 35),
        ("alalay", "de_mano_again=true", "throws 12466; Ana keeps 2 throws 2333; Ana scores full", 30, 30),
    ],
)
def test_what_a_turn_scores(game, rule, turn, usual, points):
    always = "volteo=optional" if game == "alalay" else ""
    games = (setup_of(game, f"{always} {one}").start() for one in ("", rule))
    assert [after(one, f"Ana {turn}").score[0] for one in games] == [usual, points]


def test_the_doble_is_twice_the_generala():
    game = setup_of("generala", "generala_points=60 outright=false", 1).start()
    assert after(game, "Ana throws 33333; Ana scores generala; Ana throws 22222; decide").score == (180,)


@pytest.mark.parametrize(("game", "rule"), [("generala", "doble=false"), ("alalay", "grandes=1")])
def test_ten_boxes_are_ten_rounds(game, rule):
    nine = after(setup_of(game, rule, 1).start(), "Ana skips;" * 9)
    assert (nine.over, after(nine, "Ana skips").over) == (False, True)


def test_all_five_again_owe_no_volteo_and_are_no_dormida():
    again = "Ana throws 12466; Ana rerolls 33333; Ana scores grande"
    game = after(setup_of("alalay", "de_mano_again=true").start(), again)
    assert (game.score, game.over) == ((50, 0), False)
    assert refusal(setup_of("alalay").start(), again) == ("S3", "volteo-owed")


def test_a_servida_does_not_win_for_one_who_has_scratched_his_generala():
    start = setup_of("generala").start()
    game = after(start, SCRATCHED)
    assert (game.over, after(game, "decide").score) == (False, (45, 0))
    assert after(start, "Ana skips generala; Beto throws 44444").winner == 1
    assert after(setup_of("alalay").start(), SCRATCHED.replace("generala", "grande")).winner == 0


@pytest.mark.parametrize("spanish", [False, True])
def test_a_record_of_the_former_law_keeps_its_result_however_often_it_is_exported(spanish):
    read = record.read(FORMER)
    assert played(FORMER).winner == played(record.write(read.setup, read.moves, spanish=spanish)).winner == 0


def test_any_other_record_and_any_new_match_has_todays_law():
    former = record.read(FORMER)
    assert not played(FORMER.replace("rules: outright=true\n", "")).over
    assert not played(record.write(setup_of("generala"), former.moves)).over
    assert house.for_a_new_match(former.setup.house) == setup_of("generala").house != former.setup.house
