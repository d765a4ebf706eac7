"""Layers that the networks share."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from zaozi.training.integers import integer_convolution


class Conv(nn.Module):
    """A convolution whose kernel is kept as a matrix.

    That is the shape that the Muon optimiser takes, and also the channels-last layout that CPUs
    are fastest at. `gain` scales its first weights; at zero, a branch starts by doing nothing.
    """

    ranges: Tensor | None
    """Once `calibrate` has set these, it is exported to work in integers."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        size: int = 3,
        stride: int = 1,
        gain: float = 1,
        *,
        biased: bool = True,
    ) -> None:
        super().__init__()
        self._shape, self._stride = (outputs, size, size, inputs), stride
        fan_in = size * size * inputs
        self.kernel = nn.Parameter(torch.randn(outputs, fan_in) * gain * (2 / fan_in) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(outputs)) if biased else None
        self.register_buffer("ranges", None, persistent=False)

    def forward(self, maps: Tensor) -> Tensor:
        return self._applied(maps, self.kernel, self.bias)

    def _applied(self, maps: Tensor, kernel: Tensor, bias: Tensor | None) -> Tensor:
        kernel = kernel.view(self._shape).permute(0, 3, 1, 2)
        if self.ranges is not None and bias is not None and torch.compiler.is_exporting():
            return integer_convolution(maps, kernel, bias, self._stride, self.ranges)
        return functional.conv2d(maps, kernel, bias, self._stride, self._shape[1] // 2)


class Doubling(Conv):
    """A 1 × 1 convolution that turns each place into four, for maps twice as large."""

    def __init__(self, inputs: int, outputs: int, gain: float) -> None:
        super().__init__(inputs, 4 * outputs, 1, gain=gain)

    def forward(self, maps: Tensor) -> Tensor:
        if not torch.compiler.is_exporting():
            return functional.pixel_shuffle(super().forward(maps), 2)
        # With a place's channels kept together, ONNX Runtime copies runs and not single numbers.
        assert self.bias is not None
        kernel = torch.unflatten(self.kernel, 0, (-1, 4)).transpose(0, 1).flatten(0, 1)
        places = self._applied(maps, kernel, self.bias.view(-1, 4).T.flatten()).permute(0, 2, 3, 1)
        count, rows, columns, _ = places.shape
        places = places.reshape(count * rows, columns, 2, -1).transpose(1, 2)
        return places.reshape(count, 2 * rows, 2 * columns, -1).permute(0, 3, 1, 2)


class StyledBlock(nn.Module):
    """A residual block whose inner channels are scaled and shifted by a style code."""

    def __init__(self, channels: int, code: int) -> None:
        super().__init__()
        self.first, self.second = Conv(channels, channels), Conv(channels, channels, gain=0.2)
        self.styling = Conv(code, 2 * channels, 1, gain=0.1)

    def forward(self, maps: Tensor, code: Tensor) -> Tensor:
        scale, shift = self.styling(code).chunk(2, 1)
        return maps + self.second((self.first(maps) * (1 + scale) + shift).relu())


def folded(pictures: Tensor, factor: int) -> Tensor:
    """Smaller pictures with more channels, and nothing lost."""
    if torch.compiler.is_exporting():
        # ONNX Runtime moves one axis at a time four times faster than two at once.
        count, _, rows, columns = pictures.shape
        size = (rows // factor, columns // factor)
        phases = pictures.reshape(-1, rows * size[1], factor).transpose(1, 2)
        phases = phases.reshape(-1, factor * size[0], factor, size[1]).transpose(1, 2)
        return phases.reshape(count, -1, *size)
    return functional.pixel_unshuffle(pictures, factor).contiguous(
        memory_format=torch.channels_last
    )


def enlarged(maps: Tensor, factor: int) -> Tensor:
    """Square maps, enlarged bilinearly."""
    if torch.compiler.is_exporting() or not torch.compiler.is_compiling():
        return functional.interpolate(maps, scale_factor=factor, mode="bilinear")
    # The compiler makes slow code of `interpolate`, and has been seen to lose its gradient.
    places = torch.arange(side := maps.shape[-1], device=maps.device)
    wanted = (torch.arange(side * factor, device=maps.device)[:, None] + 0.5) / factor - 0.5
    stretch = (1 - (wanted.clamp(0, side - 1) - places).abs()).relu()
    return (stretch @ maps @ stretch.T).to(maps.dtype)
