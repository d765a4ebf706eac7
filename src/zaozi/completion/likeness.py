"""How well a part of one guide glyph would stand in for a part of another.

Both are drawn by one hand, so they can be compared stroke by stroke, and far more strictly than
a user's glyph could be compared with either.
"""

from __future__ import annotations

import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import greatest
from zaozi.glyphs.outline import Floats

_MOST_STRETCH = 0.95
"""In natural logarithms of width and height."""
_GROWING, _TRAVEL, _SHAPE = 1.6, 0.6, 0.04
"""Costs, beside one for shrinking: enlarging a part coarsens its details."""
_FACING = 45
_WORST_STROKE = 62.0
"""How far a stroke may lie from its twin before the two parts are different forms."""
_SAMPLING_NOISE = 10


def cost_of_moving(starts: Floats, goals: Floats) -> Floats:
    """How much parts would suffer from being moved between boxes. The two are broadcast."""
    (x, across), (y, up) = (_change(starts, goals, axis) for axis in (0, 1))
    squeeze = np.abs(x - y)
    scaling = (np.maximum(_GROWING * x, -x) + np.maximum(_GROWING * y, -y) + squeeze) / 2
    cost = scaling + scaling**2 + _TRAVEL / 2000 * (across + up)
    cost[np.maximum(np.maximum(np.abs(x), np.abs(y)), squeeze) >= _MOST_STRETCH] = np.inf
    return cost


def _change(starts: Floats, goals: Floats, axis: int) -> tuple[Floats, Floats]:
    """Along one axis: the logarithm of the stretch, and twice the distance that the middle goes."""
    a, b, c, d = starts[..., axis], starts[..., axis + 2], goals[..., axis], goals[..., axis + 2]
    return np.log((d - c + 30) / (b - a + 30)), np.abs(a + b - (c + d))


class Shape:
    """A guide part, ready to be compared with others."""

    def __init__(self, edges: Edges) -> None:
        low, high = edges.box.reshape(2, 2)
        # The margin keeps a lone horizontal stroke from being stretched to match a thicker one.
        self._size = high - low + 60
        self._features = np.ones((6, len(edges)), np.float32)
        self._features[:2] = (edges.points - (low + high) / 2).T
        self._features[2:4] = _FACING * edges.normals.T
        self._features[4] = (self._features[:4] ** 2).sum(0)
        counts = np.bincount(edges.groups)
        self._counts = counts[counts > 0]
        self._strokes = (np.cumsum(counts > 0, dtype=np.uint8) - 1)[edges.groups]

    def cost_as(self, other: Shape) -> float:
        """How far this is from `other`, given its box; infinite if they are different forms."""
        # Laid out so that one matrix product gives minus every squared distance.
        ours = self._features.copy()
        ours[:2] *= (other._size / self._size)[:, None]
        ours[5], ours[4] = -(ours[:4] ** 2).sum(0), -1
        ours[:4] *= 2
        nearness = ours.T @ other._features
        # With a stroke more or less, only a close likeness shows that one was merely drawn in two.
        worst = _WORST_STROKE * (1 if len(self._counts) == len(other._counts) else 0.7)
        total = 0.0
        for shape, axis in ((self, 1), (other, 0)):
            by_stroke = np.bincount(shape._strokes, np.sqrt(np.abs(greatest(nearness, axis))))
            if (by_stroke > worst * shape._counts).any():
                return np.inf
            total += by_stroke.sum() / len(shape._strokes) / 2
        return _SHAPE * max(total - _SAMPLING_NOISE, 0)
