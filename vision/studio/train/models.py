"""The finder and the face reader, and what each is scored on."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from vision.reading import inputs

_FLAGS = [inputs.IS_DIE, inputs.UNSETTLED, inputs.PORTRAIT]
_ILLEGIBLE_WEIGHT = 0.08
IGNORED = -100  # a class target that teaches nothing


def conv(before: int, after: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, size, stride, size // 2, bias=False),
        nn.BatchNorm2d(after),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(width, width), conv(width, width)[:2])

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x + self.body(x))


class Finder(nn.Module):
    """For each 4x4 cell: is a top face centred here, where exactly, and how big is the die."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2))
        self.coarse = nn.Sequential(conv(32, 48, 2), Residual(48), conv(48, 48), conv(48, 32, size=1))
        self.head = nn.Sequential(conv(32, 16), nn.Conv2d(16, 4, 1))
        nn.init.constant_(self.head[1].bias[:1], -4)

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        return self.head(fine + F.interpolate(self.coarse(fine), scale_factor=2))

    @staticmethod
    def loss(out: Tensor, heat: Tensor, weight: Tensor, geometry: Tensor) -> Tensor:
        """A focal loss toward a soft bump on each die, and geometry where the bump is high."""
        miss = (out[:, 0].sigmoid() - heat).abs()
        found = F.binary_cross_entropy_with_logits(out[:, 0], heat, reduction="none") * miss**2 * weight
        placed = (out[:, 1:] - geometry).abs().mul(torch.tensor([0.25, 0.25, 1.5])[:, None, None]).sum(1)
        near = heat * (heat > 0.3)
        return (found.sum() * 2 + (placed * near).sum()) / near.sum().clamp(min=1)


class FaceReader(nn.Module):
    """From a close crop and a wide one, the outputs that `vision.reading.inputs` lists.

    The close crop gives a first answer. What lies around amends it: the other half of a domino, or the
    die under a stacked one. The amendment starts at zero, so early training relies on the close crop.
    """

    def __init__(self) -> None:
        super().__init__()
        self.close = nn.Sequential(
            conv(3, 32, 2), conv(32, 32), conv(32, 64, 2), Residual(64), conv(64, 96, 2), Residual(96)
        )
        self.answer = nn.Sequential(conv(96, 48, size=1), _dense(48, 128), nn.Linear(128, inputs.PORTRAIT))
        self.wide = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), conv(32, 32), conv(32, 64, 2))
        self.amendment = nn.Sequential(
            conv(96 + 64, 64, size=1), conv(64, 48), _dense(48, 96), nn.Linear(96, inputs.FACE_OUTPUTS)
        )
        for part in self.amendment[-1].parameters():
            nn.init.zeros_(part)

    def forward(self, x: Tensor) -> Tensor:
        close = self.close(x[:, :3])
        answer = self.answer(close)
        amendment = self.amendment(torch.cat([close, self.wide(x[:, 3:])], 1))
        return torch.cat([answer + amendment[:, : inputs.PORTRAIT], amendment[:, inputs.PORTRAIT :]], 1)

    @staticmethod
    def loss(out: Tensor, flags: Tensor, classes: Tensor, geometry: Tensor) -> Tensor:
        """`flags` holds is-a-die, unsettled and portrait: 0 or 1, or -1 where there is no right answer."""
        as_pips, as_poker = (
            F.cross_entropy(out[:, kind], classes[:, column], ignore_index=IGNORED, reduction="none")
            for column, kind in enumerate((inputs.PIPS, inputs.POKER))
        )
        misread = as_pips + as_poker
        weight = (flags >= 0).float()
        # Some rendered dice are too dark or blurred to read. Insisting on them makes any smudge a die.
        weight[:, 0] *= _ILLEGIBLE_WEIGHT + (1 - _ILLEGIBLE_WEIGHT) * torch.exp(-misread).detach()
        flagged = F.binary_cross_entropy_with_logits(out[:, _FLAGS], flags.clamp(min=0), reduction="none")
        total = (flagged * weight).sum() + misread.sum()
        error = F.smooth_l1_loss(
            out[:, inputs.OFFSET.start : inputs.TILT.stop], geometry, beta=0.05, reduction="none"
        )
        importance = torch.tensor([1, 1, 1, 0.1, 0.1, 0.4, 0.4])
        return (total + (error * importance * (flags[:, :1] == 1)).sum()) / len(out)


def _dense(before: int, after: int) -> nn.Sequential:
    """One filter over all that is left of the crop."""
    return nn.Sequential(
        nn.Conv2d(before, after, inputs.CROP_PX // 8, bias=False),
        nn.BatchNorm2d(after),
        nn.ReLU(inplace=True),
        nn.Flatten(),
    )
