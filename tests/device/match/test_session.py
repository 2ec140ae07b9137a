from device.match import events
from rules.rulings import say


def test_a_prompt_left_over_from_a_stopped_lesson_is_not_shown(rig):
    rig.do(events.Teach())
    prompt = events.Prompt(rig.session.snapshot.lesson, say("teach-show", face="1", number=1))
    rig.do(prompt)
    assert rig.session.snapshot.prompt == prompt.message
    rig.press("M")
    rig.do(prompt)
    assert (rig.session.snapshot.prompt, rig.session.snapshot.lesson) == (None, None)
