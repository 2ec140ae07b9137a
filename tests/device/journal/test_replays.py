import shutil
import threading
from contextlib import closing

import cv2
import numpy as np
import pytest

from device.journal.archive import Archive
from device.journal.photos import PhotoStore
from device.match import events
from tests.helpers import FIXTURES
from tests.rig import acted, studio
from vision.sources.recorded import Frame
from vision.table import StillTable
from vision.tracking.reel import Glimpse, Reel


def plain(level):
    return np.full((720, 1280, 3), level, np.uint8)


def test_a_reel_keeps_four_small_frames_a_second_for_four_seconds():
    reel = Reel()
    for n in range(160):
        reel.add(plain(n * 10 % 250), n / 16)
    clip = reel.clip(10)
    assert [one.ms_before for one in clip] == list(range(4000, 0, -250))
    assert cv2.imdecode(np.frombuffer(clip[0].jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (270, 480, 3)


def test_a_still_table_is_one_frame():
    reel = Reel()
    for n in range(160):
        reel.add(plain(100 + n % 3), n / 16)
    assert [one.ms_before for one in reel.clip(10)] == [4000]


def test_a_move_seen_by_a_camera_keeps_its_replay_through_a_restart(rig_with):
    rig = rig_with()
    before = studio("pips").picture(rig.tabletop.moment())
    *_, thrown = acted(rig.tabletop, "L throws 12345")
    after = studio("pips").picture(thrown)
    for n in range(40):
        rig.do(*rig.camera_events.see(Frame(before if n < 15 else after, n / 10)))
    name = rig.session.match.played[0].photo
    clip = rig.photos.replay(name)
    assert clip[0].ms_before > 1400
    assert rig_with().photos.replay(name) == clip


def test_a_slow_disk_delays_no_ruling(rig, monkeypatch):
    freed = threading.Event()
    monkeypatch.setattr(rig.photos, "add", lambda *_: freed.wait(30))
    handle, clip = rig.handle, (Glimpse(250, b"frame"),)
    monkeypatch.setattr(rig, "handle", lambda event: handle(events.Seen(event.table, plain(0), clip)))
    rig.watch("L throws 66612; R throws 22346")
    assert [rig.photos.replay(one.photo) for one in rig.session.match.played] == [clip, clip]
    freed.set()


def test_replays_share_the_photographs_cap(tmp_path):
    with closing(PhotoStore(tmp_path, 300_000)) as photos:
        for number in range(10):
            photos.add(str(number), b"jpeg", StillTable(0, 1, 1), (Glimpse(0, bytes(90_000)),))
        assert [number for number in range(10) if photos.replay(str(number))] == [7, 8, 9]


@pytest.mark.parametrize(("stored", "frames"), [("photos.db", 0), ("photos-2.db", 2), ("photos-3.db", 2)])
def test_each_version_of_the_photographs_opens_before_and_after_it_is_migrated(tmp_path, stored, frames):
    shutil.copy(FIXTURES / "formats" / stored, tmp_path / "photos.db")
    shutil.copy(FIXTURES / "formats" / "journal.db", tmp_path)
    name = Archive(tmp_path).numbered(1).played[0].photo
    with closing(PhotoStore(tmp_path, 10**7)) as photos:
        before = photos.photo(name), photos.table(name), photos.replay(name)
        assert (before[0][0][:2], len(before[1].dice), len(before[2])) == (b"\xff\xd8", 5, frames)
        photos.add("new", b"jpeg", StillTable(0, 1, 1), (Glimpse(0, b"frame"),))
        assert (photos.photo(name), photos.table(name), photos.replay(name)) == before
        assert photos.replay("new")
