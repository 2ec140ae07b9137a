"""What players do, and what the referee makes of it, when it sees their arms."""

import math
from dataclasses import replace

import pytest

from device.match import events
from device.match.scorer import Scorer
from device.sim import habits
from device.sim.tabletop import on_the_border
from rules.moves import Join, Leave
from tests.bar import GATHER, L_MISSES, R_AHEAD, WatchedBar
from tests.rig import acted

THROWN = ["L throws 22346", "R throws 34556"]


@pytest.mark.parametrize("seats", [(0, 180), (90, 270), (320, 220), (40, 140), (0, 255)])
@pytest.mark.parametrize("first", "LR")
def test_futbol_seats_are_learned_wherever_people_sit_and_throw(seats, first):
    throws = {"L": "L throws 22346;", "R": "R throws 55346;"}
    bar = WatchedBar(seats=seats).play(throws.pop(first) + throws.popitem()[1] + L_MISSES + GATHER)
    assert (bar.game.results[0].dice, bar.winners) == (("22345", "34556"), [1])
    for seat, (x, y) in enumerate(bar.scorer.follower.seats):
        own, other = (math.dist((x * 1280, y * 720), on_the_border(seats[n])) for n in (seat, 1 - seat))
        assert own < other / 2


def test_arms_that_come_from_one_place_leave_it_to_the_halves():
    bar = WatchedBar(seats=(270, 270))
    bar.top.halves = True
    assert bar.play(3 * (R_AHEAD + L_MISSES + GATHER)).winners == [1, 1, 1]


def test_seats_outlast_a_correction():
    bar = WatchedBar(seats=(90, 270)).play(R_AHEAD)
    seats = bar.scorer.follower.seats
    bar.scorer.undo()
    assert bar.scorer.follower.seats == seats != (None, None)


@pytest.mark.parametrize(
    "habit", ["kept dice dragged aside", "kept dice held in the hand", "swept into a heap", "two goes"]
)
@pytest.mark.parametrize("seed", range(3))
def test_however_dice_are_kept_there_is_one_reroll(habit, seed):
    bar = WatchedBar(seed=seed).play(R_AHEAD).with_habit(habit)
    bar.does(habits.reroll(bar.top, 0, "22", "346", "115"))
    assert bar.moves == [*THROWN, "L keeps 22 throws 115"]


@pytest.mark.parametrize("before", ["", L_MISSES])
def test_a_volteo_that_pauses_on_a_side_is_one_volteo_and_never_shows_as_more(before):
    bar = WatchedBar().play(R_AHEAD + before).with_habit("volteo in two steps")
    known = bar.moves
    bar.does(habits.volteo(bar.top, 0, "3"))
    assert bar.moves == [*known, "L turns 3"]
    assert set(bar.shown) <= set(bar.moves)


@pytest.mark.parametrize("before", ["", L_MISSES])
def test_a_die_that_is_tipped_onto_a_side_and_put_straight_back_is_nothing(before):
    bar = WatchedBar().play(R_AHEAD + before)
    known = bar.moves
    assert bar.play("L turns 3 1; L turns 1 3").moves == known
    assert set(bar.shown) <= set(known)


@pytest.mark.parametrize(("before", "lying"), [(L_MISSES, "22245"), ("", "22246")])
def test_a_die_that_is_left_on_its_side_is_a_foul_even_while_he_has_a_reroll(before, lying):
    assert WatchedBar().play(R_AHEAD + before + "L turns 3 2").moves[-1] == f"L fouls turned {lying}"


@pytest.mark.parametrize("game", ["cubilete", "generala"])
def test_so_too_in_games_that_go_round(game):
    bar = WatchedBar(game, seats=(0, 120, 240)).play("L throws 22346; L turns 3 2")
    assert (bar.game.fouls, bar.game.dice[0], bar.game.throws_left) == (1, "22346", 2)


@pytest.mark.parametrize("way", ["slam", "pour", "cast"])
def test_a_reroll_that_lands_on_the_same_face_is_spent(way):
    bar = WatchedBar()
    bar.top.ways = (way,)
    assert bar.play(R_AHEAD + "L picks 3; L throws 3").moves[-1] == "L keeps 2246 throws 3"
    assert bar.play("L picks 3; L throws 5").moves[-1] == "L fouls reroll 22456"


def test_a_die_that_the_other_player_tips_over_is_no_foul_of_its_owner():
    bar = WatchedBar().play(R_AHEAD + L_MISSES)
    known = bar.moves
    assert bar.by(1).play("L turns 3 2").moves == known


def test_no_foul_is_called_on_a_hand_that_lacks_a_die():
    bar = WatchedBar().play(R_AHEAD + L_MISSES)
    known = bar.moves
    assert bar.play("L picks 45; L turns 3 1").moves == known


def test_dice_that_were_gathered_from_a_hopeless_hand_can_be_part_of_no_foul():
    bar = WatchedBar().play("L throws 22346; L gathers; R throws 11114; R gathers")
    bar.play("L lays 22; L throws 346; L gathers")
    assert (bar.winners, bar.scorer.follower.histories[0].layout.hands) == ([1], ((), ()))


def test_dice_that_an_arm_brings_long_after_were_not_there_all_along_even_if_they_lie_as_before():
    bar = WatchedBar().play("L throws 22346")
    first = list(bar.top.by_side[0])
    bar.play("L gathers; R throws 55346; R gathers").wait(10)
    bar.top.by_side[0] = [replace(die, id=next(bar.top.ids)) for die in first]
    bar.does([bar.top.moment(bar.top.act(0, "slam", left=bar.top.by_side[0]))])
    assert bar.moves[-1] == "L rerolls 22346"


@pytest.mark.parametrize("face", "14")
@pytest.mark.parametrize("before", ["", L_MISSES])
def test_a_confident_misread_of_an_untouched_die_is_no_move(face, before):
    bar = WatchedBar().play(R_AHEAD + before)
    known = bar.moves
    assert bar.misreads(next(die for die in bar.top.by_side[0] if die.face == "3"), face).moves == known


def test_a_die_knocked_by_the_others_throw_keeps_its_face_and_putting_it_back_is_no_move():
    bar = WatchedBar().play("L throws 22346")
    bar.top.ways, old = ("pour",), bar.top.dice[2]
    act, hit = bar.top.throwing(1, "34556"), bar.top.replaced(0, old, "1", 0.3)
    bar.does([bar.top.moment(act._replace(took=(old,), left=(*act.left, hit)))]).play("L turns 1 3")
    assert bar.moves == THROWN
    assert set(bar.shown) == set(THROWN)


@pytest.mark.parametrize("habit", ["die lifted and put back", "die knocked by a passing hand", "lining up"])
def test_fidgeting_is_no_move_and_brings_no_question(habit):
    bar = WatchedBar().play(R_AHEAD).with_habit(habit)
    for _ in range(3):
        bar.does(habits.fidget(bar.top, 0))
    assert bar.play(L_MISSES).moves == [*THROWN, "L keeps 22 throws 345"]
    assert bar.scorer.match.questions == 0


def test_one_set_tipped_toward_the_other_player_is_not_his_throw():
    bar = WatchedBar().play("L throws 22346").with_habit("dice tipped to the next player")
    assert bar.does(habits.hand_over(bar.top, 0, 1)).play("R throws 55346").moves == THROWN
    assert set(bar.shown) == set(THROWN)


def test_a_throw_that_is_jolted_at_once_is_one_throw():
    bar = WatchedBar()
    thrown = bar.top.moment(bar.top.throwing(1, "22346"), seconds=0)
    bar.top.jolt(20, 9, 30)
    assert bar.does([thrown, bar.top.moment()]).moves == ["R throws 22346"]


def test_lining_up_is_no_throw_though_one_die_was_in_the_hand_for_longer():
    bar = WatchedBar().play(R_AHEAD)
    first = bar.top.dice[0]
    bar.see(bar.top.dice[1:], hidden=bar.top.dice[1:5])
    assert bar.play("L slides 22346").moves == THROWN
    assert first not in bar.top.dice


def test_kept_dice_that_are_taken_for_the_other_players_are_his_as_the_five_lie():
    bar = WatchedBar().play("L throws 22346; L gathers; R throws 55226; R picks 556")
    assert bar.play("L throws 114").moves[-1] == "L keeps 22 throws 114"


def test_a_throw_that_lands_as_the_record_is_corrected_still_counts():
    bar = WatchedBar().play(R_AHEAD + "L picks 346; L throws 11")
    bar.scorer.correct(events.Set("volteos", 1, 0))
    assert bar.play("L throws 5").moves[-1] == "L keeps 22 throws 115"


def opened(count=3):
    """Ana leads, and all the seats are known."""
    bar = WatchedBar("cubilete", seats=range(0, 360, 360 // count), players=count)
    for seat, face in enumerate("123456"[:count]):
        bar.by(seat).play(f"L throws {face}; L gathers")
    bar.skip = len(bar.scorer.match.played)
    return bar


def turn(bar, seat, dice):
    return bar.by(seat).play(f"L gathers; L throws {dice}")


def test_after_an_opening_with_a_die_unseen_the_table_is_asked_who_leads():
    bar = WatchedBar("cubilete", seats=(0, 120, 240))
    for seat, face in ((1, "2"), (2, "3")):
        bar.by(seat).play(f"L throws {face}; L gathers")
    assert turn(bar, 0, "55546").scorer.asking


def test_a_player_gives_up_and_the_next_has_his_own_carabina():
    bar = turn(turn(turn(opened(), 0, "55546"), 1, "22346"), 2, "66661")
    assert (bar.winners, bar.scorer.match.questions) == ([2], 0)


def test_with_no_arm_seen_such_a_carabina_is_asked_about():
    bar = turn(turn(opened(), 0, "55546"), 1, "22346")
    bar.camera.sees_arms = False
    turn(bar, 2, "66661")
    assert sorted(option.args["seat"] for option in bar.answers) == [1, 2]


def test_a_player_who_is_ahead_may_throw_all_five_again():
    assert turn(turn(opened(), 0, "23456"), 0, "33455").moves[-1] == "L rerolls 33455"


def test_a_useless_die_that_was_lifted_does_not_become_a_throw_when_he_gives_up():
    bar = turn(turn(opened(), 0, "55546"), 1, "22346").with_habit("die lifted and put back")
    bar.does(habits.fidget(bar.top, 0)).play("L picks 346; L throws 345")
    assert turn(bar, 2, "33456").moves[-3:] == ["R throws 22346", "R keeps 22 throws 345", "C throws 33456"]


def test_i_had_stopped_stands():
    bar = turn(turn(opened(), 0, "55546"), 1, "22346").press(1)
    bar.camera.sees_arms = False
    assert turn(bar, 2, "33456").moves[-2:] == ["R stands", "C throws 33456"]


def test_dice_tipped_to_the_next_player_and_idle_throws_count_for_nobody():
    bar = turn(opened(), 0, "55546").with_habit("dice tipped to the next player")
    turn(bar.does(habits.hand_over(bar.top, 0, 1)), 1, "66634")
    turn(turn(bar, 0, "23346"), 2, "22345")
    assert bar.game.dice == ("45556", "34666", "22345")


def test_a_throw_from_a_later_seat_means_a_skip_unless_the_one_passed_over_throws_next():
    bar = turn(turn(opened(), 0, "55546"), 2, "22346")
    assert bar.moves[-2:] == ["R skips", "C throws 22346"]
    assert bar.by(1).play("L picks 346; L throws 256").game.dice == ("45556", "22256", None)


def test_seats_follow_those_who_come_and_go():
    bar = turn(opened(), 0, "55546")
    for move in (Leave(1), Join("Dani", 0)):
        bar.scorer.tell(move)
    assert [place is not None for place in bar.scorer.follower.seats] == [True, False, True, False]


@pytest.mark.parametrize("when", range(3))
def test_a_spare_die_does_not_spoil_the_opening(when):
    bar = WatchedBar("cubilete", seats=(0, 120, 240))
    for seat, face in enumerate("214"):
        bar.by(seat).play(f"L throws {face}; L gathers")
        if seat == when:
            bar.play("R lays 1")
    turn(turn(turn(bar, 1, "55546"), 2, "66634"), 0, "22345")
    assert (bar.game.dice, bar.scorer.match.questions) == (("22345", "45556", "34666"), 0)


def test_a_score_set_in_mid_hand_leaves_a_history():
    bar = WatchedBar().play(R_AHEAD).tell("set score 3-0").play("L picks 346; L throws 25;" + GATHER)
    assert bar.game.score == (3, 0)


def test_an_old_result_is_never_revised():
    bar = WatchedBar(rules="goals=9").play(R_AHEAD + "L picks 346; L throws 25;" + GATHER)
    rivals = []
    for first, second in ("RL", "LR", "RL", "LR"):
        bar.play(f"{first} throws 2234{6 - len(rivals) % 2}; {second} throws 5{3 + len(rivals)}511;" + GATHER)
        rivals.append(len({history.game.results[0].winner for history in bar.scorer.follower.histories}))
    assert (rivals[0], rivals[-1]) == (2, 1)


@pytest.mark.parametrize("seed", range(4))
def test_after_a_restart_dice_are_known_by_their_faces_wherever_they_lie(seed):
    bar = WatchedBar(seed=seed).play("L throws 22346; R throws 11555")
    bar.scorer = Scorer(bar.scorer.match)
    assert bar.play(L_MISSES).moves[-1] == "L keeps 22 throws 345"


def test_one_die_that_still_seems_covered_does_not_hide_that_all_five_were_picked_up():
    bar = turn(turn(opened(), 0, "55546"), 1, "22346")
    stuck = bar.top.dice[0]
    bar.camera.covers = lambda die: die.widths_from(stuck) < 0.1
    assert bar.play("L gathers; L throws 33455").moves[-1] == "R rerolls 33455"


@pytest.mark.parametrize(("seat", "skips"), [(1, 0), (3, 2), (4, 3)])
def test_up_to_three_players_in_a_row_can_be_passed_over(seat, skips):
    bar = turn(turn(opened(6), 0, "55546"), seat, "66634")
    turn(bar.play("L picks 34; L throws 25"), seat + 1, "22345")
    assert (sum("skips" in move for move in bar.moves), bar.game.dice[seat]) == (skips, "25666")


def test_a_tie_is_not_asked_about_until_the_dice_have_been_still_for_a_second():
    bar = WatchedBar("cubilete", seats=(0, 120, 240))
    for seat, face in ((1, "2"), (2, "3")):
        bar.by(seat).play(f"L throws {face}; L gathers")
    bar.by(0).show([next(bar.camera.tables(acted(bar.top, "L throws 55546")))])
    assert (bool(bar.wait(0.5).scorer.asking), bool(bar.wait(1).scorer.asking)) == (False, True)


def test_dice_that_are_put_down_and_taken_away_are_no_missed_throw():
    bar = WatchedBar(opening="set captain Ana").play("L lays 2234; L gathers; R throws 55346; R gathers")
    assert bar.scorer.match.questions == 0
