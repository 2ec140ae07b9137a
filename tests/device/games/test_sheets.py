"""The games on a score sheet at the table: the camera, the buttons and the panel together."""

import pytest

from device.match import events, hints
from device.panel import screens
from device.panel.screens.canvas import PAGE_S, Canvas
from device.web import views
from tests.bar import WatchedBar
from tests.helpers import setup_of
from tests.rig import assert_looks_like


@pytest.fixture
def table(rig_with):
    def with_game(game, rules="", seats=2, **more):
        return rig_with(setup=setup_of(game, rules, seats), **more)

    return with_game


def sheets(rig):
    return rig.game.position["sheets"]


def board(rig):
    return views.state(rig.session.snapshot)["board"]


def test_the_box_that_scores_most_is_offered_and_the_next_throw_writes_it(table):
    rig = table("alalay")
    rig.watch("L throws 12466; L picks 24; L throws 35")
    assert (board(rig)["offer"], rig.session.snapshot.awaited.key) == (None, "await-owed-volteo")
    rig.watch("L turns 1")
    assert (board(rig)["offer"], sheets(rig)) == ("6", [{}, {}])
    rig.watch("L gathers; L throws 22345")
    assert (sheets(rig), rig.game.to_move) == ([{"6": 18}, {}], 1)


def test_with_no_arm_seen_five_fresh_dice_are_the_same_players_while_he_has_a_throw(table):
    rig = table("generala")
    rig.watch("L throws 22555; L gathers; L throws 11346; L gathers; L throws 23445")
    assert (rig.game.turn.seat, rig.game.throws_left) == (0, 0)
    rig.watch("L gathers; L throws 11166")
    assert (sheets(rig), rig.game.turn.seat) == ([{"4": 8}, {}], 1)


def watched(game, *turns):
    """Each turn is a seat and the dice that it throws afresh."""
    bar = WatchedBar(game, seats=(0, 120, 240))
    for seat, dice in turns:
        bar.by(seat).play(f"L gathers; L throws {dice}")
    return bar


def test_arms_tell_a_player_who_stops_from_one_who_throws_all_five_again():
    bar = watched("generala", (0, "22555"), (1, "11346"), (1, "24466"), (2, "13345"))
    assert bar.game.position["sheets"] == [{"full": 35}, {"6": 12}, {}]


def test_a_seat_that_is_passed_over_has_skipped_unless_it_throws_next():
    bar = watched("generala", (0, "1"), (1, "2"), (2, "3"), (0, "22555"), (2, "11346"))
    assert (bar.game.position["sheets"], bar.game.to_move) == ([{"full": 35}, {"1": 0}, {}], 2)
    bar.by(1).play("L gathers; L throws 12466; L picks 124; L throws 356")
    assert (bar.game.position["sheets"], bar.game.dice[1]) == ([{"full": 35}, {}, {}], "35666")


def test_a_die_is_a_foul_only_if_its_own_player_turned_it():
    for seat, fouls in ((0, 1), (1, 0)):
        bar = watched("alalay", (0, "1"), (1, "2"), (2, "3"), (0, "12466")).play("L turns 1")
        assert bar.by(seat).play("L turns 2 3").game.fouls == fouls


def test_one_player_can_play_alone(table):
    rig = table("alalay", seats=1)
    rig.watch("L throws 12466; L turns 1; L gathers; L throws 22555")
    assert (sheets(rig), board(rig)["offer"]) == ([{"6": 18}], "full")


def test_the_side_buttons_pick_another_box_and_the_middle_one_writes_it(table):
    rig = table("generala")
    rig.watch("L throws 22555")
    rig.press("RRL")
    assert (board(rig)["offer"], sheets(rig)) == ("5", [{}, {}])
    rig.press("M")
    assert (sheets(rig), rig.session.snapshot.view) == ([{"5": 15}, {}], None)
    rig.press("L")
    assert sheets(rig) == [{"full": 35}, {}]
    rig.watch("L gathers; L throws 11346")
    assert rig.game.turn.seat == 1


def test_stillness_writes_the_box_and_a_further_throw_opens_it_again(table):
    rig = table("generala")
    rig.watch("L throws 12555")
    rig.wait(14)
    assert sheets(rig) == [{}, {}]
    rig.wait(2)
    assert sheets(rig) == [{"5": 15}, {}]
    rig.watch("L picks 12; L throws 56")
    assert (sheets(rig), board(rig)["offer"]) == ([{}, {}], "poker")


@pytest.mark.parametrize(("button", "sheet"), [("L", {"poker": 40}), ("R", {"6": 18})])
def test_a_volteo_that_was_not_seen_is_asked_for_before_the_box_is_written(table, button, sheet):
    rig = table("alalay")
    rig.watch("L throws 12466; L picks 24; L throws 15")
    rig.wait(16)
    assert sheets(rig) == [{}, {}]
    rig.watch("L gathers; L throws 23345")
    snapshot = rig.session.snapshot
    assert sheets(rig) == [{}, {}]
    assert [snapshot.say(snapshot.asking.question), snapshot.say(snapshot.asking.answers[0])] == [
        "I saw no volteo by Ana. Which was it?",
        "Turned 1, 1: Poker 40: 40-0, Beto's turn",
    ]
    rig.press(button)
    assert (sheets(rig), rig.game.dice[1]) == ([sheet, {}], "23345")


def test_a_third_volteo_is_a_foul_and_the_lawful_dice_are_scored(table):
    rig = table("alalay")
    rig.watch("L throws 11136; L turns 1; L turns 1; L turns 1")
    rig.press("M")
    assert (rig.game.fouls, sheets(rig)) == (1, [{"6": 18}, {}])


def test_hints_wait_for_nothing_and_then_choose_the_offer(table, monkeypatch):
    waiting = []
    monkeypatch.setattr(hints, "in_the_background", waiting.append)
    rig = table("generala", hints=True)
    rig.type("Ana throws 12346; Ana rerolls 12346; Ana rerolls 11356")
    assert (rig.session.snapshot.hint, board(rig)["offer"]) == (None, "6")
    (groundwork,) = waiting
    groundwork()
    rig.wait(1)
    assert (rig.session.snapshot.say(rig.session.snapshot.hint), board(rig)["offer"]) == (
        "Best: score Ones",
        "1",
    )
    rig.type("Beto throws 12346")
    assert (sheets(rig), len(waiting)) == ([{"1": 2}, {}], 1)


def test_without_hints_no_advice_shows(table):
    rig = table("generala")
    rig.type("Ana throws 12346")
    assert rig.session.snapshot.hint is None


def test_a_box_is_changed_afterwards_with_the_buttons(table):
    rig = table("generala")
    rig.type("Ana throws 22555; Beto throws 12346")
    rig.press("MMH")
    rig.choose("Another box", "Fives: 15")
    assert (sheets(rig), rig.game.dice[1]) == ([{"5": 15}, {}], "12346")
    rig.do(events.Undo())
    assert sheets(rig) == [{"full": 35}, {}]


def test_the_lights_show_how_far_the_game_has_come(table):
    rig, lit = table("generala", seats=1), []
    for _ in range(10):
        lit.append(rig.lit().count("o"))
        rig.type("Ana skips")
    assert lit == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5]


def test_the_screen(table):
    rig = table("alalay", seats=4, language="es")
    rig.type(
        "set score 104-98-121-87; Ana throws 22555; Beto throws 12466; Beto keeps 66 throws 135; Beto turns 1"
    )
    assert_looks_like(rig.screen.image, "alalay")


def test_after_the_game_the_screen_shows_each_players_account(table, monkeypatch):
    rig = table("generala", "outright=false", seats=1)
    rig.type("Ana throws 44444; Ana scores 1" + "; Ana skips" * 10)
    written = []
    monkeypatch.setattr(Canvas, "text", lambda _, x, top, words, *more, **named: written.append(words))
    screens.draw(rig.session.snapshot, 3 * PAGE_S)
    assert "Round 1, with 44444: better to score Generala than to scratch Ones" in " ".join(written)
    assert sum(float(word) for word in written if word[:1] in ("+", "-")) == pytest.approx(-162.5)
