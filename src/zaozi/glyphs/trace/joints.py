"""Making fitted pieces into one outline.

Lines are the surest part of a trace, so they decide. One that is nearly level or upright is made
exactly so; two lines meet where they cross; a curve that leaves a line smoothly starts on it and
in its direction. Then the curves are fitted once more between the points that this has settled.
"""

from __future__ import annotations

import numpy as np
from fontTools.misc.bezierTools import solveQuadratic, splitCubicAtTC

from zaozi.glyphs.outline import CUBIC, ON_CURVE, Bools, Floats, Ints, Outline
from zaozi.glyphs.trace.edges import Rings
from zaozi.glyphs.trace.fitting import SAMPLE_PLACES, fit_cubics, fit_lines, sampled
from zaozi.glyphs.trace.pieces import FIXED, LOOSE, Pieces, steps_to_cut
from zaozi.glyphs.trace.plane import Points, cross, crossing, nearest_axis, projected, turn, unit

_SNAP_SLOPE = 0.2
"""No steeper line is made level, however short it is."""
_SMOOTH_KINK = 0.6
"""Pieces that meet at more than this many radians have found a corner that was missed."""
_CORNER_KINK = 0.12
"""A corner whose sides differ by less was a ripple."""
_STRAINED = 1.4
"""A curve that strays this many times the tolerance is cut in two."""
_SLIGHT_BULGE = 0.25
"""A curve that passes its end by less than this share of the tolerance needs no point there."""


def joined(edges: Rings, pieces: Pieces) -> Outline:
    """The outline through `pieces`."""
    following, lengths = edges.next_mark(pieces.starts)
    preceding = np.argsort(following)
    samples = sampled(edges, pieces.starts, lengths)
    centres, ways, snapped = _lines(samples, edges.tolerance)
    straight = _kept_straight(pieces, lengths * (1 + snapped), preceding)
    joints = _joints(edges, samples[:, 0], centres, ways, straight, snapped, preceding)
    samples = _between(samples, joints, joints[following])
    handle_ways, stiffness = _handle_ways(pieces, ways, straight, following)

    segments = [[start] for start in joints.tolist()]
    curved = np.flatnonzero(~straight)
    cubics, errors = _cubics(samples[curved], handle_ways[curved], stiffness[curved], edges)
    for piece, points in zip(curved.tolist(), cubics, strict=True):
        segments[piece] = points
    if len(at := curved[errors > _STRAINED * edges.tolerance]):
        span = pieces.starts[at], lengths[at]
        halved = _in_two(edges, *span, samples[at], handle_ways[at], stiffness[at])
        for piece, points in zip(at.tolist(), halved, strict=True):
            segments[piece] = points
    return _outline(segments, following)


def _lines(samples: Points, tolerance: float) -> tuple[Points, Points, Bools]:
    """A point on each piece's line, its direction, and whether that was made level or upright."""
    centres, ways, _ = fit_lines(samples)
    axes = nearest_axis(ways)
    slopes = np.abs(cross(axes, ways))
    rises = slopes * np.abs(samples[:, -1] - samples[:, 0])
    snapped = (slopes < _SNAP_SLOPE) & (rises < 1.5 * tolerance)
    return centres, np.where(snapped, axes, ways), snapped


def _kept_straight(pieces: Pieces, claim: Ints, preceding: Ints) -> Bools:
    """Two lines cannot meet smoothly, so the one with less claim to be a line must bend."""
    straight = pieces.straight.copy()
    kinked = straight & straight[preceding] & ~pieces.at_corner
    straight[np.where(claim < claim[preceding], np.arange(len(claim)), preceding)[kinked]] = False
    return straight


def _joints(
    edges: Rings,
    found: Points,
    centres: Points,
    ways: Points,
    straight: Bools,
    snapped: Bools,
    preceding: Ints,
) -> Points:
    """Where each piece starts, moved from where it was `found` to lie on the lines beside it."""
    met = crossing(centres, ways, centres[preceding], ways[preceding])
    meet = straight & straight[preceding] & (np.abs(met - found) < 1.5 * edges.grain)
    # Of two lines that do not meet nearby, a level or upright one keeps its direction.
    claim = straight * (1 + snapped)
    own = np.arange(len(found))
    line = np.where(claim >= claim[preceding], own, preceding)
    on_line = np.where(straight[line], projected(found, centres[line], ways[line]), found)
    return np.where(meet, met, on_line)


def _handle_ways(
    pieces: Pieces, line_ways: Points, straight: Bools, following: Ints
) -> tuple[Points, Floats]:
    """The direction and stiffness of each piece's two handles, shared across a smooth joint."""
    preceding = np.argsort(following)
    leaving = np.where(pieces.straight, line_ways, pieces.handles[:, 0])
    arriving = np.where(pieces.straight, line_ways, -pieces.handles[:, 1])[preceding]
    kinks = np.abs(turn(arriving, leaving))
    smooth = kinks < np.where(pieces.at_corner, _CORNER_KINK, _SMOOTH_KINK)
    # Summing the handles lets the longer one, which has more to lose, turn less.
    shared = np.where(pieces.axis != 0, pieces.axis, arriving + leaving)
    shared = np.where(straight, leaving, np.where(straight[preceding], arriving, shared))
    ways = [np.where(smooth, shared, leaving), -np.where(smooth, shared, arriving)[following]]
    stiffness = np.where(np.stack([smooth, smooth[following]], axis=1), FIXED, LOOSE)
    return unit(np.stack(ways, axis=1)), stiffness


def _between(samples: Points, starts: Points, ends: Points) -> Points:
    """The samples with their ends eased over to other places."""
    at_start = (starts - samples[:, 0])[:, None] * (1 - SAMPLE_PLACES) ** 4
    return samples + at_start + (ends - samples[:, -1])[:, None] * SAMPLE_PLACES**4


def _cubics(
    samples: Points, ways: Points, stiffness: Floats, edges: Rings
) -> tuple[list[list[complex]], Floats]:
    """The points of each row's curve but the last, with one at any extreme, and its error."""
    handles, errors = fit_cubics(samples, ways, stiffness)
    ends = samples[:, [0, -1]]
    cubics = np.concatenate([ends[:, :1], ends + handles, ends[:, 1:]], axis=1)
    curves, slight = cubics[:, :3].tolist(), _SLIGHT_BULGE * edges.tolerance
    # A curve can only pass its ends where a handle does.
    a, b, c, d = np.array([cubics.real.T, cubics.imag.T]).swapaxes(0, 1)
    beyond = np.maximum(np.maximum(b, c) - np.maximum(a, d), np.minimum(a, d) - np.minimum(b, c))
    for row in np.flatnonzero((beyond > slight).any(0)).tolist():
        parts = _cut_at_extremes(cubics[row].tolist(), slight)
        curves[row] = [point for part in parts for point in part[:3]]
    return curves, errors


def _in_two(
    edges: Rings, starts: Ints, lengths: Ints, samples: Points, ways: Points, stiffness: Floats
) -> list[list[complex]]:
    """Two curves for each piece that one cannot follow in the directions now required of it."""
    cuts, count = steps_to_cut(samples, lengths), len(starts)
    middles = edges.ahead(starts, cuts)
    meetings = edges.points[middles]
    halves = sampled(edges, np.append(starts, middles), np.append(cuts, lengths - cuts))
    ends = np.append(samples[:, 0], meetings), np.append(meetings, samples[:, -1])
    onward = unit(edges.points[edges.ahead(middles, 2)] - edges.points[edges.ahead(middles, -2)])
    ways, stiffness = np.vstack([ways, ways]), np.vstack([stiffness, stiffness])
    ways[:count, 1], ways[count:, 0] = -onward, onward
    stiffness[:count, 1] = stiffness[count:, 0] = FIXED
    curves, _ = _cubics(_between(halves, *ends), ways, stiffness, edges)
    return [first + second for first, second in zip(curves, curves[count:], strict=False)]


def _outline(segments: list[list[complex]], following: Ints) -> Outline:
    """Segments are a line's first point, or three points for each curve."""
    points = np.array([point for segment in segments for point in segment])
    tags = [CUBIC if at % 3 else ON_CURVE for segment in segments for at in range(len(segment))]
    stops = np.cumsum([len(segment) for segment in segments])
    closes_ring = following <= np.arange(len(following))
    return Outline(points.view(float).reshape(-1, 2), np.array(tags, np.uint8), stops[closes_ring])


def _cut_at_extremes(cubic: list[complex], slight: float) -> list[list[complex]]:
    places = []
    for a, b, c, d in ([point.real for point in cubic], [point.imag for point in cubic]):
        for t in solveQuadratic(d - a + 3 * (b - c), 2 * (a - 2 * b + c), b - a):
            value = (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
            if 0 < t < 1 and not min(a, d) - slight < value < max(a, d) + slight:
                places.append(t)
    return list(splitCubicAtTC(*cubic, *sorted(places))) if places else [cubic]
