"""The panel in a terminal, live, with the latest rulings under it."""

import shutil
import textwrap
from collections import deque
from queue import SimpleQueue
from typing import TextIO

import numpy as np
from PIL import Image

from device.panel.outputs import Lights
from device.panel.panel import Panel
from device.panel.screens.overlays import qr_rows

_LOG_LINES = 200
_BRAILLE_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_OLED, _GREEN, _RED, _DARK, _RESET = "\x1b[96;40m", "\x1b[92m", "\x1b[91m", "\x1b[90m", "\x1b[0m"


def as_text(picture: Image.Image, large: bool) -> list[str]:
    """Half blocks, a pixel to a column, or else Braille at half the size."""
    pixels = np.asarray(picture, bool)
    if large:
        return ["".join(" ▀▄█"[n] for n in row) for row in pixels[::2] + 2 * pixels[1::2]]
    height, width = pixels.shape
    cells = (pixels.reshape(height // 4, 4, width // 2, 2) * _BRAILLE_BITS[None, :, None, :]).sum((1, 3))
    return ["".join(chr(0x2800 + n) for n in row) for row in cells]


def qr_as_text(link: str) -> list[str]:
    light = 1 - np.pad(np.array(qr_rows(link)), ((2, 3), (2, 2)))
    return [f"\x1b[97;40m{row}{_RESET}" for row in as_text(Image.fromarray(light.astype(bool)), large=True)]


def leds(lights: Lights, width: int) -> str:
    def led(on: bool, colour: str) -> str:
        return f"{colour}●" if on else f"{_DARK}○"

    row = [
        led(lights.goals[0], _RED),
        " ",
        *(led(on, _GREEN) for on in lights.pitch),
        " ",
        led(lights.goals[1], _RED),
    ]
    return " " * (width // 2 - 2 * len(row) + 1) + "   ".join(row) + _RESET


class Terminal:
    """Any thread may `log` and `invite`, which only enqueue. One thread draws."""

    def __init__(self, out: TextIO) -> None:
        self._out, self._shown = out, ""
        self._inbox: SimpleQueue[tuple[str, str | None, bool]] = SimpleQueue()  # text, link, needed
        self._log: deque[str] = deque(maxlen=_LOG_LINES)
        self._footer, self._qr, self._needed = "", list[str](), False

    def invite(self, text: str, link: str, needed: bool = False) -> None:
        """Shows a link and its QR code. If `needed`, the code replaces the panel, so it fits any terminal."""
        self._inbox.put((text, link, needed))

    def log(self, text: str) -> None:
        self._inbox.put((text, None, False))

    def _read_inbox(self) -> None:
        while not self._inbox.empty():
            text, link, needed = self._inbox.get()
            if link:
                self._footer, self._qr, self._needed = text, qr_as_text(link), needed
            else:
                self._log.append(text)

    def draw(self, panel: Panel) -> None:
        self._read_inbox()
        columns, rows = shutil.get_terminal_size()
        screen = as_text(panel.shown[0], large=columns >= 128 and rows >= 40)
        lines = [
            leds(panel.lights, len(screen[0])),
            *(f"{_OLED}{row}{_RESET}" for row in screen),
            self._footer[:columns],
        ]
        if self._needed:
            lines = [*self._qr, *textwrap.wrap(self._footer, columns, break_on_hyphens=False)]
        elif self._qr and columns > len(screen[0]) + 36:
            for n, row in enumerate(self._qr[: len(screen) + 1]):
                lines[n] += f"\x1b[K\x1b[{len(screen[0]) + 3}G{row}"
        room = rows - len(lines) - 1
        lines += [text[:columns] for text in list(self._log)[-room:] if room > 0]
        frame = "\x1b[H" + "".join(f"{line}\x1b[K\n" for line in lines[: rows - 1]) + "\x1b[J"
        if frame != self._shown:
            self._out.write(frame if self._shown else "\x1b[2J" + frame)
            self._out.flush()
            self._shown = frame
