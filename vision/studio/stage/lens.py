"""Where the camera stands, and where a point of the table shows in its picture."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.studio.render.paint import Pixels

NEAREST_EDGES = 6.0  # nothing nearer the lens is drawn


@dataclass(frozen=True)
class Lens:
    width: int  # pixels
    height: int
    edge_px: float  # of a die in the middle of the picture
    tilt: float = 0  # degrees off vertical
    distance: float = 45  # to the middle of the table
    aim: tuple[float, float] = (0, 0)  # the point of the table that shows in the middle

    def scaled(self, factor: float) -> "Lens":
        width, height = round(self.width * factor), round(self.height * factor)
        return replace(self, width=width, height=height, edge_px=self.edge_px * factor)

    @cached_property
    def rotation(self) -> Pixels:
        """From the table's frame to the camera's, which has x right, y down and z toward the lens."""
        cos, sin = math.cos(math.radians(self.tilt)), math.sin(math.radians(self.tilt))
        return np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])

    @property
    def focal_px(self) -> float:
        return self.edge_px * self.distance

    def from_lens(self, points: Pixels) -> Pixels:
        """In the camera's frame, with the lens at the origin. What is in view has a negative z."""
        return np.asarray((points - np.array([*self.aim, 0])) @ self.rotation.T - (0, 0, self.distance))

    def project(self, points: Pixels) -> Pixels:
        """Rows of x and y in pixels, and the depth."""
        seen = self.from_lens(points)
        depth = np.maximum(-seen[..., 2:], NEAREST_EDGES / 2)
        middle = (self.width - 1) / 2, (self.height - 1) / 2
        return np.concatenate([seen[..., :2] * self.focal_px / depth + middle, depth], -1)

    @cached_property
    def homography(self) -> Pixels:
        """From x and y on the table to pixels."""
        plane = np.column_stack([self.rotation[:, :2], self.from_lens(np.zeros(3))])
        focal, x, y = self.focal_px, (self.width - 1) / 2, (self.height - 1) / 2
        return np.asarray(np.array([[focal, 0, -x], [0, focal, -y], [0, 0, -1]]) @ plane)

    def on_table(self, x: float, y: float) -> Pixels:
        """The point of the table that shows at this pixel."""
        point = np.linalg.solve(self.homography, (x, y, 1))
        return np.array([*point[:2] / max(point[2], 1e-3), 0])

    @cached_property
    def rays(self) -> tuple[Pixels, Pixels]:
        """For each column and each row, how far its ray goes across and down for one unit of depth."""
        across, down = (
            (np.arange(n, dtype=np.float32) - (n - 1) / 2) / np.float32(self.focal_px)
            for n in (self.width, self.height)
        )
        return across[None, :], down[:, None]
