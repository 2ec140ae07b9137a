import pytest

from tests.helpers import after, refusal, setup_of

ANA_WINS = "Ana throws 11111; Beto throws 22346; decide;"
BETO_WINS = "Ana throws 22346; Beto throws 11111; decide;"
BETO_AHEAD = "Ana throws 22346; Beto throws 55346;"


def start(rules="", text=""):
    return after(setup_of(rules=rules).start(), text)


def test_f1_the_toss():
    assert start("", "Ana tosses 6; Beto tosses 1").pitch.captain == 1
    assert start("", "Ana tosses 3; Beto tosses 3").pitch.captain is None
    assert start("", "Ana tosses 3; Beto tosses 3; Beto tosses 2; Ana tosses 4").pitch.captain == 0
    assert start("", "Beto throws 12345").pitch.captain == 1
    assert refusal(start(), "Ana throws 12345; Beto tosses 1") == ("F1", "toss-over")


def test_f2_one_reroll_each_from_the_dice_held():
    assert start("", BETO_AHEAD + "Beto keeps 55 throws 512; Ana rerolls 66665").dice == ("56666", "12555")
    assert refusal(start("", BETO_AHEAD), "Beto keeps 55 throws 123; Beto keeps 55 throws 555") == (
        "F2",
        "no-reroll-left",
    )
    assert refusal(start("", BETO_AHEAD), "Ana keeps 11 throws 111") == ("F2", "not-held")
    assert refusal(start(), "Ana throws 12345; Ana throws 11111") == ("F2", "thrown-already")


@pytest.mark.parametrize(
    ("opening", "keeps_it"),
    [
        (BETO_AHEAD, False),
        (BETO_AHEAD + "Beto picks-up;", True),
        ("Ana throws 66234; Beto throws 55346;", True),
        ("Ana throws 12346; Beto throws 12456;", True),
    ],
)
def test_f2_whether_the_captains_reroll_costs_the_other_his(opening, keeps_it):
    assert start("", opening + "Ana rerolls 44423").may_reroll(1) == keeps_it


def test_a_hand_is_decided_once_nothing_can_save_the_loser():
    assert start("volteos=0", BETO_AHEAD + "Ana keeps 22 throws 345").hand.winner == 1
    assert start("", BETO_AHEAD + "Ana keeps 22 throws 345").hand.winner is None


def test_f4_without_kickers_spare_dice_tie():
    hands = "Ana throws 44612; Beto throws 44325; decide"
    assert start("kickers=true", hands).hand.winner == 0
    assert start("kickers=false", hands).hand.shoot_out


def test_f5_the_shoot_out():
    game = start("", "Ana throws 12346; Beto throws 12456; decide; Ana throws 22345")
    assert refusal(game, "Ana rerolls 11111") == ("F5", "no-reroll-in-shoot-out")
    assert refusal(game, "Ana turns 5") == ("F5", "no-volteo-in-shoot-out")
    again = after(game, "Beto throws 22345")
    assert (again.hand.shoot_out, again.dice, again.results) == (True, (None, None), ())
    assert after(again, "Ana throws 12346; Beto throws 12456").results[0].winner == 1


def test_f6_f7_the_ball_moves_and_a_goal_restarts():
    pitches = [start("", BETO_WINS * n).pitch for n in (1, 2, 3)]
    assert [(p.ball, p.score, p.captain) for p in pitches] == [(1, (0, 0), 1), (0, (0, 0), 1), (2, (0, 1), 0)]
    assert start("", BETO_WINS * 2 + ANA_WINS).pitch.ball == 1


def test_f8_goals():
    assert not start("", ANA_WINS * 6).over
    assert start("", ANA_WINS * 9).winner == 0
    assert refusal(start("goals=1", ANA_WINS * 3), "Beto throws 12345") == ("F8", "match-over")
    assert not start("goals=0 minutes=5", ANA_WINS * 12).over


def test_f8_the_clock():
    assert start("minutes=5").time_limit_s == 300
    assert refusal(start(), "time") == ("F8", "no-clock")
    finishing = start("minutes=5", ANA_WINS * 3 + "Beto throws 12345; time")
    assert not finishing.over
    assert after(finishing, "Ana throws 22346; decide").winner == 0


def test_f8_level_at_full_time():
    draw = start("minutes=5 level=draw", ANA_WINS + "time")
    assert (draw.over, draw.winner) == (True, None)
    golden = start("minutes=5 level=golden-goal", ANA_WINS + "time;" + ANA_WINS)
    assert not golden.over
    assert after(golden, ANA_WINS).winner == 0


def test_f9_despeje():
    saved = BETO_WINS * 2 + ANA_WINS
    assert start("", saved + "Ana clears 3").pitch.captain == 1
    assert refusal(start("", saved), "Beto clears 3") == ("F9", "no-despeje")
    assert refusal(start("", saved), "Ana clears 3; Ana clears 3") == ("F9", "no-despeje")
    assert refusal(start("", saved), "Ana throws 12345; Ana clears 3") == ("F9", "no-despeje")
    assert refusal(start("", ANA_WINS), "Ana clears 3") == ("F9", "no-despeje")
    assert refusal(start("despeje=false", saved), "Ana clears 3") == ("F9", "no-despeje")


@pytest.mark.parametrize(
    ("opening", "rules", "zones"),
    [
        ("set ball 0;", "", "123432"),
        ("set ball 0;", "despeje_from=next-zone", "234321"),
        ("set ball 0;", "despeje_from=next-zone bounce=midfield", "234322"),
        ("set ball 1; Beto sits-down;", "despeje_from=spot bounce=free", "234321"),
        ("set ball 1; Beto sits-down;", "despeje_from=next-zone", "343210"),
        ("set ball 1; Beto sits-down;", "despeje_from=next-zone bounce=midfield", "343222"),
    ],
)
def test_f10_where_a_despeje_lands(opening, rules, zones):
    landed = [start(rules, f"{opening} {ANA_WINS} Ana clears {pips}") for pips in range(1, 7)]
    assert "".join(str(game.pitch.ball) for game in landed) == zones
    assert {game.score for game in landed} == {(0, 0)}


def test_f11_a_sit_down():
    shot = start("", ANA_WINS + "Ana sits-down")
    assert after(shot, ANA_WINS).score == (1, 0)
    assert refusal(shot, BETO_AHEAD + "Ana rerolls 11111") == ("F11", "no-reroll-in-shot")
    assert after(shot, "Ana throws 44346; Beto throws 55346; Ana turns 3; decide").score == (1, 0)
    saved, cleared = after(shot, BETO_WINS).pitch, after(shot, BETO_WINS + "Beto clears 2").pitch
    assert [(p.ball, p.captain) for p in (saved, cleared)] == [(2, 1), (1, 1)]
    assert after(shot, "Ana throws 12346; Beto throws 12456; decide;" + ANA_WINS).score == (1, 0)


def test_f11_when_it_may_be_called():
    assert start("sit_down=called", ANA_WINS + "Ana throws 11111; Ana sits-down").shot
    assert refusal(start("", ANA_WINS + BETO_AHEAD), "Ana sits-down") == ("F11", "sit-down-too-late")
    assert start("sit_down=announced", ANA_WINS + "Ana sits-down").shot
    assert refusal(start("sit_down=announced", ANA_WINS), "Ana throws 11111; Ana sits-down") == (
        "F11",
        "sit-down-too-late",
    )
    assert start("sit_down=always", ANA_WINS * 2).score == (1, 0)
    assert refusal(start("sit_down=off", ANA_WINS), "Ana sits-down") == ("F11", "no-sit-downs")
    assert refusal(start("", ANA_WINS), "Beto sits-down") == ("F11", "sit-down-from-field")
    assert refusal(start("", ANA_WINS * 2), "Ana sits-down") == ("F11", "sit-down-from-field")


def test_f12_volteos():
    game = start("", BETO_AHEAD + "Ana turns 6; Beto turns 3")
    assert (game.dice, game.volteos, game.hand.rerolls) == (("12234", "44556"), (2, 2), (True, True))
    assert refusal(game, "Ana turns 1; Ana turns 6; Ana turns 1") == ("F12", "no-volteo-left")
    assert refusal(game, "Ana turns 5") == ("F12", "not-held")
    assert refusal(start("volteos=0", BETO_AHEAD), "Ana turns 2") == ("F12", "no-volteo-left")


def test_f12_a_volteo_reopens_a_hand_that_was_only_left_lying():
    game = start("", BETO_AHEAD + "decide; Ana turns 3; decide")
    assert ([result.winner for result in game.results], game.pitch.ball) == ([0], 3)


@pytest.mark.parametrize(
    ("rules", "opening", "left"),
    [
        ("free_volteo=false", "", (1, 2)),
        ("free_volteo=true", "", (2, 2)),
        ("free_volteo=true", "set ball 1;", (1, 3)),
        ("free_volteo=true", "set ball 4;", (1, 2)),
    ],
)
def test_f13_the_free_volteo(rules, opening, left):
    assert start(rules, opening + BETO_AHEAD + "Ana turns 6; Ana turns 1; Beto turns 6").volteos == left


def test_f14_a_foul_changes_nothing_unless_the_table_allows_it():
    game = start("", BETO_AHEAD + "Ana fouls turned 22246")
    assert (game.fouls, game.dice) == (1, ("22346", "34556"))
    assert after(game, "Ana allowed 22246; decide").hand.winner == 0
    assert after(game, "Ana awarded").pitch.ball == 3
    assert after(game, "void").dice == (None, None)
