"""The rendered scenes on disk, in numbered shards, so that rendering can stop and go on."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from vision.studio.render import scene
from vision.studio.render.paint import Pixels
from vision.studio.stage import closeups
from vision.studio.train import borrowed

SCENES_PER_SHARD = 1000
_RENDERERS = (scene.render_with_owners, scene.render_with_owners, closeups.render_with_owners)  # by turns
_UNSETTLED_TIMES = 3  # cocked and stacked dice come so many times as often as in the benchmark


def _path(folder: Path, shard: int, part: str) -> Path:
    return folder / f"{shard:04}-{part}.npy"


def render(folder: Path, shards: Iterable[int]) -> None:
    """Renders the shards that are missing. A scene's number is its seed."""
    folder.mkdir(parents=True, exist_ok=True)
    extras = borrowed.load()
    for shard in shards:
        if _path(folder, shard, "labels").exists():
            continue
        seeds = range(shard * SCENES_PER_SHARD, (shard + 1) * SCENES_PER_SHARD)
        scenes = (_RENDERERS[seed % len(_RENDERERS)](seed, extras, _UNSETTLED_TIMES) for seed in seeds)
        pictures, labels, owners = zip(*scenes, strict=True)
        for part, values in (("pictures", pictures), ("owners", owners), ("partial", labels)):
            np.save(_path(folder, shard, part), np.stack(values))
        _path(folder, shard, "partial").rename(_path(folder, shard, "labels"))
        print(f"rendered shard {shard}", flush=True)


class Scenes:
    def __init__(self, folder: Path, shards: range) -> None:
        def load(part: str) -> list[Pixels]:
            return [np.asarray(np.load(_path(folder, shard, part), mmap_mode="r")) for shard in shards]

        self._pictures, self._owners = load("pictures"), load("owners")
        self.labels: Pixels = np.concatenate(load("labels"))

    def __len__(self) -> int:
        return len(self.labels)

    def picture(self, number: int) -> Pixels:
        shard, index = divmod(number, SCENES_PER_SHARD)
        picture: Pixels = self._pictures[shard][index]
        return picture

    def owners(self, number: int) -> Pixels:
        shard, index = divmod(number, SCENES_PER_SHARD)
        owners: Pixels = self._owners[shard][index]
        return owners
