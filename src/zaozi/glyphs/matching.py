"""Bending one glyph's edges onto another's, to learn which stroke is which.

Each round shares the edge of one shape out among the nearby, like-facing edges of the other. No
edge can be spent twice, which is what keeps a stack of horizontal strokes in order. The model
then moves smoothly towards its share: at first as a whole, at last stroke by stroke.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats

# How far an edge looks for its partner; how far a movement carries; how much to other strokes.
_ROUNDS = ((85, 300, 1.0), (60, 170, 1.0), (42, 120, 0.4), (30, 120, 0.15))
_LAST_REACH = 25
_FACING = 1.8
"""Edges at a right angle are as far apart as this many reaches, times the root of two."""
_UNMATCHED = 0.03
"""The affinity below which an edge would rather have no partner."""
_SLIDING = 0.2
"""How much a pull along an edge counts, beside one across it."""


@dataclass(frozen=True, eq=False)
class Match:
    """A model's edges laid over a shape's."""

    model: Edges
    shape: Edges
    moved: Floats
    """Where each point of the model went."""
    affinity: Floats
    """From 0 to 1, for each point of the model and each of the shape, once moved."""
    shares: Floats
    """How much of each point of the model lies on each point of the shape."""


def match(model: Edges, shape: Edges) -> Match:
    """Lay `model`, whose groups are strokes, over `shape`, whatever their sizes and places."""
    scale, shift = alignment(model, shape)
    start = model.stretched(scale, shift)
    centre = shape.centre
    points, goals = (
        (start.points - centre).astype(np.float32),
        (shape.points - centre).astype(np.float32),
    )
    normals, goal_normals = model.normals.astype(np.float32), shape.normals.astype(np.float32)
    goals_and_one = np.column_stack([goals, np.ones(len(goals), np.float32)])
    apart = closeness(points, points)
    same_stroke = model.groups[:, None] == model.groups
    nx, ny = normals.T
    stiffness = np.stack([nx * nx + _SLIDING, nx * ny, ny * ny + _SLIDING], 1)

    def affinity_at(reach: float) -> Floats:
        return gaussian(
            closeness(
                np.hstack([points / reach, normals * _FACING]),
                np.hstack([goals / reach, goal_normals * _FACING]),
            )
        )

    carried, last_span = apart, 0
    for reach, span, spill in _ROUNDS:
        affinity = affinity_at(reach)
        rows, columns = _balance(affinity)
        totals = affinity @ (goals_and_one * columns[:, None]) * rows[:, None]
        weights = totals[:, 2:]
        pulls = totals[:, :2] - weights * points
        forces = normals * (pulls * normals).sum(1, keepdims=True) + _SLIDING * pulls
        if span != last_span:
            carried, last_span = gaussian(apart / span**2), span
        spread = carried if spill == 1 else np.where(same_stroke, carried, carried * spill)
        xx, xy, yy, fx, fy = (spread @ np.hstack([stiffness * weights, forces])).T
        xx, yy = xx + 0.2, yy + 0.2
        points = points + (np.stack([yy * fx - xy * fy, xx * fy - xy * fx]) / (xx * yy - xy**2)).T

    affinity = affinity_at(_LAST_REACH)
    rows, columns = _balance(affinity)
    return Match(start, shape, points + centre, affinity, affinity * rows[:, None] * columns)


def alignment(model: Edges, shape: Edges) -> tuple[Floats, Floats]:
    """The scale and shift that put the model's box on the shape's."""
    # The margin keeps a lone horizontal stroke from being stretched to match a thicker one.
    margin = 60
    scale = (shape.box[2:] - shape.box[:2] + margin) / (model.box[2:] - model.box[:2] + margin)
    return scale, (shape.box[:2] + shape.box[2:] - (model.box[:2] + model.box[2:]) * scale) / 2


def closeness(first: Floats, second: Floats) -> Floats:
    """Minus half the squared distance between every two rows, from one matrix product."""
    left = np.ones((len(first), first.shape[1] + 2), np.float32)
    right = np.ones((len(second), first.shape[1] + 2), np.float32)
    left[:, 2:], left[:, 0] = first, np.einsum("ij,ij->i", first, first) * -0.5
    right[:, 2:], right[:, 1] = second, np.einsum("ij,ij->i", second, second) * -0.5
    return left @ right.T


def gaussian(exponents: Floats) -> Floats:
    # The floor keeps the results clear of denormal numbers, which are very slow.
    return np.exp(np.maximum(exponents, -30, out=exponents), out=exponents)


def _balance(affinity: Floats) -> tuple[Floats, Floats]:
    """Factors that bring every row and column to a sum of one at most (Sinkhorn's iteration)."""
    columns = np.ones(affinity.shape[1], np.float32)
    for _ in range(4):
        rows = 1 / (affinity @ columns + _UNMATCHED**0.5)
        columns = 1 / (rows @ affinity + _UNMATCHED**0.5)
    return rows, columns
