"""The edges of the ink as evenly spaced points, with a measure of how far to trust them.

Two lengths describe a picture's quality. The *grain* is the size of the smallest detail that it
can show: one pixel when it is clean, more when it is blurred or ragged. Points are half a grain
apart, so later steps count points and need not know the resolution. The *tolerance* is how far an
outline may stray from the points before the difference is shape and not noise.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import contourpy
import cv2
import numpy as np

from zaozi.glyphs.outline import Floats, Ints
from zaozi.glyphs.trace.plane import Points, cross, unit

_WORKING_SIDE = 480
"""Ink wider than this many pixels is shrunk: it has more pixels than a font has detail."""
_SPECK_SIDE = 0.01
"""A contour with less area than a square of this side, as a share of the ink's side, is dirt."""
_CLEAN_TOLERANCE = 0.2
"""In pixels."""
_FINEST_TOLERANCE = 0.0012
"""As a share of the ink's side: about one unit in 1,000 to the em."""
_USUAL_INK = 0.8
"""The share of a picture's side that a glyph spans."""
_SHARP_SOFTNESS = 0.22
"""The softness, `ink * (1 - ink)` summed across an edge, above which a picture is blurred."""
_CLEAN_ROUGHNESS = 0.02
"""In pixels. Small details alone make a clean picture zigzag this much."""
_ONE_BIT_ROUGHNESS = 0.08
"""That of a slanted edge with no greys. Level edges have none, and so lower the measure."""
_TOLERANCE_PER_ROUGHNESS = 5.5
_GRAIN_PER_ROUGHNESS = 14.0
_FEWEST_POINTS = 12
_MARGIN = 8
"""How many pixels round the ink are looked at, which holds the blur of its edges."""
_LINE_SHARE = 0.55


class Roughness(NamedTuple):
    """A picture's quality, in pixels."""

    grain: float
    noise: float
    """How far its edges stray by chance."""


@dataclass(frozen=True, eq=False)
class Rings:
    """Closed rings of points, one after another in one array. The ink lies to their left."""

    points: Points
    sizes: Ints
    """How many points each ring has."""
    grain: float
    tolerance: float
    noise: float
    """The part of the tolerance that is there because the edges are ragged."""
    speck_area: float

    @staticmethod
    def join(glyphs: Sequence[Rings]) -> Rings:
        """The rings of several glyphs that have the same grain and tolerance."""
        points = np.concatenate([glyph.points for glyph in glyphs])
        return replace(glyphs[0], points=points, sizes=np.concatenate([g.sizes for g in glyphs]))

    @property
    def line_tolerance(self) -> float:
        """How far a line may stray: less than a curve, so that a gentle bow is kept."""
        return _LINE_SHARE * (self.tolerance - self.noise) + self.noise

    @cached_property
    def ring_start(self) -> Ints:
        """For each point, the index of its ring's first point."""
        return np.repeat(np.cumsum(self.sizes) - self.sizes, self.sizes)

    @cached_property
    def ring_size(self) -> Ints:
        """For each point, how many points its ring has."""
        return np.repeat(self.sizes, self.sizes)

    def ahead(self, index: Ints, steps: Ints | int) -> Ints:
        """The index that lies `steps` further round the ring."""
        start = self.ring_start[index]
        return start + np.remainder(index - start + steps, self.ring_size[index])

    def at(self, index: Ints, steps: Floats | Ints) -> Points:
        """The place that lies `steps` further round the ring, which may be between two points."""
        whole = np.floor(steps).astype(int)
        before = self.ahead(index, whole)
        here = self.points[before]
        return here + (steps - whole) * (self.points[self.following[before]] - here)

    @cached_property
    def following(self) -> Ints:
        """The index of the next point round each point's ring."""
        return self.ahead(np.arange(len(self.points)), 1)

    @cached_property
    def preceding(self) -> Ints:
        """The index of the previous point round each point's ring."""
        return self.ahead(np.arange(len(self.points)), -1)

    def next_mark(self, marks: Ints) -> tuple[Ints, Ints]:
        """For sorted indices: which of them comes next round each one's ring, and how far on."""
        ring = self.ring_start[marks]
        following = np.arange(1, len(marks) + 1)
        last = np.searchsorted(ring, ring, side="right") == following
        following[last] = np.searchsorted(ring, ring[last])
        return following, (marks[following] - marks - 1) % self.ring_size[marks] + 1

    def smoothed(self, passes: int) -> Points:
        """The points after averaging each with its neighbours, `passes` times."""
        points = self.points
        for _ in range(passes):
            points = (points[self.preceding] + points + points[self.following]) / 3
        return points


def find_edges(field: Floats, known: Roughness | None = None) -> Rings | None:
    """The edges of the ink in `field`, in pixels with y up; `None` where there is no ink."""
    upright = np.clip(np.asarray(field, np.float32)[::-1], 0, 1)
    left, bottom, width, height = cv2.boundingRect((upright > 0.5).view(np.uint8))
    if not (side := max(width, height)):
        return None
    shrink = -(-side // _WORKING_SIDE)
    left, bottom = (max(start - _MARGIN * shrink, 0) for start in (left, bottom))
    margins = 2 * _MARGIN * shrink
    ink = _shrunk(
        upright[bottom : bottom + height + margins, left : left + width + margins], shrink
    )
    speck_area = max(1.0, _SPECK_SIDE * side) ** 2
    rings = [ring * shrink + complex(left, bottom) for ring in _half_ink_rings(ink)]
    rings = [ring for ring in rings if abs(cross(ring[:-1], ring[1:]).sum()) / 2 > speck_area]
    if not rings:
        return None

    # With a known roughness, it must not depend on the ink, or glyphs could not be joined.
    span = _USUAL_INK * max(upright.shape) if known else side
    tolerance = max(_CLEAN_TOLERANCE * (1 if known else shrink), _FINEST_TOLERANCE * span)

    def spaced(grain: float, noise: float) -> Rings:
        return Rings(*_evenly_spaced(rings, grain / 2), grain, tolerance + noise, noise, speck_area)

    if known:
        return spaced(*known)
    edges = spaced(shrink, 0)
    blur = _softness(ink, len(edges.points) / 2) / _SHARP_SOFTNESS
    roughness = max(_roughness(edges) / shrink, 0 if blur else _ONE_BIT_ROUGHNESS)
    noise = max(0.0, roughness - _CLEAN_ROUGHNESS)
    if blur <= 1 and not noise:
        return edges
    grain = max(blur, 1 + _GRAIN_PER_ROUGHNESS * noise)
    edges = spaced(shrink * grain, shrink * _TOLERANCE_PER_ROUGHNESS * noise)
    return replace(edges, points=edges.smoothed(1)) if noise > _CLEAN_ROUGHNESS else edges


def _shrunk(ink: Floats, factor: int) -> Floats:
    """Each square of `factor` pixels averaged, which keeps antialiasing exact."""
    height, width = ink.shape
    whole = cv2.copyMakeBorder(ink, 0, -height % factor, 0, -width % factor, cv2.BORDER_CONSTANT)
    size = (whole.shape[1] // factor, whole.shape[0] // factor)
    return np.asarray(cv2.resize(whole, size, interpolation=cv2.INTER_AREA), np.float32)


def _half_ink_rings(ink: Floats) -> list[Points]:
    """The contours at half ink. Each repeats its first point at its end."""
    excess = cv2.copyMakeBorder(ink, 1, 1, 1, 1, cv2.BORDER_CONSTANT) - 0.5
    # Interpolating between coverages misplaces an edge by up to 0.09 pixels. Through this curve
    # it is exact for level and upright edges, and closer for the others.
    levels = excess / (1 - np.abs(excess))
    y, x = np.indices(levels.shape, float)
    # `contour_generator` would spend as long on its checks as the search takes.
    lines = contourpy.SerialContourGenerator(
        x,
        y,
        levels,
        None,  # type: ignore[arg-type]
        corner_mask=False,
        line_type=contourpy.LineType.Separate,
        fill_type=contourpy.FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
    ).lines(0)
    return [np.asarray(line).view(complex)[:, 0] - (0.5 + 0.5j) for line in lines]


def _evenly_spaced(rings: list[Points], spacing: float) -> tuple[Points, Ints]:
    points = np.concatenate(rings)
    travelled = np.concatenate([[0], np.cumsum(np.abs(np.diff(points)))])
    stops = np.cumsum([len(ring) for ring in rings])
    begins = travelled[np.concatenate([[0], stops[:-1]])]
    lengths = travelled[stops - 1] - begins
    sizes = np.maximum(np.rint(lengths / spacing).astype(int), _FEWEST_POINTS)
    within = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    wanted = np.repeat(begins, sizes) + within * np.repeat(lengths / sizes, sizes)
    return np.interp(wanted, travelled, points), sizes


def _softness(ink: Floats, edge_length: float) -> float:
    # Pixels that are nearly paper or nearly ink are left out: there, grey is noise and not blur.
    grey = ink[(ink > 0.2) & (ink < 0.8)]
    return float((grey * (1 - grey)).sum()) / edge_length


def _roughness(edges: Rings) -> float:
    """How much the edges zigzag. A corner bends one way only, and so does not count."""
    smooth = edges.smoothed(6)
    way = unit(smooth[edges.following] - smooth[edges.preceding])
    aside = cross(way, edges.points - smooth)
    further = aside[edges.ahead(np.arange(len(aside)), 3)]
    return float(np.sqrt(np.maximum(-aside * further, 0).mean()))
