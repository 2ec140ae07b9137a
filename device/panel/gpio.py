"""The LEDs, the buzzer and the three buttons, through gpiozero."""

import importlib
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import gpiozero
from gpiozero.tones import Tone

from device.match.events import Button, Pressed
from device.panel.outputs import Lights
from device.service.settings import Pins

HOLD_S = 0.8
_BOUNCE_S = 0.02  # a press must last this long to count, so keep it short
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_MOCK_STATES = 200


def mock_pins() -> Any:
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    class Pin(MockPWMPin):  # type: ignore[misc]
        def _change_state(self, value: float) -> Any:
            del self.states[:-_MOCK_STATES]  # the mock would keep every blink of a night
            return super()._change_state(value)

    return MockFactory(pin_class=Pin)


def header_chip(devices: Path = Path("/dev")) -> int:
    """Finds the header's GPIO chip by its label, because on a Pi 5 its number changes with the kernel."""
    lgpio = importlib.import_module("lgpio")
    refusal = "no GPIO chip drives the 40-pin header"
    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in devices.glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error as error:
            refusal = f"gpiochip{number}: {error}"
            continue
        try:
            if lgpio.gpio_get_chip_info(handle)[3] in _HEADER_CHIPS:
                return number
        finally:
            lgpio.gpiochip_close(handle)
    raise OSError(refusal)


def real_pins() -> Any:
    """Names the lgpio factory, because by default gpiozero falls back to factories that fail on a Pi 5."""
    chip = header_chip()
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)


def _close_pins(factory: Any) -> None:
    """Closes twice, since gpiozero stops at a pin that fails, leaving the chip open and its lines taken."""
    try:
        factory.close()
    finally:
        factory.pins.clear()
        factory.close()


class _Key:
    """A tap is known only on release, since a hold also starts with a press."""

    def __init__(self, button: Any, name: Button, send: Callable[[Pressed], object]) -> None:
        self._name, self._send, self._held = name, send, False
        button.when_released = self._released
        if name == "middle":
            button.when_held = self._hold

    def _hold(self) -> None:
        self._held = True
        self._send(Pressed(self._name, held=True))

    def _released(self) -> None:
        if not self._held:
            self._send(Pressed(self._name))
        self._held = False


class Gpio:
    """`send` may only enqueue: it runs on gpiozero's thread, where an exception kills every button."""

    def __init__(self, factory: Any, pins: Pins, send: Callable[[Pressed], object]) -> None:
        with ExitStack() as stack:
            stack.callback(_close_pins, factory)
            self._leds = [
                stack.enter_context(gpiozero.LED(pin, pin_factory=factory))
                for pin in (*pins.pitch, *pins.goals)
            ]
            self._buzzer = stack.enter_context(
                gpiozero.TonalBuzzer(pins.buzzer, mid_tone="A5", octaves=2, pin_factory=factory)
            )
            names: tuple[Button, ...] = ("left", "middle", "right")
            self.buttons: dict[Button, Any] = {}
            for name, pin in zip(names, pins.buttons, strict=True):
                self.buttons[name] = button = stack.enter_context(
                    gpiozero.Button(pin, bounce_time=_BOUNCE_S, hold_time=HOLD_S, pin_factory=factory)
                )
                # A closed pin keeps its callback, whose next call would kill lgpio's only thread for buttons.
                stack.callback(setattr, button.pin, "when_changed", None)
            self._keys = [_Key(button, name, send) for name, button in self.buttons.items()]
            self._open = stack.pop_all()
        self._lit, self._hertz = (False,) * len(self._leds), 0

    def light(self, lights: Lights) -> None:
        wanted = lights.pitch + lights.goals
        for led, was, on in zip(self._leds, self._lit, wanted, strict=True):
            if on != was:
                led.value = on
        self._lit = wanted

    def sound(self, hertz: int) -> None:
        if hertz and hertz != self._hertz:
            self._buzzer.play(Tone(frequency=hertz))
        elif self._hertz and not hertz:
            self._buzzer.stop()
            self._buzzer.pwm_device.off()  # lgpio leaves the pin wherever the wave stopped
        self._hertz = hertz

    def close(self) -> None:
        self._open.close()
