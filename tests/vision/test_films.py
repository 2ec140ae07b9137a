"""Films as phones and editors leave them."""

import struct

import cv2
import numpy as np
import pytest

from tests.helpers import FIXTURES
from vision.errors import VisionError
from vision.sources import recorded

FRAMES, FPS = 40, 10


@pytest.fixture
def film(tmp_path):
    recorded.quiet_opencv()
    path = tmp_path / "film.mov"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, (64, 48))
    for number in range(FRAMES):
        writer.write(np.full((48, 64, 3), 5 * number, np.uint8))
    writer.release()
    return path


def trim(path, start_s, length_s):
    """As a phone does it: every frame stays, and the edit list says which are shown."""
    data = bytearray(path.read_bytes())
    (ticks_per_second,) = struct.unpack_from(">I", data, data.index(b"mdhd") + 16)
    struct.pack_into(">II", data, data.index(b"elst") + 12, 1000 * length_s, ticks_per_second * start_s)
    struct.pack_into(">I", data, data.index(b"mvhd") + 20, 1000 * length_s)
    path.write_bytes(data)


@pytest.mark.parametrize(("start_s", "length_s"), [(2, 2), (0, 1), (1, 2)])
def test_a_film_that_was_trimmed_without_recoding_is_whole(film, start_s, length_s):
    trim(film, start_s, length_s)
    frames = list(recorded.film(film))
    assert len(frames) == FPS * length_s
    assert frames[0].image.mean() == pytest.approx(5 * FPS * start_s, abs=4)


def test_a_trimmed_film_that_has_lost_its_end_is_still_damaged(film):
    trim(film, 1, 3)
    data = film.read_bytes()
    lost = slice((data.index(b"mdat") + data.index(b"moov")) // 2, data.index(b"moov") - 4)
    film.write_bytes(data[: lost.start] + bytes(lost.stop - lost.start) + data[lost.stop :])
    with pytest.raises(VisionError, match="file-damaged"):
        list(recorded.film(film))


def test_a_codec_that_cannot_be_read_is_named(cacho):
    ran = cacho("read", FIXTURES / "av1.mp4")
    assert (ran.status, "AV1 video is not read" in ran.err) == (2, True)
