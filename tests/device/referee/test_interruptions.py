"""Corrections, pauses, blind spells, restarts and rematches, while the dice go on landing."""

from dataclasses import replace

import pytest

from device.match import events
from device.match.scorer import Scorer
from device.referee.evidence import NewCamera
from device.sim.camera import Camera
from rules.moves import Award, Reroll, SetRight, Volteo
from tests.bar import GATHER, L_MISSES, R_AHEAD, Bar, WatchedBar
from tests.rig import acted

THROWN = ["L throws 22346", "R throws 34556"]
MISSED_REROLL = R_AHEAD + "L picks 346; L throws 25;" + GATHER


def pause(bar, seconds=0, script=""):
    bar.scorer.pause(True)
    bar.play(script).wait(seconds).scorer.pause(False)
    return bar


def blind(bar, seconds, script=""):
    """The camera is out for so long, and has just come back."""
    list(acted(bar.top, script))
    bar.camera.time += seconds
    bar.scorer.sees_again(bar.camera.time, seconds)
    return bar.show(bar.camera.look(bar.top.dice))


def restart(bar, script=""):
    """The new camera gives the dice other ids."""
    list(acted(bar.top, script))
    bar.scorer, bar.camera = Scorer(bar.scorer.match), Camera(sees_arms=bar.camera.sees_arms)
    return bar


# Stillness


def test_the_time_of_a_pause_is_no_stillness():
    bar = pause(Bar().play(R_AHEAD + L_MISSES).wait(10), 60)
    assert (bar.wait(4).winners, bar.wait(2).winners) == ([], [1])


def test_after_a_pause_in_which_dice_were_handled_stillness_decides_nothing():
    assert pause(Bar().play(R_AHEAD + L_MISSES), script="L slides 22").wait(60).winners == []


def test_dice_under_a_hand_are_not_left_alone():
    bar = Bar().play(R_AHEAD + L_MISSES + "R lays 1")
    bar.see(bar.top.dice[:-1], hidden=bar.top.dice[:2])
    assert bar.wait(60).winners == []


def test_stillness_counts_from_the_last_die_that_came_or_went_and_not_from_a_slide():
    slid, lifted = (Bar().play(R_AHEAD + L_MISSES).wait(10).play(act) for act in ("R slides 55", "R picks 3"))
    assert (slid.wait(4).winners, lifted.wait(4).winners) == ([1], [])


def test_stillness_goes_on_through_a_correction_of_an_earlier_move():
    bar = Bar().play(R_AHEAD + L_MISSES).wait(10)
    bar.scorer.correct(events.CorrectDie(1, 1, "3", "4"))
    assert bar.wait(6).winners == [1]


def test_stillness_does_not_decide_again_a_hand_whose_end_was_struck_out():
    bar = Bar().play(R_AHEAD + L_MISSES).wait(16)
    bar.scorer.correct(events.Strike(3))
    assert bar.wait(60).winners == []


# Corrections


def test_a_correction_that_is_undone_leaves_the_referee_as_it_was():
    bar = Bar().play(R_AHEAD + "L picks 346; L throws 25")
    before = bar.scorer.follower.histories
    bar.scorer.correct(events.Set("ball", 0))
    bar.scorer.pause(True)
    bar.scorer.undo()
    assert (bar.scorer.follower.histories, bool(bar.scorer.follower.pause)) == (before, True)


def test_undoing_a_correction_does_not_forget_what_landed_since():
    bar = Bar().play(R_AHEAD + "L picks 346")
    bar.scorer.correct(events.Set("volteos", 1, 0))
    bar.play("L throws 25").scorer.undo()
    assert bar.play("L throws 6").moves == [*THROWN, "L keeps 22 throws 256"]


@pytest.mark.parametrize(
    ("correction", "asked"),
    [
        (events.Insert(SetRight(score=(1, 0))), False),
        (events.Insert(Award(0)), False),
        (events.CorrectDie(1, 1, "3", "4"), True),
        (events.Insert(Volteo(1, "3"), 2), False),
    ],
)
def test_a_question_is_settled_by_adding_to_the_record_but_not_by_changing_its_past(correction, asked):
    bar = Bar().play(MISSED_REROLL)
    bar.scorer.correct(correction)
    assert (bool(bar.scorer.asking), bar.game.unsure) == (asked, False)


def test_setting_the_score_while_asked_who_leads_discards_the_moves_in_doubt():
    bar = Bar("cubilete").play("L throws 4; L gathers; L throws 6; L gathers; L throws 22346")
    bar.scorer.correct(events.Set("score", 3, 1))
    assert (bar.scorer.asking, bar.game.score, any(bar.game.dice)) == (None, (0, 3, 0), False)


def test_once_a_missed_reroll_is_entered_nobody_is_asked_who_won():
    bar = Bar().play(R_AHEAD + "L picks 346; L throws 25; L picks 25")
    bar.scorer.correct(events.Insert(Reroll(0, "22", "225")))
    assert (bar.play(GATHER).winners, bar.scorer.match.questions) == ([0], 0)


def test_a_rival_history_outlasts_a_correction_of_an_earlier_hand():
    bar = Bar("cubilete").play("L throws 55346; L gathers; L throws 22346; L gathers; L throws 33456")
    bar.scorer.correct(events.CorrectDie(0, 0, "3", "4"))
    assert bar.press(1).game.dice == ("44556", "22346", "33456")


def test_a_throw_is_read_again_after_an_earlier_move_was_corrected():
    bar = WatchedBar().play("L throws 22346")
    act = bar.top.throwing(1, "55346")
    true = bar.top.dice
    misread = [*true[:-1], replace(true[-1], face="1")]
    bar.show([next(bar.camera.tables([replace(bar.top.moment(act), dice=tuple(misread))]))])
    assert bar.game.dice == ("22346", "13455")
    bar.scorer.correct(events.CorrectDie(0, 0, "6", "1"))
    bar.camera.time += 0.4
    assert bar.show(bar.camera.look(true)).moves == ["L throws 12234", "R throws 34556"]


# Typed moves


def test_other_dice_than_those_that_were_typed_are_a_further_throw():
    bar = Bar().play("L throws 66612").tell("2 throws 55346")
    assert bar.play("R throws 11456").moves[1:] == ["R throws 34556", "R rerolls 11456"]


def test_a_typed_toss_is_not_tossed_again_when_its_die_is_seen():
    bar = Bar("cubilete").tell("1 tosses 3; 2 tosses 5").play("L throws 3")
    assert bar.moves[2:] == ["C tosses 3"]
    assert Bar("cubilete").tell("1 tosses 3; 2 tosses 5").play("L throws 5").moves[2:] == []


def test_a_typed_reroll_waits_for_its_dice():
    bar = Bar().play(R_AHEAD).tell("1 keeps 22 throws 115").play("L picks 346; L throws 115; L turns 5")
    assert bar.moves[2:] == ["L keeps 22 throws 115", "L turns 5"]


def test_typed_dice_are_found_among_those_that_lie_there():
    bar = pause(Bar(), script="L throws 22346; R throws 22346").tell("2 throws 22346; 1 throws 22346")
    assert bar.play("R picks 346; R throws 115").moves[2:] == ["R keeps 22 throws 115"]


def test_a_doubtful_die_is_settled_by_typing_the_throw():
    bar = Bar()
    list(acted(bar.top, "L throws 22346"))
    bar.top.by_side[0][2] = replace(bar.top.dice[2], face="1", confidence=0.5, sure=False)
    bar.see().tell("1 throws 22346")
    assert bar.scorer.follower.prompt is None
    assert bar.play("R throws 55346; L picks 46; L throws 11").moves[-1] == "L keeps 223 throws 11"


# Blind spells


def test_two_short_blind_spells_before_one_look_add_up():
    def unsure(*spells):
        bar = Bar().play(R_AHEAD + GATHER)
        for seconds in spells:
            blind(bar, seconds)
        return bar.wait(2).game.unsure

    assert (unsure(4), unsure(4, 4)) == (False, True)


def test_a_gap_is_not_recorded_before_the_camera_has_had_time_to_report():
    bar = blind(Bar().play(R_AHEAD + GATHER), 20)
    assert (bar.wait(1).game.unsure, bar.wait(1).game.unsure) == (False, True)


def test_moves_that_were_typed_meanwhile_leave_no_gap():
    bar = Bar().play(R_AHEAD + GATHER).wait(1).tell("2 throws 11456; 1 throws 22345; decide")
    bar.scorer.sees_again(bar.camera.time, 20)
    assert not bar.wait(2).game.unsure


@pytest.mark.parametrize(("lying", "unsure"), [("L lays 1", True), ("L lays 12", False)])
def test_one_die_that_lies_as_it_did_does_not_show_that_nothing_was_played(lying, unsure):
    assert blind(Bar().play(R_AHEAD + GATHER + lying), 20).wait(2).game.unsure == unsure


def test_nothing_is_missing_from_a_match_that_has_ended():
    bar = Bar(rules="goals=1", opening="set ball 0").play(R_AHEAD + GATHER)
    assert blind(bar, 20).wait(2).moves == [*THROWN, "decide"]


def test_a_foul_is_called_again_once_the_dice_have_been_recognised():
    bar = blind(Bar().play(R_AHEAD + L_MISSES), 20, "L slides")
    assert (bar.play("L turns 3 2").game.fouls, bar.game.unsure) == (1, False)


def test_a_die_that_was_turned_unseen_is_a_volteo_after_a_gap():
    assert blind(Bar().play(R_AHEAD + L_MISSES), 20, "L turns 3").moves[3:] == ["gap", "L turns 3"]


@pytest.mark.parametrize("seed", range(3))
def test_hands_with_the_same_faces_are_known_again_by_how_they_lie_together(seed):
    bar = blind(Bar(seed=seed).play("L throws 22346; R throws 22345"), 20, "R slides; L slides")
    assert bar.play("L picks 346; L throws 111").moves[2:] == ["L keeps 22 throws 111"]


def test_a_spare_die_that_was_moved_unseen_is_no_play():
    bar = Bar(opening="set captain Ana").play("L lays 1;" + R_AHEAD)
    assert blind(bar, 20, "L slides 1; R slides").wait(2).moves == THROWN


def test_dice_that_changed_while_the_camera_was_moved_leave_a_gap():
    bar = Bar().play(R_AHEAD + L_MISSES)
    list(acted(bar.top, GATHER + "L throws 11156"))
    (table,) = bar.camera.look(bar.top.dice)
    assert bar.show([replace(table, reports=(), new_view=True)]).game.unsure


@pytest.mark.parametrize(("thrown", "gap"), [(0.5, ["gap"]), (0.99, [])], ids=["unseen", "seen"])
def test_a_throw_that_knocks_the_camera_counts_after_a_gap_unless_it_was_seen_to_land(thrown, gap):
    bar = Bar().play("L throws 22346")
    list(acted(bar.top, "R throws 11156"))
    (table,) = bar.camera.look(bar.top.dice)
    reports = tuple(replace(one, thrown=thrown) for one in table.reports)
    assert bar.show([replace(table, reports=reports, new_view=True)]).moves[1:] == [*gap, "R throws 11156"]


# Restarts


def test_after_a_restart_one_set_is_still_one_set():
    bar = restart(Bar().play("L throws 22346; L gathers; R throws 55346")).see()
    assert bar.play("R gathers; L lays 22; L throws 256").moves[-1] == "L keeps 22 throws 256"


def test_after_a_restart_two_sets_are_still_two():
    assert restart(Bar().play(R_AHEAD)).see().play(GATHER).winners == [1]


def test_moves_that_are_typed_before_there_is_a_camera_leave_no_gap():
    bar = restart(Bar().play(R_AHEAD + GATHER)).tell("2 throws 11456; 1 throws 22345; decide")
    assert not bar.see().wait(2).game.unsure


def test_the_dice_of_typed_hands_do_not_pile_up_as_spare_dice():
    bar = Bar().tell("1 throws 66612; 2 throws 22346; decide; 1 throws 22346; 2 throws 66612; decide")
    assert (bar.winners, bar.scorer.follower.histories[0].layout.spare) == ([0, 1], ())


def test_a_new_camera_may_give_an_old_id_to_another_die():
    bar = Bar().play(R_AHEAD)
    bar.scorer.take(NewCamera(0))
    bar.camera = Camera(sees_arms=False, time=bar.camera.time)
    bar.see(bar.top.dice[::-1])
    assert bar.play(L_MISSES).moves == [*THROWN, "L keeps 22 throws 345"]


# Rematches


def finished(game="futbol"):
    if game == "futbol":
        return Bar(rules="goals=1", opening="set ball 0").play(R_AHEAD + GATHER)
    return Bar(game, "patas=1").tell("1 throws 22346; 2 throws 55546; 3 throws 22345; decide")


def test_the_winner_of_cubilete_leads_the_rematch():
    assert finished("cubilete").play("L throws 33456").game.dice == (None, "33456", None)


def test_a_first_toss_waits_twenty_seconds_for_the_second():
    begun = [finished().play("L throws 3").wait(seconds).play("R throws 5").game for seconds in (15, 25)]
    assert [game.over for game in begun] == [False, True]


def test_no_dice_are_asked_for_after_full_time():
    assert finished().play("L throws 123").scorer.follower.prompt is None
