"""The recogniser: a small residual network that looks at several crops of a face."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from zaozi.emotion.names import EXPRESSIONS
from zaozi.training.layers import Conv, folded

FACE = 48
"""The side of a face in FER2013."""
VIEW = 40


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    conv = Conv(inputs, outputs, stride=stride, biased=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU())


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(_layer(channels, channels), _layer(channels, channels))

    def forward(self, maps: Tensor) -> Tensor:
        return maps + self.branch(maps)


class Recogniser(nn.Module):
    """From a grey face, from 0 to 255, to the probability of each expression."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            *(_layer(4, 64), _Residual(64)),
            *(_layer(64, 128, 2), _Residual(128), _Residual(128)),
            *(_layer(128, 256, 2), _Residual(256)),
        )
        self.head = Conv(256, len(EXPRESSIONS), 1, gain=0.1)

    def forward(self, face: Tensor) -> Tensor:
        spare = FACE - VIEW
        corners = [(0, 0), (0, spare), (spare, 0), (spare, spare), (spare // 2, spare // 2)]
        crops = [face[..., y : y + VIEW, x : x + VIEW] for y, x in corners]
        views = torch.cat([*crops, functional.interpolate(face, VIEW, mode="bilinear")])
        odds = self.odds(torch.cat([views, views.flip(3)]))
        return odds.view(-1, len(face), len(EXPRESSIONS)).mean(0).softmax(1)

    def odds(self, views: Tensor) -> Tensor:
        """Logarithmic odds for single views, whatever their brightness and contrast."""
        views = views - views.mean((2, 3), keepdim=True)
        views = views / (views.square().mean((2, 3), keepdim=True) + 16).sqrt()
        maps = self.trunk(folded(views, 2))
        return self.head(maps.mean((2, 3), keepdim=True)).flatten(1).float()
