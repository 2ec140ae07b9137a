import json
from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image

from device.sim.tabletop import Moment, Tabletop
from rules.dice import in_order
from tests.helpers import FIXTURES
from tests.rig import acted, studio
from vision import nets, photos
from vision.advice import advice
from vision.errors import VisionError
from vision.reader import Reader
from vision.studio.render import scene

reader = cache(Reader)


def thrown(faces="12356", kind="pips"):
    moment = next(acted(Tabletop(Random(3)), f"L throws {faces}"))
    return studio(kind).picture(moment), moment


def faces_in(image, kind="pips"):
    return in_order(die.face for die in reader(kind).read(image).dice)


@pytest.mark.parametrize(("kind", "faces"), [("pips", "123456"), ("poker", "AKQJT9")])
@pytest.mark.parametrize("edge", [22, 44, 180])
def test_every_face_at_any_size(kind, faces, edge):
    assert faces_in(nets.shrink(thrown(faces, kind)[0], edge / 44), kind) == faces


def test_where_each_die_lies():
    image, moment = thrown()
    for die, truth in zip(reader().read(image).dice, sorted(moment.dice, key=lambda die: die.x), strict=True):
        assert die.lies_as(truth)


def test_a_die_that_is_half_hidden_or_cut_off_is_never_sure():
    image, moment = thrown("6")
    x, y = round(moment.dice[0].x), round(moment.dice[0].y)
    covered = cv2.circle(image.copy(), (x + 60, y), 58, (110, 140, 200), -1)
    for picture in (covered, image[:, : x + 3]):
        assert not any(die.sure for die in reader().read(np.ascontiguousarray(picture)).dice)


def test_a_stacked_die_is_doubtful():
    under = thrown("3")[1].dice[0]
    on_top = replace(under, face="5", x=under.x + 6, angle=under.angle + 40, sure=False)
    assert not reader().read(studio("pips").picture(Moment((under, on_top)))).sure


def test_pip_dice_are_not_guessed_at_as_poker_dice():
    assert not any(die.sure for die in reader("poker").read(thrown("23456")[0]).dice)


def test_clutter_is_not_dice():
    things = tuple((seed, (80 + 160 * (seed % 8), 90 + 180 * (seed // 8))) for seed in range(32))
    assert [
        die for die in reader().read(studio("pips").picture(Moment((), things=things))).dice if die.sure
    ] == []


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (30, 30)])
def test_pictures_of_odd_shapes(shape):
    assert reader().read(np.zeros((*shape, 3), np.uint8)).dice == ()


def save_turned(picture, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture.rotate(90, expand=True).save(path, "JPEG", exif=exif)


@pytest.mark.parametrize(
    "save",
    [
        save_turned,
        lambda picture, path: picture.convert("L").save(path, "PNG"),
        lambda picture, path: Image.fromarray(np.asarray(picture.convert("L")).astype(np.uint16) * 257).save(
            path, "PNG"
        ),
        lambda picture, path: picture.convert("RGBA").save(path, "PNG"),
        lambda picture, path: picture.convert("P").save(path, "PNG", transparency=0),
        lambda picture, path: picture.convert("CMYK").save(path, "JPEG"),
        lambda picture, path: picture.save(path, "WEBP"),
    ],
    ids=["exif", "grey", "16-bit", "alpha", "palette", "cmyk", "webp"],
)
def test_files_as_people_bring_them(tmp_path, save):
    save(Image.fromarray(thrown()[0][:, :640, ::-1]), path := tmp_path / "Señor Pérez.JPG")
    image = photos.load(path)
    assert (image.shape, faces_in(image)) == ((720, 640, 3), "12356")


def test_a_huge_picture_is_refused_before_it_is_decoded(tmp_path, monkeypatch):
    Image.new("1", (10_100, 10_000)).save(tmp_path / "huge.png")
    monkeypatch.setattr("PIL.PngImagePlugin.PngImageFile.load", lambda _: pytest.fail("decoded"))
    with pytest.raises(VisionError, match="file-huge"):
        photos.load(tmp_path / "huge.png")


@pytest.mark.parametrize(
    ("spoil", "note"),
    [
        (lambda image: image, "good"),
        (lambda image: image // 6, "dark"),
        (lambda image: cv2.circle(image.copy(), (1000, 300), 200, (255, 255, 255), -1), "glare"),
        (lambda image: nets.shrink(image, 0.5), "small"),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 2.6), "blurred"),
    ],
)
def test_advice_for_aiming(spoil, note):
    image = spoil(thrown()[0])
    assert advice(image, reader().read(image).dice) == [note]


@pytest.mark.parametrize(
    "readings", sorted((FIXTURES / "recordings").glob("*/readings.jsonl")), ids=lambda path: path.parent.name
)
def test_recordings_read_as_they_did(readings):
    for line in map(json.loads, readings.read_text().splitlines()):
        assert faces_in(photos.load(readings.parent / line["file"]), line["kind"]) == line["faces"], line[
            "file"
        ]


def test_the_weights_stay_under_three_megabytes():
    assert sum(path.stat().st_size for path in nets.WEIGHTS.iterdir()) <= 3 * 10**6


def test_training_scenes_are_seeded_and_truly_labelled():
    agreed = []
    for seed in range(40):
        picture, labels = scene.render(seed)
        for die in (die for die in reader().read(picture).dice if die.sure):
            label = min(
                labels[labels["style"] == 0], key=lambda one: np.hypot(*(one["place"] - (die.x, die.y)))
            )
            agreed += (
                [str(label["face"] + 1) == die.face]
                if np.hypot(*(label["place"] - (die.x, die.y))) < 8
                else []
            )
    assert np.array_equal(scene.render(39)[0], picture)
    assert len(agreed) > 60
    assert all(agreed)
