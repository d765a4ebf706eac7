"""A convolution in 8-bit integers, as ONNX has it. It can only be exported, not run.

The graph holds the weights as they were trained, and the arithmetic that rounds them. ONNX Runtime
does that once as it loads, so the same file serves for drawing and for further training.
"""

from __future__ import annotations

import torch
from torch import Tensor

_LARGEST_WEIGHT = 63
"""With 127, sums overflow on x86 processors that lack VNNI."""
_LEAST_STEP = 1e-7
"""It is added: `clamp` exports an operator that keeps the runtime from rounding as it loads."""


def integer_convolution(
    maps: Tensor, kernel: Tensor, bias: Tensor, stride: int, ranges: Tensor
) -> Tensor:
    """`ranges` says how far below and above zero the input goes, and then the output."""
    steps = ranges.sum(1) / 255 + _LEAST_STEP
    zeros = (ranges[:, 0] / steps).round().to(torch.uint8)
    incoming, outgoing = zip(steps, zeros, strict=True)
    kernel_steps = kernel.abs().amax((1, 2, 3)) / _LARGEST_WEIGHT + _LEAST_STEP
    weights = (kernel / kernel_steps.view(-1, 1, 1, 1)).round().to(torch.int8)
    offsets = (bias / (steps[0] * kernel_steps)).round().to(torch.int32)

    (count, _, rows, columns), (outputs, _, size, _) = maps.shape, kernel.shape
    shape = (count, outputs, -(-rows // stride), -(-columns // stride))
    operator, no_zeros = torch.onnx.ops.symbolic, torch.zeros(outputs, dtype=torch.int8)
    maps = operator("QuantizeLinear", (maps, *incoming), dtype=torch.uint8, shape=maps.shape)
    maps = operator(
        "QLinearConv",
        (maps, *incoming, weights, kernel_steps, no_zeros, *outgoing, offsets),
        {"strides": [stride] * 2, "pads": [size // 2] * 4},
        dtype=torch.uint8,
        shape=shape,
    )
    return operator("DequantizeLinear", (maps, *outgoing), dtype=torch.float32, shape=shape)
