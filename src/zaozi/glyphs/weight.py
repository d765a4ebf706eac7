"""Measuring and changing the thickness of strokes.

An outline is thickened by sliding each side of its control polygon along its own normal. Lines
stay straight and parallel to what they were, corners stay sharp, and no point is added.
"""

from __future__ import annotations

from statistics import median

import numpy as np

from zaozi.glyphs.clean import crosses_itself
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import ON_CURVE, Floats, Outline
from zaozi.glyphs.segments import Segments, dot, lengths_of, outward, unit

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
    return np.array(
        [median(depths[each].tolist()) if each.sum() > 5 else np.nan for each in facing.T]
    )


def thickened(outline: Outline, growth: Floats, room: Floats | None = None) -> Outline:
    """The outline with vertical and horizontal strokes thicker by `growth`, which may be negative.

    It must have no overlaps. Thin places give up less, and narrow gaps are filled less. `room`
    saves measuring them again: it is `room_of` the outline, or of the same one at another size.
    """
    if np.abs(growth).max() < 2:
        return outline
    normals, spans = sides_of(outline)
    room = room_of(outline) if room is None else room
    distances = room * _area(outline) / spans
    filling = np.clip((distances[2] - _NARROW_GAP) / 2, 0, _MOST_FILLING * distances[2])
    # A side moves as one, except at the tip of a tapering stroke, which must not turn inside out.
    shifts = np.minimum(normals**2 @ growth / 2, filling)
    at_start, at_end = np.maximum(shifts, -_MOST_THINNING * distances[:2])

    before = outline.preceding
    arriving, leaving = at_end[before], at_start
    bisectors = (normals.take(before, 0) + normals) / 2
    spreads = bisectors - normals
    out = (arriving + leaving) / 2 / np.maximum(lengths_of(bisectors), 1 / _LONGEST_MITRE)
    along = (arriving - leaving) / 2 / np.maximum(lengths_of(spreads) ** 2, 0.1)
    moves = unit(bisectors) * out[:, None] + spreads * along[:, None]

    # A smooth joint follows its neighbours, or the curve would get a kink there.
    smooth = (lengths_of(spreads) < 0.04) & (outline.tags == ON_CURVE)
    smooth &= (outline.tags[before] != ON_CURVE) & (outline.tags[outline.following] != ON_CURVE)
    share = (spans[before] / (spans[before] + spans))[:, None]
    between = moves.take(before, 0) * (1 - share) + moves.take(outline.following, 0) * share
    moves = np.where(smooth[:, None], between, moves)

    changed = outline.moved_to(outline.points + moves)
    if growth.min() < -6 and crosses_itself(changed):
        return thickened(outline, np.where(growth < 0, growth * 0.6, growth), room)
    return changed


def room_of(outline: Outline) -> Floats:
    """The ink behind the start and the end of each side, and the gap before it.

    They are multiplied by the side's length over the area, a measure that no stretching changes.
    """
    points, ahead = outline.points, outline.ahead
    normals, spans = sides_of(outline)
    inset = (ahead - points) * np.minimum(0.3, 8 / spans)[:, None]
    origins = np.concatenate([points + inset, ahead - inset, (points + ahead) / 2])
    depths, gaps = _reach(origins, np.tile(normals, (3, 1)), points, ahead).reshape(2, 3, -1)
    return np.vstack([depths[:2], gaps[2]]) * spans / _area(outline)


def _area(outline: Outline) -> float:
    return max(abs(float(outline.areas.sum())), 1e-3)


def sides_of(outline: Outline) -> tuple[Floats, Floats]:
    """The normal and length of each side of the control polygon."""
    sides = outline.ahead - outline.points
    # A side of no length, such as a retracted handle, counts as the one before it.
    lengths = lengths_of(sides)
    at = np.where(lengths > 1e-6, np.arange(len(sides)), outline.preceding)
    lengths = np.maximum(lengths[at], 1e-3)
    return outward(sides.take(at, 0)) / lengths[:, None], lengths


def _reach(origins: Floats, normals: Floats, starts: Floats, ends: Floats) -> Floats:
    """How far it is from each origin to one of the lines: through the ink, and away from it."""
    corners = np.ones((2, 3, len(starts)), np.float32)
    corners[0, :2], corners[1, :2] = starts.T, ends.T

    across = outward(normals)
    planes = np.array([*across.T, -dot(across, origins)], np.float32)
    start_side, end_side = planes.T @ corners
    # Only lines that run against the origin's own edge can be its far side.
    met = ((start_side <= 0) & (end_side > 0)).ravel().nonzero()[0]
    ray, line = met // len(starts), met % len(starts)
    share = start_side.take(met) / (start_side.take(met) - end_side.take(met))
    hits = starts.take(line, 0) + share[:, None] * (ends - starts).take(line, 0)
    heights = dot(hits - origins.take(ray, 0), normals.take(ray, 0))
    reaches = np.full(2 * len(origins), np.inf)
    np.minimum.at(reaches, ray + (heights > 0) * len(origins), np.abs(heights))
    return reaches.reshape(2, -1)
