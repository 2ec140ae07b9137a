"""What the table says changes what it says and nothing else, and is tied to the dice on the table."""

from dataclasses import replace

import pytest

from device.journal.export import as_notation
from device.journal.match import Equipment
from device.match import events
from device.match.judging import Reading
from device.match.snapshot import version_of
from device.text import Words
from device.web import review
from rules.moves import Reroll, SetRight, Throw
from rules.notation import record
from rules.rulings import say
from tests.bar import GATHER, L_MISSES, R_AHEAD, Bar, WatchedBar
from tests.device.match.test_review import GOAL, news, order
from tests.helpers import setup_of
from tests.rig import acted, assert_looks_like

GAMES = ["futbol", "cubilete", "alalay", "generala"]


def misread(bar, true, seen):
    """Until it is next thrown, the first of L's dice that shows this face is read as another."""
    die = next(die for die in bar.top.by_side[0] if die.face == true)
    look = bar.camera.look
    bar.camera.look = lambda dice, hidden=(): look(
        [replace(one, face=seen) if one is die else one for one in dice], hidden
    )


# A correction, as a throw lands


@pytest.mark.parametrize(
    "correction",
    [events.CorrectDie(1, 1, "3", "4"), events.CorrectDie(0, 0, "6", "1"), events.Set("volteos", 1, 1)],
)
@pytest.mark.parametrize("seen", ["L picks 346", "L picks 346; L throws 1", "L picks 346; L throws 11"])
def test_a_reroll_that_is_landing_still_counts(correction, seen):
    bar = WatchedBar().play(R_AHEAD + seen)
    bar.scorer.correct(correction)
    rest = "115"[len(seen.partition("throws ")[2]) :]
    assert bar.play(f"L throws {rest}").moves[-1] == "L keeps 22 throws 115"


def test_a_throw_that_landed_before_a_pause_counts_though_it_is_read_after():
    bar = WatchedBar().play("L throws 22346")
    tables = list(bar.camera.tables(acted(bar.top, "R throws 55346")))
    bar.scorer.tick(tables[0].time + 0.1)
    bar.scorer.pause(True)
    assert bar.show(tables).game.dice == ("22346", "34556")


# A corrected die


def bar_with_a_misread_two():
    """Ana has 22456, and one of her twos is read as a five."""
    bar = WatchedBar()
    moments = list(acted(bar.top, "L throws 22456"))
    misread(bar, "2", "5")
    bar.does(moments).play("R throws 66612")
    assert bar.game.dice[0] == "24556"
    two = bar.top.by_side[0][0]
    (id_,) = [die.id for die in bar.scorer.match.lying.dice if die.widths_from(two) < 0.1]
    return bar, id_


def test_a_corrected_die_keeps_its_face_as_play_goes_on():
    bar, id_ = bar_with_a_misread_two()
    bar.scorer.correct(events.CorrectDie(0, 0, "5", "2", id_))
    assert bar.play("L picks 456; L throws 113;" + GATHER).moves[2] == "L keeps 22 throws 113"
    assert bar.game.results[0].dice == ("11223", "12666")


@pytest.mark.parametrize("index", [0, 2])
def test_of_two_dice_read_alike_it_is_the_one_tapped_that_changes_in_every_move(index):
    bar, id_ = bar_with_a_misread_two()
    bar.play("L picks 456; L throws 115")
    assert bar.moves[2] == "L keeps 25 throws 115"
    bar.scorer.correct(events.CorrectDie(index, 0, "5", "2", id_))
    assert (bar.moves[0], bar.moves[2]) == ("L throws 22456", "L keeps 22 throws 115")


def test_a_corrected_die_is_turned_from_its_true_face():
    bar = WatchedBar()
    moments = list(acted(bar.top, "L throws 22346"))
    misread(bar, "3", "5")
    bar.does(moments).play("R throws 66612").scorer.correct(events.CorrectDie(0, 0, "5", "3"))
    assert (bar.play("L turns 3").moves[-1], bar.game.fouls) == ("L turns 3", 0)


# Tapped in, and then seen


@pytest.mark.parametrize("asleep", [True, False])
@pytest.mark.parametrize(
    ("seen", "unseen", "tapped"),
    [
        ("", "L throws 22346", "1 throws 22346"),
        ("", R_AHEAD, "1 throws 22346; 2 throws 55346"),
        (R_AHEAD, L_MISSES, "1 keeps 22 throws 345"),
        (R_AHEAD, GATHER + "R throws 11456", "2 throws 11456"),
        ("", "L throws 3", "1 tosses 3"),
    ],
)
def test_a_throw_that_is_tapped_in_and_then_seen_is_one_throw(rig, seen, unseen, tapped, asleep):
    rig.watch(seen)
    list(acted(rig.tabletop, unseen))
    rig.do(events.Fault("camera", say("phone-silent") if asleep else None))
    rig.wait(1)
    rig.type(tapped)
    played = rig.session.match.played
    if asleep:
        rig.wait(20)
        rig.do(events.Fault("camera", None), events.Unseen(rig.now, 21))
    rig.watch("")
    rig.wait(2)
    assert (rig.session.match.played, rig.session.snapshot.prompt) == (played, None)


def test_the_dice_of_a_tapped_throw_are_played_on(rig):
    rig.watch("")
    list(acted(rig.tabletop, R_AHEAD))
    rig.type("1 throws 22346; 2 throws 55346")
    rig.do(events.Unseen(rig.now, 20))
    rig.watch("R picks 346; R throws 111;" + L_MISSES)
    assert (rig.game.dice, len(rig.session.match.played)) == (("22345", "11155"), 4)


def test_a_throw_seen_in_part_is_made_whole_by_entering_it():
    bar = Bar().play("L throws 2234")
    bar.scorer.correct(events.Insert(Throw(0, "22346")))
    bar.play("L throws 6; R throws 55346;" + L_MISSES)
    assert bar.moves == ["L throws 22346", "R throws 34556", "L keeps 22 throws 345"]


# Setting things right


@pytest.mark.parametrize("correction", [events.Set("score", 1, 0), events.Insert(SetRight(score=(1, 0)))])
def test_setting_the_score_voids_the_hand_in_play(rig, correction):
    rig.watch("L throws 66623; R throws 55124")
    rig.do(correction)
    rig.watch(GATHER + "L throws 11123")
    assert (rig.game.score, rig.game.pitch.ball, rig.game.results, rig.game.dice) == (
        (1, 0),
        2,
        (),
        ("11123", None),
    )


def test_a_stored_record_replays_as_it_did(rig):
    rig.type("Ana throws 66623; Beto throws 55124; set score 1-0; Ana throws 11123")
    assert (rig.game.score, rig.game.pitch.ball) == ((1, 0), 3)


@pytest.mark.parametrize("game", GAMES[1:])
def test_the_score_and_the_turn_are_set_where_the_dice_go_round(rig_with, game):
    rig = rig_with(setup_of(game, seats=3))
    rig.watch("L throws 22346")
    rig.do(events.Set("score", 7, 1), events.Set("captain", 2))
    rig.watch("L gathers; L throws 11456")
    assert (rig.game.score, rig.game.dice) == ((0, 7, 0), (None, None, "11456"))


def test_a_total_is_picked_with_the_buttons_by_its_tens(rig_with):
    rig = rig_with(setup_of("generala"))
    rig.press("H")
    rig.choose("Set things right", "Score 0: Beto", "130-139", "137")
    assert rig.game.score == (0, 137)


@pytest.mark.parametrize("decided", ["", "; decide", "; 1 throws 12345; undo; 2 keeps 55 throws 346; decide"])
def test_this_hand_is_given_whether_or_not_it_was_decided(rig, decided):
    rig.type(f"1 throws 66623; 2 throws 55124{decided}")
    rig.do(events.Give(1, missed=False))
    assert ([one.winner for one in rig.game.results], rig.game.pitch.ball) == ([1], 1)


@pytest.mark.parametrize(
    ("then", "winners", "dice"),
    [
        ("", [1], ("23666", "12455")),
        ("decide", [0, 1], (None, None)),
        ("1 throws 11123", [0, 1], ("11123", None)),
    ],
)
def test_a_missed_hand_is_a_further_one_and_the_hand_in_play_goes_on(rig, then, winners, dice):
    rig.type(f"1 throws 66623; 2 throws 55124; {then}")
    rig.do(events.Give(1, missed=True))
    assert ([one.winner for one in rig.game.results], rig.game.dice) == (winners, dice)


def test_a_round_of_cubilete_is_given_to_another(rig_with):
    rig = rig_with(setup_of("cubilete"), Equipment("poker"))
    rig.type("Ana throws KKKQ9; Beto throws QQJT9; decide")
    rig.do(events.Give(1, missed=False))
    assert (rig.game.score, rig.game.leader) == ((0, 1), 1)


# Judge these dice


def judge(rig, change=lambda reading: reading):
    rig.do(change(rig.session.snapshot.reading()).agreed())


def test_people_who_keep_their_own_score_have_one_argument_settled(rig):
    rig.do(events.Pause(True))
    rig.play("L throws 66623; R throws 55514")
    judge(rig)
    assert (news(rig), rig.game.pitch.ball) == ("Judged: Ana: Trica, 6s beat 5s", 3)
    assert len(review.picture(rig.session.match, 1, rig.photos)["dice"]) == 5
    judge(rig)
    assert (news(rig), len(rig.game.results)) == ("Judged: Ana: Trica, 6s beat 5s", 1)


def test_judging_the_hand_on_the_board_with_a_die_fixed_changes_that_hand(rig):
    rig.watch("L throws 66623; R throws 55514")
    rig.type("decide")
    judge(rig, lambda reading: reading.with_die(1, 0, "5"))
    assert [(one.dice, one.winner) for one in rig.game.results] == [(("23666", "45555"), 1)]
    rig.watch(GATHER + "R throws 12345")
    assert (len(rig.game.results), rig.game.dice, rig.game.fouls) == (1, (None, "12345"), 0)


def test_with_one_set_they_are_judged_a_hand_at_a_time(rig):
    rig.do(events.Pause(True))
    for seat, script in enumerate(("L throws 66623", "L gathers; L throws 11114")):
        rig.watch(script)
        judge(rig, lambda reading: reading.given_to(seat))  # noqa: B023
    assert [(one.dice, one.winner) for one in rig.game.results] == [(("23666", "11114"), 1)]


def test_two_hands_are_told_apart_wherever_they_lie():
    bar = WatchedBar(seed=5)
    bar.scorer.pause(True)
    hands = Reading.of(bar.play("L throws 66623; R throws 55514").scorer.follower, bar.game).hands
    assert sorted("".join(die.face for die in hand.dice) for hand in hands) == ["14555", "23666"]


@pytest.mark.parametrize(
    ("game", "score"), [("cubilete", (0, 0)), ("alalay", (0, 50)), ("generala", (0, 50))]
)
def test_a_turn_is_judged_as_it_lies_and_never_as_a_dormida(rig_with, game, score):
    rig = rig_with(setup_of(game))
    rig.do(events.Pause(True))
    rig.watch("L throws 44444")
    judge(rig, lambda reading: reading.given_to(int(game != "cubilete")))
    assert (rig.game.score, rig.game.over, rig.game.in_turn) == (score, False, False)


def test_the_buttons_judge_and_ask_for_a_die_that_does_not_show(rig):
    rig.watch("L throws 6662; R throws 55514")
    rig.press("H")
    rig.choose("Judge these dice", "6")
    assert_looks_like(rig.screen.image, "judge")
    rig.press("M")
    assert [(one.dice, one.winner) for one in rig.game.results] == [(("26666", "14555"), 0)]


def test_dice_judged_after_full_time_begin_the_next_match(rig_with):
    rig = rig_with(setup_of(rules="goals=1"))
    rig.type(GOAL)
    rig.do(events.Pause(True))
    rig.watch("L throws 22346; R throws 55514")
    judge(rig)
    assert (rig.game.score, rig.game.pitch.ball, rig.session.match.paused) == ((0, 0), 1, True)


# Whose word it is, and questions


def missed_a_throw(rig):
    rig.type("1 awarded")
    rig.watch("L throws 6661; R throws 22346;" + GATHER)


def test_each_answer_names_its_outcome_and_is_then_the_tables_word(rig):
    missed_a_throw(rig)
    (asked,) = [line for line in rig.told if line["event"] == "question"]
    assert asked["options"] == ["Ana won: 0-0, Beto's goal area", "Beto won: 0-0, Midfield"]
    rig.press("R")
    assert (news(rig), rig.game.unsure) == ("Beto: awarded by the table", False)


def test_a_gap_that_nobody_answers_for_is_the_referees_guess_in_every_form_of_the_record(rig):
    missed_a_throw(rig)
    rig.watch("R throws 12345")
    match = rig.session.match
    row = review.timeline(match, Words("en"))["items"][-2]
    assert (row["text"], row["guessed"], match.summary()["unsure"]) == (
        "Beto: my guess, since I missed a throw",
        True,
        True,
    )
    for spanish, line in enumerate(("guess Beto awarded", "supuesto Beto gana")):
        text = as_notation(match, Words("en"), spanish)
        assert line in text.splitlines()
        assert record.read(text).moves == tuple(one.move for one in match.played)


def test_a_question_with_many_answers_is_asked_once(rig_with):
    rig = rig_with(setup_of("cubilete", seats=5))
    rig.watch("L throws 4; L gathers; L throws 6; L gathers; L throws 22346; L slides 22")
    rig.press("R")
    rig.choose("Dani leads: 0-0-0-0-0, Dani's turn")
    (asked,) = [line for line in rig.told if line["event"] == "question"]
    assert (len(set(asked["options"])), rig.session.snapshot.asking, rig.game.dice[3]) == (5, None, "22346")


def test_a_missed_move_that_is_entered_answers_the_question(rig):
    rig.watch(R_AHEAD + "L picks 346; L throws 25;" + GATHER)
    rig.do(events.Insert(Reroll(0, "22", "225")))
    rig.watch("L throws 12345")
    assert ([one.dice for one in rig.game.results], rig.game.unsure) == ([("22225", "34556")], False)


# Two phones, a pause and a restart


@pytest.mark.parametrize("entry", [events.Insert(Throw(0, "12346")), events.Give(1, missed=True)])
def test_two_phones_that_enter_one_missed_move_enter_it_once(rig, entry):
    assert [order(rig, entry, phone=phone) for phone in "ab"] == [None, "entered-already"]
    assert len(rig.session.match.played) == 1


def test_one_phone_may_enter_two_missed_hands(rig):
    assert [order(rig, events.Give(1, missed=True), phone="a") for _ in range(2)] == [None, None]


def test_a_move_that_the_camera_saw_meanwhile_is_not_entered_again(rig):
    rig.type("1 throws 66612; 2 throws 22346")
    seen = version_of(rig.session.match)
    rig.watch("L throws 12346; R throws 55521")
    assert order(rig, events.Insert(Throw(0, "12346")), seen) == "entered-already"


def test_nothing_scores_while_the_board_says_paused(rig):
    rig.type("1 awarded; pause; 1 throws 66612")
    assert news(rig) == "Paused: play on first"
    rig.press("L")
    rig.type("resume")
    assert len(rig.session.match.played) == 1


def test_undo_takes_back_an_accidental_rematch_after_a_restart(rig_with):
    rig = rig_with(setup_of(rules="goals=1"))
    rig.type(GOAL)
    finished = rig.session.match.key
    rig.watch("L throws 12345")
    rig = rig_with(match=rig.journal.archive.last_live().replayed())
    rig.do(events.Undo())
    assert (rig.session.match.key, rig.game.score, len(rig.journal.archive.listed())) == (finished, (1, 0), 1)


def test_a_press_meant_for_a_menu_that_a_throw_has_just_closed_makes_no_call(rig):
    rig.type("1 awarded")
    rig.press("H")
    rig.type("1 throws 66612")
    rig.press("L")
    assert not rig.game.shot
    rig.wait(1.5)
    rig.press("L")
    assert rig.game.shot
