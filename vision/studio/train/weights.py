"""Exports a network in training to the ONNX file that is shipped, and restores one from such a file."""

import warnings
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from vision.studio.render.paint import Pixels

_Integer = type[np.int8 | np.int16]
_FILTER_SPREAD = 0.08  # about where training leaves a filter's weights, so that its steps keep their size


@torch.no_grad()
def export(
    model: nn.Module, path: Path, sample: Pixels, free_axes: dict[int, str], integer: _Integer
) -> None:
    model.eval().to(memory_format=torch.contiguous_format)
    with warnings.catch_warnings(action="ignore"):
        # The newer exporter writes the paths of the training machine into the file.
        torch.onnx.export(
            model,
            (torch.from_numpy(sample[:1]),),
            path,
            dynamo=False,
            opset_version=17,
            input_names=["pixels"],
            output_names=["out"],
            dynamic_axes={"pixels": free_axes, "out": {0: "count"}},
        )
    _quantise(path, integer)


def _quantise(path: Path, integer: _Integer) -> None:
    """Stores each filter as integers and a scale. The runtime multiplies them as it loads the file."""
    model = onnx.load(path)
    graph = model.graph
    for bank in [part for part in graph.initializer if len(part.dims) == 4]:
        name, values = bank.name, onnx.numpy_helper.to_array(bank)
        scale = np.abs(values).max((1, 2, 3), keepdims=True).clip(min=1e-12) / np.iinfo(integer).max
        bank.CopyFrom(onnx.numpy_helper.from_array(np.round(values / scale).astype(integer), f"{name}.bytes"))
        graph.initializer.append(onnx.numpy_helper.from_array(scale, f"{name}.scale"))
        cast = onnx.helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.steps"], to=onnx.TensorProto.FLOAT)
        graph.node.insert(0, cast)
        graph.node.insert(1, onnx.helper.make_node("Mul", [f"{name}.steps", f"{name}.scale"], [name]))
    onnx.save(model, path)


@torch.no_grad()
def restore(model: nn.Module, path: Path, pictures: Pixels) -> None:
    """Makes `model` compute what the file does. Layers beyond the file's last stay as they are.

    Export folds each batch norm into the filters before it. Statistics of the sample `pictures` separate
    them again.
    """
    graph = onnx.load(path).graph
    stored = {part.name: torch.tensor(onnx.numpy_helper.to_array(part)) for part in graph.initializer}
    for name in [name.removesuffix(".bytes") for name in stored if name.endswith(".bytes")]:
        stored[name] = stored[f"{name}.bytes"] * stored[f"{name}.scale"]
    nodes = [node for node in graph.node if node.op_type in ("Conv", "Gemm")]
    layers = [layer for layer in model.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    norms = (layer for layer in model.modules() if isinstance(layer, nn.BatchNorm2d))
    hooks = []
    for layer, node in zip(layers[: len(nodes)], nodes, strict=True):
        weight, bias = (stored[name] for name in node.input[1:])
        if layer.bias is not None:
            layer.load_state_dict({"weight": weight, "bias": bias})
            continue
        gain = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-8) / _FILTER_SPREAD
        layer.weight.copy_(weight / gain[:, None, None, None])
        hooks.append(next(norms).register_forward_pre_hook(partial(_unfold, gain, bias)))
    model.eval()(torch.from_numpy(pictures))
    for hook in hooks:
        hook.remove()


def _unfold(gain: Tensor, bias: Tensor, norm: nn.BatchNorm2d, arriving: tuple[Tensor]) -> None:
    variance, mean = torch.var_mean(arriving[0], (0, 2, 3))
    norm.running_mean, norm.running_var = mean, variance
    norm.weight.copy_(gain * (variance + norm.eps).sqrt())
    norm.bias.copy_(bias + gain * mean)
