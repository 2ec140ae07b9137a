"""After play that it may have missed, the referee says so, and asks until somebody answers."""

import cv2
import numpy as np
import pytest

from device.match import events
from device.text import Words
from device.web import review
from rules.moves import Gap
from tests.bar import GATHER, L_MISSES, R_AHEAD
from tests.helpers import FIXTURES
from tests.rig import acted, assert_looks_like
from vision.sources.recorded import Frame

FIRST, LATER = (cv2.imread(str(FIXTURES / "rendered-match" / name)) for name in ("002.jpg", "011.jpg"))


def blind(rig, script, seconds=25):
    list(acted(rig.tabletop, script))
    rig.now += seconds
    rig.do(events.Unseen(rig.now, seconds))
    rig.watch("")
    rig.wait(2)


def gaps(rig):
    return [one.move for one in rig.session.match.played].count(Gap())


@pytest.mark.parametrize(
    ("before", "unseen", "seconds", "expected"),
    [
        (R_AHEAD, "", 25, 0),
        (R_AHEAD, "L slides; R slides", 25, 0),
        (R_AHEAD, "L picks 346", 4, 0),
        (R_AHEAD, L_MISSES, 4, 1),
        (R_AHEAD, "L turns 3", 25, 1),
        (R_AHEAD, GATHER, 25, 1),
        (R_AHEAD, GATHER + "R throws 11123; L throws 66645", 25, 1),
        (R_AHEAD + GATHER, "", 25, 1),  # a bare table does not show what came and went
        (R_AHEAD + GATHER, "", 4, 0),
        ("", "", 25, 0),
    ],
)
def test_a_gap_is_marked_unless_nothing_can_have_been_missed(rig, before, unseen, seconds, expected):
    rig.watch(before)
    blind(rig, unseen, seconds)
    assert (gaps(rig), rig.session.match.summary()["unsure"]) == (expected, bool(expected))


def test_the_game_is_picked_up_from_the_dice_that_lie_there_with_no_foul(rig):
    rig.watch(R_AHEAD + L_MISSES)
    blind(rig, "L picks 345; L throws 111")
    assert rig.game.fouls == 0
    blind(rig, GATHER + "R throws 11123; L throws 66645")
    rig.watch("L picks 45; L throws 66")
    assert (rig.game.dice, gaps(rig)) == (("66666", "11123"), 2)


def test_it_asks_through_later_play_and_a_restart_until_somebody_says(rig_with, monkeypatch):
    rig = rig_with()
    rig.watch(R_AHEAD + GATHER)
    blind(rig, "")
    rig.watch("R throws 11123")
    assert [line["text"] for line in rig.told if line["event"] == "question"] == [
        "I may have missed play. Is it 0-0, Ana's field?"
    ]
    assert [row["kind"] for row in review.timeline(rig.session.match, Words("en"))["items"]][-2:] == [
        "gap",
        "move",
    ]
    rig = rig_with(match=rig.journal.archive.last_live().replayed())
    rig.wait(1)
    rig.wait(3)
    assert_looks_like(rig.screen.image, "unsure")
    rig.press("L")
    assert (rig.session.snapshot.doubt, rig.game.dice) == (None, (None, "11123"))


def test_the_other_button_leads_to_setting_it_right(rig):
    rig.watch(R_AHEAD)
    blind(rig, GATHER)
    rig.press("R")
    rig.choose("Score 0: Ana", "1")
    assert (rig.game.score, rig.game.unsure) == ((1, 0), False)


def test_what_is_missed_during_a_pause_is_no_gap_but_what_was_missed_before_it_is(rig):
    rig.watch(R_AHEAD + GATHER)
    rig.wait(1)
    rig.do(events.Pause(True))
    blind(rig, "L throws 11111")
    rig.do(events.Pause(False))
    rig.wait(10)
    assert gaps(rig) == 0
    rig.do(events.Pause(True), events.Unseen(rig.now, 10))
    assert gaps(rig) == 1


@pytest.mark.parametrize(("meanwhile", "expected"), [("", 0), (GATHER, 1), (GATHER + "L throws 11123", 1)])
def test_a_restart_is_a_blind_spell_too(rig_with, meanwhile, expected):
    rig = rig_with()
    rig.watch(R_AHEAD)
    tabletop, rig = rig.tabletop, rig_with(match=rig.journal.archive.last_live().replayed())
    rig.tabletop = tabletop
    list(acted(tabletop, meanwhile))
    rig.watch("")
    rig.wait(2)
    assert gaps(rig) == expected


def frames(*parts):
    """Each part is a picture, or None for no frames at all, and how many seconds it lasts."""
    time = 0
    for image, seconds in parts:
        yield from (Frame(image, time + n / 5) for n in range(5 * seconds) if image is not None)
        time += seconds


NOISE = np.random.default_rng(0).integers(0, 24, FIRST.shape, np.uint8)


@pytest.mark.parametrize("blank", [None, NOISE, np.full_like(FIRST, 170)], ids=["cut", "dark", "covered"])
@pytest.mark.parametrize(("after", "unsure"), [(FIRST, False), (LATER, True)], ids=["as they lay", "others"])
def test_frames_that_stop_or_show_nothing_are_a_blind_spell(rig, blank, after, unsure):
    rig.type("set ball 1")
    for event in rig.camera_events.film(frames((FIRST, 3), (blank, 8), (after, 3))):
        rig.handle(event)
        if isinstance(event, events.Tick) and 2 < event.time < 3:
            rig.handle(events.Agree())  # the dice that lay there at the start were strange too
    assert rig.game.unsure == unsure
    faults = [line["mended"] for line in rig.told if line["event"] == "fault"]
    assert faults == ([] if blank is None else [False, True])


def test_a_film_that_ends_in_the_dark_ends_unsure(rig):
    for event in rig.camera_events.film(frames((FIRST, 3), (NOISE, 8))):
        rig.handle(event)
        if isinstance(event, events.Tick) and 2 < event.time < 3:
            rig.do(events.Give(0, missed=True))
    assert rig.game.unsure
