"""VGSN: an encoder, a latent vector, the grid setting layer, and a decoder. There are no skips."""

from __future__ import annotations

import math
from itertools import pairwise

import torch
from torch import Tensor, nn

LATENT = 128
_WIDTHS, _DENSE = (1, 16, 32, 32, 64, 64, 64), 256
_MEAN_DENSITY = 1 / (2 * math.sqrt(math.pi))
"""The mean of pdf(x), for a standard normal x."""


def _layer(kind: type[nn.Conv2d | nn.ConvTranspose2d], *shape: int) -> list[nn.Module]:
    inputs, outputs, stride = shape
    return [kind(inputs, outputs, 2 + stride, stride, 1), nn.BatchNorm2d(outputs), nn.ReLU()]


class Vgsn(nn.Module):
    """From a source glyph, with ink from 0 to 255, to the target's, with ink from 0 to 1.

    A `conventional` one is a VAE with the same layers.
    """

    def __init__(self, grid: int, *, conventional: bool) -> None:
        super().__init__()
        self.conventional = conventional
        # The encoder ends on the grid's size, so that the decoder can mirror it.
        strides = (2, 2, 2, 2, 2, 8 // grid)
        shapes = [(*pair, step) for pair, step in zip(pairwise(_WIDTHS), strides, strict=True)]
        cells = _WIDTHS[-1] * grid**2
        self.encoder = nn.Sequential(
            *(part for shape in shapes for part in _layer(nn.Conv2d, *shape)),
            nn.Flatten(),
            nn.Linear(cells, _DENSE),
            nn.ReLU(),
        )
        self.mu, self.sigma = nn.Linear(_DENSE, LATENT), nn.Linear(_DENSE, LATENT)
        self.grid = nn.Sequential(nn.Linear(LATENT, cells), nn.Unflatten(1, (-1, grid, grid)))
        mirrored = [(outputs, inputs, stride) for inputs, outputs, stride in shapes[:0:-1]]
        self.decoder = nn.Sequential(
            *(part for shape in mirrored for part in _layer(nn.ConvTranspose2d, *shape)),
            joining := nn.ConvTranspose2d(_WIDTHS[1], 1, 4, 2, 1),
        )
        # Most of a picture is paper, which a squared error is slow to teach a sigmoid.
        assert joining.bias is not None
        nn.init.constant_(joining.bias, -2)
        for weights in self.parameters():
            if weights.ndim == 4:
                weights.data = weights.data.contiguous(memory_format=torch.channels_last)

    def forward(self, source: Tensor) -> Tensor:
        """With the noise at its mean, so that a glyph is always drawn alike."""
        return self.decoded(self.latent(*self.encoded(source), None))

    def encoded(self, source: Tensor) -> tuple[Tensor, Tensor]:
        code = self.encoder(source / 255)
        return self.mu(code).float(), self.sigma(code).float()

    def latent(self, mu: Tensor, sigma: Tensor, noise: Tensor | None) -> Tensor:
        if self.conventional:
            return mu if noise is None else mu + (sigma / 2).exp() * noise
        density = (
            _MEAN_DENSITY if noise is None else (-noise.square() / 2).exp() / math.sqrt(math.tau)
        )
        # The sigmoid is one long before the clamp matters, and no loss holds sigma back.
        return (mu + sigma.clamp(max=20).exp() * density).sigmoid()

    def decoded(self, latent: Tensor) -> Tensor:
        return self.decoder(self.grid(latent)).float().sigmoid()
