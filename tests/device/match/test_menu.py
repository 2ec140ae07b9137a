"""Everything that a match needs, with three buttons."""

from device.journal.match import Equipment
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
