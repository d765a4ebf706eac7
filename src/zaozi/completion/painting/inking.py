"""From the brush's picture to outlines. The font's own parts stay as they are."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from zaozi.completion.painting.views import CANVAS, Draft
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.raster import Pixels, placed_in, values_at
from zaozi.glyphs.trace import Roughness, trace_all

_EDGE = 2.2
"""How many pixels an edge takes to go from paper to ink."""
_FREEHAND, _RULED = Roughness(grain=2.2, noise=0.55), Roughness(grain=3.4, noise=1.0)
"""How much the brush's edges are taken to waver. More makes stems straighter and corners sharper,
which suits a ruled font, and would make a brush stroke angular."""
_SPECK, _PINHOLE = (0.2, 0.7), (0.05, 0.3)
"""The least area of ink and of a hole, in squares as wide as a stroke: if the draft has it too,
and if it does not."""
_WIDEST_DIRT = 80
"""In a heavier font than this, a real dot or counter can be far smaller than a stroke is wide."""


def ink_of(odds: Floats) -> Floats:
    """The brush's picture as ink from 0 to 1, with edges equally sharp however sure it was."""
    slope = cv2.magnitude(*(cv2.Sobel(odds, cv2.CV_32F, *way) for way in ((1, 0), (0, 1))))
    return np.clip(0.5 + odds / (cv2.blur(slope, (3, 3)) * (_EDGE / 8) + 0.05), 0, 1)


def repainted(
    paintings: Sequence[tuple[Draft, Floats]], stems: Floats, *, ruled: bool
) -> list[Outline]:
    """Each draft, with what was lent to it traced from the brush's picture."""
    inks = (_lent_ink(draft, odds) for draft, odds in paintings)
    tracings = trace_all(inks, _RULED if ruled else _FREEHAND)
    return [
        Outline.join([draft.own, _without_dirt(placed_in(traced, CANVAS), draft, stems)])
        for (draft, _), traced in zip(paintings, tracings, strict=True)
    ]


def _lent_ink(draft: Draft, odds: Floats) -> Floats:
    ink = ink_of(odds)
    return np.minimum(ink, _belonging_to(draft.lent_ink, draft.own_ink)) if draft.own else ink


def _without_dirt(traced: Outline, draft: Draft, stems: Floats) -> Outline:
    if not traced:
        return traced
    areas = traced.areas / np.minimum(stems, _WIDEST_DIRT).prod()
    middles = (
        np.add.reduceat(traced.points, traced.starts) / (traced.stops - traced.starts)[:, None]
    )
    on_ink = values_at(draft.lent_ink, middles) > 127
    is_ink, is_hole = areas > np.where(on_ink, *_SPECK), -areas > np.where(~on_ink, *_PINHOLE)
    return traced.with_contours(is_ink | is_hole)


def _belonging_to(lent: Pixels, own: Pixels) -> Floats:
    """From 0 to 1: the places nearer to the lent part. Where parts join, it reaches inside."""
    to_lent, to_own = (
        cv2.distanceTransform((part < 128).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5)
        for part in (lent, own)
    )
    nearer = to_own.clip(0, 100) - to_lent.clip(0, 100) + 1.7
    return np.clip(cv2.resize(nearer, (CANVAS, CANVAS)), 0, 1)
