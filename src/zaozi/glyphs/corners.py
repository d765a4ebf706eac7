"""Rounding the outer corners of an outline."""

from __future__ import annotations

import numpy as np

from zaozi.glyphs.outline import QUADRATIC, Floats, Outline
from zaozi.glyphs.segments import LINE, Segments, cross, lengths_of


def rounded(outline: Outline, radius: float) -> Outline:
    """Each convex corner replaced by a curve that starts up to `radius` before it."""
    if radius < 2:
        return outline
    segments = Segments.of(outline)
    following, preceding = segments.following, segments.preceding
    lengths = np.maximum(segments.lengths, 1e-6)
    arriving, leaving = segments.end_directions, segments.start_directions[following]
    convex = (cross(arriving, leaving) > 0) & ((arriving * leaving).sum(1) < 0.8)
    room = lengths / np.where(convex & convex[preceding], 2, 1.1)
    cut = convex * np.minimum(radius, np.minimum(room, room[following]))

    first, last = cut[preceding] / lengths, 1 - cut / lengths
    middles = _between(segments.controls, first, last)
    start, corner, end = middles[:, 3], segments.controls[:, 3], middles[following, 0]
    arcs = np.stack([start, (start + 2 * corner) / 3, (end + 2 * corner) / 3, end], 1)

    # A stroke's flat end is used up by its two corners.
    kept = (segments.kinds != LINE) | (lengths_of(middles[:, 3] - middles[:, 0]) > 1e-3)
    used = np.stack([kept, convex], 1)
    return Segments(
        np.stack([middles, arcs], 1)[used],
        np.stack([segments.kinds, np.full(len(cut), QUADRATIC)], 1)[used],
        np.stack([segments.contours] * 2, 1)[used],
    ).outline()


def _between(controls: Floats, first: Floats, last: Floats) -> Floats:
    """The stretch of each cubic between two of its parameters, by blossoming."""
    points = np.repeat(controls[:, None], 4, 1)
    for level in range(3):
        t = np.where(np.arange(4) > level, last[:, None], first[:, None])[..., None, None]
        points = points[:, :, :-1] * (1 - t) + points[:, :, 1:] * t
    return points[:, :, 0]
