"""Making an outline fit for a font file: no overlaps, no specks, whole units, one kind of curve."""

from __future__ import annotations

import numpy as np
from fontTools.cu2qu import curve_to_quadratic
from fontTools.pens.qu2cuPen import Qu2CuPen

from zaozi.glyphs.outline import CUBIC, ON_CURVE, QUADRATIC, Outline
from zaozi.glyphs.segments import Segments, cross, lengths_of
from zaozi.glyphs.union import merged

_CURVE_ERROR = 0.001
"""How far a converted curve may stray, in ems."""
_SPECK_SIDE = 0.014
"""A contour with less area than a square of this side, in ems, is dirt."""
_THINNEST_HOLE, _THINNEST_INK = 0.004, 0.002
_ATTEMPTS = 6


def with_curves(outline: Outline, *, quadratic: bool, units_per_em: int) -> Outline:
    """The outline with only quadratic curves, or only cubic ones."""
    if (CUBIC if quadratic else QUADRATIC) not in outline.tags:
        return outline
    error = _CURVE_ERROR * units_per_em
    if quadratic:
        return _quadratic(outline, error)
    return Outline.from_drawing(lambda pen: outline.draw(Qu2CuPen(pen, error, all_cubic=True)))


def _quadratic(outline: Outline, error: float) -> Outline:
    """Each cubic's two handles replaced by those of a spline. Pens would take twice as long."""
    following, is_cubic = outline.following, outline.tags == CUBIC
    firsts = np.flatnonzero(is_cubic & is_cubic[following])
    seconds = following[firsts]
    cubics = outline.points[
        np.stack([outline.preceding[firsts], firsts, seconds, following[seconds]], 1)
    ]
    splines = [curve_to_quadratic(cubic, error)[1:-1] for cubic in cubics.tolist()]
    counts = np.where(is_cubic, 0, 1)
    counts[firsts] = [len(spline) for spline in splines]
    points, new = outline.points.repeat(counts, 0), is_cubic.repeat(counts)
    points[new] = [handle for spline in splines for handle in spline]
    tags = np.where(new, QUADRATIC, outline.tags.repeat(counts)).astype(np.uint8)
    return Outline(points, tags, np.cumsum(counts)[outline.stops - 1])


def finished(outline: Outline, *, quadratic: bool, units_per_em: int) -> Outline:
    """An outline in font units, as a font should store it. Outer contours run anticlockwise."""
    crossing = crosses_itself(outline)
    # Rounding can push an edge through a close neighbour, so it may take more than one merge.
    for _ in range(_ATTEMPTS):
        outline = merged(outline) if crossing else outline
        outline = with_curves(outline, quadratic=quadratic, units_per_em=units_per_em)
        outline = _without_specks(_on_grid(outline, units_per_em), units_per_em)
        if not (crossing := crosses_itself(outline)):
            break
    return outline


def crosses_itself(outline: Outline) -> bool:
    """Whether any two stretches of the edge pass through each other."""
    if not outline:
        return False
    lines = Segments.of(outline).polylines
    # Steps come first and pairs last, which is the way round that NumPy is quick at.
    x, y = np.ascontiguousarray(lines.transpose(2, 1, 0))
    left, right, bottom, top = np.array([x.min(0), x.max(0), y.min(0), y.max(0)], np.float32)
    reaches = (left[:, None] < right) & (bottom[:, None] < top)
    first, second = np.divmod((reaches & reaches.T).ravel().nonzero()[0], len(lines))
    first, second = first[first < second], second[first < second]
    ax, ay = x.take(first, 1)[:, None], y.take(first, 1)[:, None]
    bx, by = x.take(second, 1), y.take(second, 1)
    dx, dy = ax - bx, ay - by
    our_sides = (bx[1:] - bx[:-1]) * dy[:, :-1] - (by[1:] - by[:-1]) * dx[:, :-1]
    their_sides = (ax[1:] - ax[:-1]) * dy[:-1] - (ay[1:] - ay[:-1]) * dx[:-1]
    ours_straddle = our_sides[1:] * our_sides[:-1] < -1e-3
    return bool((ours_straddle & (their_sides[:, 1:] * their_sides[:, :-1] < -1e-3)).any())


def _on_grid(outline: Outline, units_per_em: int) -> Outline:
    """At whole units, without the points that change nothing."""
    # Left implied, a joint between two quadratic curves stays smooth however its handles round.
    off_centre = lengths_of((outline.behind + outline.ahead) / 2 - outline.points)
    implied = outline.may_be_implied & (off_centre < _CURVE_ERROR * units_per_em)
    outline = outline.moved_to(np.rint(outline.points)).with_points(~implied)

    on_curve = outline.tags == ON_CURVE
    repeated = (outline.points == outline.ahead).all(1)
    outline = outline.with_points(~(repeated & on_curve & on_curve[outline.following]))

    points, before, after = outline.points, outline.preceding, outline.following
    on_curve = outline.tags == ON_CURVE
    arriving, leaving = points - outline.behind, outline.ahead - points
    sideways, onward = np.abs(cross(arriving, leaving)), (arriving * leaving).sum(1)
    # A short side that doubles back on its neighbour is a burr, left where two pieces met.
    short = np.minimum(lengths_of(arriving), lengths_of(leaving)) < _SPECK_SIDE * units_per_em
    idle = (sideways == 0) | (short & (sideways < -0.35 * onward))
    return outline.with_points(~(idle & on_curve & on_curve[before] & on_curve[after]))


def _without_specks(outline: Outline, units_per_em: int) -> Outline:
    areas = outline.areas / units_per_em**2
    sides = lengths_of(outline.ahead - outline.points) / units_per_em
    thinnest = np.where(areas < 0, _THINNEST_HOLE, _THINNEST_INK)
    least = np.maximum(_SPECK_SIDE**2, thinnest * np.bincount(outline.contour_of, sides) / 2)
    return outline.with_contours(np.abs(areas) > least)
