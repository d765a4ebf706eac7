"""What the painter's networks are asked to do: their losses."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from zaozi.completion.painting.references import COARSE
from zaozi.glyphs.raster import EM_WINDOW
from zaozi.glyphs.steering import CELLS
from zaozi.training.layers import enlarged
from zaozi.training.painter.networks import PainterNetworks
from zaozi.training.registration import blurred, registered, sampled, slopes
from zaozi.training.trainer import Batch

GROUP = 6
"""Exercises come in groups from one lesson, and each takes its style from the others."""


class Objective(nn.Module):
    """The networks, from a batch to their losses."""

    def __init__(self, networks: PainterNetworks) -> None:
        super().__init__()
        self.networks = networks

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        flow, odds = self.drawn(batch)
        with torch.autocast(flow.device.type, enabled=False):
            return _layout_losses(flow.float(), batch) | _brush_losses(odds, batch)

    def drawn(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The flow for each exercise, and the odds of ink for those that are painted."""
        codes = self.networks.eye(batch["sample"].float()).unflatten(0, (-1, GROUP))
        codes = ((codes.sum(1, keepdim=True) - codes) / (GROUP - 1)).flatten(0, 1)
        draft, context = batch["draft"].float(), batch["context"].float()
        return (
            self.networks.layout(batch["layout"].float(), codes),
            self.networks.brush(draft, context, codes[batch["painted"]]),
        )


def _layout_losses(flow: Tensor, batch: Batch) -> dict[str, Tensor]:
    """How far the flow is from the measured one, and how badly the moved draft overlaps."""
    # Enlarged by matrices, as `torch.compile` loses the gradient of `interpolate` here.
    cells = torch.eye(CELLS, device=flow.device)[None]
    stretch = functional.interpolate(cells, COARSE, mode="linear")[0]
    flow, draft = stretch.T @ flow @ stretch, batch["layout"][:, :1] / 255
    misses = (flow - batch["flow"]).square().sum(1, keepdim=True).add(4).sqrt()
    # Only the ink is moved, but the flow must not run wild beside it.
    weights = draft + 0.02
    offsets = torch.cat([flow[:, :1], -flow[:, 1:]], 1) / EM_WINDOW[2]
    genuine = sampled(blurred(batch["overlap"] / 255, 1.2), offsets)
    unlike = (genuine - blurred(draft, 1.2)).abs().sum((1, 2, 3)) / draft.sum((1, 2, 3)).add(1)
    # A logarithm, so that the wild fonts do not drown out the neat ones.
    distances = (misses * weights).sum((1, 2, 3)) / weights.sum((1, 2, 3))
    return {"flow": 0.4 * (distances / 20).log1p().mean(), "overlap": 0.12 * unlike.mean()}


def _brush_losses(odds: Tensor, batch: Batch) -> dict[str, Tensor]:
    """How wrong the ink is, and how differently its edges turn."""
    genuine = registered(batch["genuine"] / 255, odds.detach().sigmoid())
    # Thin strokes, narrow gaps and corners have few pixels, and matter most.
    detail = genuine - enlarged(blurred(functional.avg_pool2d(genuine, 4), 1.3), 4)
    weights = 1 + 6 * detail.square()
    # Pixels alone round off every corner whose place is unsure. Edge directions do not.
    ours, theirs = _edge_maps((2 * odds).sigmoid()), _edge_maps(genuine)
    return {
        "ink": 8 * functional.binary_cross_entropy_with_logits(odds, genuine, weights),
        "edges": 5 * (ours - theirs).square().sum() / theirs.square().sum(),
    }


def _edge_maps(ink: Tensor) -> Tensor:
    """How much edge faces each of eight ways, near each place."""
    ink = functional.avg_pool2d(ink, 2, 1, 1)[..., 1:, 1:]
    dx, dy = slopes(ink)
    strength = (dx * dx + dy * dy + 1e-5).sqrt()
    lines = torch.cat([dx, dy, (dx + dy) * 0.5**0.5, (dx - dy) * 0.5**0.5], 1) / strength
    maps = torch.cat([lines, -lines], 1).relu() ** 8 * strength
    return (blurred(functional.avg_pool2d(maps, 4), 1.0) + 1e-4).sqrt()
