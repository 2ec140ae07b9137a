"""Teaching, on faces that no training scene has: these are drawn here, and nowhere else."""

import json
from random import Random

import cv2
import numpy as np
import pytest

from device.journal.match import Equipment
from device.match import events
from device.sim.film import Studio
from device.sim.tabletop import Moment, Tabletop
from rules.dice import POKER, in_order
from tests.helpers import setup_of
from tests.rig import acted, studio
from vision.errors import VisionError
from vision.reading import teach
from vision.reading.reader import Reader
from vision.studio.render.die import Make
from vision.studio.render.faces import Face, anglo, engraving, plain_pips
from vision.studio.render.paint import hsv

OUTLINES = {
    "bottle": [(42, 14), (54, 14), (54, 34), (63, 44), (63, 82), (33, 82), (33, 44), (42, 34)],
    "crown": [(20, 70), (16, 28), (34, 48), (48, 22), (62, 48), (80, 28), (76, 70)],
    "heart": [(48, 80), (18, 46), (22, 24), (38, 22), (48, 36), (58, 22), (74, 24), (78, 46)],
    "bolt": [(60, 14), (26, 52), (45, 54), (36, 82), (70, 42), (51, 40)],
    "glass": [(22, 20), (74, 20), (52, 50), (52, 72), (66, 78), (30, 78), (44, 72), (44, 50)],
    "cross": [
        (41, 18),
        (55, 18),
        (55, 41),
        (78, 41),
        (78, 55),
        (55, 55),
        (55, 78),
        (41, 78),
        (41, 55),
        (18, 55),
        (18, 41),
        (41, 41),
    ],
}


def drawn(name):
    return cv2.fillPoly(np.zeros((96, 96), np.uint8), [np.array(OUTLINES[name])], 255, cv2.LINE_AA)


def brewery(names=tuple(OUTLINES)):
    faces = [Face(drawn(name), np.array([0.1, 0.1, 0.25], np.float32)) for name in names]
    return Studio("poker", make=Make(faces, np.array([0.8, 0.9, 0.95], np.float32)))


def picture(studio, faces, seed):
    if not faces:
        return studio.picture(Moment(()))
    return studio.picture(next(acted(Tabletop(Random(seed)), f"{'LR'[seed % 2]} throws {faces}")))


def test_from_the_command_line(tmp_path, cacho):
    dice, lesson = brewery(), tmp_path / "lesson"
    lesson.mkdir()
    for number, face in enumerate(POKER):
        cv2.imwrite(str(lesson / f"{number}.png"), picture(dice, face * 5, number))
    throws = [in_order(Random(seed).choices(POKER, k=5)) for seed in range(10, 22)]

    def right():
        reader = Reader("poker", teach.load(tmp_path / "data", "poker"))
        readings = [reader.read(picture(dice, faces, seed)) for seed, faces in enumerate(throws, 10)]
        return sum(
            all(die.sure for die in one.dice) and in_order(die.face for die in one.dice) == faces
            for one, faces in zip(readings, throws, strict=True)
        )

    ran = cacho("teach", "--source", lesson, "--dice", "poker", "--json")
    assert [line.get("face", line["event"]) for line in ran.lines] == [*POKER, "taught"]
    assert right() == len(throws)
    assert cacho("teach", "--forget", "--dice", "poker").status == 0
    assert right() == 0


def test_from_the_menu_it_waits_until_every_die_is_turned(rig_with, monkeypatch):
    rig, dice = rig_with(setup_of("cubilete"), Equipment("poker")), brewery()
    rig.wiring.teach = lambda on: setattr(rig.camera_events, "teaching", on)
    rig.do(events.Teach())
    for seed, faces in enumerate(("AAAAA", "AAAAA", "AAKKK", "KKKK")):
        rig.show(picture(dice, faces, seed))
    assert "with K on top (2 of 6)" in rig.words_on_screen(monkeypatch)
    for seed, face in enumerate("KQJT9"):
        rig.show(picture(dice, face * 5, seed))
    assert rig.session.match.played == ()
    rig.show(dice.picture(Moment(())))
    rig.show(picture(dice, "AKKT9", 8))
    assert rig.game.dice[0] == "AKKT9"


def test_two_faces_alike_are_refused(tmp_path, cacho):
    dice = brewery(("bottle", "crown", "bottle", "bolt", "glass", "cross"))
    for number, face in enumerate(POKER):
        cv2.imwrite(str(tmp_path / f"{number}.png"), picture(dice, face * 3, number))
    ran = cacho("teach", "--source", tmp_path, "--dice", "poker")
    assert (ran.status, "Faces A and Q look the same" in ran.err) == (2, True)
    assert teach.load(tmp_path / "data", "poker") is None


def lesson_in(folder, dice, *throws):
    for number, faces in enumerate(throws):
        cv2.imwrite(str(folder / f"{number}.png"), picture(dice, faces, 2 * number)[:, :640])


@pytest.mark.parametrize(
    ("throws", "said"),
    [
        ("111 - 333 444 555 666", "1.png: not learned as face 2: I find no dice in it"),
        ("111 225 333 444 555 666", "1.png: not learned as face 2: its dice do not all show the same face"),
        ("111 111 333 444 555 666", "1.png: not learned as face 2: it shows the same face as the picture"),
        ("111 333 222 444 555 666", "1.png: not learned as face 2: its dice show another face"),
        ("1 2 3 4 5 6 3", "6.png: a seventh face"),
        ("1 2", "ended before all six faces"),
    ],
)
def test_a_picture_that_will_not_do_is_named_and_no_face_shifts(tmp_path, cacho, throws, said):
    lesson_in(tmp_path, studio("pips"), *(faces.strip("-") for faces in throws.split()))
    ran = cacho("teach", "--source", tmp_path, "--dice", "pips")
    assert (ran.status, teach.load(tmp_path / "data", "pips")) == (2, None)
    assert said in ran.err


def test_marbled_dice_with_a_logo_for_the_six(tmp_path, cacho):
    white, blue = np.ones(3, np.float32), np.array([0.7, 0.4, 0.1], np.float32)
    faces = [*plain_pips(white)[:5], Face(drawn("crown"), white)]
    dice = Studio("pips", make=Make(faces, blue, veins=0.8, vein_colour=blue * 0.4))
    lesson_in(tmp_path, dice, "111", "22", "222", "333", "444", "555", "666")
    ran = cacho("teach", "--source", tmp_path, "--dice", "pips")
    assert (ran.status, "2.png: skipped" in ran.err) == (0, True)
    reading = Reader("pips", teach.load(tmp_path / "data", "pips")).read(picture(dice, "12466", 21))
    assert (in_order(die.face for die in reading.dice), reading.sure) == ("12466", True)


def test_portraits_in_other_colours_are_sure_once_taught(tmp_path, cacho):
    rng = np.random.default_rng(1)
    faces = anglo(rng)
    faces[1:4] = [Face(engraving(rng), hsv(hue, 0.85, 0.6)) for hue in (0, 0.63, 0.36)]
    dice = Studio("poker", make=Make(faces, hsv(0.13, 0.1, 0.95)))
    lesson_in(tmp_path, dice, *(face * 3 for face in POKER))
    assert cacho("teach", "--source", tmp_path, "--dice", "poker").status == 0
    reading = Reader("poker", teach.load(tmp_path / "data", "poker")).read(picture(dice, "KQQJ9", 21))
    assert (in_order(die.face for die in reading.dice), reading.sure) == ("KQQJ9", True)


def test_the_real_marbled_set(shared, cacho):
    assert cacho("teach", "--source", shared / "lesson", "--dice", "pips").status == 0
    readings = cacho("read", shared / "lesson", "--json").lines
    assert [{die["face"] for die in one["dice"] if die["sure"]} for one in readings] == [*map(set, "123456")]


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "taught-pips.npz").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(VisionError, match="taught-unusable"):
        teach.load(tmp_path, "pips")


def test_the_real_spanish_die(shared, tmp_path, cacho):
    """Taught from the six photographs, and read from them turned, smaller and dimmer."""
    rows = [json.loads(line) for line in (shared / "poker" / "labels.jsonl").read_text().splitlines()]
    faces = {
        row["faces"]: cv2.imread(str(shared / "poker" / row["file"]))
        for row in rows
        if row["tier"] == "spanish"
    }

    def on_a_table(face, degrees, scale, light):
        place = cv2.getRotationMatrix2D((130, 130), degrees, scale)
        place[:, 2] += 70
        return cv2.convertScaleAbs(
            cv2.warpAffine(cv2.blur(faces[face], (3, 3)), place, (400, 400), borderValue=(30, 50, 80)),
            alpha=light,
        )

    for number, face in enumerate(POKER):
        cv2.imwrite(str(tmp_path / f"{number}.png"), on_a_table(face, 10, 0.3, 1))
    assert cacho("teach", "--source", tmp_path, "--dice", "poker").status == 0
    reader = Reader("poker", teach.load(tmp_path / "data", "poker"))
    for degrees in (55, 160, 290):
        assert (
            "".join(
                die.face
                for face in POKER
                for die in reader.read(on_a_table(face, degrees, 0.2, 0.7)).dice
                if die.sure
            )
            == POKER
        )
