"""Which of two looks at one place is believed."""

import numpy as np
import pytest

from vision.evidence import Look, distinct
from vision.nets import Find


def look(face, edge, is_die, x=300):
    return Look(Find(x, 240, edge, 0.4), is_die, 1, np.eye(6)[face - 1], 0, 0, (0, 0), 0)


def faces(*looks):
    return sorted(kept.faces.argmax() + 1 for kept in distinct(list(looks)))


@pytest.mark.parametrize("table_is_die", [0.6, 0.95, 0.98, 0.995])
def test_a_lone_die_is_not_the_pip_of_the_table_around_it(table_is_die):
    assert faces(look(1, 540, table_is_die), look(3, 75, 0.996)) == [3]


def test_a_glinting_pip_does_not_take_the_place_of_its_die():
    assert faces(look(1, 200, 0.998), look(2, 40, 0.95)) == [1]


def test_a_tray_of_dice_is_no_die_however_like_one():
    assert faces(look(2, 400, 0.999), look(3, 60, 0.95, x=200), look(5, 60, 0.95, x=400)) == [3, 5]
