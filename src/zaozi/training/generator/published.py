"""The networks that EG-GAN's paper describes, which are zi2zi's. They fit the same objective.

At a `width` of 64 they have the published size. The shipped generator's are in `networks`.
"""

from __future__ import annotations

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from zaozi.completion.painting.views import CANVAS
from zaozi.emotion.generator import EMBEDDING

_WIDTHS = (1, 2, 4, 8, 8, 8, 8, 8)
_DROPPED = (2**2, 4**2, 8**2)
"""The places in each of the decoder's maps that dropout acts on."""
_LEAK = 0.2


def _halving(inputs: int, outputs: int, stride: int = 2) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, 5, stride, 2)


class UNet(nn.Module):
    """G(x, s, f, z). Its noise z is dropout, and zi2zi's is not `labelled` with f."""

    embeddings: Tensor

    def __init__(self, fonts: int, width: int, *, labelled: bool) -> None:
        super().__init__()
        widths = [width * each for each in _WIDTHS]
        self.noise_size, self._labelled = widths[-1] * sum(_DROPPED), labelled
        self.register_buffer("embeddings", torch.randn(fonts, EMBEDDING))
        self.down = nn.ModuleList(_halving(*pair) for pair in pairwise([1, *widths]))
        self.down_norms = nn.ModuleList(map(nn.BatchNorm2d, widths[1:]))
        skips = widths[-2::-1]
        inputs = [widths[-1] + EMBEDDING + labelled * fonts, *(2 * each for each in skips)]
        self.up = nn.ModuleList(
            nn.ConvTranspose2d(each, outputs, 5, 2, 2, 1)
            for each, outputs in zip(inputs, [*skips, 1], strict=True)
        )
        self.up_norms = nn.ModuleList(map(nn.BatchNorm2d, skips))

    def forward(self, source: Tensor, mix: Tensor, noise: Tensor) -> Tensor:
        *skips, code = self._encoder(source, remembering=True)
        style = torch.cat([mix @ self.embeddings, *[mix] * self._labelled], 1)
        maps = torch.cat([code.relu(), style[..., None, None].to(code.dtype)], 1)
        # Each number's sign drops one unit or doubles it, and zero leaves it be.
        kept = iter(torch.split(1 + noise.sign(), [code.shape[1] * each for each in _DROPPED], 1))
        for layer, norm, skip in zip(self.up, self.up_norms, reversed(skips), strict=False):
            maps = norm(layer(maps))
            if (mask := next(kept, None)) is not None:
                maps = maps * mask.reshape(maps.shape).to(maps.dtype)
            maps = torch.cat([maps, skip], 1).relu()
        # The paper's tanh is the sigmoid of twice this.
        return 2 * self.up[-1](maps).float()

    def encoded(self, pictures: Tensor, mix: Tensor, noise: Tensor) -> Tensor:
        return self._encoder(pictures, remembering=False)[-1]

    def freeze_encoder(self) -> None:
        for layers in (self.down, self.down_norms):
            layers.requires_grad_(False)

    def _encoder(self, pictures: Tensor, *, remembering: bool) -> list[Tensor]:
        """The statistics that batch norm keeps must be those of sources alone."""
        maps = [self.down[0](pictures / 127.5 - 1)]
        for layer, norm in zip(self.down[1:], self.down_norms, strict=True):
            assert isinstance(norm, nn.BatchNorm2d)
            found = layer(functional.leaky_relu(maps[-1], _LEAK))
            maps.append(
                norm(found)
                if remembering
                else functional.batch_norm(found, None, None, norm.weight, norm.bias, True)
            )
        return maps


class Discriminator(nn.Module):
    """It has the heads of `Critic`. Only zi2zi's has batch norm, which spoils a penalty."""

    def __init__(self, fonts: int, width: int, *, batch_norm: bool) -> None:
        super().__init__()
        layers: list[nn.Module] = [_halving(2, width), nn.LeakyReLU(_LEAK)]
        for inputs, stride in ((width, 2), (2 * width, 2), (4 * width, 1)):
            norm = (
                nn.BatchNorm2d(2 * inputs, track_running_stats=False)
                if batch_norm
                else nn.GroupNorm(1, 2 * inputs)
            )
            layers += [_halving(inputs, 2 * inputs, stride), norm, nn.LeakyReLU(_LEAK)]
        self.stages = nn.Sequential(*layers)
        self.heads = nn.Linear(8 * width * (CANVAS // 8) ** 2, 1 + 2 * fonts)

    def forward(self, pair: Tensor) -> Tensor:
        return self.heads(self.stages(pair).permute(0, 2, 3, 1).flatten(1)).float()


class PublishedNetworks(nn.Module):
    """EG-GAN's, or the `baseline`'s."""

    def __init__(self, fonts: int, width: int, *, baseline: bool) -> None:
        super().__init__()
        self.generator = UNet(fonts, width, labelled=not baseline)
        self.critic = Discriminator(fonts, width, batch_norm=baseline)
        self.layout = nn.Identity()
        for weights in self.parameters():
            if weights.ndim == 4:
                nn.init.normal_(weights, std=0.02)
                weights.data = weights.data.contiguous(memory_format=torch.channels_last)
