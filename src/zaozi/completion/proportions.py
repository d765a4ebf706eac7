"""Where a font puts a character in its square, and where the character's centre of gravity lies.

One font fills the square with every character, and another draws simple ones small. One crowds
its strokes to the middle, and another spreads them out. Both habits are learnt as a bending of
each axis on its own, which keeps horizontal and vertical strokes straight.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats

_OUTWARD = np.array([-1, -1, 1, 1])
_QUANTILES = np.linspace(0.1, 0.9, 9)
_ORDINARY = 70
"""A side farther than this from its usual place belongs to a shape such as 一, and is left be."""


@dataclass(frozen=True)
class Proportions:
    """How a font's boxes and inner proportions differ from a source's."""

    usual_box: Floats
    usual_complexity: float
    shift: Floats
    """How far each side of the box moves."""
    follows_side: float
    follows_complexity: float
    bends: Floats
    """For x and y: how far the middle moves, and how much the strokes crowd towards it."""

    @classmethod
    def learn(cls, sources: Sequence[Edges], samples: Sequence[Edges]) -> Proportions:
        """Learn from the same characters in both. With few, little is concluded."""
        theirs, ours = (np.array([each.box for each in side]) for side in (sources, samples))
        complexity = np.array([_complexity(each) for each in sources])
        usual_box, shift = np.median(theirs, 0), np.median(ours - theirs, 0)
        causes = np.stack(
            np.broadcast_arrays(
                np.clip(theirs - usual_box, -_ORDINARY, _ORDINARY),
                100 * (complexity - complexity.mean())[:, None] * _OUTWARD,
            ),
            2,
        ).reshape(-1, 2)
        effects = np.clip(ours - theirs - shift, -100, 100).ravel()
        follows = np.linalg.solve(causes.T @ causes + 6000 * np.eye(2), causes.T @ effects)

        before, after = (np.array([_spread(each) for each in side]) for side in (sources, samples))
        bends = []
        for axis in (0, 1):
            shapes = _bend_shapes(before[..., axis].ravel()).T
            moves = (after - before)[..., axis].ravel()
            bends.append(
                np.linalg.solve(shapes.T @ shapes + np.diag([0.5, 0.08]), shapes.T @ moves)
            )
        return cls(
            usual_box, complexity.mean(), shift, follows[0], follows[1], np.clip(bends, -0.3, 0.3)
        )

    def box_for(self, source: Edges) -> Floats:
        """The box that the font would give a character."""
        box = source.box + self.shift
        box += self.follows_side * (source.box - self.usual_box).clip(-_ORDINARY, _ORDINARY)
        complexity = min(max(_complexity(source) - self.usual_complexity, -0.7), 0.4)
        box += self.follows_complexity * 100 * complexity * _OUTWARD
        size = source.box[2:] - source.box[:2]
        half = np.where(size < 250, size, np.clip(box[2:] - box[:2], 0.8 * size, 1.25 * size)) / 2
        centre = (box[:2] + box[2:]) / 2
        return np.concatenate([centre - half, centre + half])

    def applied(self, points: Floats, source: Edges) -> Floats:
        """Points of the character whose edges are `source`, in the font's proportions."""
        # With x and y as rows, NumPy's inner loops are long ones.
        (old_low, old_high), (low, high) = np.reshape(
            [source.box, self.box_for(source)], (2, 2, 2, 1)
        )
        shares = (points.T.copy() - old_low) / np.maximum(old_high - old_low, 1)
        shift, crowding = _bend_shapes(shares.clip(0, 1)) * self.bends.T[..., None]
        return (low + (shares + shift + crowding) * (high - low)).T.copy()


def _complexity(edges: Edges) -> float:
    return float(np.log(edges.lengths.sum()))


def _spread(edges: Edges) -> Floats:
    """Where the edge lies across its own box."""
    size = np.maximum(edges.box[2:] - edges.box[:2], 1)
    return (np.quantile(edges.points, _QUANTILES, axis=0) - edges.box[:2]) / size


def _bend_shapes(shares: Floats) -> Floats:
    arch = shares * (1 - shares)
    return np.array([arch, arch * (1 - 2 * shares)])
