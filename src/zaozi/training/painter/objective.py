"""What the painter's networks are asked to do: their losses."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from zaozi.completion.painting.references import COARSE
from zaozi.glyphs.raster import EM_WINDOW
from zaozi.glyphs.steering import CELLS
from zaozi.training.layers import enlarged
from zaozi.training.losses import detail_losses, flow_misses
from zaozi.training.painter.networks import PainterNetworks
from zaozi.training.registration import blurred, registered, sampled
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
            genuine = registered(batch["genuine"] / 255, odds.detach().sigmoid())
            return _layout_losses(flow.float(), batch) | detail_losses(odds, genuine)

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
    flow, draft = enlarged(flow, COARSE // CELLS), batch["layout"][:, :1] / 255
    offsets = torch.cat([flow[:, :1], -flow[:, 1:]], 1) / EM_WINDOW[2]
    genuine = sampled(blurred(batch["overlap"] / 255, 1.2), offsets)
    unlike = (genuine - blurred(draft, 1.2)).abs().sum((1, 2, 3)) / draft.sum((1, 2, 3)).add(1)
    misses = flow_misses(flow, batch["flow"], draft)
    return {"flow": 0.4 * misses.mean(), "overlap": 0.12 * unlike.mean()}
