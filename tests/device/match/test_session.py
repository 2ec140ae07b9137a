import pytest

from device.match import events
from device.match.invitation import Invitation
from rules.rulings import say
from tests.helpers import setup_of


def test_a_prompt_left_over_from_a_stopped_lesson_is_not_shown(rig):
    rig.do(events.Teach())
    prompt = events.Prompt(rig.session.snapshot.lesson, say("teach-show", face="1", number=1))
    rig.do(prompt)
    assert rig.session.snapshot.prompt == prompt.message
    rig.press("M")
    rig.do(prompt)
    assert (rig.session.snapshot.prompt, rig.session.snapshot.lesson) == (None, None)


def told(rig, event):
    return [line for line in rig.told if line["event"] == event]


def test_each_move_and_each_hand_is_told_once_and_a_correction_revises_only_its_hand(rig):
    rig.do(events.Tick(0), events.Tick(1, frame=7))
    rig.type("1 throws 66612; 2 throws 22346; decide; 1 throws 22346; 2 throws 55346; decide")
    assert [(line["hand"], line["winner"], line["ball"]) for line in told(rig, "hand")] == [
        (1, 0, 3),
        (2, 1, 2),
    ]
    rig.do(events.CorrectDie(0, 0, "1", "3"))
    assert [(line["hand"], line["dice"][0]) for line in told(rig, "revised")] == [(1, "23666")]
    assert ([line["frame"] for line in told(rig, "move")], len(told(rig, "correction"))) == ([7] * 6, 1)


def test_each_event_has_its_own_cue_and_a_goal_that_is_only_ruled_on_again_is_not_cheered(rig):
    cues = []
    for event in (
        *map(
            events.Typed, ("set ball 0", "1 throws 22346", "2 throws 66612", "1 fouls turned 22246", "decide")
        ),
        events.CorrectDie(1, 0, "3", "5"),
        events.Give(0, missed=True),
    ):
        rig.do(event)
        cues.append(rig.session.snapshot.cue)
    assert [cue.kind for cue in cues] == ["tick", "tick", "tick", "foul", "goal", "tick", "hand"]
    assert (cues[4].seat, len({cue.serial for cue in cues})) == (1, 7)


def test_a_revision_says_so_and_says_what_is_now_ruled(rig_with):
    rig = rig_with(setup_of("cubilete", seats=3))
    rig.watch("L throws 22346; L gathers; L throws 55346")
    rig.press("L")
    assert rig.session.snapshot.say(rig.session.snapshot.news) == "Revised: Ana re-rolls 5: 34556"


def test_the_clock_runs_from_the_first_move_and_not_during_a_pause(rig_with):
    rig = rig_with(setup_of(rules="minutes=2 level=draw"))
    rig.do(
        events.Tick(100), events.Tick(110), events.Typed("1 throws 12345"), events.Tick(140), events.Tick(135)
    )
    rig.do(events.Pause(True), events.Tick(200), events.Pause(False), events.Tick(210))
    assert rig.session.snapshot.clock_s == 80
    rig.do(events.Typed("void"), events.Tick(291), events.Tick(400))
    assert (rig.game.over, rig.session.snapshot.clock_s, rig.session.match.elapsed) == (True, 0, 121)
    rig.do(events.Undo(), events.Tick(401))
    assert not rig.game.over


def test_a_pause_is_stored_at_once_and_shown_before_any_prompt(rig):
    rig.watch("L throws 2234")
    rig.do(events.Pause(True))
    assert (rig.journal.archive.last_live().paused, rig.session.snapshot.awaited.key) == (True, "paused")


def test_ticks_write_nothing_to_a_match_that_has_no_clock(rig):
    rig.type("1 throws 12345")
    statements = []
    rig.journal._db.set_trace_callback(statements.append)
    rig.do(*map(events.Tick, range(0, 100, 10)))
    assert statements == []


def test_a_hand_that_the_camera_cannot_see_is_not_decided_by_stillness(rig):
    rig.watch("L throws 22346; R throws 55346; L picks 346; L throws 345")
    rig.do(events.Fault("camera", say("phone-silent")), events.Tick(60))
    assert (rig.game.results, rig.session.snapshot.tapping) == ((), True)
    rig.do(events.Fault("camera", None), events.Tick(61))
    assert (rig.game.results, rig.session.snapshot.tapping) == ((), False)
    rig.do(events.Tick(62))
    assert len(rig.game.results) == 1


def test_choosing_no_camera_clears_its_fault_and_offers_tapping(rig):
    rig.do(events.Fault("camera", say("phone-silent")), events.Source(camera=False))
    assert (rig.session.snapshot.faults, rig.session.snapshot.tapping) == ((), True)
    rig.do(events.Source(camera=True))
    assert not rig.session.snapshot.tapping


def test_no_throw_counts_until_the_aiming_check_is_over(rig):
    rig.do(events.CheckDue(True))
    rig.watch("L throws 11111; L gathers")
    rig.do(events.CheckDue(False))
    rig.watch("L throws 22346")
    assert [one.move.dice for one in rig.session.match.played] == ["22346"]


def test_a_film_that_ends_on_a_whole_hand_decides_it(rig):
    rig.watch("L throws 22346; R throws 55346")
    rig.do(events.FilmEnded())
    assert [result.winner for result in rig.game.results] == [1]


def test_throws_and_presses_are_activity_and_time_is_not(rig):
    counts = []
    for event in (
        events.Tick(1),
        events.Typed("1 throws 12345"),
        events.Tick(2),
        events.Pressed("middle"),
        events.Request(events.Strike(0)),
    ):
        rig.do(event)
        counts.append(rig.session.snapshot.activity)
    assert counts[0] < counts[1] == counts[2] < counts[3] < counts[4]


def test_a_lesson_goes_on_until_its_last_prompt(rig):
    rig.do(events.Teach())
    lesson = rig.session.snapshot.lesson
    rig.do(events.Prompt(lesson, say("teach-show", face="1", number=1)))
    assert rig.session.snapshot.lesson == lesson
    rig.do(events.Prompt(lesson, None))
    assert rig.session.snapshot.lesson is None


@pytest.mark.parametrize(
    ("address", "for_camera", "link"),
    [
        ("10.42.0.1:8080", False, "https://10.42.0.1:8080/#1234"),
        ("localhost:8080", False, "http://localhost:8080/#1234"),
        ("localhost:8080", True, "https://localhost:8080/phone#1234"),
    ],
)
def test_the_code_travels_only_by_https(address, for_camera, link):
    assert Invitation(address, "1234", for_camera).link == link
