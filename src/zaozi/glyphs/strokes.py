"""The strokes of a glyph whose designer left them as separate, overlapping contours."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import ON_CURVE, Bools, Ints, Outline
from zaozi.glyphs.raster import render, values_at
from zaozi.glyphs.segments import cross, lengths_of, unit
from zaozi.hanzi.parts import MOST_STROKES

PROBE = 7.0
"""How far outside an edge to look for another stroke's ink."""
_BITS = 1 << np.arange(MOST_STROKES)


@dataclass(frozen=True, eq=False)
class Strokes:
    """A stroke is an outer contour with the holes in it, so a box may count as one.

    A set of strokes is an integer with one bit for each.
    """

    outline: Outline
    of_contour: Ints
    """The stroke that each contour belongs to."""

    @classmethod
    def of(cls, outline: Outline) -> Strokes:
        """Number the strokes of an outline whose outer contours run anticlockwise."""
        areas = outline.areas
        outer = areas > 0
        owner = np.arange(len(areas))
        if not outer.all():
            around = outline.may_lie_within & outer
            smallest_around = np.where(around, areas, np.inf).argmin(1)
            outer |= ~around.any(1)
            owner = np.where(outer, owner, smallest_around)
        return cls(outline, (np.cumsum(outer) - 1)[owner])

    def __len__(self) -> int:
        return self._count

    @cached_property
    def _count(self) -> int:
        return int(self.of_contour.max()) + 1

    @cached_property
    def edges(self) -> Edges:
        """The whole edge of every stroke, grouped by stroke."""
        edges = Edges.of(self.outline)
        return Edges(edges.points, edges.normals, edges.lengths, self.of_contour[edges.groups])

    @cached_property
    def visible(self) -> Edges:
        """The edges that no other stroke covers."""
        return self.edges[facing_air(self.edges, self.outline)]

    def visible_of(self, strokes: int) -> Edges:
        """The edges that would show if a set of strokes stood alone."""
        edges = self.edges_of(strokes)
        return edges[facing_air(edges, self.outline_of(strokes))]

    def chosen(self, strokes: int) -> Bools:
        """A set of strokes, as a flag for each."""
        return _BITS[: self._count] & strokes != 0

    def outline_of(self, strokes: int) -> Outline:
        return self.outline.with_contours(self.chosen(strokes)[self.of_contour])

    def edges_of(self, strokes: int) -> Edges:
        return self.edges[self.chosen(strokes)[self.edges.groups]]


def stroke_ends(outline: Outline, widest: float) -> Ints:
    """The first point of each short straight side between two outer corners."""
    sides = outline.ahead - outline.points
    ways = unit(sides)
    corners = (outline.tags == ON_CURVE) & (cross(ways[outline.preceding], ways) > 0.5)
    return np.flatnonzero(corners & corners[outline.following] & (lengths_of(sides) < widest))


def facing_air(edges: Edges, ink: Outline) -> Bools:
    """Which of the edges have no ink just outside them."""
    return values_at(render(ink, 192), edges.points + PROBE * edges.normals) < 250
