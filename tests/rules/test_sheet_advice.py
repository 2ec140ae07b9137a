"""The solver against published figures, and against a plain search of every way to play."""

from functools import cache
from random import Random

import pytest

from device.text import Words
from rules import keeps, moves
from rules.dice import PIPS, in_order
from rules.sheet.account import ledger
from rules.sheet.solver import solved
from tests.helpers import after, setup_of


def start(game, rules="", seats=1):
    return setup_of(game, f"outright=false {rules}", seats).start()


def with_open(game, *names):
    return after(game, ";".join(f"Ana skips {box.name}" for box in game.terms.boxes if box.name not in names))


@pytest.mark.parametrize(("game", "worth"), [("alalay", 210.930764), ("generala", 162.469468)])
def test_a_blank_sheet(game, worth):
    terms = start(game).terms
    assert solved(terms).expected(terms.blank) == pytest.approx(worth, abs=1e-6)


def test_the_generala_alone_is_fifty_times_the_chance_of_five_alike():
    game = with_open(start("generala"), "generala")
    assert solved(game.terms).expected(game.sheet) == pytest.approx(2.301432, abs=1e-6)


def test_a_sheet_is_solved_once_whether_or_not_a_dormida_wins():
    assert solved(start("alalay").terms) is solved(setup_of("alalay").house.terms)


def searched(terms, sheet):
    """What a sheet is worth, from nothing but the laws' words. Two open boxes are enough for it."""

    @cache
    def between(sheet):
        return keeps.outcomes("") @ landing(sheet, terms.throws - 1) if None in sheet else 0

    @cache
    def landing(sheet, left, first=True):
        return [
            max(
                stopping(sheet, hand, first),
                max(keeps.options(hand)[1:] @ landing(sheet, left - 1, False)) if left else 0,
                keeps.outcomes("") @ landing(sheet, left - 1, terms.de_mano_again) if left else 0,
            )
            for hand in keeps.HANDS
        ]

    @cache
    def written(sheet, dice, box, bonus):
        points = box.worth(dice) * bool(not box.needs or terms.held(sheet, terms.box(box.needs)))
        points += bonus * (points > 0)
        return points + between(terms.filled(sheet, box, int(points > 0)))

    def stopping(sheet, hand, first):
        turned = {
            in_order(str(7 - int(face)) if which >> n & 1 else face for n, face in enumerate(hand))
            for which in range(32)
            if which.bit_count() in terms.volteos
        }
        boxes = terms.open_boxes(sheet)
        ways = [(dice, box, 0) for dice in turned for box in boxes]
        ways += [
            (hand, box, box.bonus) for box in boxes if first and box.name not in PIPS and box.worth(hand)
        ]
        return max(written(sheet, *way) for way in ways)

    return between(sheet)


@pytest.mark.parametrize(
    ("game", "rules", "boxes"),
    [
        ("alalay", "", "full 3"),
        ("alalay", "volteo=optional", "escalera grande2"),
        ("generala", "", "generala doble"),
        ("alalay", "de_mano_again=true grandes=1", "escalera full"),
        (
            "generala",
            "doble=false generala_points=60 servida_bonus=10 ace_as_two=true any_five=true",
            "escalera",
        ),
    ],
)
def test_it_agrees_with_a_plain_search(game, rules, boxes):
    game = with_open(start(game, rules), *boxes.split())
    assert solved(game.terms).expected(game.sheet) == pytest.approx(searched(game.terms, game.sheet))


@pytest.mark.parametrize("name", ["alalay", "generala"])
def test_the_advice_for_each_first_throw_adds_up_to_the_sheets_worth(name):
    game = with_open(start(name), "2", "6", "escalera", "poker", "grande", "generala", "doble")
    advised = [game.play(moves.Throw(0, hand))[0].advice().best.expected for hand in keeps.HANDS]
    assert keeps.outcomes("") @ advised == pytest.approx(solved(game.terms).expected(game.sheet))


def test_all_five_again_are_advised_at_their_worth_de_mano():
    game = after(with_open(start("alalay", "de_mano_again=true grandes=1"), "escalera"), "Ana throws 66666")
    again = [game.play(moves.Reroll(0, "", hand))[0].advice().best.expected for hand in keeps.HANDS]
    assert (max(again), game.advice().best.keep) == (25, "")
    assert game.advice().best.expected == pytest.approx(keeps.outcomes("") @ again)


def test_after_one_volteo_it_never_advises_turning_that_die_back():
    game = after(with_open(start("alalay"), "escalera"), "Ana throws 23456; Ana turns 2")
    assert (game.advice().best.turn, game.advice().best.expected) == ("5", 20)  # the other 5
    game = after(with_open(start("alalay"), "grande"), "Ana throws 66666; Ana turns 6")
    assert game.advice().best.expected == 0


def best_play(game, rng):
    while not game.over:
        game, _ = game.play(moves.Throw(0, in_order(rng.choices(PIPS, k=5))))
        while (best := game.advice().best).box is None:
            game, _ = game.play(moves.Reroll(0, best.keep, in_order(rng.choices(PIPS, k=5 - len(best.keep)))))
        game = after(
            game, ";".join([*(f"Ana turns {face}" for face in best.turn), f"Ana scores {best.box.name}"])
        )
    return game


@pytest.mark.parametrize(("name", "worth"), [("alalay", 210.930764), ("generala", 162.469468)])
def test_one_who_takes_the_advice_gives_nothing_away(name, worth):
    game = best_play(start(name), Random(1))
    shares, costliest = ledger(game, 0)
    expected = {"start": worth, "dice": game.score[0] - worth, "choices": 0, "table": 0, "unplayed": 0}
    assert (shares, costliest) == (pytest.approx(expected, abs=1e-6), None)


def test_the_account_parts_luck_from_choices_and_finds_the_costliest():
    game = with_open(start("generala"), "generala")
    before = ledger(game, 0).shares
    # With a generala in her hand she throws one die twice, which gets it back 11 times in 36. It fails.
    game = after(game, "Ana throws 44444; Ana keeps 4444 throws 1; Ana keeps 4444 throws 2; decide")
    shares, worst = ledger(game, 0)
    assert shares["choices"] - before["choices"] == pytest.approx(-50 * 25 / 36)
    assert shares["dice"] - before["dice"] == pytest.approx(50 * 25 / 36 - 2.301432)
    assert Words("en")(worst.what) == "Round 11, with 44444: better to score Generala than to keep 4444"
    assert (before["dice"], before["choices"]) == pytest.approx((0, 2.301432 - 162.469468), abs=1e-5)


@pytest.mark.parametrize(
    "altered", ["guess Ana turns 1", "Ana allowed 66662; Ana keeps 6666 throws 2; Ana turns 2"]
)
def test_what_the_table_or_a_guess_altered_is_neither_dice_nor_choices(altered):
    game = after(start("alalay", seats=2), f"Ana throws 66612; {altered}; Ana scores poker; set score 47-0")
    shares = ledger(game, 0).shares
    assert (shares["dice"], shares["choices"], sum(shares.values())) == pytest.approx((0, 0, 47))
