"""The second reader: the first layers of a ResNet-18 that learned on ImageNet, taught dice on renders.

The face reader has seen only renders, so cloth, keyboards and plugs can fool it. This one has seen the
world, and reads faces less well. docs/reader.md gives the credits.
"""

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from vision.reading import inputs
from vision.studio.train.models import FaceReader, conv

_PRETRAINED = "timm/resnet18.a1_in1k"
_STRIDE_PX = 16


class _Block(nn.Module):
    """Its parts are named as in the pretrained file, and made in the order that they run, for `restore`."""

    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        stride = after // before
        self.downsample = nn.Sequential(*conv(before, after, stride, size=1)[:2] if stride > 1 else ())
        self.conv1, self.bn1, _ = conv(before, after, stride)
        self.conv2, self.bn2, _ = conv(after, after)

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(self.downsample(x) + self.bn2(self.conv2(F.relu(self.bn1(self.conv1(x))))))


class SecondReader(nn.Module):
    loss = staticmethod(FaceReader.loss)

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1, _ = conv(3, 64, 2, size=7)
        self.layer1 = nn.Sequential(_Block(64, 64), _Block(64, 64))
        self.layer2 = nn.Sequential(_Block(64, 128), _Block(128, 128))
        self.layer3 = nn.Sequential(_Block(128, 256))
        for kept in (self.conv1, self.bn1, self.layer1):
            kept.requires_grad_(False)
        self.answer = nn.Sequential(
            conv(256, 64, size=1),
            nn.Conv2d(64, 128, inputs.SECOND_PX // _STRIDE_PX, bias=False),
            nn.BatchNorm2d(128),
            nn.ReLU(),
            nn.Flatten(),
            nn.Linear(128, inputs.FACE_OUTPUTS),
        )

    def load_pretrained(self) -> None:
        self.load_state_dict(load_file(hf_hub_download(_PRETRAINED, "model.safetensors")), strict=False)

    def forward(self, x: Tensor) -> Tensor:
        x = F.max_pool2d(F.relu(self.bn1(self.conv1(x))), 3, 2, 1)
        return self.answer(self.layer3(self.layer2(self.layer1(x))))
