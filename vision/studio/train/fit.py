"""The training loop: seeded by step, and resumable from its checkpoint."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import nn

from vision.studio.render.paint import Pixels, Rng

Batches = Callable[[Rng], list[Pixels]]

_WARM_UP_STEPS = 150
_CHECKPOINT_STEPS = 250


class _Muon(torch.optim.Optimizer):
    """Momentum, with each filter bank's step made orthogonal. It needs far fewer steps than Adam here.

    PyTorch's own works in bfloat16, which most processors only emulate, slowly.
    """

    _MOMENTUM, _DECAY = 0.95, 0.04
    _NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
    _ADAM_STEP = 0.2  # the usual size of Adam's steps, so that both can share a rate

    @torch.no_grad()
    def step(self) -> None:
        a, b, c = self._NEWTON_SCHULZ
        rate = self.param_groups[0]["lr"]
        for bank in self.param_groups[0]["params"]:
            drift = self.state[bank].setdefault("drift", torch.zeros_like(bank))
            drift.lerp_(bank.grad, 1 - self._MOMENTUM)
            move = bank.grad.lerp(drift, self._MOMENTUM).flatten(1)
            move = move / move.norm().clamp(min=1e-7)
            # A view, so that changing it changes `move`. The wide way round has the smaller Gram matrix.
            wide = move if len(move) <= move.shape[1] else move.T
            for _ in range(5):
                gram = wide @ wide.T
                wide.copy_(a * wide + (b * gram + c * gram @ gram) @ wide)
            bank.mul_(1 - rate * self._DECAY)
            bank.sub_(move.view(bank.shape), alpha=rate * self._ADAM_STEP * max(move.shape) ** 0.5)


def fit(model: nn.Module, batch: Batches, until: int, steps: int, checkpoint: Path, rate: float) -> None:
    """Goes on to step `until` of a schedule of `steps`."""
    model.to(memory_format=torch.channels_last).train()
    for norm in model.modules():
        if isinstance(norm, nn.BatchNorm2d) and not norm.weight.requires_grad:
            norm.eval()
    learning = [p for p in model.parameters() if p.requires_grad]
    filters = [p for p in learning if p.ndim == 4 and min(p.shape[:2]) > 4]
    rest = [p for p in learning if all(p is not f for f in filters)]
    optimisers = [_Muon(filters, {"lr": rate}), torch.optim.AdamW(rest, weight_decay=0.002)]
    parts, done = [model, *optimisers], 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    has_bfloat16 = torch.cpu._is_avx512_bf16_supported()
    losses = []
    for step in range(done + 1, until + 1):
        pictures, *targets = map(torch.from_numpy, batch(np.random.default_rng(step)))
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16):
            out = model(pictures.contiguous(memory_format=torch.channels_last))
        loss = model.loss(out.float(), *targets)
        model.zero_grad()
        loss.backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / _WARM_UP_STEPS, 1 - step / steps)
            optimiser.step()
        losses.append(loss.item())
        if step % _CHECKPOINT_STEPS == 0 or step == until:
            print(f"{checkpoint.stem} step {step}/{steps}: loss {np.mean(losses):.4f}", flush=True)
            losses.clear()
            partial = checkpoint.with_suffix(".partial")
            torch.save((step, [part.state_dict() for part in parts]), partial)
            partial.rename(checkpoint)
