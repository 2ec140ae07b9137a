"""Runs the shipped networks."""

import os
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.image import Image, shrink
from vision.reading import inputs

WEIGHTS = Path(__file__).parents[1] / "weights"
_PATCH_EDGES = 2.0  # from a die's middle to the rim of a wide crop, turned and zoomed out
_FINDER_MULTIPLE_PX, _HANDS_MULTIPLE_PX = 8, 16  # pictures are padded to each network's coarsest stride
_STRIP_PX = 224  # rows that the finder takes at once, to save memory
_FINDER_REACH_PX = 48  # a cell of the finder's maps depends on no pixel further away


def _session(path: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # on by default, and read at import
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it would keep the memory of the largest photo
    options.enable_mem_pattern = False  # it would plan a block for each size of picture, to no gain in speed
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


def patch_around(image: Image, x: float, y: float, edge: float) -> tuple[Image, float, float, float]:
    """The die's surroundings, shrunk enough to be cropped without aliasing, and the die in them."""
    if edge < 45:
        return image, x, y, edge
    height, width = image.shape[:2]
    reach = _PATCH_EDGES * edge
    left, top = (int(np.clip(at - reach, 0, length - 1)) for at, length in ((x, width), (y, height)))
    part = image[top : int(y + reach) + 2, left : int(x + reach) + 2]
    small = shrink(part, 32 / edge)
    across, down = small.shape[1] / part.shape[1], small.shape[0] / part.shape[0]
    return small, (x - left + 0.5) * across - 0.5, (y - top + 0.5) * down - 0.5, 32


class Find(NamedTuple):
    x: float
    y: float
    edge: float
    score: float


class Finder:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = _session(weights / "finder.onnx")

    def find(self, image: Image, scale: float, least_score: float) -> list[Find]:
        """Likely dice, in the image's own pixels, looking at it resized by `scale`."""
        small = shrink(image, scale)
        height, width = small.shape[:2]
        below, right = -height % _FINDER_MULTIPLE_PX, -width % _FINDER_MULTIPLE_PX
        small = cv2.copyMakeBorder(small, 0, below, 0, right, cv2.BORDER_REPLICATE)
        heat, dx, dy, size = np.concatenate(
            [self._strip(small, top) for top in range(0, height, _STRIP_PX)], 1
        )
        peaks = (heat > np.log(least_score / (1 - least_score))) & (heat == cv2.dilate(heat, np.ones((3, 3))))
        across, down = image.shape[1] / width, image.shape[0] / height
        return [
            Find(
                float((column + 0.5 + dx[row, column]) * inputs.FINDER_STRIDE_PX * across - 0.5),
                float((row + 0.5 + dy[row, column]) * inputs.FINDER_STRIDE_PX * down - 0.5),
                float(np.exp(size[row, column]) * inputs.FINDER_EDGE_PX * across),
                float(1 / (1 + np.exp(-heat[row, column]))),
            )
            for row, column in np.argwhere(peaks)
        ]

    def _strip(self, image: Image, top: int) -> NDArray[np.float32]:
        """The network's maps for these rows. A whole picture at once takes 70 bytes a pixel."""
        above = min(top, _FINDER_REACH_PX)
        rows = image[top - above : top + _STRIP_PX + _FINDER_REACH_PX]
        maps: NDArray[np.float32] = self._session.run(None, {"pixels": inputs.finder_input(rows[None])})[0][0]
        return maps[:, above // inputs.FINDER_STRIDE_PX : (above + _STRIP_PX) // inputs.FINDER_STRIDE_PX]


class HandFinder:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = _session(weights / "hands.onnx")

    def find(self, picture: Image, backdrop: Image) -> tuple[Image, NDArray[np.float32]]:
        """Two maps: each cell's `Part`, and a vector toward its owner's seat, near zero if it has none."""
        height, width = picture.shape[:2]
        below, right = -height % _HANDS_MULTIPLE_PX, -width % _HANDS_MULTIPLE_PX
        padded = (
            cv2.copyMakeBorder(one, 0, below, 0, right, cv2.BORDER_REPLICATE)[None]
            for one in (picture, backdrop)
        )
        maps = self._session.run(None, {"pixels": inputs.hands_input(*padded)})[0][0]
        maps = maps[:, : height // inputs.PART_PX, : width // inputs.PART_PX].transpose(1, 2, 0)
        return maps[..., : len(inputs.Part)].argmax(-1).astype(np.uint8), maps[..., inputs.TOWARD_SEAT]


class FaceReader:
    FILE = "faces.onnx"
    _BATCH = 16  # larger batches are no faster, and cost memory
    _input = staticmethod(inputs.face_input)

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = _session(weights / self.FILE)

    def read(self, crops: list[Image]) -> NDArray[np.float32]:
        """A row of outputs for each wide crop. `inputs` lists them."""
        lots = (crops[n : n + self._BATCH] for n in range(0, len(crops), self._BATCH))
        return np.concatenate([self._session.run(None, {"pixels": self._input(lot)})[0] for lot in lots])


class SecondReader(FaceReader):
    """Slower than the face reader and fooled by other things. It judges better whether a die lies flat."""

    FILE = "second.onnx"
    _BATCH = 1
    _input = staticmethod(inputs.second_input)
