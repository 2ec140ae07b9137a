"""The real gpiozero and luma code, over fakes that fail as the hardware does."""

import gc
import sys
import weakref

import pytest
from PIL import Image

from device.match.events import Fault, Pressed
from device.panel import gpio, oled, panel
from device.panel.panel import Drivers, Panel, on_a_pi
from device.service.settings import Display, Settings
from rules.rulings import say
from tests import fakes


@pytest.fixture
def bus(monkeypatch):
    monkeypatch.setattr("smbus2.SMBus", fake := fakes.Bus())
    return fake


def corner_dots():
    picture = Image.new("1", (128, 64))
    picture.putpixel((0, 0), 1)
    picture.putpixel((127, 63), 1)
    return picture


def shown_on(bus, driver):
    settings = Display(driver=driver)
    screen = oled.Oled(oled.real_device(settings), settings)
    bus.commands.clear()
    bus.data.clear()
    screen.show(corner_dots())
    return screen


def test_the_bytes_for_an_ssd1306(bus):
    shown_on(bus, "ssd1306")
    assert [command.hex() for command in bus.commands] == ["21007f220007", "81ff", "af"]
    assert b"".join(bus.data) == b"\x01" + bytes(1022) + b"\x80"


def test_the_bytes_for_an_sh1106(bus):
    shown_on(bus, "sh1106")
    assert [command.hex() for command in bus.commands] == [
        *(f"b{page}0210" for page in range(8)),
        "81ff",
        "af",
    ]
    assert bus.data == [b"\x01" + bytes(127), *[bytes(128)] * 6, bytes(127) + b"\x80"]


def test_it_dims_sleeps_and_wakes_and_sends_no_picture_twice(bus):
    screen, sent = shown_on(bus, "ssd1306"), []
    for idle_s in (119, 120, 599, 600, 9999, 0):
        bus.commands.clear()
        screen.show(corner_dots(), idle_s)
        sent.append(b"".join(bus.commands).hex())
    assert sent == ["", "8108af", "", "ae", "", "81ffaf"]


def panel_on(rig, pins, display):
    return Panel(Settings(), Drivers(pins, display), lambda: rig.session.snapshot, rig.handle)


def test_a_throw_wakes_the_oled(rig, bus):
    board = panel_on(rig, gpio.mock_pins, oled.real_device)
    for now in (0, 601):
        board.step_screen(now)
    assert bus.commands[-1] == b"\xae"
    rig.type("1 throws 12345")
    board.step_screen(602)
    assert bus.commands[-1] == b"\xaf"


@pytest.mark.parametrize(
    "failure", [{"answers": False}, {"data_writes_left": 1}], ids=["missing", "mid-write"]
)
def test_a_failed_oled_is_reported_on_the_leds_and_rejoins(rig, bus, failure):
    vars(bus).update(failure)
    board = panel_on(rig, gpio.mock_pins, oled.real_device)
    for now in range(10):
        board.step_screen(now)
    rig.type("1 throws 12345")
    assert [fault.args["part"] for fault in rig.session.snapshot.faults] == ["oled"]
    assert (rig.lit(), rig.game.dice[0], bus.opened) == ("o..o..o", "12345", 0)
    vars(bus).update(answers=True, data_writes_left=None)
    board.step_screen(13)
    assert (rig.session.snapshot.faults, len(bus.data[-1]), bus.opened) == ((), 1024, 1)


def test_an_oled_that_was_closed_is_not_kept(bus):
    screen = shown_on(bus, "ssd1306")
    device = weakref.ref(screen.device)
    screen.close()
    del screen
    gc.collect()
    assert device() is None


def test_missing_gpio_is_shown_on_the_oled_and_rejoins(rig, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    factories = [gpio.real_pins, gpio.mock_pins]
    board = panel_on(rig, lambda: factories.pop(0)(), oled.dummy_device)
    board.step_lights(0)
    rig.wait(0.1)
    assert "! LEDs and buttons not" in rig.words_on_screen(monkeypatch)
    board.step_lights(5)
    assert rig.session.snapshot.faults == ()


def test_a_fault_is_told_once_and_so_is_its_end(rig):
    rig.do(*[Fault("camera", say("camera-stalled"))] * 2, Fault("camera", None))
    assert [line["mended"] for line in rig.told if line["event"] == "fault"] == [False, True]


def test_the_header_is_found_whatever_its_chip_number(tmp_path, monkeypatch):
    labels = {4: None, 11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    monkeypatch.setitem(sys.modules, "lgpio", fakes.lgpio(labels))
    assert gpio.header_chip(tmp_path) == 15
    labels[15] = None
    with pytest.raises(OSError, match="gpiochip15: can not open"):
        gpio.header_chip(tmp_path)


def test_on_a_pi_nothing_is_mocked_unless_the_settings_say_so(tmp_path, monkeypatch):
    (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    assert on_a_pi(tmp_path / "model")
    assert panel.drivers_for(Settings()) is panel.MOCK
    monkeypatch.setattr(panel, "on_a_pi", lambda: True)
    assert panel.drivers_for(Settings()) is panel.REAL
    assert panel.drivers_for(Settings(panel="mock")) is panel.MOCK


def test_a_hold_is_not_also_a_tap():
    presses = []
    board = gpio.Gpio(gpio.mock_pins(), Settings().pins, presses.append)
    button = board.buttons["middle"]
    for hold in (True, False):
        button.pin.drive_low()
        if hold:
            button.when_held()  # as gpiozero's own thread would, after the hold time
        button.pin.drive_high()
    board.close()
    assert presses == [Pressed("middle", held=True), Pressed("middle")]
