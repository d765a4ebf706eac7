"""Laying a genuine glyph over a drawn one before they are compared.

Nobody can know just where a designer put each stroke, and a network that is punished for every
miss learns to draw blobs. So the genuine glyph is first bent, smoothly, onto the drawing. What is
left to punish is the shape and weight of the strokes, and any that are lost or extra.
"""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional

_SIDE = 64
_ROUNDS = 3
_SMOOTHNESS = 3.2
"""In pixels of `_SIDE`: about the width of a stroke."""
_DAMPING = 0.0015
_FAINT_EDGE = 0.08


def blurred(pictures: Tensor, sigma: float) -> Tensor:
    """Square pictures, blurred. At these sizes two matrix products beat a convolution."""
    places = torch.arange(pictures.shape[-1], device=pictures.device)
    kernel = torch.exp(-0.5 * ((places[:, None] - places) / sigma) ** 2)
    kernel = (kernel / kernel.sum(1, keepdim=True)).to(pictures.dtype)
    return kernel @ pictures @ kernel.T


def slopes(pictures: Tensor) -> tuple[Tensor, Tensor]:
    """How the pictures change rightwards, and downwards."""
    padded = functional.pad(pictures, (1, 1, 1, 1))
    return (
        (padded[..., 1:-1, 2:] - padded[..., 1:-1, :-2]) / 2,
        (padded[..., 2:, 1:-1] - padded[..., :-2, 1:-1]) / 2,
    )


def sampled(pictures: Tensor, offsets: Tensor) -> Tensor:
    """The pictures, read at `offsets` from each pixel: right and down, as shares of the side."""
    side = pictures.shape[-1]
    if offsets.shape[-1] != side:
        offsets = functional.interpolate(offsets, side, mode="bilinear")
    places = (2 * torch.arange(side, device=pictures.device) + 1) / side - 1
    grid = torch.stack([2 * offsets[:, 0] + places, 2 * offsets[:, 1] + places[:, None]], 3)
    return functional.grid_sample(pictures, grid, align_corners=False)


@torch.compiler.disable  # type: ignore[untyped-decorator]
@torch.no_grad()
def registered(genuine: Tensor, drawn: Tensor) -> Tensor:
    """`genuine`, bent onto `drawn` by the Lucas-Kanade method. Both have one channel of ink."""
    moving, fixed = (
        blurred(functional.adaptive_avg_pool2d(each, _SIDE), 0.9) for each in (genuine, drawn)
    )
    offsets = fixed.new_zeros(len(fixed), 2, _SIDE, _SIDE)
    ours = torch.cat(slopes(fixed), 1)
    for done in range(_ROUNDS):
        moved = sampled(moving, offsets / _SIDE) if done else moving
        theirs = torch.cat(slopes(moved), 1)
        dx, dy = ((ours + theirs) / 2).chunk(2, 1)
        wanted = fixed - moved + dx * offsets[:, :1] + dy * offsets[:, 1:]
        # Only edges that both have may pull, or a lost stroke would be squeezed out of sight.
        both = blurred(ours.norm(dim=1, keepdim=True).minimum(theirs.norm(dim=1, keepdim=True)), 1)
        terms = torch.cat([dx * dx, dx * dy, dy * dy, dx * wanted, dy * wanted], 1)
        terms = terms * (both / _FAINT_EDGE).clamp(max=1)
        xx, xy, yy, fx, fy = blurred(terms, _SMOOTHNESS).chunk(5, 1)
        xx, yy = xx + _DAMPING, yy + _DAMPING
        offsets = torch.cat([yy * fx - xy * fy, xx * fy - xy * fx], 1) / (xx * yy - xy * xy)
    return sampled(genuine, offsets / _SIDE)
