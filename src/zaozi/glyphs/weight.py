"""Measuring and changing the thickness of strokes.

An outline is thickened by sliding each side of its control polygon along its own normal. Lines
stay straight and parallel to what they were, corners stay sharp, and no point is added.
"""

from __future__ import annotations

import numpy as np

from zaozi.glyphs.clean import crosses_itself
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import ON_CURVE, Floats, Outline
from zaozi.glyphs.segments import Segments, lengths_of, outward, unit

_MOST_THINNING = 0.3
"""The share of a stroke's thickness that each of its sides may give up."""
_MOST_FILLING = 0.25
"""The share of a gap that each of its sides may fill, so that counters stay open."""
_NARROW_GAP = 45
"""At 1,000 units to the em, a gap is not made narrower than this, which clogs at text sizes."""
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


def thickened(outline: Outline, growth: Floats, room: Floats | None = None) -> Outline:
    """The outline with vertical and horizontal strokes thicker by `growth`, which may be negative.

    It must have no overlaps. Thin places give up less, and narrow gaps are filled less. `room`
    saves measuring them again: it is `room_of` the outline, or of the same one at another size.
    """
    if np.abs(growth).max() < 2:
        return outline
    normals, spans = _sides(outline)
    room = room_of(outline) if room is None else room
    distances = room * _area(outline) / spans
    filling = np.clip((distances[2] - _NARROW_GAP) / 2, 0, _MOST_FILLING * distances[2])
    # A side moves as one, except at the tip of a tapering stroke, which must not turn inside out.
    shifts = np.minimum(normals**2 @ growth / 2, filling)
    at_start, at_end = np.maximum(shifts, -_MOST_THINNING * distances[:2])

    before = outline.preceding
    arriving, leaving = at_end[before], at_start
    bisectors, spreads = (normals[before] + normals) / 2, (normals[before] - normals) / 2
    out = (arriving + leaving) / 2 / np.maximum(lengths_of(bisectors), 1 / _LONGEST_MITRE)
    along = (arriving - leaving) / 2 / np.maximum(lengths_of(spreads) ** 2, 0.1)
    moves = unit(bisectors) * out[:, None] + spreads * along[:, None]

    # A smooth joint follows its neighbours, or the curve would get a kink there.
    smooth = (lengths_of(spreads) < 0.04) & (outline.tags == ON_CURVE)
    smooth &= (outline.tags[before] != ON_CURVE) & (outline.tags[outline.following] != ON_CURVE)
    share = (spans[before] / (spans[before] + spans))[:, None]
    between = moves[before] * (1 - share) + moves[outline.following] * share
    moves = np.where(smooth[:, None], between, moves)

    changed = outline.moved_to(outline.points + moves)
    if growth.min() < -6 and crosses_itself(changed):
        return thickened(outline, np.where(growth < 0, growth * 0.6, growth), room)
    return changed


def room_of(outline: Outline) -> Floats:
    """The ink behind the start and the end of each side, and the gap before it.

    They are multiplied by the side's length over the area, a measure that no stretching changes.
    """
    points, ahead = outline.points, outline.points[outline.following]
    normals, spans = _sides(outline)
    inset = (ahead - points) * np.minimum(0.3, 8 / spans)[:, None]
    origins = np.concatenate([points + inset, ahead - inset, (points + ahead) / 2])
    depths, gaps = _reach(origins, np.tile(normals, (3, 1)), points, ahead).reshape(2, 3, -1)
    return np.vstack([depths[:2], gaps[2]]) * spans / _area(outline)


def _area(outline: Outline) -> float:
    return max(abs(float(outline.areas.sum())), 1e-3)


def _sides(outline: Outline) -> tuple[Floats, Floats]:
    """The normal and length of each side of the control polygon."""
    sides = outline.points[outline.following] - outline.points
    # A side of no length, such as a retracted handle, counts as the one before it.
    sides = np.where(lengths_of(sides)[:, None] > 1e-6, sides, sides[outline.preceding])
    return outward(unit(sides)), np.maximum(lengths_of(sides), 1e-3)


def _reach(origins: Floats, normals: Floats, starts: Floats, ends: Floats) -> Floats:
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
    return reaches
