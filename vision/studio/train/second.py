"""The second reader: the first stages of an EfficientNet-B0 that learned on ImageNet, taught dice on renders.

It knows real things, so cloth and keyboards fool it less than the face reader. docs/reader.md gives the
credits. One answer for a whole crop is little to learn stacks from, so in training it also outlines the dice.
"""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from vision.reading import inputs
from vision.studio.train.batches import MAP_CELLS
from vision.studio.train.models import FaceReader, conv

_PRETRAINED = "timm/efficientnet_b0.ra_in1k"
# From the second stage on: the width before and after, the filters' size, the stride and how many blocks.
_STAGES = ((16, 24, 3, 2, 2), (24, 40, 5, 2, 2), (40, 80, 3, 2, 3), (80, 112, 5, 1, 3))
_FROZEN_STAGES = 2  # they cost the most to train, and have the least to learn
_PART_WEIGHTS = (1.0, 1.0, 3.0, 0.5)  # of the parts that `batches` outlines
_ENLARGED_PX, _STRIDE_PX = 96, 16  # a crop is enlarged, since ImageNet has few things as small as its pips


class _Depthwise(nn.Conv2d):
    """Kept as it was pretrained, since its gradient is slow to work out."""

    def __init__(self, width: int, size: int, stride: int) -> None:
        super().__init__(width, width, size, stride, size // 2, groups=width, bias=False)
        self.requires_grad_(False)

    def forward(self, x: Tensor) -> Tensor:
        if self.stride[0] == 1 or not x.requires_grad:
            return super().forward(x)
        with torch.autocast("cpu", enabled=False):  # in bfloat16, going back through a stride is very slow
            return super().forward(x.float()).to(x.dtype)


def _mix(before: int, after: int) -> tuple[nn.Module, nn.Module]:
    return nn.Conv2d(before, after, 1, bias=False), nn.BatchNorm2d(after)


class _Gate(nn.Module):
    def __init__(self, width: int, squeezed: int) -> None:
        super().__init__()
        self.conv_reduce, self.conv_expand = nn.Conv2d(width, squeezed, 1), nn.Conv2d(squeezed, width, 1)

    def forward(self, x: Tensor) -> Tensor:
        return x * self.conv_expand(F.silu(self.conv_reduce(x.mean((2, 3), keepdim=True)))).sigmoid()


class _FirstBlock(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv_dw, self.bn1, self.se = _Depthwise(32, 3, 1), nn.BatchNorm2d(32), _Gate(32, 8)
        self.conv_pw, self.bn2 = _mix(32, 16)

    def forward(self, x: Tensor) -> Tensor:
        return self.bn2(self.conv_pw(self.se(F.silu(self.bn1(self.conv_dw(x))))))


class _Block(nn.Module):
    def __init__(self, before: int, after: int, size: int, stride: int) -> None:
        super().__init__()
        inner, self._adds = 6 * before, before == after
        self.conv_pw, self.bn1 = _mix(before, inner)
        self.conv_dw, self.bn2 = _Depthwise(inner, size, stride), nn.BatchNorm2d(inner)
        self.se = _Gate(inner, before // 4)
        self.conv_pwl, self.bn3 = _mix(inner, after)

    def forward(self, x: Tensor) -> Tensor:
        seen = F.silu(self.bn2(self.conv_dw(F.silu(self.bn1(self.conv_pw(x))))))
        seen = self.bn3(self.conv_pwl(self.se(seen)))
        return x + seen if self._adds else seen


def _stage(before: int, after: int, size: int, stride: int, blocks: int) -> nn.Sequential:
    later = (_Block(after, after, size, 1) for _ in range(blocks - 1))
    return nn.Sequential(_Block(before, after, size, stride), *later)


class SecondReader(nn.Module):
    """Layers are named as in the pretrained file. In training, outline maps follow the usual outputs."""

    def __init__(self) -> None:
        super().__init__()
        self.conv_stem, self.bn1, _ = conv(3, 32, 2)
        self.blocks = nn.Sequential(nn.Sequential(_FirstBlock()), *(_stage(*stage) for stage in _STAGES))
        for kept in (self.conv_stem, self.bn1, self.blocks[:_FROZEN_STAGES]):
            kept.requires_grad_(False)
        cells = _ENLARGED_PX // _STRIDE_PX
        self.answer = nn.Sequential(
            conv(112, 32, size=1),
            nn.Conv2d(32, 128, cells, bias=False),
            nn.BatchNorm2d(128),
            nn.ReLU(),
            nn.Flatten(),
            nn.Linear(128, inputs.FACE_OUTPUTS),
        )
        finer = MAP_CELLS // cells
        self.maps = nn.Sequential(
            conv(112, 96),
            nn.Conv2d(96, len(_PART_WEIGHTS) * finer**2, 1),
            nn.PixelShuffle(finer),
            nn.Flatten(),
        )
        nn.init.constant_(self.maps[1].bias, -2.5)

    def load_pretrained(self) -> None:
        self.load_state_dict(load_file(hf_hub_download(_PRETRAINED, "model.safetensors")), strict=False)

    def forward(self, x: Tensor) -> Tensor:
        x = F.interpolate(x, _ENLARGED_PX, mode="bilinear")
        seen = self.blocks(F.silu(self.bn1(self.conv_stem(x))))
        return torch.cat([self.answer(seen), self.maps(seen)], 1) if self.training else self.answer(seen)

    @staticmethod
    def loss(out: Tensor, flags: Tensor, classes: Tensor, geometry: Tensor, maps: Tensor) -> Tensor:
        answers, drawn = out[:, : inputs.FACE_OUTPUTS], out[:, inputs.FACE_OUTPUTS :].reshape(maps.shape)
        misdrawn = F.binary_cross_entropy_with_logits(drawn, maps, reduction="none").mean((0, 2, 3))
        return FaceReader.loss(answers, flags, classes, geometry) + misdrawn @ torch.tensor(_PART_WEIGHTS)
