"""Evenly spaced points on the edge of a glyph's ink, each with the way that it faces.

Shapes are compared through these. The facing matters as much as the place: the top of one
horizontal stroke lies close to the bottom of the next, and only their normals tell them apart.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zaozi.glyphs.outline import Bools, Floats, Ints, Outline, box_of
from zaozi.glyphs.segments import Segments, dot, lengths_of, outward, unit

SPACING = 40.0
"""At 1,000 units to the em, this puts about eight points on a dot."""
_ACROSS = np.array([[-0.4], [0], [0.4]])


@dataclass(frozen=True, eq=False)
class Edges:
    """Points on the edge of ink."""

    points: Floats
    normals: Floats
    """Unit vectors that point away from the ink."""
    lengths: Floats
    """How much edge each point stands for."""
    groups: Ints
    """The contour, or the stroke, that each point lies on."""

    @classmethod
    def of(cls, shape: Outline | Segments, spacing: float = SPACING) -> Edges:
        """The edges of a shape whose outer contours run anticlockwise, in contour order."""
        segments = shape if isinstance(shape, Segments) else Segments.of(shape)
        around = np.bincount(segments.contours, segments.lengths)
        counts = np.maximum(np.rint(around / spacing), 4 * (around > 0)).astype(int)
        groups = np.repeat(np.arange(len(counts)), counts)
        lengths = around[groups] / counts[groups]
        middles = np.cumsum(lengths) - lengths / 2
        # A normal is taken across most of the step, so that a rough edge faces one way.
        behind, points, ahead = segments.points_at((middles + lengths * _ACROSS).ravel()).reshape(
            3, -1, 2
        )
        normals = outward(unit(ahead - behind))
        # Thousands of these are kept, so they are kept small.
        points, normals, lengths = (each.astype(np.float32) for each in (points, normals, lengths))
        return cls(points, normals, lengths, groups)

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, keep: Bools | Ints) -> Edges:
        at = keep.nonzero()[0] if keep.dtype == bool else keep
        return Edges(
            self.points.take(at, 0), self.normals.take(at, 0), self.lengths[at], self.groups[at]
        )

    @cached_property
    def box(self) -> Floats:
        """Left, bottom, right and top."""
        return box_of(self.points)

    @property
    def centre(self) -> Floats:
        """The centre of gravity of the edge."""
        return self.lengths @ self.points / self.lengths.sum()

    @cached_property
    def thickness(self) -> float:
        """Twice the area over the edge, which for long strokes is their width."""
        twice_area = self.lengths @ dot(self.points, self.normals)
        return max(float(twice_area / self.lengths.sum()), 1.0)

    @property
    def same_group(self) -> Floats:
        """One where a point is in the group of another, for every second point and every point."""
        members = np.arange(self.groups.max() + 1)[:, None] == self.groups
        return members.astype(np.float32).take(self.groups[::2], 0)

    def beside(self, other: Edges, groups_from: int = 0) -> Edges:
        """These edges and then `other`, whose group numbers are raised by `groups_from`."""
        return Edges(
            np.concatenate([self.points, other.points]),
            np.concatenate([self.normals, other.normals]),
            np.concatenate([self.lengths, other.lengths]),
            np.concatenate([self.groups, other.groups + groups_from]),
        )

    def stretched(self, scale: Floats, shift: Floats) -> Edges:
        """Scaled in x and y about the origin, then shifted."""
        normals = self.normals * scale[::-1]
        growth = np.maximum(lengths_of(normals), 1e-9)
        return Edges(
            self.points * scale + shift,
            normals / growth[:, None],
            self.lengths * growth,
            self.groups,
        )
