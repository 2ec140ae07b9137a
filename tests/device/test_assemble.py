"""The device as `cacho play` puts it together, with its real threads and a camera that shows photos."""

import threading
from itertools import count

from device.assemble import Plan, assemble
from device.journal.match import Equipment, Match
from device.match import events
from device.panel.panel import MOCK
from device.service.parts import Part
from device.service.runtime import Runtime
from device.service.settings import Settings
from device.service.watchdog import Watchdog
from device.sim.tabletop import Moment
from device.text import Words
from tests.helpers import setup_of
from tests.rig import acted, studio
from vision.sources.cameras import Shot

FRAME_S = 0.1
MOST_FRAMES = 100


class Camera:
    """Gives a frame only once the last has been read, so that how fast this machine is does not matter."""

    def __init__(self, picture):
        self.picture, self.now, self.closed = picture, 0.0, False
        self.next_frame = threading.Semaphore()

    def frame(self, now):
        if not self.next_frame.acquire(timeout=60):
            raise TimeoutError
        self.now += FRAME_S
        return Shot(self.picture)

    def close(self):
        self.closed = True


class Paced:
    def __init__(self, camera, camera_events):
        self._camera, self._camera_events = camera, camera_events

    def see(self, frame):
        yield from self._camera_events.see(frame)
        yield events.Tick(frame.time)
        self._camera.next_frame.release()


def test_a_frame_goes_from_the_camera_to_the_match_and_is_read_as_the_dice_of_that_match(tmp_path, rig):
    camera, frames = Camera(studio("poker").picture(Moment(()))), count()
    thrown = studio("poker").picture([*acted(rig.tabletop, "L throws AQQJ9")][-1])
    first = Match.new(setup_of(), Equipment("pips"), league=True)
    plan = Plan(Settings(), tmp_path / "own", Words("en"), MOCK, lambda _: first, lambda _: None)
    with assemble(plan, Runtime(lambda: camera.now)) as device:
        session, runtime = device.session, device.runtime

        def handle(event):
            session.handle(event)
            if isinstance(event, events.Seen) and session.match.key == first.key:
                session.handle(events.NewMatch(setup_of("cubilete"), Equipment("poker")))
                camera.picture = thrown
            if session.match.played or next(frames) > MOST_FRAMES:
                runtime.stop()
                runtime.stopping.set()
                camera.next_frame.release(2)

        part, paced = Part("camera", lambda: camera, runtime.send), Paced(camera, device.camera_events)
        runtime.spawn("camera", lambda: runtime.watch(part, paced, lambda: True))
        runtime.run(handle, Watchdog({}), live=False)
        assert session.match.game.dice == ("AQQJ9", None)
        assert device.photos.photo(session.match.played[0].photo)
    assert camera.closed
