"""Cutting edges into as few pieces as a line or one cubic each can follow.

Corners and extremes are always cut. A piece that still fits nothing is cut where its curvature
changes most, which is where a straight stem meets a round end, and its halves are tried again.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from zaozi.glyphs.outline import Bools, Ints
from zaozi.glyphs.trace.edges import Rings
from zaozi.glyphs.trace.extremes import extremes
from zaozi.glyphs.trace.fitting import SAMPLE_PLACES, fit_cubics, fit_lines, sampled
from zaozi.glyphs.trace.plane import TINY, Points, dot, turn, unit

FIXED, LOOSE = 1e6, 0.01
"""The stiffness of a handle whose direction is known, and of one that leaves a corner."""
_GUIDED = 0.3
"""The stiffness of one that should follow the edge, as well as a few points can tell."""
_LINE_KINK = 0.17
"""How far, in radians, a line may differ from the edge's direction at an end that is smooth."""
_SHORTEST = 3
"""No cut leaves fewer points than this."""


@dataclass(frozen=True)
class Pieces:
    """Pieces of edge in order. Each ends where the next one round its ring starts."""

    starts: Ints
    at_corner: Bools
    """Whether the piece starts at a corner."""
    axis: Points
    """The level or upright direction in which it starts from an extreme; otherwise zero."""
    straight: Bools
    handles: Points
    """For a curved piece, its two handles, each measured from its own end."""


def cut_into_pieces(edges: Rings, corners: Ints) -> Pieces:
    """The pieces of `edges`, whose corners are at the given indices."""
    count = len(edges.points)
    at_corner, axis = np.zeros(count, bool), _axes_at_extremes(edges, corners)
    at_corner[corners] = True
    is_start = at_corner | (axis != 0)
    straight, handles = np.zeros(count, bool), np.zeros((count, 2), complex)

    def fit(starts: Ints, lengths: Ints) -> tuple[Points, Bools, Points, Bools]:
        ends = np.stack([starts, edges.ahead(starts, lengths)], axis=1)
        samples = sampled(edges, starts, lengths)
        return samples, *_fit(edges, samples, ends, at_corner[ends], axis[ends])

    starts = np.flatnonzero(is_start)
    lengths = edges.next_mark(starts)[1]
    while len(starts):
        samples, straight[starts], handles[starts], fits = fit(starts, lengths)
        cut = ~fits & (lengths >= 2 * _SHORTEST)
        starts, lengths = starts[cut], lengths[cut]
        steps = steps_to_cut(samples[cut], lengths)
        cuts = edges.ahead(starts, steps)
        is_start[cuts] = True
        starts, lengths = np.concatenate([starts, cuts]), np.concatenate([steps, lengths - steps])

    # A cut that later ones made needless is taken back, and so is one in the middle of a line.
    starts = np.flatnonzero(is_start)
    following, lengths = edges.next_mark(starts)
    middles = starts[following]
    is_free = ~at_corner[middles] & (axis[middles] == 0)
    pairs = np.flatnonzero(
        (is_free | straight[starts] & straight[middles])
        & (lengths + lengths[following] < edges.ring_size[starts])
    )
    _, is_line, joint_handles, fits = fit(starts[pairs], (lengths + lengths[following])[pairs])
    taken: set[int] = set()
    for row in np.flatnonzero(is_line | fits & is_free[pairs]).tolist():
        start, middle = int(starts[pairs[row]]), int(middles[pairs[row]])
        if taken.isdisjoint((start, middle)):
            taken.update((start, middle))
            is_start[middle] = False
            straight[start], handles[start] = is_line[row], joint_handles[row]
    starts = np.flatnonzero(is_start)
    return Pieces(starts, at_corner[starts], axis[starts], straight[starts], handles[starts])


def _axes_at_extremes(edges: Rings, corners: Ints) -> Points:
    lengths = edges.next_mark(corners)[1]
    curved = fit_lines(sampled(edges, corners, lengths))[2] > edges.line_tolerance
    smooth_rings = np.setdiff1d(np.cumsum(edges.sizes) - edges.sizes, edges.ring_start[corners])
    found = extremes(edges, corners[curved], lengths[curved], closed=False)
    found |= extremes(edges, smooth_rings, edges.ring_size[smooth_rings], closed=True)
    marks, ways = np.array(list(found), int), np.array(list(found.values()), complex)
    travel = edges.points[edges.following[marks]] - edges.points[edges.preceding[marks]]
    axis = np.zeros(len(edges.points), complex)
    axis[marks] = np.where(dot(ways, travel) < 0, -ways, ways)
    return axis


def _fit(
    edges: Rings, samples: Points, ends: Ints, at_corner: Bools, axis: Points
) -> tuple[Bools, Points, Bools]:
    """Whether each piece is a line, its handles if it is not, and whether either fits."""
    inwards = np.array([1, -1])
    here = edges.points[ends]
    outside = np.where(at_corner, here, edges.points[edges.ahead(ends, -2 * inwards)])
    ways = unit(edges.points[edges.ahead(ends, 2 * inwards)] - outside)
    ways = np.where(axis != 0, axis * inwards, ways)

    _, line_ways, line_errors = fit_lines(samples)
    kinks = np.abs(turn(ways, line_ways[:, None] * inwards))
    is_flat = (axis[:, 0] != 0) & (axis[:, 0] == axis[:, 1])
    is_line = line_errors < np.where(is_flat, edges.tolerance, edges.line_tolerance)
    is_line &= (at_corner | (kinks < _LINE_KINK)).all(1)

    curved = ~is_line
    handles, fits = np.zeros_like(ways), is_line.copy()
    stiffness = np.where(axis[curved] != 0, FIXED, np.where(at_corner[curved], LOOSE, _GUIDED))
    handles[curved], errors = fit_cubics(samples[curved], ways[curved], stiffness)
    fits[curved] = errors < edges.tolerance
    return is_line, handles, fits


def steps_to_cut(samples: Points, lengths: Ints) -> Ints:
    """Where each piece's direction is farthest from turning evenly from end to end."""
    chords = samples[:, 2:] - samples[:, :-2]
    turned = np.cumsum(turn(chords[:, :-1], chords[:, 1:]), axis=1)
    places = SAMPLE_PLACES[2:-1]
    even = turned[:, -1:] * (places - SAMPLE_PLACES[1]) / (places[-1] - SAMPLE_PLACES[1])
    # Directions are noisy near the ends, where a cut also helps least.
    best = (np.abs(turned - even) * (places * (1 - places) + TINY) ** 0.3).argmax(1)
    return np.clip(np.rint(places[best] * lengths).astype(int), _SHORTEST, lengths - _SHORTEST)
