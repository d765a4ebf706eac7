"""The painter's three networks. Pictures are ink from 0 to 255, as `painting.views` makes them."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from zaozi.completion.painting.references import COARSE, FINE
from zaozi.completion.painting.views import CANVAS
from zaozi.glyphs.steering import CELLS
from zaozi.models import Model
from zaozi.training.export import graph_of, load_weights, with_weights
from zaozi.training.layers import Conv, Doubling, StyledBlock, enlarged, folded
from zaozi.training.registration import blurred, slopes

CODE = 96
INPUTS: dict[str, dict[str, tuple[int, ...]]] = {
    "eye": {"sample": (2, FINE, FINE)},
    "layout": {"layout": (6, COARSE, COARSE), "code": (CODE, 1, 1)},
    "brush": {"draft": (1, CANVAS, CANVAS), "context": (3, FINE, FINE), "code": (CODE, 1, 1)},
}
_USUAL_MOVE = 12
"""In units of the em, so that the layout network's outputs are near one."""


class Eye(nn.Module):
    """From a sample and its guide glyph to a style code. A font's code is the mean of these."""

    def __init__(self) -> None:
        super().__init__()
        self.stages = nn.ModuleList(
            [Conv(32, 48), Conv(48, 64, stride=2), Conv(64, 64), Conv(64, 96, stride=2)]
        )
        self.summary = Conv(48 + 64 + 64 + 96 + 4 * 96, 192, 1)
        self.coder = Conv(192, CODE, 1)

    def forward(self, sample: Tensor) -> Tensor:
        maps, pooled = folded(sample / 128, 4), []
        for stage in self.stages:
            maps = stage(maps).relu()
            pooled.append(maps.mean((2, 3), keepdim=True))
        # Quarters are kept apart, for habits such as a small left side or a high waist.
        quarters = functional.avg_pool2d(maps, 4).reshape(-1, 4 * 96, 1, 1)
        return self.coder(self.summary(torch.cat([*pooled, quarters], 1)).relu())


class Steerer(nn.Module):
    """A U-Net from maps at 32 px to some flows."""

    def __init__(self, inputs: int, flows: int) -> None:
        super().__init__()
        self.stem = Conv(inputs, 32)
        self.down, self.deeper = Conv(32, 64, stride=2), Conv(64, 96, stride=2)
        self.places = nn.Parameter(torch.zeros(1, 64, CELLS, CELLS))
        self.early, self.late = StyledBlock(64, CODE), StyledBlock(64, CODE)
        self.middle = nn.ModuleList(StyledBlock(96, CODE) for _ in range(3))
        self.whole = Conv(96, CODE, 1, gain=0.2)
        self.up, self.flow = Doubling(96, 64, gain=0.5), Conv(64, 2 * flows, gain=0.02)

    def flows(self, maps: Tensor, code: Tensor) -> Tensor:
        maps = self.stem(maps.contiguous(memory_format=torch.channels_last)).relu()
        near = self.down(maps)
        near = self.early(near + self.places.to(near.dtype), code)
        maps = self.deeper(near.relu())
        for block in self.middle:
            maps = block(maps, code + self.whole(maps.mean((2, 3), keepdim=True)))
        maps = self.late(near + self.up(maps), code)
        return self.flow(maps.relu()) * _USUAL_MOVE


class Layout(Steerer):
    """From a draft and its references to the flow that puts its strokes where the font would."""

    def __init__(self) -> None:
        super().__init__(30, 1)

    def forward(self, layout: Tensor, code: Tensor) -> Tensor:
        layout = layout / 255
        return self.flows(torch.cat([folded(2 * layout, 2), _pulls(layout)], 1), code)


def _pulls(layout: Tensor) -> Tensor:
    """Which way the guide, the references and their guides each draw the draft's edges.

    These are products, which convolutions are slow to learn.
    """
    draft, guide = blurred(layout[:, :1], 1.3), blurred(layout[:, 2:3], 1.3)
    ink, theirs, worth = blurred(layout[:, 3:4], 1.3), layout[:, 4:5], layout[:, 5:]
    misses = torch.cat([draft - guide, (draft - ink) * worth, (guide - theirs) * worth], 1)
    dx, dy = slopes(draft)
    return 25 * functional.avg_pool2d(torch.cat([misses * dx, misses * dy], 1), 2)


class Brush(nn.Module):
    """From a draft to the odds of ink, as logarithms, at the draft's size.

    It paints at half that size, and says at each place how much of the draft shows through. So
    the draft's straight edges and sharp corners are kept wherever they suit the font.
    """

    def __init__(self) -> None:
        super().__init__()
        self.stem, self.down, self.deeper = Conv(28, 32), Conv(32, 48, 3, 2), Conv(48, 96, 3, 2)
        self.early, self.late = StyledBlock(48, CODE), StyledBlock(48, CODE)
        self.middle = nn.ModuleList(StyledBlock(96, CODE) for _ in range(2))
        self.up, self.higher = Doubling(96, 48, gain=0.5), Doubling(48, 32, gain=0.5)
        self.finish, self.paint = Conv(32, 32), Conv(32, 8, 1, gain=0.1)

    def forward(self, draft: Tensor, context: Tensor, code: Tensor) -> Tensor:
        fine, near, maps = self.encoded(draft, context, code)
        for block in self.middle:
            maps = block(maps, code)
        maps = self.late(near + self.up(maps), code)
        maps = (fine + self.higher(maps)).relu()
        paint = functional.pixel_shuffle(self.paint(self.finish(maps).relu()), 2)
        paint = enlarged(paint.float().contiguous(), 2)
        return 3 * paint[:, :1] + (1 + paint[:, 1:]) * (draft / 127.5 - 1)

    def encoded(self, draft: Tensor, context: Tensor, code: Tensor) -> tuple[Tensor, ...]:
        """The encoder's maps, the finest first."""
        fine = self.stem(torch.cat([folded(draft, 4), folded(context, 2)], 1) / 200).relu()
        near = self.early(self.down(fine), code)
        return fine, near, self.deeper(near.relu())


class PainterNetworks(nn.Module):
    """All three, under the names that they have in a painter file."""

    def __init__(self) -> None:
        super().__init__()
        self.eye, self.layout, self.brush = Eye(), Layout(), Brush()

    @classmethod
    def of(cls, model: Model) -> PainterNetworks:
        """The networks with a model's weights."""
        networks = cls()
        for name, network in networks.named_children():
            load_weights(network, model.graphs[name])
        return networks

    def exported(self, like: Model | None = None) -> Model:
        """The networks as a model. It is much quicker to take the graphs of one `like` it."""
        graphs = {
            name: with_weights(like.graphs[name], each) if like else graph_of(each, INPUTS[name])
            for name, each in self.named_children()
        }
        return Model("painter", graphs)
