"""Layers that the networks share."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional


class Conv(nn.Module):
    """A convolution whose kernel is kept as a matrix.

    That is the shape that the Muon optimiser takes, and also the channels-last layout that CPUs
    are fastest at. `gain` scales its first weights; at zero, a branch starts by doing nothing.
    """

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

    def forward(self, maps: Tensor) -> Tensor:
        kernel = self.kernel.view(self._shape).permute(0, 3, 1, 2)
        return functional.conv2d(maps, kernel, self.bias, self._stride, self._shape[1] // 2)


class StyledBlock(nn.Module):
    """A residual block whose inner channels are scaled and shifted by a style code."""

    def __init__(self, channels: int, code: int) -> None:
        super().__init__()
        self.first, self.second = Conv(channels, channels), Conv(channels, channels, gain=0.2)
        self.styling = Conv(code, 2 * channels, 1, gain=0.1)

    def forward(self, maps: Tensor, code: Tensor) -> Tensor:
        scale, shift = self.styling(code).chunk(2, 1)
        return maps + self.second(torch.addcmul(shift, self.first(maps), 1 + scale).relu())


def folded(pictures: Tensor, factor: int) -> Tensor:
    """Smaller pictures with more channels, and nothing lost."""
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
