"""A glyph's shape, held as arrays so that moving every point is one NumPy operation.

The layout is FreeType's: a run of points, a tag for each, and the index at which each contour
stops. Two quadratic control points in a row imply an on-curve point halfway between them, as in
TrueType. Every contour is closed, y points up, and ink is where the winding number is not zero.
Once cleaned, outer contours run anticlockwise, so the ink lies to the left of the pen.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from fontTools.pens.pointPen import PointToSegmentPen, SegmentToPointPen
from fontTools.pens.recordingPen import RecordingPointPen
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

QUADRATIC, ON_CURVE, CUBIC = 0, 1, 2


def box_of(points: Floats) -> Floats:
    """Left, bottom, right and top of some points."""
    # NumPy reduces a long axis several times faster when it is the last.
    columns = points.T.copy()
    return np.concatenate([columns.min(1), columns.max(1)])


@dataclass(frozen=True, eq=False)
class Outline:
    """Closed contours of lines, quadratic curves and cubic curves.

    >>> square = Outline.polygon([(0, 0), (10, 0), (10, 10), (0, 10)])
    >>> square.transformed((2, 0, 0, 1, 5, 0)).box.tolist()
    [5.0, 0.0, 25.0, 10.0]
    """

    points: Floats
    tags: NDArray[np.uint8]
    stops: Ints
    """One past the last point of each contour."""

    @classmethod
    def polygon(cls, corners: Any) -> Outline:
        """One contour of straight lines."""
        points = np.array(corners, float)
        return cls(points, np.full(len(points), ON_CURVE, np.uint8), np.array([len(points)]))

    @classmethod
    def rectangles(cls, middles: Floats, across: Floats, up: Floats) -> Outline:
        """One round each point, reaching the vectors `across` and `up` either way."""
        corners = np.stack([-across - up, across - up, across + up, up - across], -2)
        points = (middles[:, None] + corners).reshape(-1, 2)
        tags = np.full(len(points), ON_CURVE, np.uint8)
        return cls(points, tags, np.arange(4, len(points) + 1, 4))

    @classmethod
    def join(cls, outlines: Iterable[Outline]) -> Outline:
        """All the contours of `outlines`, overlaps kept. Joining none gives the empty outline."""
        drawn = [outline for outline in outlines if outline]
        if not drawn:
            return cls(np.zeros((0, 2)), np.zeros(0, np.uint8), np.zeros(0, int))
        offsets = np.cumsum([0] + [len(outline.points) for outline in drawn[:-1]])
        return cls(
            np.concatenate([outline.points for outline in drawn]),
            np.concatenate([outline.tags for outline in drawn]),
            np.concatenate([each.stops + at for each, at in zip(drawn, offsets, strict=True)]),
        )

    @classmethod
    def from_drawing(cls, draw: Callable[[Any], object]) -> Outline:
        """What `draw` draws with a fontTools segment pen. Components must be decomposed."""
        recording = RecordingPointPen()
        draw(SegmentToPointPen(recording, guessSmooth=False))
        points: list[tuple[float, float]] = []
        tags: list[int] = []
        stops: list[int] = []
        kinds: list[str | None] = []
        for command, arguments, _ in recording.value:
            if command == "addPoint":
                points.append(arguments[0])
                kinds.append(arguments[1])
            elif command == "endPath":
                # A control point is cubic when the next on-curve point ends a "curve".
                ending = next(filter(None, kinds), None)
                backwards = []
                for kind in reversed(kinds):
                    ending = kind or ending
                    backwards.append(
                        ON_CURVE if kind else CUBIC if ending == "curve" else QUADRATIC
                    )
                tags += reversed(backwards)
                stops.append(len(points))
                kinds = []
        return cls(
            np.array(points, float).reshape(-1, 2), np.array(tags, np.uint8), np.array(stops, int)
        )

    def draw(self, pen: Any) -> None:
        """Draw with a fontTools segment pen."""
        self.draw_points(PointToSegmentPen(pen))

    def draw_points(self, pen: Any) -> None:
        """Draw with a fontTools point pen."""
        points, tags = self.points.tolist(), self.tags.tolist()
        kind_after = {ON_CURVE: "line", QUADRATIC: "qcurve", CUBIC: "curve"}
        for start, stop in self.spans:
            pen.beginPath()
            before = tags[stop - 1]
            for point, tag in zip(points[start:stop], tags[start:stop], strict=True):
                pen.addPoint(tuple(point), kind_after[before] if tag == ON_CURVE else None)
                before = tag
            pen.endPath()

    def __bool__(self) -> bool:
        return len(self.points) > 0

    @property
    def spans(self) -> list[tuple[int, int]]:
        """The (start, stop) of each contour's points."""
        stops = self.stops.tolist()
        return list(zip([0, *stops], stops, strict=False))

    @cached_property
    def starts(self) -> Ints:
        """The index of each contour's first point."""
        return np.concatenate([[0], self.stops])[:-1]

    @cached_property
    def contour_of(self) -> Ints:
        """The contour that each point belongs to."""
        return np.repeat(np.arange(len(self.stops)), self.stops - self.starts)

    @cached_property
    def following(self) -> Ints:
        """The index of the next point round each point's contour."""
        following = np.arange(1, len(self.points) + 1)
        following[self.stops - 1] = self.starts
        return following

    @cached_property
    def preceding(self) -> Ints:
        """The index of the previous point round each point's contour."""
        preceding = np.arange(-1, len(self.points) - 1)
        preceding[self.starts] = self.stops - 1
        return preceding

    @property
    def ahead(self) -> Floats:
        """The next point round each point's contour."""
        return self.points.take(self.following, 0)

    @property
    def behind(self) -> Floats:
        """The previous point round each point's contour."""
        return self.points.take(self.preceding, 0)

    @property
    def may_be_implied(self) -> Bools:
        """The points between two quadratic handles, which TrueType omits if they lie halfway."""
        handle = self.tags == QUADRATIC
        between = ~handle & handle[self.preceding] & handle[self.following]
        # A contour of only control points is legal, but not every program reads one.
        between[self.starts] = False
        return between

    @property
    def box(self) -> Floats:
        """Left, bottom, right and top of all the points, control points included."""
        return box_of(self.points)

    @property
    def contour_boxes(self) -> tuple[Floats, Floats]:
        """The bottom left and the top right of each contour."""
        points, starts = self.points, self.starts
        return np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)

    @property
    def may_lie_within(self) -> Bools:
        """Whether each contour's box is within each other's, or its own."""
        low, high = self.contour_boxes
        within = (low[:, None] >= low) & (high[:, None] <= high)
        return within[..., 0] & within[..., 1]

    @property
    def areas(self) -> Floats:
        """The area of each contour's control polygon; positive when it runs anticlockwise."""
        here, there = self.points, self.ahead
        twice = here[:, 0] * there[:, 1] - here[:, 1] * there[:, 0]
        return np.bincount(self.contour_of, twice, len(self.stops)) / 2

    def moved_to(self, points: Floats) -> Outline:
        """The same contours through other points."""
        moved = Outline(points, self.tags, self.stops)
        # What is cached here depends on the contours alone, so it stays true.
        vars(moved).update(vars(self), points=points)
        return moved

    def transformed(self, matrix: Iterable[float]) -> Outline:
        """Apply an affine map given as a fontTools `Transform`: (xx, xy, yx, yy, dx, dy)."""
        rows = np.array(tuple(matrix), float).reshape(3, 2)
        return self.moved_to(self.points @ rows[:2] + rows[2])

    def scaled(self, factor: float) -> Outline:
        """Scaled about the origin."""
        return self.moved_to(self.points * factor)

    def reversed(self) -> Outline:
        """Every contour run the other way, from the same first point."""
        starts, stops = self.starts[self.contour_of], self.stops[self.contour_of]
        order = starts + (starts - np.arange(len(self.points))) % (stops - starts)
        return Outline(self.points[order], self.tags[order], self.stops)

    def with_points(self, keep: Bools) -> Outline:
        """Only the points marked in `keep`. A contour left with none is dropped."""
        if keep.all():
            return self
        counts = np.bincount(self.contour_of[keep], minlength=len(self.stops))
        return Outline(
            self.points.compress(keep, 0), self.tags[keep], np.cumsum(counts[counts > 0])
        )

    def with_contours(self, keep: Bools) -> Outline:
        """Only the contours marked in `keep`."""
        return self.with_points(keep[self.contour_of])
