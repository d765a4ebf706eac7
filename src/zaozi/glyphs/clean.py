"""Making an outline fit for a font file: no overlaps, no specks, whole units, one kind of curve."""

from __future__ import annotations

import numpy as np
import pathops
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.qu2cuPen import Qu2CuPen

from zaozi.glyphs.outline import CUBIC, ON_CURVE, QUADRATIC, Outline

_CURVE_ERROR = 0.001
"""How far a converted curve may stray, in ems."""
_SPECK_SIDE = 0.012
"""A contour with less area than a square of this side, in ems, is dirt."""


def merged(outline: Outline) -> Outline:
    """The same ink with overlaps removed and outer contours anticlockwise."""
    path = pathops.Path()
    outline.draw(path.getPen())
    path.simplify(fix_winding=True, keep_starting_points=False)
    return Outline.from_drawing(path.draw)


def with_curves(outline: Outline, *, quadratic: bool, units_per_em: int) -> Outline:
    """The outline with only quadratic curves, or only cubic ones."""
    if (CUBIC if quadratic else QUADRATIC) not in outline.tags:
        return outline
    error = _CURVE_ERROR * units_per_em
    if quadratic:
        return Outline.from_drawing(lambda pen: outline.draw(Cu2QuPen(pen, error)))
    return Outline.from_drawing(lambda pen: outline.draw(Qu2CuPen(pen, error, all_cubic=True)))


def finished(outline: Outline, *, quadratic: bool, units_per_em: int) -> Outline:
    """An outline in font units, as a font should store it. Outer contours run anticlockwise."""
    outline = with_curves(merged(outline), quadratic=quadratic, units_per_em=units_per_em)
    outline = outline.with_contours(np.abs(outline.areas) > (_SPECK_SIDE * units_per_em) ** 2)
    outline = outline.moved_to(np.rint(outline.points))
    on_curve = outline.tags == ON_CURVE
    repeated = (outline.points == outline.points[outline.following]).all(1)
    return outline.with_points(~(repeated & on_curve & on_curve[outline.following]))
