"""What players do, and what is made of it, from still tables with no arms, as in a folder of photos."""

from dataclasses import replace

import pytest

from rules.rulings import Illegal, say
from tests.bar import GATHER, L_MISSES, R_AHEAD, Bar
from tests.rig import acted


@pytest.mark.parametrize(
    ("script", "last"),
    [
        ("L throws 3; R throws 5", ["L tosses 3", "R tosses 5"]),
        (R_AHEAD + L_MISSES, ["L keeps 22 throws 345"]),
        (R_AHEAD + "L picks 3; L picks 46; L throws 111", ["L keeps 22 throws 111"]),
        (R_AHEAD + "L picks 346; L throws 346", ["L keeps 22 throws 346"]),
        (R_AHEAD + "L slides 22; R slides; L slides", ["L throws 22346", "R throws 34556"]),
        (R_AHEAD + "L turns 3; R turns 4", ["L turns 3", "R turns 4"]),
        (R_AHEAD + L_MISSES + "L picks 3; L throws 4", ["L turns 3"]),
        (R_AHEAD + GATHER, ["R throws 34556", "decide"]),
        (R_AHEAD + "L gathers; L throws 11456", ["L rerolls 11456"]),
        (R_AHEAD + "R gathers; R throws 11456", ["R rerolls 11456"]),
        ("L throws 55346; R throws 22346; L gathers; L throws 11456", ["decide", "L throws 11456"]),
        (R_AHEAD + L_MISSES + "L gathers; L throws 11456", ["decide", "L throws 11456"]),
        (
            R_AHEAD + "R picks 346; L picks 346; L throws 222; R throws 555",
            ["R picks-up", "L keeps 22 throws 222", "R keeps 55 throws 555"],
        ),
        (R_AHEAD + L_MISSES + "L picks 345; L throws 111", ["L fouls reroll 11122"]),
        (R_AHEAD + L_MISSES + "L turns 3 2", ["L fouls turned 22245"]),
        (R_AHEAD + L_MISSES + "L turns 3 2; L turns 2 3", ["L keeps 22 throws 345", "L fouls turned 22245"]),
        (
            "L throws 22346; L gathers; R throws 55346; R gathers; L lays 22; L throws 256",
            ["L keeps 22 throws 256"],
        ),
        ("L throws 22346; L gathers; R throws 55346; R gathers; L lays 22446", ["L turns 3"]),
        (
            "L throws 22346; L gathers; R throws 55346; R gathers; L lays 11; L throws 155",
            ["L fouls kept 11155"],
        ),
        ("L throws 55346; L gathers; R throws 22346; R gathers", ["R throws 22346"]),
        (
            "L throws 55346; L gathers; R throws 22346; R gathers; L throws 11456",
            ["decide", "L throws 11456"],
        ),
    ],
)
def test_futbol(script, last):
    assert Bar().play(script).moves[-len(last) :] == last


@pytest.mark.parametrize(("widths", "move"), [(1.5, "L turns 3"), (3, "L keeps 2246 throws 4")])
def test_an_opposite_face_is_a_volteo_near_where_the_die_lay_and_a_reroll_further_off(widths, move):
    bar = Bar().play(R_AHEAD)
    (old,) = bar.top.take(0, "3")
    assert (
        bar.see([*bar.top.dice, replace(old, face="4", y=old.y + widths * old.size, id=999)]).moves[-1]
        == move
    )


def test_both_throw_at_once():
    assert Bar().unseen(R_AHEAD).moves == ["L throws 22346", "R throws 34556"]


def test_a_throw_belongs_to_the_half_that_holds_most_of_it():
    assert Bar().unseen("R throws 223; L throws 46").moves == ["R throws 22346"]


def test_hidden_is_not_gone():
    bar = Bar().play(R_AHEAD)
    bar.see(hidden=bar.top.dice)
    assert bar.wait(60).winners == []
    bar.see()
    assert bar.moves == ["L throws 22346", "R throws 34556"]


def test_stillness_decides_only_when_the_loser_has_no_reroll_and_a_volteo_reopens():
    bar = Bar().play(R_AHEAD)
    assert bar.wait(60).winners == []
    assert bar.play(L_MISSES).wait(14).winners == []
    assert bar.wait(1).winners == [1]
    assert bar.play("L turns 5;" + GATHER).winners == [0]


def test_a_foul_is_void_even_after_the_hand_and_until_either_is_gathered():
    bar = Bar(rules="volteos=0").play(R_AHEAD + L_MISSES + "L turns 5")
    assert (bar.moves[-1], bar.game.results[0].dice[0]) == ("L fouls volteo 22234", "22345")
    assert bar.play("R gathers; L turns 3 2").game.fouls == 1


def test_there_is_no_foul_once_the_winner_has_gathered():
    assert Bar().play(R_AHEAD + L_MISSES + "R gathers; L turns 3 2").game.fouls == 0


def test_a_despeje_revises_the_move_and_five_dice_decline_it():
    saved = "L throws 11111; R throws 22346; R picks 346; R throws 346;"
    bar = Bar(opening="set ball 0").play(saved)
    assert bar.game.pitch.ball == 1
    assert bar.play("L picks 1; L throws 3").game.pitch.ball == 3
    assert Bar(opening="set ball 0").play(saved + "L gathers; L throws 12345").game.pitch.ball == 1


def test_the_shoot_out_follows_the_gathering():
    bar = Bar().play("L throws 12346; R throws 12456;" + GATHER).unseen(R_AHEAD)
    assert [(result.dice, result.winner) for result in bar.game.results] == [(("22346", "34556"), 1)]


def test_a_throw_is_whole_before_it_counts():
    bar = Bar().play("L throws 2234")
    assert (bar.moves, bar.scorer.follower.prompt.key) == ([], "await-dice")
    die = bar.top.put(0, "6", (300, 300))
    bar.see([*bar.top.dice[:4], replace(die, face="5", confidence=0.5, sure=False)])
    assert (bar.moves, bar.scorer.follower.prompt.key) == ([], "nudge")
    bar.see()
    assert (bar.moves, bar.scorer.follower.prompt) == (["L throws 22346"], None)


def test_a_spare_die_on_the_table_stalls_nothing():
    bar = Bar(opening="set captain Ana").play("L throws 1;" + R_AHEAD + L_MISSES)
    assert bar.moves == ["L throws 22346", "R throws 34556", "L keeps 22 throws 345"]


def test_dice_lying_at_the_start_are_leftovers_unless_they_are_played_on():
    assert Bar(lying=R_AHEAD).play(GATHER).moves == []
    assert Bar(lying=R_AHEAD).play(L_MISSES + GATHER).winners == [1]


def missed_reroll():
    return Bar().play(R_AHEAD + "L picks 346; L throws 25;" + GATHER)


@pytest.mark.parametrize("side", [0, 1])
def test_after_a_missed_throw_it_asks_and_one_press_answers(side):
    bar = missed_reroll()
    assert (bar.winners, [option.args["seat"] for option in bar.answers]) == ([], [0, 1])
    assert (bar.press(side).winners, bar.scorer.asking, bar.scorer.match.questions) == ([side], None, 1)


def test_playing_on_answers_too():
    bar = missed_reroll().play("R throws 12345")
    assert (bar.winners, bar.scorer.asking) == ([1], None)


def test_it_is_never_stuck_on_a_hand_that_was_abandoned():
    bar = Bar().play(
        "L throws 22346; L gathers; L throws 11234; L gathers; L throws 66612; R throws 22346;" + GATHER
    )
    assert ("guess void" in bar.moves, bar.game.unsure) == (True, True)
    assert bar.game.results[0].dice == ("12666", "22346")


def test_sets_can_be_told():
    one_set = "L throws 55346; L gathers; R throws 22346; R gathers"
    assert (Bar(sets="1").play(one_set).winners, Bar(sets="2").play(one_set).winners) == ([], [0])


def test_the_side_button_calls_a_sit_down():
    assert Bar(opening="set ball 3").play("L throws 66612").press(0).play(
        "R throws 22346;" + GATHER
    ).game.score == (1, 0)
    with pytest.raises(Illegal):
        Bar().press(0)


@pytest.mark.parametrize(
    ("script", "last"),
    [
        (
            "L throws 4; L throws 1; L gathers; R throws 6; R gathers; L throws 22346",
            ["C tosses 6", "R throws 22346"],
        ),
        ("L throws 55346; L picks 346; R throws 512", ["L keeps 55 throws 125"]),
        ("L throws 55346; L gathers; L throws 22346", ["L stands", "R throws 22346"]),
        ("L throws 55346; L gathers; L throws 22346; L gathers; L throws 33456", ["R rerolls 33456"]),
        (
            "L throws 55346; L gathers; L throws 66634; L gathers; L throws 33456",
            ["R stands", "C throws 33456"],
        ),
        (
            "L throws 55346; L picks 3; L throws 2; L picks 2; L throws 3; L picks 3; L throws 5",
            ["L fouls reroll 45556"],
        ),
        ("L throws 66661; L gathers; L throws 22346", ["L throws 16666", "L throws 22346"]),
    ],
)
def test_cubilete(script, last):
    assert Bar("cubilete").play(script).moves[-len(last) :] == last


def test_the_last_player_stops_by_gathering_or_by_stillness():
    two = "L throws 55346; L gathers; L throws 66634; L gathers;"
    assert Bar("cubilete").play(two + "L throws 44442; L gathers").winners == [2]
    bar = Bar("cubilete").play(two + "L throws 44423")
    assert bar.wait(15).winners == [1]
    assert bar.play("L picks 23; L throws 45; L gathers").winners == [2]


def test_the_two_calls_of_cubilete():
    bar = Bar("cubilete").play("L throws 22346; L gathers; L throws 55346")
    assert bar.press(0).moves[-1] == "L rerolls 34556"
    bar = Bar("cubilete").play("L throws 55346; L gathers; L throws 22346; L gathers; L throws 33456")
    assert bar.press(1).moves[-1] == "C throws 33456"
    assert bar.press(1).winners == [0]


def test_after_an_opening_die_was_missed_it_asks_who_leads():
    bar = Bar("cubilete").play("L throws 4; L gathers; L throws 6; L gathers; L throws 22346")
    assert [option.args["seat"] for option in bar.answers] == [0, 1, 2]
    assert (bar.press(2).moves[-2:], bar.scorer.asking) == (["set captain C", "C throws 22346"], None)


def test_a_die_that_drops_out_of_one_table_and_is_back_untouched_never_left():
    bar = Bar().play(R_AHEAD + "L picks 346; L throws 25")
    bar.see(bar.top.dice[:3] + bar.top.dice[4:]).play("L throws 6")
    assert (bar.moves[2:], bar.scorer.follower.prompt) == (["L keeps 22 throws 256"], None)


def test_an_untouched_die_that_turns_doubtful_is_still_itself():
    bar = Bar().play(R_AHEAD)
    first, *rest = bar.top.dice
    bar.see([replace(first, face="5", confidence=0.5, sure=False), *rest])
    assert bar.scorer.follower.prompt is None
    assert bar.play("L slides 22; L picks 346; L throws 111").moves[2:] == ["L keeps 22 throws 111"]


def test_part_of_a_throw_is_no_despeje():
    bar = Bar(opening="set ball 0").play("L throws 11111; R throws 22346;" + GATHER + "L throws 155")
    assert bar.play("L throws 4").game.pitch.ball == 1
    assert bar.play("L throws 5").moves[-1] == "L throws 14555"


def test_a_missed_despeje_makes_a_question_and_no_foul():
    bar = Bar(opening="set ball 0").play("L throws 11111; R throws 22346;" + GATHER)
    # R opens as captain. If L were, his re-roll would have ended R's.
    bar.play("R throws 55346; L throws 22346; L picks 346; L throws 345; R picks 346; R throws 112")
    assert bar.game.fouls == 0
    assert [option.key for option in bar.answers] == [
        "despeje"
    ] * 4  # one for each zone that the ball can be in


def test_a_kept_die_on_a_table_that_looked_empty_is_known_by_its_place():
    bar = Bar("cubilete").play("L throws 12346")
    list(acted(bar.top, "L picks 2346"))
    bar.see([])
    bar.top.by_side[0][0] = replace(bar.top.by_side[0][0], id=999)
    assert bar.play("L throws 5556").moves[-1] == "L keeps 1 throws 5556"


def test_a_die_too_many_in_the_opening_leaves_the_leader_in_doubt():
    opening = "".join(f"L throws {face}; L gathers;" for face in "4265")
    bar = Bar("cubilete").play(opening + "L throws 22346")
    assert [option.key for option in bar.answers] == ["leads", "leads"]


def test_two_throws_at_once_that_are_each_a_die_short_lend_each_other_none():
    bar = Bar().unseen("L throws 1123; R throws 4556")
    assert (bar.moves, bar.scorer.follower.prompt.key) == ([], "await-dice")
    assert bar.unseen("L throws 1; R throws 2").moves == ["L throws 11123", "R throws 24556"]


def test_a_die_that_came_back_with_its_face_may_have_been_lifted_so_no_foul_rests_on_it():
    twice = "L throws 15556; L picks 6; L throws 6; L slides 1555; L picks 6; L throws 2;"
    assert Bar("cubilete").play(twice + "L picks 2; L throws 5").moves[-1] == "L keeps 1555 throws 5"


@pytest.mark.parametrize(
    ("side", "doubt", "prompt"),
    [
        (0, "cocked", say("nudge", count=1, side="left")),
        (1, "cocked", say("nudge", count=1, side="right")),
        (0, "colours", say("teach-needed")),
    ],
)
def test_the_prompt_says_what_is_wrong_and_where(side, doubt, prompt):
    bar = Bar()
    list(bar.top.throw(side, "22346"))
    first, *rest = bar.top.dice
    assert (
        bar.see([replace(first, confidence=0.5, sure=False, doubt=doubt), *rest]).scorer.follower.prompt
        == prompt
    )


def test_the_prompt_counts_the_dice_that_have_landed():
    assert Bar().play("L throws 223").scorer.follower.prompt == say("await-dice", count=3)


def test_a_throw_that_comes_in_three_parts_is_one_throw():
    assert Bar(opening="set captain Ana").play("L throws 22; L throws 34; L throws 6").moves == [
        "L throws 22346"
    ]


def test_a_late_die_completes_its_own_throw_and_not_the_other_players():
    bar = Bar(opening="set captain Ana").play("L throws 2234; R throws 5534; L throws 6; R throws 1")
    assert bar.game.dice == ("22346", "13455")


@pytest.mark.parametrize(
    ("seen", "asked"), [("L throws 2234", True), ("L throws 223", True), ("L throws 22", False)]
)
def test_most_of_a_throw_that_is_gathered_was_a_throw_but_two_dice_were_not(seen, asked):
    bar = Bar(opening="set captain Ana").play(f"{seen}; R throws 55346;" + GATHER)
    assert bool(bar.scorer.asking) == asked


def test_a_missed_throw_is_forgotten_once_that_player_is_seen_to_throw():
    bar = Bar(opening="set captain Ana").play("L throws 2234; L gathers;" + R_AHEAD + GATHER)
    assert (bar.winners, bar.scorer.match.questions) == ([1], 0)


def test_no_foul_is_called_after_a_throw_was_missed():
    bar = Bar().play(R_AHEAD + L_MISSES + "R picks 346; R throws 12; R picks 12; L turns 3 2")
    assert bar.game.fouls == 0


def test_no_foul_is_called_on_dice_that_come_back_with_their_faces():
    assert Bar().play(R_AHEAD + L_MISSES + "L picks 345; L throws 345").game.fouls == 0


def test_no_foul_is_called_while_the_die_that_seems_thrown_again_may_be_under_a_hand():
    bar = Bar().play(R_AHEAD + L_MISSES)
    covered = bar.top.by_side[0][-2:]
    list(acted(bar.top, "L throws 11"))
    assert bar.see(hidden=covered).game.fouls == 0


def test_after_a_foul_the_dice_that_lie_there_count_as_the_lawful_ones():
    bar = Bar().play(R_AHEAD + L_MISSES + "L picks 345; L throws 441")
    assert bar.play("L turns 2").moves[-2:] == ["L fouls reroll 12244", "L turns 2"]
    hand = bar.scorer.follower.histories[0].layout.hands[0]
    assert [one.counts_as for one in hand if one.die.face == "4"].count("4") == 1


@pytest.mark.parametrize(
    ("game", "script"),
    [
        ("futbol", R_AHEAD + L_MISSES + "L turns 3 2"),
        ("cubilete", "L throws 4; L gathers; L throws 1; L gathers; L throws 6; L gathers; L throws 22346"),
    ],
)
def test_each_move_that_was_seen_has_its_photograph_and_its_dice(game, script):
    for one in Bar(game).play(script).scorer.match.played:
        shown = getattr(one.move, "dice", None) or one.move.face
        assert (bool(one.photo), sorted(face for _, face in one.dice)) == (True, sorted(shown))


def test_a_leader_that_nobody_confirms_is_recorded_as_a_guess():
    bar = Bar("cubilete").play("L throws 4; L gathers; L throws 6; L gathers; L throws 22346")
    bar.play("L gathers; L throws 55346; L gathers; L throws 66634; L gathers;" * 4)
    assert [move.split()[0] for move in bar.moves if "captain" in move] == ["guess"]


def test_a_die_that_still_lies_there_when_five_land_was_no_toss():
    bar = Bar("cubilete").play("R throws 4; L throws 22346")
    assert (bar.moves, bar.scorer.asking) == (["L throws 22346"], None)


def test_a_player_who_had_his_dice_in_the_cup_keeps_his_reroll_but_not_one_who_picks_up_as_they_land():
    early, late = Bar().play(R_AHEAD), Bar().play(R_AHEAD + "L picks 346")
    early.play("R picks 346; L picks 346; L throws 222")
    late.unseen("R picks 346; L throws 222")
    assert ("R picks-up" in early.moves, "R picks-up" in late.moves) == (True, False)
