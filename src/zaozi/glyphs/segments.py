"""An outline as a list of segments, each raised to a cubic so that one formula serves them all."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zaozi.glyphs.outline import CUBIC, ON_CURVE, QUADRATIC, Floats, Ints, Outline

LINE = ON_CURVE
_QUARTER_RIGHT = np.array([[0.0, -1.0], [1.0, 0.0]])
_STEPS = 6
# Slightly uneven steps keep their ends off the whole units at which other lines cross.
_T = np.linspace(0, 1, _STEPS + 1)[:, None] ** 1.01
_BERNSTEIN = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])
_ALONG = np.kron(_BERNSTEIN.T, np.eye(2))
"""From a segment's eight coordinates to those of the points along it."""


def lengths_of(vectors: Floats) -> Floats:
    """The length of each 2-D vector."""
    x, y = vectors[..., 0], vectors[..., 1]
    return np.sqrt(x * x + y * y)


def unit(vectors: Floats) -> Floats:
    """Each 2-D vector at length one; a zero vector stays zero."""
    return vectors / np.maximum(lengths_of(vectors), 1e-9)[..., None]


def dot(first: Floats, second: Floats) -> Floats:
    return first[..., 0] * second[..., 0] + first[..., 1] * second[..., 1]


def cross(first: Floats, second: Floats) -> Floats:
    """Positive where `second` points to the left of `first`."""
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def outward(directions: Floats) -> Floats:
    """Each direction turned a quarter to the right, which is away from the ink."""
    return directions @ _QUARTER_RIGHT


@dataclass(frozen=True, eq=False)
class Segments:
    """The segments of closed contours, in order.

    >>> Segments.of(Outline.polygon([(0, 0), (3, 0), (3, 4)])).lengths.round(6).tolist()
    [3.0, 4.0, 5.0]
    """

    controls: Floats
    """Four points for each segment."""
    kinds: Ints
    """LINE, QUADRATIC or CUBIC: what each was, and is written back as."""
    contours: Ints
    """The contour of each segment, ascending."""

    @classmethod
    def of(cls, outline: Outline) -> Segments:
        # As complex numbers the points are a flat array, which NumPy indexes much faster.
        points = np.ascontiguousarray(outline.points, float).view(complex)[:, 0]
        tags, following = outline.tags, outline.following
        # A segment is found at its quadratic control point, or else at its first point.
        quadratic = tags == QUADRATIC
        at = (quadratic | ((tags == ON_CURVE) & ~quadratic[following])).nonzero()[0]
        after, here, is_quadratic = following[at], points[at], quadratic[at]
        kinds = tags[after] * ~is_quadratic
        # Where the curve is as it leaves each point: halfway to the next if both are handles.
        reached = np.where(
            quadratic & quadratic[following], (points + points[following]) / 2, points
        )
        start = np.where(is_quadratic, reached[outline.preceding[at]], here)
        end = np.where(quadratic[after], reached[at], points[after])
        pivot = np.where(is_quadratic, 2 * here, start + end)
        controls = np.array([start, (start + pivot) / 3, (end + pivot) / 3, end])
        if (cubic := kinds == CUBIC).any():
            second = following[after]
            np.copyto(
                controls[1:], points[np.array([after, second, following[second]])], where=cubic
            )
        return cls(controls.T.copy().view(float).reshape(-1, 4, 2), kinds, outline.contour_of[at])

    def outline(self) -> Outline:
        """The outline that these segments draw."""
        points = self.controls[:, :3].copy()
        quadratic = self.kinds == QUADRATIC
        points[quadratic, 1] = 1.5 * points[quadratic, 1] - 0.5 * points[quadratic, 0]
        used = np.stack([self.kinds >= 0, self.kinds != LINE, self.kinds == CUBIC], 1)
        tags = np.stack([np.full_like(self.kinds, ON_CURVE), self.kinds, self.kinds], 1)
        counts = np.bincount(self.contours, used.sum(1)).astype(int)
        return Outline(points[used], tags[used].astype(np.uint8), np.cumsum(counts[counts > 0]))

    @cached_property
    def polylines(self) -> Floats:
        """Points along each segment, both ends included."""
        return (self.controls.reshape(-1, 8) @ _ALONG).reshape(-1, _STEPS + 1, 2)

    @cached_property
    def _travelled(self) -> Floats:
        """The distance to each point of `polylines`, along one contour after another."""
        points, steps = self.polylines.view(complex)[..., 0], np.zeros(self.polylines.shape[:2])
        np.abs(points[:, 1:] - points[:, :-1], out=steps[:, 1:])
        return steps.cumsum().reshape(steps.shape)

    @property
    def lengths(self) -> Floats:
        return self._travelled[:, -1] - self._travelled[:, 0]

    @cached_property
    def following(self) -> Ints:
        """The index of the next segment round each one's contour."""
        following = np.arange(1, len(self.kinds) + 1)
        last = np.append(self.contours[1:] != self.contours[:-1], True)
        following[last] = np.searchsorted(self.contours, self.contours[last])
        return following

    @cached_property
    def preceding(self) -> Ints:
        """The index of the previous segment round each one's contour."""
        return np.argsort(self.following)

    @property
    def start_directions(self) -> Floats:
        """The unit tangent with which each segment starts."""
        # The small pull of the chord gives a direction where a handle has no length.
        c = self.controls
        return unit(c[:, 1] - c[:, 0] + 1e-4 * (c[:, 2] - c[:, 0]))

    @property
    def end_directions(self) -> Floats:
        """The unit tangent with which each segment ends."""
        c = self.controls
        return unit(c[:, 3] - c[:, 2] + 1e-4 * (c[:, 3] - c[:, 1]))

    def points_at(self, distances: Floats) -> Floats:
        """The points that lie `distances` along the contours, taken one after another."""
        points = self.polylines.view(complex).ravel()
        return np.interp(distances, self._travelled.ravel(), points).view(float).reshape(-1, 2)
