"""Whether a die that the network for hands paints over is on the table."""

from types import SimpleNamespace

import numpy as np
import pytest

from vision.reading.inputs import Part
from vision.table import Die
from vision.tracking.sight import Sight

CELL_PX = 10
DIE = Die("5", 205, 205, 40)
FINGERTIPS, ALL_ROUND = np.s_[:22, 16:25], np.s_[10:31, 10:31]


@pytest.mark.parametrize(
    ("part", "where", "moves", "on_the_table"),
    [
        pytest.param(Part.HAND, FINGERTIPS, False, True, id="by resting fingers"),
        pytest.param(Part.HAND, FINGERTIPS, True, False, id="by fingers that move"),
        pytest.param(Part.HAND, ALL_ROUND, False, False, id="in a resting palm"),
        pytest.param(Part.CUP, FINGERTIPS, False, False, id="at the wall of a cup"),
    ],
)
def test_a_plain_die_that_is_outlined_with_something_else(part, where, moves, on_the_table):
    parts = np.zeros((40, 40), np.uint8)
    parts[where] = part
    people = SimpleNamespace(parts=parts, snapshots=[SimpleNamespace(active=np.full(parts.shape, moves))])
    assert Sight(people, np.zeros(parts.shape, bool), CELL_PX, 0).shows_whole(DIE) == on_the_table
