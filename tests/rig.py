"""The whole device on one thread: real reader, session and panel, with mock pins and a clock of its own."""

import os
from functools import cache
from random import Random

from PIL import Image

from device.journal.match import Equipment, Match
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match import events
from device.match.session import Session, Wiring
from device.panel import gpio, oled, screens
from device.panel.panel import LIGHTS_STEP_S, Drivers, Panel
from device.panel.screens.canvas import Canvas
from device.service.camera_events import CameraEvents, CameraTask
from device.service.settings import Settings
from device.sim.camera import Camera
from device.sim.film import Studio
from device.sim.tabletop import Tabletop
from device.text import Words
from rules import dice
from tests.helpers import FIXTURES, setup_of
from vision.sources.recorded import Frame, Framing

PINS = Settings().pins
studio = cache(Studio)


def acted(table, script):
    """The moments of a script such as "L throws 11446; L picks 46; R turns 2 5; L gathers"."""
    for line in filter(str.strip, script.split(";")):
        who, verb, *faces = line.split()
        actions = {
            "throws": table.throw,
            "picks": table.pick_up,
            "gathers": table.pick_up,
            "lays": table.lay_out,
            "slides": table.slide,
        }
        if verb == "turns":
            yield from table.turn(
                "LR".index(who), faces[0], faces[1] if faces[1:] else dice.opposite(faces[0])
            )
        else:
            yield from actions[verb]("LR".index(who), *faces)


def assert_looks_like(picture, name):
    """Run with UPDATE_PICTURES=1 to save a changed screen, then look at it before committing."""
    path = FIXTURES / "oled" / f"{name}.png"
    if os.environ.get("UPDATE_PICTURES"):
        picture.save(path)
    with Image.open(path) as reviewed:
        assert picture.tobytes() == reviewed.tobytes(), f"the screen no longer looks like {path.name}"


class Rig:
    def __init__(
        self, folder, setup=None, equipment=None, match=None, language="en", settings=None, hints=False
    ):
        self.told, self.now, self.tabletop = [], 0.0, Tabletop(Random(1))
        self.camera = Camera(sees_arms=False)
        self.journal, self.photos = Journal(folder), PhotoStore(folder, 10**7)
        match = match or Match.new(setup or setup_of(), equipment or Equipment(), league=True)
        self.camera_events = CameraEvents(lambda: CameraTask.by(self.session.snapshot), folder, Framing())
        self.wiring = Wiring(self.journal, self.photos, self.told.append, hints=hints, live_camera=True)
        self.session = Session(match, Words(language), self.wiring)
        self.pins, self.screen = gpio.mock_pins(), oled.dummy_device(None)
        drivers = Drivers(lambda: self.pins, lambda _: self.screen)
        self.panel = Panel(settings or Settings(), drivers, lambda: self.session.snapshot, self.handle)
        self._step()

    @property
    def game(self):
        return self.session.match.game

    def _step(self):
        self.panel.step_lights(self.now)
        self.panel.step_screen(self.now)

    def handle(self, event):
        self.session.handle(event)
        return True

    def do(self, *happenings):
        for event in happenings:
            self.handle(event)
            self._step()

    def type(self, text):
        self.do(*map(events.Typed, text.split(";")))

    def wait(self, seconds):
        start = self.now
        for step in range(1, round(seconds / LIGHTS_STEP_S) + 1):
            self.now = start + step * LIGHTS_STEP_S
            self.panel.step_lights(self.now)
        self.do(events.Tick(self.now))

    def show(self, image):
        self.do(*self.camera_events.see(Frame(image, self.now, still=True)))
        self.wait(2)

    def play(self, script):
        """Renders each still table of the script, and has the camera read it."""
        for moment in acted(self.tabletop, script):
            self.show(studio(self.session.match.equipment.dice).picture(moment))

    def watch(self, script):
        """As `play`, with a camera that is never wrong and costs nothing."""
        self._look(self.tabletop.dice)
        for moment in acted(self.tabletop, script):
            self.now += 2
            self._look(moment.dice)

    def _look(self, dice):
        self.camera.time = self.now
        self.do(*map(events.Seen, self.camera.look(dice)))

    def press(self, keys):
        """L, M and R are taps on the real button objects. H holds the middle one."""
        for key in keys:
            if key == "H":
                self.do(events.Pressed("middle", held=True))
            else:
                pin = self.pins.pin(PINS.buttons["LMR".index(key)])
                pin.drive_low()
                pin.drive_high()
                self._step()

    def choose(self, *labels):
        """Walks the open menu to each label in turn, with the buttons."""
        for label in labels:
            snapshot = self.session.snapshot
            offered = [snapshot.say(item.label) for item in snapshot.view.items]
            self.press("R" * ((offered.index(label) - snapshot.view.cursor) % len(offered)) + "M")

    def history(self, pin):
        """Every state that a pin has had, after its first."""
        return [state.state for state in self.pins.pin(pin).states[1:]]

    def lit(self):
        return "".join(
            "o" if self.pins.pin(pin).state else "." for pin in (PINS.goals[0], *PINS.pitch, PINS.goals[1])
        )

    def words_on_screen(self, monkeypatch):
        """The text of the picture that the OLED holds."""
        written, text = [], Canvas.text

        def spy(canvas, x, top, words, *args, **kwargs):
            written.append(words)
            text(canvas, x, top, words, *args, **kwargs)

        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "text", spy)
            assert screens.draw(self.session.snapshot).tobytes() == self.screen.image.tobytes()
        return " ".join(written)

    def close(self):
        self.panel.close()
        self.photos.close()
        self.journal.close()
