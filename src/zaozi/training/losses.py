"""Losses that every network which draws glyphs is trained with."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional

from zaozi.training.layers import enlarged
from zaozi.training.registration import blurred, slopes


def flow_misses(flows: Tensor, measured: Tensor, ink: Tensor) -> Tensor:
    """How far each flow is from the measured one, where the `ink` lies."""
    misses = (flows - measured).square().sum(-3, keepdim=True).add(4).sqrt()
    # Only the ink is moved, but the flow must not run wild beside it.
    weights, picture = ink + 0.02, (-3, -2, -1)
    # A logarithm, so that the wild fonts do not drown out the neat ones.
    return ((misses * weights).sum(picture) / weights.sum(picture) / 20).log1p()


def detail_losses(odds: Tensor, genuine: Tensor) -> dict[str, Tensor]:
    """How wrong the ink is, and how differently its edges turn."""
    # Thin strokes, narrow gaps and corners have few pixels, and matter most.
    detail = genuine - enlarged(blurred(_quartered(genuine), 1.3), 4)
    weights = 1 + 6 * detail.square()
    # Pixels alone round off every corner whose place is unsure. Edge directions do not.
    ours, theirs = _edge_maps((2 * odds).sigmoid()), _edge_maps(genuine)
    return {
        "ink": 8 * functional.binary_cross_entropy_with_logits(odds, genuine, weights),
        "edges": 5 * (ours - theirs).square().sum() / theirs.square().sum(),
    }


def _edge_maps(ink: Tensor) -> Tensor:
    """How much edge faces each of eight ways, near each place."""
    ink = functional.pad(ink, (0, 1, 0, 1))
    ink = (ink[..., 1:, 1:] + ink[..., 1:, :-1] + ink[..., :-1, 1:] + ink[..., :-1, :-1]) / 4
    dx, dy = slopes(ink)
    strength = (dx * dx + dy * dy + 1e-5).sqrt()
    lines = torch.cat([dx, dy, (dx + dy) * 0.5**0.5, (dx - dy) * 0.5**0.5], 1) / strength
    maps = torch.cat([lines, -lines], 1).relu() ** 8 * strength
    return (blurred(_quartered(maps), 1.0) + 1e-4).sqrt()


def _quartered(maps: Tensor) -> Tensor:
    """Square maps at a quarter of the side. Compiled, this is several times faster than pooling."""
    places = torch.arange(maps.shape[-1], device=maps.device)
    pooling = (places[::4, None] // 4 == places // 4) / 4
    return pooling @ maps @ pooling.T
