"""When play counts and when it does not, at the level of still tables."""

import pytest

from device.match import events
from tests.helpers import setup_of

PARTLY_SEEN = "L throws 6661; R throws 22346; L gathers; R gathers"
FOUL = "1 fouls turned 12345;"  # a move that says nothing of who won a hand


def test_nothing_thrown_during_a_pause_counts_then_or_later(rig):
    rig.watch("L throws 33356")
    rig.do(events.Pause(True))
    rig.watch("R throws 11111")
    rig.do(events.Pause(False))
    rig.watch("R slides 1")
    assert rig.game.dice == ("33356", None)
    rig.watch("R gathers; R throws 44256")
    assert rig.game.dice == ("33356", "24456")


def test_a_question_that_the_table_plays_on_past_expires(rig):
    rig.type("1 awarded")
    rig.watch(PARTLY_SEEN)
    rig.type(FOUL)
    assert rig.session.snapshot.asking
    rig.type(FOUL * 19)
    assert (rig.session.snapshot.asking, rig.game.fouls) == (None, 20)


def asked_and_paused(rig):
    rig.type("1 awarded")
    rig.watch(PARTLY_SEEN)
    asking = rig.session.snapshot.asking
    assert asking
    rig.do(events.Pause(True))
    rig.watch("L throws 11111; L gathers")
    assert rig.session.snapshot.asking == asking
    return "LR"[[rig.session.snapshot.say(one)[:8] for one in asking.answers].index("Beto won")]


def test_a_question_can_be_answered_during_a_pause(rig):
    rig.press(asked_and_paused(rig))
    assert ([result.winner for result in rig.game.results], rig.session.match.paused) == ([0, 1], True)


def test_a_question_outlasts_a_pause_and_the_throws_made_before_its_answer_are_not_lost(rig):
    beto_won = asked_and_paused(rig)
    rig.do(events.Pause(False))
    rig.watch("R throws 44256")
    rig.press(beto_won)
    assert ([result.winner for result in rig.game.results], rig.game.dice) == ([0, 1], (None, "24456"))


def test_a_question_left_open_after_a_pause_does_not_hold_up_the_match(rig):
    asked_and_paused(rig)
    rig.do(events.Pause(False))
    rig.watch("L throws 33356; R throws 44256; L gathers; R gathers; L throws 22346; R throws 55534")
    rig.watch("L gathers; R gathers; R throws 22346; L throws 66612; L gathers; R gathers")
    assert rig.session.snapshot.asking is None
    assert [result.dice[0] for result in rig.game.results[-3:]] == ["33356", "22346", "12666"]


def aim(rig, script):
    for line in script.split(";"):
        rig.do(events.Aim())
        rig.watch(line)


def test_throws_made_while_aiming_the_camera_are_not_played(rig, monkeypatch):
    aim(rig, "L throws 11111; L gathers; R throws 22346")
    assert "throws don't count" in rig.words_on_screen(monkeypatch)
    rig.wait(4)
    rig.watch("R gathers; L throws 33356")
    assert (len(rig.session.match.played), rig.game.dice) == (1, ("33356", None))


def test_looking_at_the_camera_stops_neither_a_match_under_way_nor_a_film(rig_with):
    rig = rig_with()
    rig.watch("L throws 33356")
    aim(rig, "R throws 44256")
    assert rig.game.dice == ("33356", "24456")
    rig = rig_with()
    rig.wiring.live_camera = False
    aim(rig, "R throws 44256")
    assert rig.game.dice == (None, "24456")


@pytest.fixture
def finished(rig_with):
    rig = rig_with(setup_of(rules="goals=1"))
    rig.type("set ball 4; 1 awarded")
    return rig


def test_a_stray_die_after_full_time_starts_nothing(finished):
    finished.watch("L throws 3; L gathers")
    finished.wait(30)
    finished.watch("R throws 5")
    assert (finished.game.over, len(finished.journal.archive.listed())) == (True, 1)
    finished.do(events.Undo())
    assert (finished.game.over, finished.game.pitch.ball) == (False, 4)


@pytest.mark.parametrize(("play", "captain"), [("L throws 3; R throws 5", 1), ("L throws 12345", 0)])
def test_a_rematch_takes_two_tosses_or_a_throw_and_can_be_undone(finished, play, captain):
    key, archive = finished.session.match.key, finished.journal.archive
    finished.watch(play)
    assert (finished.game.score, finished.game.pitch.captain) == ((0, 0), captain)
    finished.do(events.Undo())
    finished.watch(f"L slides {play[9]}")
    assert (finished.session.match.key, finished.game.score) == (key, (1, 0))

    # The finished match can be reopened, and is then the one that a restart takes up.
    finished.do(events.Undo())
    assert (archive.last_live().key, [one.summary["over"] for one in archive.listed()]) == (key, [False])


def test_undo_goes_back_through_a_rematch_a_move_at_a_time(finished):
    finished.type("1 tosses 3; 2 tosses 5")
    scores = []
    for _ in range(2):
        finished.do(events.Undo())
        scores.append(finished.game.score)
    assert scores == [(0, 0), (1, 0)]
    assert finished.session.snapshot.say(finished.session.snapshot.news) == "Undone: the new match"
