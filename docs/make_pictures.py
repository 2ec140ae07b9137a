"""Makes the manual's pictures of the panel and the table: python -m docs.make_pictures"""

from pathlib import Path
from random import Random

import cv2
from PIL import Image, ImageDraw, ImageOps

from device.sim.tabletop import Tabletop
from tests.helpers import FIXTURES
from tests.rig import acted, studio
from vision.reading.annotate import annotated
from vision.reading.reader import Reader

FOLDER = Path(__file__).parent / "pictures"
NIGHT, GLOW = "#15110d", "#96e2ff"


def oled(name: str, zoom: int = 3) -> Image.Image:
    with Image.open(FIXTURES / "oled" / f"{name}.png") as screen:
        large = screen.convert("L").resize((128 * zoom, 64 * zoom), Image.Resampling.NEAREST)
    return ImageOps.expand(ImageOps.colorize(large, "black", GLOW), 4 * zoom, "black")


def side_by_side(*pictures: Image.Image, gap: int = 16) -> Image.Image:
    height = max(picture.height for picture in pictures)
    sheet, x = Image.new("RGB", (sum(one.width + gap for one in pictures) - gap, height), NIGHT), 0
    for picture in pictures:
        sheet.paste(picture, (x, (height - picture.height) // 2))
        x += picture.width + gap
    return sheet


def table(script: str) -> Image.Image:
    *_, moment = acted(Tabletop(Random(5)), script)
    image = studio("pips").picture(moment)
    marked = cv2.cvtColor(annotated(image, Reader().read(image).dice), cv2.COLOR_BGR2RGB)
    picture = Image.fromarray(marked).resize((800, 450), Image.Resampling.LANCZOS)
    ImageDraw.Draw(picture).line((400, 0, 400, 450), "#ffb938", 2)
    return picture


if __name__ == "__main__":
    oled("match-02").save(FOLDER / "futbol.png")
    oled("cubilete").save(FOLDER / "cubilete.png")
    side_by_side(*(oled(name, 2) for name in ("review", "loaded", "question"))).save(FOLDER / "dispute.png")
    table("R throws 66612; L throws 23346; L picks 246").save(FOLDER / "table.jpg", quality=85)
    side_by_side(table("R throws 66612; L throws 23346"), oled("match-02")).save(
        FOLDER / "demo.jpg", quality=88
    )
