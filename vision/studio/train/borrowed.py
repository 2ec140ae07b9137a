"""Freely licensed pictures for backgrounds and clutter. docs/reader.md gives the credits."""

from pathlib import Path

import cv2
import numpy as np
import skimage.data
from PIL import Image, ImageDraw, ImageFont

from vision.studio.render.paint import Pixels
from vision.studio.render.scene import Borrowed

EMOJI_FONT = Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
_EMOJI_PX = 109  # the font's only size
_PHOTOS = (
    "astronaut",
    "brick",
    "camera",
    "chelsea",
    "coffee",
    "coins",
    "grass",
    "gravel",
    "hubble_deep_field",
    "immunohistochemistry",
    "rocket",
    "text",
)
# Nature, food, sport, objects and vehicles, without the die.
_EMOJI = sorted({*range(0x1F330, 0x1F4FD), *range(0x1F680, 0x1F6C6), *range(0x1F940, 0x1F9FF)} - {0x1F3B2})


def _photo(name: str) -> Pixels:
    picture: Pixels = getattr(skimage.data, name)()
    return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR if picture.ndim == 2 else cv2.COLOR_RGB2BGR)


def _icon(font: ImageFont.FreeTypeFont, code: int) -> Pixels:
    # Drawing on transparent black leaves the colours premultiplied, as sprites need them.
    picture = Image.new("RGBA", (160, 160))
    ImageDraw.Draw(picture).text((80, 80), chr(code), font=font, anchor="mm", embedded_color=True)
    return cv2.resize(np.asarray(picture), (96, 96), interpolation=cv2.INTER_AREA)


def load() -> Borrowed:
    if not EMOJI_FONT.exists():
        raise SystemExit(f"{EMOJI_FONT} is missing: install fonts-noto-color-emoji")
    font = ImageFont.truetype(EMOJI_FONT, _EMOJI_PX)
    icons = [icon for code in _EMOJI if (icon := _icon(font, code)).any()]
    return Borrowed([_photo(name) for name in _PHOTOS], icons)
