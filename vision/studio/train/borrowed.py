"""Freely licensed pictures for backgrounds and clutter. docs/reader.md gives the credits."""

from pathlib import Path
from zipfile import ZipFile

import cv2
import numpy as np
import skimage.data
from PIL import Image, ImageDraw, ImageFont

from vision.studio.render.paint import Pixels
from vision.studio.render.scene import Borrowed

EMOJI_FONT = Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
STAMPS = Path("/usr/share/tuxpaint/stamps")
FURNITURE = Path("/usr/share/sweethome3d/furniture")
_PACKAGES = {
    EMOJI_FONT: "fonts-noto-color-emoji",
    STAMPS: "tuxpaint-stamps-default",
    FURNITURE: "sweethome3d-furniture",
}
_CATALOGUES = ("BlendSwap-CC-0", "BlendSwap-CC-BY", "KatorLegaz", "Scopia")
_LEAST_TEXTURE_PX = 128
_LEAST_TEXTURE_SPREAD = 6  # grey levels; a plainer one teaches nothing
_STAMP_PX = 192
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


def _textures() -> list[Pixels]:
    """What models of furniture are covered in: real wood, cloth and print, and the panels of appliances."""
    files: list[bytes] = []
    for catalogue in _CATALOGUES:
        with ZipFile(FURNITURE / f"{catalogue}.sh3f") as archive:
            files += [archive.read(name) for name in archive.namelist() if name.lower().endswith(".jpg")]
    pictures = (cv2.imdecode(np.frombuffer(file, np.uint8), cv2.IMREAD_COLOR) for file in sorted(set(files)))
    return [
        picture
        for picture in pictures
        if min(picture.shape[:2]) >= _LEAST_TEXTURE_PX and picture.mean(2).std() >= _LEAST_TEXTURE_SPREAD
    ]


def _icon(font: ImageFont.FreeTypeFont, code: int) -> Pixels:
    # Drawing on transparent black leaves the colours premultiplied, as sprites need them.
    picture = Image.new("RGBA", (160, 160))
    ImageDraw.Draw(picture).text((80, 80), chr(code), font=font, anchor="mm", embedded_color=True)
    return cv2.resize(np.asarray(picture), (96, 96), interpolation=cv2.INTER_AREA)


def _stamp(path: Path) -> Pixels:
    """A photograph of a real thing, cut out."""
    picture = Image.open(path).convert("RGBA").convert("RGBa")
    picture.thumbnail((_STAMP_PX * 4 // 5,) * 2)
    square = Image.new("RGBa", (max(picture.size) * 5 // 4,) * 2)
    square.paste(picture, ((square.width - picture.width) // 2, (square.height - picture.height) // 2))
    return np.asarray(square)


def load() -> Borrowed:
    for path, package in _PACKAGES.items():
        if not path.exists():
            raise SystemExit(f"{path} is missing: install {package}")
    font = ImageFont.truetype(EMOJI_FONT, _EMOJI_PX)
    icons = [icon for code in _EMOJI if (icon := _icon(font, code)).any()]
    icons += [_stamp(path) for path in sorted(STAMPS.rglob("*.png")) if "alphabets" not in path.parts] * 2
    return Borrowed([_photo(name) for name in _PHOTOS] * 4 + _textures(), icons)
