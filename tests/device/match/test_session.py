"""When play counts and when it does not, at the level of still tables."""

from device.match import events
from rules.rulings import say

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


def test_a_prompt_left_over_from_a_stopped_lesson_is_not_shown(rig):
    rig.do(events.Teach())
    prompt = events.Prompt(rig.session.snapshot.lesson, say("teach-show", face="1", number=1))
    rig.do(prompt)
    assert rig.session.snapshot.prompt == prompt.message
    rig.press("M")
    rig.do(prompt)
    assert (rig.session.snapshot.prompt, rig.session.snapshot.lesson) == (None, None)
