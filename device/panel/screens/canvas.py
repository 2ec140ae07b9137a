"""Drawing on a one-bit 128x64 screen: bitmap type, dice and text that pages by itself."""

import gzip
import io
import math
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 128, 64
LINE_PX = 10
DIE_PX = 13
PAGE_S = 2.5
ON, OFF = 255, 0

Type = Literal["R10", "B10", "B12", "B18", "B24"]
Align = Literal["l", "m", "r"]
_CAPITAL_PX = {"R10": 8, "B10": 8, "B12": 9, "B18": 14, "B24": 19}
# Cells of a 3x3 grid. Spanish-style poker dice have seven pips for the nine, and eight for the ten.
_SPOTS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}
_SPOTS |= {"9": "0234568", "T": "01235678"}
_BEYOND_THE_FONTS = "\u0180"
_PLAIN = str.maketrans({"…": "...", "’": "'", "–": "-", "“": '"', "”": '"'})


@cache
def _font(name: Type) -> ImageFont.FreeTypeFont:
    data = gzip.decompress((Path(__file__).parent.parent / "fonts" / f"helv{name}.pcf.gz").read_bytes())
    return ImageFont.truetype(io.BytesIO(data), int(name[1:]), layout_engine=ImageFont.Layout.BASIC)


def legible(text: str) -> str:
    """The text as the fonts can draw it: other alphabets are transliterated, and emoji become a star."""
    text = unicodedata.normalize("NFC", text).translate(_PLAIN)
    if all(c < _BEYOND_THE_FONTS for c in text):
        return text
    return re.sub("\0+", "*", "".join(c if c < _BEYOND_THE_FONTS else _in_latin(c) for c in text))


def _in_latin(character: str) -> str:
    """Transliterates a character. An emoji, which anyascii would give as ":its_name:", becomes NUL."""
    from anyascii import anyascii  # seldom needed

    return re.sub(r"^:[\w+-]+:$", "\0", anyascii(character))


def width_of(text: str, font: Type = "B10") -> int:
    return round(_font(font).getlength(legible(text)))


def fitted(text: str, width: int, font: Type = "B10") -> str:
    text = legible(text)
    while width_of(text, font) > width:
        text = text[:-1]
    return text.rstrip()


def wrapped(text: str, width: int, font: Type) -> list[str]:
    lines: list[str] = []
    for word in legible(text).split():
        if lines and width_of(f"{lines[-1]} {word}", font) <= width:
            lines[-1] += f" {word}"
            continue
        rest = word
        while rest:
            lines.append(fitted(rest, width, font) or rest[0])
            rest = rest[len(lines[-1]) :]
    return lines


class Canvas:
    def __init__(self, age: float = 0) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.pen = ImageDraw.Draw(self.image)
        self.age = age

    def text(
        self, x: int, top: int, text: str, font: Type = "B10", align: Align = "l", ink: int = ON
    ) -> None:
        """`top` is the top of the capitals."""
        x -= {"l": 0, "m": width_of(text, font) // 2, "r": width_of(text, font)}[align]
        self.pen.text((x, top + _CAPITAL_PX[font]), legible(text), ink, _font(font), anchor="ls")

    def label(
        self, left: int, top: int, right: int, text: str, lit: bool, align: Align = "m", font: Type = "B10"
    ) -> None:
        """Text in a bar, dark on light when `lit`."""
        if lit:
            self.pen.rounded_rectangle((left, top, right, top + _CAPITAL_PX[font] + 3), 2, ON)
        x = {"l": left + 2, "m": (left + right + 1) // 2, "r": right - 1}[align]
        self.text(x, top + 2, fitted(text, right - left - 2, font), font, align, OFF if lit else ON)

    def paragraph(
        self, text: str, top: int, lines: int, font: Type = "B10", left: int = 0, right: int = WIDTH
    ) -> None:
        """Draws centred text. Lines that do not fit follow on further pages, in turn."""
        rows = wrapped(text, right - left, font)
        if len(rows) > lines and font == "B10":
            font = "R10"
            rows = wrapped(text, right - left, font)
        pages = max(1, math.ceil(len(rows) / lines))
        first = int(self.age / PAGE_S) % pages * lines
        top += max(0, lines - len(rows)) * LINE_PX // 2
        for n, row in enumerate(rows[first : first + lines]):
            self.text((left + right) // 2, top + n * LINE_PX, row, font, "m")

    def die(self, x: int, y: int, face: str | None) -> None:
        """A die that has not been thrown is a dot."""
        if face is None:
            self.pen.rectangle((x + 5, y + 5, x + 6, y + 6), ON)
        elif face in _SPOTS:
            self.pen.rounded_rectangle((x, y, x + DIE_PX - 2, y + DIE_PX - 2), 1, ON)
            for cell in map(int, _SPOTS[face]):
                left, top = x + 2 + cell % 3 * 3, y + 2 + cell // 3 * 3
                self.pen.rectangle((left, top, left + 1, top + 1), OFF)
        else:
            self.pen.rounded_rectangle((x, y, x + DIE_PX - 1, y + DIE_PX - 1), 1, ON)
            self.text(x + DIE_PX // 2 + 1, y + 2, face, "B12", "m", OFF)

    def row_of_dice(self, x: int, y: int, dice: str | None) -> None:
        for n, face in enumerate(grouped(dice) if dice else [None] * 5):
            self.die(x + n * (DIE_PX + 1), y, face)


def grouped(dice: str) -> list[str]:
    """The biggest group first, as a player would line them up."""
    return sorted(dice, key=lambda face: -dice.count(face))
