"""The real lgpio, gpiozero and luma, over the device files of devices.c. `make test-real` runs these.

lgpio's threads run in real time, so the tests wait for what they expect, up to a generous limit.
"""

import ctypes
import os
import queue
import time
from contextlib import chdir, closing
from functools import partial

import pytest
from PIL import Image

from device.match.events import Pressed
from device.panel import gpio, oled
from device.panel.outputs import Lights
from device.service.parts import RETRY_S, Part
from device.service.settings import Display, Pins

DEVICES, PINS, PATIENCE_S = ctypes.CDLL(None), Pins(), 30
if not hasattr(DEVICES, "gpio_fails"):
    pytest.skip("devices.c is not preloaded: run make test-real", allow_module_level=True)
LEVEL, RISES = ((ctypes.c_int * 54).in_dll(DEVICES, name) for name in ("level", "rises"))
GPIO_FAILS, I2C_FAILS = (ctypes.c_int.in_dll(DEVICES, name) for name in ("gpio_fails", "i2c_fails"))
DARK, LIT = Lights((False,) * 5, (False, False)), Lights((False, True, False, False, False), (False, True))


@pytest.fixture(autouse=True)
def pi_5(tmp_path, monkeypatch):
    with chdir(tmp_path):  # where it makes its pipe
        pytest.importorskip("lgpio", reason="PyPI has no lgpio for this Python")
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr(gpio, "header_chip", partial(gpio.header_chip, tmp_path))
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)
    monkeypatch.setattr(gpio, "HOLD_S", PATIENCE_S)  # or a busy machine would make a tap a hold
    GPIO_FAILS.value = I2C_FAILS.value = 0


@pytest.fixture
def presses():
    return queue.Queue()


@pytest.fixture
def connect(presses):
    return lambda: gpio.Gpio(gpio.real_pins(), PINS, presses.put)


def tap(board, name):
    """Held until the press is past lgpio's debounce."""
    button, down = board.buttons[name], queue.Queue()
    button.when_pressed = lambda: down.put(True)
    DEVICES.drive(button.pin._number, 0)
    down.get(timeout=PATIENCE_S)
    DEVICES.drive(button.pin._number, 1)


def test_leds_and_buttons(connect, presses):
    with closing(connect()) as board:
        board.light(LIT)
        assert [LEVEL[pin] for pin in (*PINS.pitch, *PINS.goals)] == [0, 1, 0, 0, 0, 0, 1]
        for name in ("left", "middle", "right"):
            tap(board, name)
            assert presses.get(timeout=PATIENCE_S) == Pressed(name)


@pytest.mark.parametrize("calls", [1, 10**6], ids=["a glitch", "even while closing"])
def test_the_buttons_work_after_a_gpio_error(connect, presses, calls):
    faults = []
    with closing(Part("gpio", connect, faults.append)) as part:
        part.use(0, lambda board: board.light(DARK))
        for now in (10, 20):
            GPIO_FAILS.value = calls
            part.use(now, lambda board: board.light(LIT))
            GPIO_FAILS.value = 0
            part.use(now + RETRY_S, lambda board: tap(board, "left"))
            assert [bool(fault.message) for fault in faults[-2:]] == [True, False]
            assert presses.get(timeout=PATIENCE_S) == Pressed("left")
    assert presses.empty()


def test_the_buzzers_pin_is_low_after_every_tone(connect):
    with closing(connect()) as board:
        for _ in range(20):
            before, deadline = RISES[PINS.buzzer], time.monotonic() + PATIENCE_S
            board.sound(440)
            while RISES[PINS.buzzer] == before or not LEVEL[PINS.buzzer]:  # so it stops in the high half
                assert time.monotonic() < deadline
                os.sched_yield()
            board.sound(0)
            assert LEVEL[PINS.buzzer] == 0


def test_the_oled_gets_its_picture_and_rejoins_with_no_descriptor_left_open():
    picture, faults = Image.new("1", (128, 64)), []
    picture.putpixel((127, 63), 1)
    descriptors = len(os.listdir("/proc/self/fd"))  # noqa: PTH208
    with closing(
        Part("oled", lambda: oled.Oled(oled.real_device(Display()), Display()), faults.append)
    ) as part:
        part.use(0, lambda screen: screen.show(Image.new("1", (128, 64))))
        for now, I2C_FAILS.value in ((10, 1), (20, 1), (30, 0)):
            part.use(now, lambda screen: screen.show(picture))
        assert bytes((ctypes.c_ubyte * 1024).in_dll(DEVICES, "picture")) == bytes(1023) + b"\x80"
    assert [bool(fault.message) for fault in faults] == [True, False]
    assert len(os.listdir("/proc/self/fd")) <= descriptors  # noqa: PTH208
