"""The training loop: seeded by step, and resumable from its checkpoint."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import nn

from vision.studio.render.paint import Pixels, Rng

Batches = Callable[[Rng], list[Pixels]]

_WARM_UP_STEPS = 150
_CHECKPOINT_STEPS = 500


def fit(
    model: nn.Module,
    batch: Batches,
    steps: int,
    checkpoint: Path,
    seed: int,
    rate: float,
) -> None:
    model.to(memory_format=torch.channels_last).train()
    # Muon converges in far fewer steps than Adam here, but takes only matrices: hence the views.
    filters = [p for p in model.parameters() if p.ndim == 4 and min(p.shape[:2]) > 4]
    matrices = [nn.Parameter(p.data.permute(0, 2, 3, 1).view(len(p), -1)) for p in filters]
    rest = [p for p in model.parameters() if all(p is not f for f in filters)]
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=0.04, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, weight_decay=0.002),
    ]
    parts, done = [model, *optimisers], 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    fast_halves = torch.ops.mkldnn._is_mkldnn_bf16_supported()
    losses = []
    for step in range(done + 1, steps + 1):
        pictures, *targets = map(torch.from_numpy, batch(np.random.default_rng([seed, step])))
        with torch.autocast("cpu", torch.bfloat16, enabled=fast_halves):
            out = model(pictures.contiguous(memory_format=torch.channels_last))
        loss = model.loss(out.float(), *targets)
        model.zero_grad()
        loss.backward()
        for matrix, source in zip(matrices, filters, strict=True):
            matrix.grad = source.grad.permute(0, 2, 3, 1).reshape(len(source), -1)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / _WARM_UP_STEPS, 1 - step / steps)
            optimiser.step()
        losses.append(loss.item())
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            print(f"{checkpoint.stem} step {step}/{steps}: loss {np.mean(losses):.4f}", flush=True)
            losses.clear()
            partial = checkpoint.with_suffix(".partial")
            torch.save((step, [part.state_dict() for part in parts]), partial)
            partial.rename(checkpoint)
