"""Makes the manual's pictures of the panel and the table: python -m docs.make_pictures [FILM:FRAME...]

With three frames of real films, it makes the picture of hands and cups too.
"""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from benchmarks.following import TABLES
from device.sim import matches
from device.sim.film import Studio
from device.sim.tabletop import Tabletop
from tests.helpers import FIXTURES
from tests.rig import acted, studio
from vision.reading.annotate import annotated
from vision.reading.reader import Reader
from vision.sources import recorded
from vision.sources.recorded import Frame
from vision.tracking.watcher import Watcher

FOLDER = Path(__file__).parent / "pictures"
NIGHT, GLOW = "#15110d", "#96e2ff"
PARTS = np.array([(40, 40, 40), (230, 50, 50), (250, 200, 40), (60, 110, 255), (240, 60, 240)], np.uint8)
RENDERS = ((2, 168), (21, 126), (4, 197))  # seed and frame
TILE = 400, 225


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


def people(frames: Iterable[Frame], number: int, picture_share: float) -> Image.Image:
    watcher = Watcher(Reader())
    for frame in islice(frames, number + 1):
        watcher.watch(frame.image, frame.time)
    glance, picture = watcher.people.glances[-1], cv2.resize(frame.image[..., ::-1], TILE)
    parts = cv2.resize(glance.parts, TILE, interpolation=cv2.INTER_NEAREST)
    shown = cv2.addWeighted(picture, picture_share, PARTS[parts], 1 - picture_share, 0)
    shown[(parts == 0) & (picture_share > 0)] = picture[(parts == 0) & (picture_share > 0)]
    for cell in np.argwhere(glance.parts[::5, ::5]) * 5:
        at = cell[::-1] * TILE / glance.parts.shape[::-1]
        cv2.line(shown, at.astype(int), (at + glance.toward_seat[*cell] * 14).astype(int), (255, 255, 255))
    return Image.fromarray(shown)


def hands(real: list[str]) -> Image.Image:
    setup, equipment = TABLES["Futbol, two sets"]
    films = (
        (Studio("pips", seed).match(matches.players(setup, equipment, seed, matches.UNTIDY)), n)
        for seed, n in RENDERS
    )
    rendered = side_by_side(*(people(frames, n, 0.55) for frames, n in films), gap=8)
    named = (one.rsplit(":", 1) for one in real)
    answers = side_by_side(*(people(recorded.film(Path(file)), int(n), 0) for file, n in named), gap=8)
    sheet = Image.new("RGB", (rendered.width, 2 * TILE[1] + 8), NIGHT)
    sheet.paste(rendered)
    sheet.paste(answers, (0, TILE[1] + 8))
    return sheet


if __name__ == "__main__":
    if sys.argv[1:]:
        hands(sys.argv[1:]).save(FOLDER / "hands.jpg", quality=85)
    oled("match-02").save(FOLDER / "futbol.png")
    oled("cubilete").save(FOLDER / "cubilete.png")
    side_by_side(*(oled(name, 2) for name in ("review", "loaded", "question"))).save(FOLDER / "dispute.png")
    side_by_side(table("R throws 66612; L throws 23346"), oled("match-02")).save(
        FOLDER / "demo.jpg", quality=88
    )
