"""EG-GAN's networks. Pictures are ink from 0 to 255, and a `mix` gives each font's share."""

from __future__ import annotations

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from zaozi.completion.painting.references import COARSE, FINE
from zaozi.completion.painting.views import CANVAS
from zaozi.emotion.generator import EMBEDDING
from zaozi.training.export import graph_of, load_weights
from zaozi.training.layers import Conv, folded
from zaozi.training.painter.networks import CODE, Brush, Steerer

_NOISE = 0.3
"""Beside an embedding, whose numbers spread by 1."""
_STEEPNESS = 8


class Layouts(Steerer):
    """From a plain glyph to the flow that would give it each font's layout.

    One pass serves every font, so they learn together, and a mix of layouts is exactly linear.
    """

    def __init__(self, fonts: int) -> None:
        super().__init__(4, fonts)
        self.shared = nn.Parameter(torch.zeros(1, CODE, 1, 1))

    def forward(self, plain: Tensor) -> Tensor:
        return torch.unflatten(self.flows(folded(plain / 128, 2), self.shared), 1, (-1, 2))


class Generator(nn.Module):
    """G(x, s, f, z): the odds of ink for a source x, the embeddings s mixed by f, and noise z."""

    embeddings: Tensor

    def __init__(self, fonts: int) -> None:
        super().__init__()
        self.register_buffer("embeddings", torch.randn(fonts, EMBEDDING).half().float())
        self.mapping, self.brush = Conv(EMBEDDING, CODE, 1, gain=0.5), Brush()

    def forward(self, source: Tensor, mix: Tensor, noise: Tensor) -> Tensor:
        return self.brush(source, _no_references(source), self._code(mix, noise))

    def encoded(self, pictures: Tensor, mix: Tensor, noise: Tensor) -> Tensor:
        """The encoder's code of some pictures."""
        return self.brush.encoded(pictures, _no_references(pictures), self._code(mix, noise))[-1]

    def freeze_encoder(self) -> None:
        for layer in (self.brush.stem, self.brush.down, self.brush.early, self.brush.deeper):
            layer.requires_grad_(False)

    @torch.no_grad()
    def aim_at(self, codes: Tensor) -> None:
        """Map each font's embedding to a code that the brush already draws it by."""
        self.mapping.kernel[:] = (torch.linalg.pinv(self.embeddings) @ (codes - codes.mean(0))).T
        assert self.mapping.bias is not None
        self.mapping.bias[:] = codes.mean(0)

    def _code(self, mix: Tensor, noise: Tensor) -> Tensor:
        return self.mapping((mix @ self.embeddings + _NOISE * noise)[..., None, None])


def _no_references(pictures: Tensor) -> Tensor:
    return pictures.new_zeros(len(pictures), 3, FINE, FINE)


class Critic(nn.Module):
    """From a source and a glyph, both from -1 to 1, to three heads' worth of numbers.

    The first is the Wasserstein score. Then come each font's odds, for the category loss, and
    again for the classification loss. It has no normalisation, which would spoil the penalty.
    """

    def __init__(self, fonts: int) -> None:
        super().__init__()
        self.stages = nn.ModuleList([Conv(32, 48, 3, 2), Conv(48, 64, 3, 2), Conv(64, 96, 3, 2)])
        self.heads = Conv(96, 1 + 2 * fonts, 1, gain=0.3)

    def forward(self, pair: Tensor) -> Tensor:
        maps = folded(pair, 4)
        for stage in self.stages:
            maps = functional.leaky_relu(stage(maps), 0.2)
        # Averaging flattens the score's slope, which the penalty wants to be one.
        return _STEEPNESS * self.heads(maps).float().mean((2, 3))


class GeneratorNetworks(nn.Module):
    """All three, under the names that they have in a generator file."""

    def __init__(self, fonts: int) -> None:
        super().__init__()
        self.layout, self.generator, self.critic = Layouts(fonts), Generator(fonts), Critic(fonts)

    @classmethod
    def of(cls, graphs: Mapping[str, bytes], fonts: int) -> GeneratorNetworks:
        """The networks with the weights of a generator that knows so many fonts."""
        networks = cls(fonts)
        for name, network in networks.named_children():
            load_weights(network, graphs[name])
        return networks

    def renew(self, fonts: int) -> None:
        """Start afresh in all that is particular to one font, for so many others."""
        fresh = GeneratorNetworks(fonts)
        self.layout.flow, self.critic.heads = fresh.layout.flow, fresh.critic.heads
        self.generator.embeddings = fresh.generator.embeddings

    def graphs(self) -> dict[str, bytes]:
        inputs = inputs_for(len(self.generator.embeddings))
        return {name: graph_of(network, inputs[name]) for name, network in self.named_children()}


def inputs_for(fonts: int) -> dict[str, dict[str, tuple[int, ...]]]:
    """The names and shapes of each network's inputs."""
    return {
        "layout": {"plain": (1, COARSE, COARSE)},
        "generator": {"source": (1, CANVAS, CANVAS), "mix": (fonts,), "noise": (EMBEDDING,)},
        "critic": {"pair": (2, CANVAS, CANVAS)},
    }
