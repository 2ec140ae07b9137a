"""The rendered scenes on disk, in numbered shards, so that rendering can stop and go on."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from vision.studio.render import scene
from vision.studio.render.paint import Pixels
from vision.studio.train import borrowed

SCENES_PER_SHARD = 1000


def _paths(folder: Path, shard: int) -> tuple[Path, Path]:
    return folder / f"{shard:04}-pictures.npy", folder / f"{shard:04}-labels.npy"


def render(folder: Path, shards: Iterable[int]) -> None:
    """Renders the shards that are missing. A scene's number is its seed."""
    folder.mkdir(parents=True, exist_ok=True)
    extras = borrowed.load()
    for shard in shards:
        pictures_path, labels_path = _paths(folder, shard)
        if labels_path.exists():
            continue
        seeds = range(shard * SCENES_PER_SHARD, (shard + 1) * SCENES_PER_SHARD)
        pictures, labels = zip(*(scene.render(seed, extras) for seed in seeds), strict=True)
        np.save(pictures_path, np.stack(pictures))
        partial = folder / f"{shard:04}-partial.npy"
        np.save(partial, np.stack(labels))
        partial.rename(labels_path)
        print(f"rendered shard {shard}", flush=True)


class Scenes:
    def __init__(self, folder: Path, shards: Iterable[int]) -> None:
        paths = [_paths(folder, shard) for shard in shards]
        self._pictures = [np.asarray(np.load(pictures, mmap_mode="r")) for pictures, _ in paths]
        self.labels: Pixels = np.concatenate([np.load(labels) for _, labels in paths])

    def __len__(self) -> int:
        return len(self.labels)

    def picture(self, number: int) -> Pixels:
        shard, index = divmod(number, SCENES_PER_SHARD)
        picture: Pixels = self._pictures[shard][index]
        return picture
