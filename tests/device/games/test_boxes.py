"""A correction on one player's sheet leaves every other as it was."""

from random import Random

import pytest

from device.journal.match import Equipment, Match, Played
from device.match import corrections, events
from rules.moves import Pick, Throw
from rules.rulings import Refused
from tests.helpers import moves_in, setup_of
from tests.rules.test_properties import steps

THREE_ROUNDS = (
    "Ana throws 55523; Beto throws 12346; Ana throws 66623; Ana scores 6; Beto throws 22234; Beto scores 2;"
    "Ana throws 55546; Beto throws 33312; decide"
)


def match_of(setup, moves):
    return Match("", "", setup, Equipment(), False).rewritten([Played(move, 0) for move in moves], "play")


def corrected(match, command):
    amended = corrections.amended(match, command)
    return corrections.applied(match, amended, len(amended.dropped))


def sheets(match):
    return match.game.position["sheets"]


@pytest.fixture
def match():
    setup = setup_of("generala")
    return match_of(setup, moves_in(THREE_ROUNDS, setup.game))


@pytest.mark.parametrize(
    ("box", "sheet"),
    [
        ("6", {"4": 4, "5": 0, "6": 0}),  # filled since, by name
        ("4", {"4": 0, "5": 15, "6": 18}),  # filled since, as the box on offer
        ("3", {"3": 3, "4": 4, "6": 18}),  # open. Her third turn stays, though it would make 15 in fives
    ],
)
def test_an_old_turn_moves_to_another_box_and_swaps_with_one_filled_since(match, box, sheet):
    assert sheets(match)[0] == {"4": 4, "5": 15, "6": 18}
    assert sheets(corrected(match, events.Insert(Pick(0, box), 1))) == [sheet, sheets(match)[1]]


def test_the_buttons_offer_the_swap_by_name(rig_with):
    rig = rig_with(setup_of("generala"))
    rig.type("Ana throws 55523; Beto throws 12346; Ana throws 66655; Ana scores 6")
    rig.press("M" * 6 + "H")
    rig.choose("Another box", "Swap with Sixes")
    assert sheets(rig.session.match)[0] == {"5": 10, "6": 0}


def test_a_turn_that_never_happened_takes_none_of_anothers_with_it(match):
    struck = corrected(match, events.Strike(0))
    assert sheets(struck)[1] == sheets(match)[1]


@pytest.mark.parametrize("game", ["alalay", "generala"])
@pytest.mark.parametrize("seed", range(10))
def test_no_correction_of_one_player_touches_another_sheet(game, seed):
    setup, rng = setup_of(game, "outright=false", 3), Random(seed)
    match = match_of(setup, [move for _, move, _, _ in steps(setup, seed, 150)])
    made = 0
    for index, one in enumerate(match.played):
        if not isinstance(throw := one.move, Throw):
            continue
        box = rng.choice(match.game.terms.boxes).name
        die = events.CorrectDie(index, throw.seat, throw.dice[0], rng.choice("123456"))
        for command in (events.Insert(Pick(throw.seat, box), index + 1), events.Strike(index), die):
            try:
                after = sheets(corrected(match, command))
            except Refused:
                continue
            made += 1
            assert [*after[: throw.seat], *after[throw.seat + 1 :]] == [
                sheet for seat, sheet in enumerate(sheets(match)) if seat != throw.seat
            ], command
    assert made
