"""Where the strokes of a glyph meet: which cross, which end in another, which make a corner."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import closeness
from zaozi.glyphs.outline import ON_CURVE, Bools, Ints, Outline
from zaozi.glyphs.segments import cross, lengths_of, outward, unit
from zaozi.glyphs.strokes import PROBE, Strokes, facing_air

_WIDEST_END = 105


class Joints:
    """The joints of strokes of a regular weight, with flat ends. They hold at any other weight."""

    def __init__(self, strokes: Strokes) -> None:
        self._strokes = strokes
        outline, edges = strokes.outline, strokes.edges
        sides = outline.ahead - outline.points
        ways, straight = unit(sides), outline.tags == ON_CURVE
        convex = cross(ways[outline.preceding], ways) > 0.5
        # An end is a short straight side between two outer corners.
        is_end = straight & convex & (straight & convex)[outline.following]
        self._end_points = np.flatnonzero(is_end & (lengths_of(sides) < _WIDEST_END))
        probes = self.ends_on(outline).beside(edges)

        hidden = np.flatnonzero(~facing_air(probes, outline))
        covered = probes[hidden]
        # A covered point is inside the stroke of the nearest edge that faces away from it.
        near = closeness(covered.points, edges.points)
        depth = (edges.points * edges.normals).sum(1) - covered.points @ edges.normals.T
        near[(covered.groups[:, None] == edges.groups) | (depth < -PROBE)] = -np.inf
        covering = np.full(len(probes), -1)
        covering[hidden] = edges.groups[near.argmax(1)]
        self._end_covers: Ints = covering[: len(self._end_points)]
        overlapping = np.zeros((len(strokes), len(strokes)), bool)
        overlapping[covered.groups, covering[hidden]] = True
        self._overlapping = overlapping | overlapping.T

    def count(self, first: int, second: int) -> int:
        """How many strokes of one set run into strokes of another."""
        chosen = self._strokes.chosen
        return int(self._overlapping[chosen(first)][:, chosen(second)].sum())

    def make_corner(self, first: int, second: int) -> bool:
        """Whether a stroke of one set meets a stroke of another end to end."""
        chosen = self._strokes.chosen
        return bool(self._cornered[chosen(first)][:, chosen(second)].any())

    def ends_on(self, outline: Outline) -> Edges:
        """The middle of each stroke end, on the same glyph at any weight."""
        start = outline.points[self._end_points]
        side = outline.points[outline.following[self._end_points]] - start
        groups = self._strokes.of_contour[outline.contour_of[self._end_points]]
        return Edges(start + side / 2, outward(unit(side)), lengths_of(side), groups)

    def ends_within(self, first: int, second: int, outline: Outline) -> Edges:
        """Those ends of one set of strokes that lie inside another set."""
        ends, chosen = self.ends_on(outline), self._strokes.chosen
        return ends[chosen(first)[ends.groups] & np.append(chosen(second), False)[self._end_covers]]

    def runs(self, strokes: int) -> list[int]:
        """A set of strokes, grouped where they meet end to end: the two arms of 𠃍 are one run."""
        runs: list[int] = []
        for stroke in np.flatnonzero(self._strokes.chosen(strokes)).tolist():
            corners = sum(1 << other for other in np.flatnonzero(self._cornered[stroke]).tolist())
            met = sum(run for run in runs if run & corners)
            runs = [run for run in runs if not run & met] + [met | 1 << stroke]
        return runs

    @cached_property
    def _cornered(self) -> Bools:
        """Whether each two strokes overlap at an end of both."""
        edges, tips = self._strokes.edges, np.zeros((len(self._strokes), 2, 2))
        for stroke, tip in enumerate(tips):
            points = edges.points[edges.groups == stroke]
            tip[0] = points[lengths_of(points - points.mean(0)).argmax()]
            tip[1] = points[lengths_of(points - tip[0]).argmax()]
        apart = lengths_of(tips[:, None, :, None] - tips[None, :, None]).min((2, 3))
        return self._overlapping & (apart < 1.4 * edges.thickness + 25)
