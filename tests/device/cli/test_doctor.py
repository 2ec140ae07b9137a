import sys
from argparse import Namespace

from device.cli import doctor
from device.cli.console import Console
from device.panel import gpio, oled
from device.panel.panel import MOCK, Drivers
from device.service.settings import Camera, Pins, Settings, Web
from device.text import Words
from tests import fakes
from tests.helpers import FIXTURES

PINS = Pins()


def examined(tmp_path, drivers=MOCK, source=FIXTURES / "recordings" / "rendered", **how):
    settings = Settings(camera=Camera(source=str(source)), web=Web(port=0))
    console = Console(Namespace(), settings, Words("en"), tmp_path / "data")
    findings = doctor.Doctor(console, drivers, **{"attended": False, "root": tmp_path} | how).findings()
    return {name: console.words(detail) for name, ok, detail in findings if not ok}


def test_a_healthy_table(tmp_path):
    assert examined(tmp_path) == {}


def test_it_walks_the_leds_and_names_a_dead_button(tmp_path):
    pins, walk = gpio.mock_pins(), []

    def attend(_):
        walk.extend(pin for pin in (*PINS.pitch, *PINS.goals) if pins.pin(pin).state)
        for pin in PINS.buttons[:2]:
            pins.pin(pin).drive_low()
            pins.pin(pin).drive_high()

    faults = examined(tmp_path, Drivers(lambda: pins, oled.dummy_device), attended=True, sleep=attend)
    assert walk == [PINS.goals[0], *PINS.pitch, PINS.goals[1]]
    assert faults == {"buttons": "not pressed: right. Each joins its pin to ground"}


def test_on_a_pi_with_nothing_working_it_says_how_to_mend_each_part(tmp_path, monkeypatch):
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text("Raspberry Pi 4 Model B")
    monkeypatch.setattr("smbus2.SMBus", bus := fakes.Bus())
    bus.answers = False
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.setitem(sys.modules, "picamera2", pi := fakes.PiCameras())
    pi.hung = True
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr("os.getgroups", list)
    monkeypatch.setattr(
        doctor, "_output", lambda *command: "throttled=0x50000" if command[0] == "vcgencmd" else ""
    )
    faults = examined(tmp_path, Drivers(gpio.real_pins, oled.real_device), source="camera")
    mends = {
        "camera": "reseat the cable",
        "groups": "usermod -aG video,gpio,i2c",
        "i2c": "400 kHz",
        "power": "supply",
        "gpio": "python3-lgpio",
        "oled": "i2cdetect",
    }
    assert faults.keys() == mends.keys()
    assert all(mends[name] in text for name, text in faults.items())


def test_on_a_laptop_its_advice_is_for_a_laptop(tmp_path):
    said = examined(tmp_path, source="57")["camera"]
    assert ("--source phone" in said, "rpicam" in said) == (True, False)
    assert examined(tmp_path, source="phone") == {}
