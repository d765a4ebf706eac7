"""Measuring and changing the thickness of strokes.

An outline is thickened by sliding each side of its control polygon along its own normal. Lines
stay straight and parallel to what they were, corners stay sharp, and no point is added.
"""

from __future__ import annotations

import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.segments import Segments, lengths_of, outward, unit

_MOST_THINNING = 0.38
"""The share of a stroke's thickness that each of its sides may give up."""
_MOST_FILLING = 0.25
"""The share of a gap that each of its sides may fill, so that counters stay open."""
_LONGEST_MITRE = 2.2


def stem_widths(outline: Outline) -> Floats:
    """The usual width of vertical strokes and height of horizontal ones; NaN if there are none."""
    segments = Segments.of(outline)
    edges = Edges.of(segments)
    corners = segments.polylines[:, ::2]
    depths = _reach(
        edges.points, edges.normals, corners[:, :-1].reshape(-1, 2), corners[:, 1:].reshape(-1, 2)
    )[0]
    facing = (np.abs(edges.normals) > 0.93) & np.isfinite(depths)[:, None]
    return np.array([np.median(depths[flags]) if flags.sum() > 5 else np.nan for flags in facing.T])


def thickened(outline: Outline, growth: Floats) -> Outline:
    """The outline with vertical and horizontal strokes thicker by `growth`, which may be negative.

    It must have no overlaps. Thin places give up less, and narrow gaps are filled less.
    """
    if np.abs(growth).max() < 1:
        return outline
    points, ahead = outline.points, outline.points[outline.following]
    normals = outward(unit(ahead - points))
    # A side of no length, such as a retracted handle, faces as the one before it.
    normals = np.where(normals.any(1, keepdims=True), normals, normals[outline.preceding])
    shifts = normals**2 @ growth / 2
    depths, gaps = _reach((points + ahead) / 2, normals, points, ahead)
    shifts = np.clip(shifts, -_MOST_THINNING * depths, _MOST_FILLING * gaps)
    # Sides in line with each other move as one, or a smooth curve would get a kink.
    for neighbour in (outline.preceding, outline.following):
        in_line = (normals * normals[neighbour]).sum(1) > 0.995
        shifts = np.where(
            in_line & (abs(shifts[neighbour]) < abs(shifts)), shifts[neighbour], shifts
        )

    before = outline.preceding
    bisectors, spreads = (normals[before] + normals) / 2, (normals[before] - normals) / 2
    cosines = np.maximum(lengths_of(bisectors), 1 / _LONGEST_MITRE)
    out = (shifts[before] + shifts) / 2 / cosines
    along = (shifts[before] - shifts) / 2 / np.maximum(lengths_of(spreads) ** 2, 0.1)
    return outline.moved_to(points + unit(bisectors) * out[:, None] + spreads * along[:, None])


def _reach(origins: Floats, normals: Floats, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """How far it is from each origin to one of the lines: through the ink, and away from it."""
    ones = np.ones((1, len(starts)))
    corners = np.hstack([np.vstack([starts.T, ones]), np.vstack([ends.T, ones])]).astype(np.float32)

    def measured_along(directions: Floats) -> list[Floats]:
        planes = np.column_stack([directions, -(directions * origins).sum(1)])
        return np.hsplit(planes.astype(np.float32) @ corners, 2)

    start_side, end_side = measured_along(outward(normals))
    start_height, end_height = measured_along(normals)
    # Only lines that run against the origin's own edge can be its far side.
    ray, line = np.nonzero((start_side <= 0) & (end_side > 0))
    share = start_side[ray, line] / (start_side[ray, line] - end_side[ray, line])
    heights = start_height[ray, line] * (1 - share) + end_height[ray, line] * share
    reaches = np.full((2, len(origins)), np.inf)
    np.minimum.at(reaches, ((heights > 0).astype(int), ray), np.abs(heights))
    return reaches[0], reaches[1]
