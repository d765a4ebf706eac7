"""Bending one glyph's edges onto another's, to learn which stroke is which.

Each round shares the edge of one shape out among the nearby, like-facing edges of the other. No
edge can be spent twice, which is what keeps a stack of horizontal strokes in order. The model
then moves smoothly towards its share: at first as a whole, at last stroke by stroke.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats

# How far an edge looks for its partner, how far a movement carries, how much of it carries to
# other strokes, and the step between the points used: a far look needs few.
_ROUNDS = ((85, 300, 1.0, 2), (60, 170, 1.0, 2), (42, 120, 0.4, 1), (30, 120, 0.15, 1))
_LAST_REACH = 25
_FACING = 1.8
"""Edges at a right angle are as far apart as this many reaches, times the root of two."""
_SLACK = np.array(0.03**0.5, np.float32)
"""The root of the affinity below which an edge would rather have no partner."""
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
    row_factors: Floats
    column_factors: Floats

    @property
    def model_used(self) -> Floats:
        """How much of each point of the model lies on the shape."""
        return self.row_factors * (self.affinity @ self.column_factors)

    @property
    def shape_covered(self) -> Floats:
        """How much of each point of the shape has the model on it."""
        return self.column_factors * (self.row_factors @ self.affinity)

    def votes(self, strokes: int) -> Floats:
        """How much of each of the model's strokes lies on each point of the shape."""
        of_stroke = self.model.groups == np.arange(strokes)[:, None]
        return (of_stroke * self.row_factors) @ self.affinity * self.column_factors


def match(model: Edges, shape: Edges) -> Match:
    """Lay `model`, whose groups are strokes, over `shape`, whatever their sizes and places."""
    start = model.stretched(*alignment(model, shape))
    centre = shape.centre
    # Columns are points, so that every sum below runs along a row. The rows are laid out for one
    # matrix product to give the exponent of every affinity.
    ours, theirs = np.ones((6, len(model)), np.float32), np.ones((6, len(shape)), np.float32)
    points, goals = (start.points - centre).T.astype(np.float32), theirs[:2]
    normals = model.normals.T.astype(np.float32)
    goals[:], theirs[3:5] = (shape.points - centre).T, shape.normals.T
    theirs[5], ours[3:5] = (goals * goals).sum(0), normals * _FACING**2

    def affinity_at(reach: float, step: int) -> Floats:
        ours[:2], ours[5] = points / reach**2, -0.5 / reach**2
        ours[2] = (points * points).sum(0) * ours[5] - _FACING**2
        return gaussian(ours[:, ::step].T.copy() @ theirs[:, ::step].copy())

    apart = closeness(points.T[::2], points.T)
    same_stroke = model.same_group
    nx, ny = normals
    stiffness = np.array([nx * nx + _SLIDING, nx * ny, ny * ny + _SLIDING])
    terms = np.zeros((5, len(model) + len(model) % 2), np.float32)
    for reach, span, spill, step in _ROUNDS:
        used = np.s_[..., : len(model) : step]
        affinity = affinity_at(reach, step)
        rows, columns = _balance(affinity)
        totals = (theirs[:3, ::step] * columns) @ affinity.T * rows
        pulls, facing = totals[:2] - totals[2] * points[used], normals[used]
        terms[:3][used] = stiffness[used] * totals[2]
        terms[3:][used] = facing * (pulls * facing).sum(0) + _SLIDING * pulls
        carried = gaussian(apart / span**2)
        if spill < 1:
            carried *= same_stroke * np.float32(1 - spill) + np.float32(spill)
        xx, xy, yy, fx, fy = (terms[:, ::2] + terms[:, 1::2]) @ carried
        xx, yy = xx + 0.2, yy + 0.2
        points += np.array([yy * fx - xy * fy, xx * fy - xy * fx]) / (xx * yy - xy * xy)

    affinity = affinity_at(_LAST_REACH, 1)
    return Match(start, shape, points.T + centre, affinity, *_balance(affinity))


def alignment(model: Edges, shape: Edges) -> tuple[Floats, Floats]:
    """The scale and shift that put the model's box on the shape's."""
    # The margin keeps a lone horizontal stroke from being stretched to match a thicker one.
    margin = 60
    scale = (shape.box[2:] - shape.box[:2] + margin) / (model.box[2:] - model.box[:2] + margin)
    return scale, (shape.box[:2] + shape.box[2:] - (model.box[:2] + model.box[2:]) * scale) / 2


def closeness(first: Floats, second: Floats) -> Floats:
    """Minus half the squared distance between every two rows, from one matrix product."""
    left, right = (np.ones((2 + each.shape[1], len(each)), np.float32) for each in (first, second))
    left[2:], right[2:] = first.T, second.T
    left[0], right[1] = -0.5 * (left[2:] ** 2).sum(0), -0.5 * (right[2:] ** 2).sum(0)
    return left.T @ right


def gaussian(exponents: Floats) -> Floats:
    """The exponential of a matrix, in its place. OpenCV's is five times as fast as NumPy's."""
    # The floor keeps the results clear of denormal numbers, which are very slow.
    cv2.exp(exponents.clip(-30, 1, exponents), exponents)
    return exponents


def greatest(matrix: Floats, axis: int) -> Floats:
    """`matrix.max(axis)`, four times as fast."""
    return np.asarray(cv2.reduce(matrix, axis, cv2.REDUCE_MAX), np.float32).ravel()


def _balance(affinity: Floats) -> tuple[Floats, Floats]:
    """Factors that bring every row and column to a sum of one at most (Sinkhorn's iteration)."""
    columns = np.full(affinity.shape[1], 1, np.float32)
    for _ in range(3):
        rows = np.reciprocal(affinity.dot(columns) + _SLACK)
        columns = np.reciprocal(rows.dot(affinity) + _SLACK)
    return rows, columns
