import json
from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image

from device.sim.film import Studio
from device.sim.tabletop import EDGE, Moment, Tabletop
from rules.dice import in_order
from tests.helpers import FIXTURES
from tests.rig import acted, studio
from vision.errors import VisionError
from vision.image import shrink
from vision.reading import inputs, nets
from vision.reading.advice import advice, flaw
from vision.reading.reader import Reader
from vision.sources import photos
from vision.studio.render import dominoes, paint, pieces, scene, sheets, surfaces
from vision.studio.render.camera import to_bytes
from vision.studio.render.die import Light, Make
from vision.studio.render.faces import Face, anglo, engraving
from vision.studio.render.scene import Borrowed

reader = cache(Reader)
OTHER_GAMES = (dominoes.lay, sheets.cards, sheets.board, pieces.strew)


def thrown(faces="12356", kind="pips"):
    moment = next(acted(Tabletop(Random(3)), f"L throws {faces}"))
    return studio(kind).picture(moment), moment


def faces_in(image, kind="pips"):
    return in_order(die.face for die in reader(kind).read(image).dice)


@pytest.mark.parametrize(("kind", "faces"), [("pips", "123456"), ("poker", "AKQJT9")])
@pytest.mark.parametrize("edge", [22, 44, 180])
def test_every_face_at_any_size(kind, faces, edge):
    assert faces_in(shrink(thrown(faces, kind)[0], edge / 44), kind) == faces


def test_the_finder_finds_the_same_in_strips_as_in_a_whole_picture(monkeypatch):
    image, finder = thrown()[0], nets.Finder()
    monkeypatch.setattr(nets, "_STRIP_PX", 16)
    in_strips = finder.find(image, 0.4, 0.1)
    monkeypatch.setattr(nets, "_STRIP_PX", 10**4)
    assert len(in_strips) >= 5
    assert np.array(in_strips) == pytest.approx(np.array(finder.find(image, 0.4, 0.1)), abs=1e-3)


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
    reading = reader().read(studio("pips").picture(Moment((under, on_top))))
    assert (reading.sure, {die.doubt for die in reading.dice}) == (False, {"cocked"})


def test_pip_dice_are_not_guessed_at_as_poker_dice():
    assert not any(die.sure for die in reader("poker").read(thrown("23456")[0]).dice)


def test_clutter_is_not_dice():
    things = tuple((seed, (80 + 160 * (seed % 8), 90 + 180 * (seed // 8))) for seed in range(32))
    assert [
        die for die in reader().read(studio("pips").picture(Moment((), things=things))).dice if die.sure
    ] == []


@pytest.mark.parametrize(
    ("lay", "kind", "tables"),
    [
        (dominoes.lay, "pips", 30),
        *((lay, kind, 4) for lay in OTHER_GAMES for kind in ("pips", "poker")),
    ],
)
def test_other_games_are_not_dice(lay, kind, tables):
    for seed in range(tables):
        rng = np.random.default_rng(seed)
        canvas = surfaces.wood(rng, (256, 256))
        lay(rng, canvas, 40, np.array([0.1, -0.2]), Light(np.array([-0.35, -0.4, 0.85])))
        assert [die for die in reader(kind).read(to_bytes(canvas), 40).dice if die.sure] == []


def row_of(faces):
    """A render of them flush, and seen from dead overhead."""
    return reader().read(cv2.imread(str(FIXTURES / "rows" / f"{faces}.png")))


@pytest.mark.parametrize("faces", ["14", "335", "12345", "66"])
def test_dice_that_touch_are_all_read(faces):
    assert "".join(die.face for die in row_of(faces).dice) == faces


@pytest.mark.parametrize("faces", ["14", "335", "12345"])
def test_dice_that_touch_are_sure(faces):
    """Two sixes can pass for a domino, so they are sure only in play, where they were first seen apart."""
    assert row_of(faces).sure


@pytest.mark.parametrize("hues", [(0, 0.36, 0.63), (0, 0.63, 0.36), (0.63, 0, 0.36)])
def test_a_portrait_is_never_sure_by_its_colour_alone(hues):
    rng = np.random.default_rng(1)
    art = anglo(rng)
    art[1:4] = [Face(engraving(rng), paint.hsv(hue, 0.85, 0.6)) for hue in hues]
    picture = Studio("poker", make=Make(art, paint.hsv(0.13, 0.1, 0.95))).picture(thrown("KQJ", "poker")[1])
    dice = reader("poker").read(picture).dice
    assert (in_order(die.face for die in dice), {die.doubt for die in dice}) == ("KQJ", {"colours"})


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda image: image, None),
        (lambda image: image // 6, "dark"),
        (lambda image: cv2.add(image, (90, 90, 90, 0)), "glare"),
        (lambda image: shrink(image, 0.5), "small"),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 2.6), "blurred"),
    ],
)
def test_what_makes_a_die_hard_to_see(spoil, why):
    image = spoil(thrown("2")[0])
    (die,) = reader().read(image).dice
    assert flaw(image, die) == why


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


def test_a_photo_from_an_iphone():
    image = photos.load(FIXTURES / "sideways.heic")
    assert (image.shape, faces_in(image)) == ((720, 640, 3), "12356")


@pytest.mark.parametrize("kept", [0.02, 0.6])
def test_a_photo_from_an_iphone_that_was_cut_short(tmp_path, kept):
    whole = (FIXTURES / "sideways.heic").read_bytes()
    (tmp_path / "cut.heic").write_bytes(whole[: int(len(whole) * kept)])
    with pytest.raises(VisionError, match="file-damaged"):
        photos.load(tmp_path / "cut.heic")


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
        (lambda image: shrink(image, 0.5), "small"),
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


@pytest.mark.parametrize("edge", [None, EDGE], ids=["a photo", "in play"])
@pytest.mark.parametrize(
    ("output", "says", "doubts"), [(inputs.IS_DIE, -40, []), (inputs.UNSETTLED, 40, ["cocked"] * 5)]
)
def test_the_second_reader_has_a_say_on_every_new_die(monkeypatch, edge, output, says, doubts):
    real = nets.SecondReader.read

    def read(net, crops):
        outputs = real(net, crops)
        outputs[:, output] = says
        return outputs

    monkeypatch.setattr(nets.SecondReader, "read", read)
    reading = reader().read(thrown()[0], edge)
    assert [die.doubt for die in reading.dice if die.doubt != "maybe-not"] == doubts
    assert not reading.sure


def test_a_die_whose_reading_does_not_matter_costs_no_second_reading(monkeypatch):
    image = thrown()[0]
    known = reader().read(image).dice
    monkeypatch.setattr(nets.SecondReader, "read", None)
    again = reader().read(image, EDGE, lambda die: not any(map(die.lies_as, known)))
    assert again.sure
    assert all(die.lies_as(other) for die, other in zip(again.dice, known, strict=True))


def test_the_weights_stay_under_five_megabytes():
    assert sum(path.stat().st_size for path in nets.WEIGHTS.iterdir()) < 5 * 10**6


def test_training_scenes_are_seeded_and_truly_labelled():
    agreed = []
    for seed in range(45):
        picture, labels = scene.render(seed)
        in_view = labels[(labels["style"] == 0) & (labels["visible"] > 0.4)]
        for die in (die for die in reader().read(picture).dice if die.sure):
            here = in_view[np.hypot(*(in_view["place"] - (die.x, die.y)).T) < 8]
            agreed += [str(face + 1) == die.face for face in here["face"]]
    assert np.array_equal(scene.render(seed)[0], picture)
    assert len(agreed) > 60
    assert all(agreed)


def test_training_scenes_say_how_much_shows_of_the_die_under_a_stack():
    labels = np.concatenate([scene.render(seed)[1] for seed in range(20)])
    dice = labels[labels["edge"] > 0]
    stacked = dice[~np.isnan(dice["beneath"])]
    assert len(stacked) > 1
    assert stacked["unsettled"].all()
    assert ((stacked["beneath"] >= 0) & (stacked["beneath"] < 0.8)).all()


def test_training_scenes_say_whose_each_pixel_is_and_which_die_lies_on_which():
    stacks = 0
    for seed in range(10):
        _, labels, owners = scene.render_with_owners(seed, Borrowed(), unsettled_times=5)
        for row, die in enumerate(labels):
            x, y = die["place"].round().astype(int)
            if die["visible"] == 1:
                assert owners[y, x] == 2 * row + 3
            if die["beneath"] > 0:
                stacks += 1
                assert np.isin(owners, 2 * die["lies_on"] + np.array([2, 3])).any()
                assert np.hypot(*(labels[die["lies_on"]]["place"] - die["place"])) < 1.5 * die["edge"]
    assert stacks > 3
