"""Everything that a match needs, with three buttons."""

from device.journal.match import Equipment
from device.match import events
from rules.moves import Reroll
from tests.helpers import setup_of
from tests.rig import assert_looks_like


def from_the_menu(rig, *labels):
    rig.press("H")
    rig.choose(*labels)


def test_undo_and_redo(rig):
    rig.type("1 throws 66612; 2 throws 22346; decide")
    rig.press("H")
    assert_looks_like(rig.screen.image, "menu")
    rig.choose("Undo")
    assert rig.lit() == "...o..."
    from_the_menu(rig, "Redo")
    assert rig.lit() == "....o.."


def test_setting_things_right(rig):
    from_the_menu(rig, "Set things right", "Score 0: Beto", "2", "Ball: Midfield", "Ana's field")
    assert_looks_like(rig.screen.image, "set-right")
    rig.choose("Volteos 3: Ana", "0", "A missed hand, won by", "Beto")
    rig.wait(2)
    from_the_menu(rig, "Set things right", "Captain: Beto", "Ana")
    assert (rig.game.score, rig.game.pitch.ball, rig.game.volteos, rig.game.pitch.captain) == (
        (0, 2),
        0,
        (0, 3),
        0,
    )


def test_entering_a_missed_throw_and_reroll(rig):
    from_the_menu(rig, "Set things right", "A missed throw", "Ana", *"33325")
    from_the_menu(rig, "Set things right", "A missed re-roll", "Ana", *"33366")
    assert (rig.game.dice[0], rig.game.may_reroll(0)) == ("33366", False)


def test_a_spoken_sit_down_goes_back_to_the_start_of_its_hand(rig):
    rig.type("1 awarded; 1 throws 66612; 2 throws 22346; decide")
    from_the_menu(rig, "Set things right", "A spoken sit down", "Ana")
    assert rig.game.score == (1, 0)


def test_overruling_a_foul(rig):
    rig.type("1 throws 55346; 2 throws 22346; 2 fouls turned 22246")
    rig.press("MH")
    rig.choose("Overrule the foul")
    assert (rig.game.dice[1], rig.game.fouls) == ("22246", 0)


def test_it_asks_before_dropping_moves_that_no_longer_fit(rig):
    rig.type("set ball 0; 1 throws 66612; 2 throws 55534; 1 clears 4")
    for answer, ahead in (("L", 0), ("R", 1)):
        rig.press("MMH")
        rig.choose("Correct a die", "Beto", "3", "5")
        assert_looks_like(rig.screen.image, "question")
        rig.press(answer)
        assert rig.game.ahead == ahead
    assert len(rig.session.match.played) == 3


def test_a_new_match(rig):
    from_the_menu(rig, "New match", "Cubilete", "Other players", "4", "Beto", "Ana", "Player 3", "Player 4")
    rig.choose("Pip dice")
    match = rig.session.match
    assert (match.game.name, match.setup.players, match.equipment) == (
        "cubilete",
        ("Beto", "Ana", "Player 3", "Player 4"),
        Equipment("pips"),
    )
    from_the_menu(rig, "New match", "Futbol Cacho", "Other players", "Ana", "Beto", "Basic", "One, shared")
    assert rig.journal.last_live().setup.house.volteos == 0
    assert rig.journal.last_live().equipment == Equipment("pips", "1")


def test_a_new_match_keeps_the_tables_own_rules(rig_with):
    rig = rig_with(setup_of(rules="goals=5"))
    from_the_menu(rig, "New match")
    rig.press("MMMM")
    assert (rig.session.snapshot.view, rig.game.house.goals) == (None, 5)


def test_shutting_down_is_asked_twice(rig):
    asked = []
    rig.wiring.shut_down = lambda: asked.append(True)
    from_the_menu(rig, "Shut down")
    rig.press("M")
    assert not asked
    from_the_menu(rig, "Shut down", "Shut down")
    assert asked


def test_the_menu_gives_way_to_a_throw_or_to_time(rig):
    rig.press("H")
    rig.type("1 throws 12345")
    assert rig.session.snapshot.view is None
    rig.press("H")
    rig.wait(31)
    assert rig.session.snapshot.view is None


def test_a_call_that_is_refused_says_why(rig, monkeypatch):
    rig.press("L")
    assert "Ana can sit down only" in rig.words_on_screen(monkeypatch)


def cursor(rig):
    snapshot = rig.session.snapshot
    return snapshot.say(snapshot.view.items[snapshot.view.cursor].label)


def test_the_left_button_goes_back_and_holding_the_middle_one_leaves(rig):
    rig.type("1 throws 12345")
    rig.wait(2)
    rig.press("HL")
    assert cursor(rig) == "Back to the match"
    rig.press("RH")
    assert (rig.session.snapshot.view, len(rig.session.match.played)) == (None, 1)


def test_each_switch_offers_the_other_way(rig):
    for label in ("Pause", "Play on", "Hide the live chance", "Show the live chance", "Allow advice"):
        from_the_menu(rig, label)
    from_the_menu(rig, "Español")
    snapshot = rig.session.snapshot
    assert (snapshot.match.paused, snapshot.aids.chance, snapshot.aids.allow_advice(snapshot.match)) == (
        False,
        True,
        True,
    )
    from_the_menu(rig, "English")
    assert (snapshot.words.language, rig.session.snapshot.night.language) == ("es", "en")


def test_this_hand_is_given_or_a_missed_one_is_added(rig):
    rig.type("1 throws 66612; 2 throws 22346; decide")
    rig.wait(2)
    from_the_menu(rig, "Set things right", "This hand was won by", "Beto")
    assert [result.winner for result in rig.game.results] == [1]
    rig.type("2 throws 66612; 1 throws 22346; decide")
    rig.wait(2)
    from_the_menu(rig, "Set things right", "A missed hand, won by", "Ana")
    assert [result.winner for result in rig.game.results] == [1, 1, 0]


def test_a_total_opens_on_its_tens_and_then_on_its_units(rig_with):
    rig = rig_with(setup_of("generala"))
    rig.type("set score 0-137")
    rig.wait(2)
    from_the_menu(rig, "Set things right", "Score 137: Beto")
    assert (rig.session.snapshot.say(rig.session.snapshot.view.title), cursor(rig)) == (
        "Score: Beto",
        "130-139",
    )
    rig.press("RM")
    assert cursor(rig) == "147"


def test_a_missed_reroll_goes_before_the_ruling_on_show_and_keeps_what_it_can(rig):
    rig.type("1 throws 22346; 2 throws 55346; decide; 2 throws 12345")
    rig.press("MMH")
    rig.choose("A missed re-roll", "Ana", *"22345")
    assert rig.session.match.played[2].move == Reroll(0, "2234", "5")


def test_the_side_buttons_in_the_review_ask_whose_dice_are_fair(rig_with):
    rig = rig_with(setup_of("cubilete", seats=3))
    rig.type("1 throws 22346")
    seats = []
    for keys in ("ML", "R", "L", "L", "MMR"):
        rig.press(keys)
        seats.append(rig.session.snapshot.view.seat)
    assert seats == [0, 1, 0, 2, 2]


def test_a_die_is_fixed_and_the_hands_are_exchanged_before_they_are_judged(rig):
    rig.do(events.Pause(True))
    rig.watch("L throws 66623; R throws 55514")
    from_the_menu(
        rig, "Judge these dice", "1 4 5 5 5  Beto", "4", "5", "They are another's", "Yes, judge them"
    )
    assert [(one.dice, one.winner) for one in rig.game.results] == [(("15555", "23666"), 0)]
    assert rig.session.match.played[0].photo


def test_where_the_dice_go_round_they_are_judged_for_whoever_threw_or_is_chosen(rig_with):
    rig = rig_with(setup_of("cubilete", seats=3))
    rig.type("set captain Beto")
    assert [(hand.seat, len(hand.dice)) for hand in rig.session.snapshot.reading().hands] == [(1, 5)]
    rig.watch("L throws 22346")
    rig.type("Beto stands")
    rig.wait(2)
    from_the_menu(rig, "Judge these dice", "They are another's")
    assert cursor(rig) == "Beto"
    rig.choose("Caro", "Yes, judge them")
    assert rig.game.dice[2] == "22346"


def test_the_same_game_again_has_the_same_dice(rig_with):
    rig = rig_with(equipment=Equipment("pips", "1"))
    from_the_menu(rig, "New match")
    rig.press("MMMM")
    assert (rig.told[-1]["event"], rig.session.match.equipment) == ("start", Equipment("pips", "1"))
    from_the_menu(rig, "New match", "Cubilete")
    rig.press("M")
    assert cursor(rig) == "Poker dice"
