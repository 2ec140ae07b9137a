"""The five disputes, from frames and button presses to the OLED's answer."""

from tests.helpers import setup_of
from tests.rig import assert_looks_like


def test_that_was_a_four(rig, monkeypatch):
    rig.play("L throws 33356; R throws 44256; L gathers; R gathers")
    rig.press("M")
    assert "Ana: Trica beats Pair (F3)" in rig.words_on_screen(monkeypatch)
    assert_looks_like(rig.screen.image, "review")
    assert rig.photos.photo(rig.session.match.played[1].photo)[0].startswith(b"\xff\xd8")

    rig.press("H")
    rig.choose("Correct a die", "Beto", "2", "4")
    assert "Corrected: Beto's 2 was a 4" in rig.words_on_screen(monkeypatch)
    assert rig.lit() == "..o...."


def test_you_already_rerolled(rig, monkeypatch):
    rig.play("L throws 55346; R throws 22346; R picks 346; R throws 345; R picks 345; R throws 222")
    assert "Foul by Beto: no re-roll left" in rig.words_on_screen(monkeypatch)
    rig.press("MM")
    assert "Beto re-rolls 3: 22345 (F2)" in rig.words_on_screen(monkeypatch)


def test_that_was_your_fourth_volteo(rig, monkeypatch):
    rig.play("L throws 66612; R throws 23346; R turns 2; R turns 4; R turns 6; R turns 5")
    rig.press("M")
    assert "Foul by Beto: no volteo left (F14)" in rig.words_on_screen(monkeypatch)
    rig.press("M")
    assert "Volteo by Beto: 6 to 1, 0 left (F12)" in rig.words_on_screen(monkeypatch)
    assert_looks_like(rig.screen.image, "review-volteo")


def test_whats_the_score(rig_with, monkeypatch):
    rig = rig_with(setup_of(rules="sit_down=always"))
    rig.play("R throws 66612; L throws 22346; L gathers; R gathers;" * 2)
    rig.wait(4)
    assert rig.words_on_screen(monkeypatch).startswith("0-1 Ana Beto")


def test_these_dice_are_loaded(rig, monkeypatch):
    for hand in ("12345", "23456", "13456", "12456", "12356", "12346"):
        rig.type(f"1 throws {hand}; 2 throws 66665; void")
    rig.play("R throws 66664; L throws 12345")
    rig.press("MR")
    assert "Suspect: in 35 throws" in rig.words_on_screen(monkeypatch)
    assert_looks_like(rig.screen.image, "loaded")
    rig.press("L")
    assert "Nothing odd in 35 dice, but so few" in rig.words_on_screen(monkeypatch)
