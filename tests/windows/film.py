"""Renders a short match for `check.py`, and writes down its hands."""

import json
import sys
from pathlib import Path

import cv2

from device.sim.film import FPS
from tests.phone import match

folder, (moments, hands) = Path(sys.argv[1]), match.played()
writer = None
for frame in match.studio().film(moments):
    size = frame.image.shape[1::-1]
    writer = writer or cv2.VideoWriter(str(folder / "film.avi"), cv2.VideoWriter.fourcc(*"MJPG"), FPS, size)
    writer.write(frame.image)
writer.release()
(folder / "film.json").write_text(json.dumps({"flags": match.FLAGS, "hands": hands}))
