"""Which of two looks at one place is believed, and when a picture is sure."""

from dataclasses import replace

import numpy as np
import pytest

from vision.reading.evidence import Look, distinct, weigh
from vision.reading.nets import Find


def look(face, edge, is_die, x=300):
    return Look(Find(x, 240, edge, 0.4), is_die, 1, np.eye(6)[face - 1], 0, 0, (0, 0), 0)


def faces(*looks):
    return sorted(kept.faces.argmax() + 1 for kept in distinct(list(looks)))


@pytest.mark.parametrize("table_is_die", [0.6, 0.95, 0.98, 0.995])
def test_a_lone_die_is_not_the_pip_of_the_table_around_it(table_is_die):
    assert faces(look(1, 540, table_is_die), look(3, 75, 0.996)) == [3]


def test_a_glinting_pip_does_not_take_the_place_of_its_die():
    assert faces(look(1, 200, 0.998), look(2, 40, 0.95)) == [1]


@pytest.mark.parametrize("edge", [15, 600], ids=["a pip", "the table"])
def test_what_is_likely_no_die_does_not_hide_a_faint_one_of_another_size(edge):
    assert faces(look(1, edge, 0.3), look(2, 60, 0.2)) == [1, 2]


def test_a_tray_of_dice_is_no_die_however_like_one():
    assert faces(look(2, 400, 0.999), look(3, 60, 0.95, x=200), look(5, 60, 0.95, x=400)) == [3, 5]


@pytest.mark.parametrize(
    ("is_die", "settled", "sure"),
    [
        pytest.param(0.25, 1, False, id="might be a die"),
        pytest.param(0.1, 1, True, id="shows whole and is unlike a die"),
        pytest.param(0.1, 0.1, False, id="as unlike but half hidden"),
        pytest.param(0.03, 0.1, False, id="less like still but half hidden"),
        pytest.param(0.005, 0.1, True, id="half hidden and nothing like a die"),
    ],
)
def test_a_thing_that_is_not_counted_can_leave_the_picture_in_doubt(is_die, settled, sure):
    thing = replace(look(2, 60, is_die, x=450), settled=settled)
    reading = weigh([look(5, 60, 0.999), thing], "123456", np.zeros((480, 640, 3), np.uint8), None)
    assert [(die.face, die.sure) for die in reading.dice] == [("5", True)]
    assert reading.sure == sure


@pytest.mark.parametrize(("is_die", "sure"), [(0.25, False), (0.1, True)])
def test_an_illegible_thing_raises_doubt_as_soon_as_a_legible_one(is_die, sure):
    logo = replace(look(2, 60, is_die, x=450), faces=np.full(6, 0.05))
    reading = weigh([look(5, 60, 0.999), logo], "123456", np.zeros((480, 640, 3), np.uint8), None)
    assert ([die.face for die in reading.dice], reading.sure) == (["5"], sure)
