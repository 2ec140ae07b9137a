"""From recorded frames to the LEDs, the buzzer and the OLED."""

import pytest

from device.journal.match import Equipment
from device.match import events
from tests.helpers import FIXTURES, setup_of
from tests.rig import PINS, assert_looks_like
from vision.sources import recorded


def test_a_match_from_recorded_frames(rig_with):
    rig, balls = rig_with(setup_of(rules="goals=2")), []
    for number, frame in enumerate(recorded.folder(FIXTURES / "rendered-match"), 1):
        rig.show(frame.image)
        balls.append(rig.lit())
        if number in (1, 2, 6, 15):
            assert_looks_like(rig.screen.image, f"match-{number:02}")
    assert list(dict.fromkeys(balls[:-1])) == ["...o...", "..o....", "....o..", ".....o."]
    assert_looks_like(rig.screen.image, "goal")
    rig.wait(4)
    assert_looks_like(rig.screen.image, "after-the-goal")

    # The ball goes 2, 1, 2, 3, 4; then a light runs down the pitch for 36 steps; then it rests at 2.
    lit = [2, 1, 2, 3, 4, *(step % 5 for step in range(36)), 2]
    for zone, pin in enumerate(PINS.pitch):
        assert rig.history(pin) == ([1, 0] * lit.count(zone))[: -1 if zone == 2 else None]
    assert [rig.history(pin) for pin in PINS.goals] == [[1, 0] * 6, []]
    assert rig.game.score == (1, 0)


def test_each_throw_ticks_and_a_goal_is_cheered(rig):
    tones = []
    for line in ("1 throws 12345", "set ball 4", "1 awarded"):
        rig.type(line)
        for _ in range(80):
            tones.append(rig.pins.pin(PINS.buzzer).frequency)
            rig.wait(0.025)
    heard = [round(now) for then, now in zip([None, *tones], tones, strict=False) if now and now != then]
    assert heard == [1760, 1760, 784, 1047, 1319, 1568, 1319, 1568]


def test_cubilete_on_the_panel(rig_with):
    rig = rig_with(setup_of("cubilete", seats=3), Equipment("poker"))
    rig.play("L throws AQQJ9; L gathers; R throws KKJT9")
    assert rig.lit() == ".ooo..."
    assert_looks_like(rig.screen.image, "cubilete")
    rig.play("R picks JT9; R throws AAK")
    assert_looks_like(rig.screen.image, "carabina")
    assert rig.game.score == (0, 2, 0)
    assert all(rig.history(pin)[:2] == [1, 0] for pin in PINS.goals)


def test_hints_are_off_unless_asked_for(rig_with, monkeypatch):
    for hints in (False, True):
        rig = rig_with(hints=hints)
        rig.type("1 throws 33325; 2 throws 11446")
        assert ("29%: Beto keeps 11" in rig.words_on_screen(monkeypatch)) == hints


def test_in_spanish_against_the_clock(rig_with):
    rig = rig_with(setup_of(rules="minutes=10"), language="es")
    rig.type("1 tira 33325; 2 tira 11446; 2 voltea 6")
    assert_looks_like(rig.screen.image, "reloj")


def test_the_clock_starts_with_the_play_and_can_be_paused(rig_with):
    rig = rig_with(setup_of(rules="minutes=1 level=draw"))
    rig.wait(100)
    rig.type("1 awarded")
    rig.wait(50)
    rig.do(events.Pause(True))
    rig.wait(100)
    rig.do(events.Pause(False))
    assert (rig.session.snapshot.clock_s, rig.game.over) == (pytest.approx(10), False)
    rig.wait(10.1)
    assert rig.game.over


def test_after_full_time_the_next_throw_starts_a_new_match(rig_with):
    rig = rig_with(setup_of(rules="goals=1"))
    rig.type("set ball 4; 1 awarded")
    rig.play("R throws 12345")
    assert (rig.game.score, rig.game.dice) == ((0, 0), (None, "12345"))
    assert [match.summary["score"] for match in rig.journal.archive.listed()] == [[0, 0], [1, 0]]


def test_a_changed_hand_is_told_as_revised(rig):
    rig.type("1 throws 22346; 2 throws 55346; decide; 1 turns 3; decide")
    told = [(line["event"], line["winner"]) for line in rig.told if "hand" in line]
    assert told == [("hand", 1), ("revised", None), ("revised", 0)]
