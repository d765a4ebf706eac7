"""Outlined and shadowed lettering: the strokes are paper, and the ink is a rim round them.

The rim is what a *nib* covers as its middle goes over the strokes. A round nib gives an even
outline, and one that is drawn out to one side gives a shadow as well.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import Pixels, Window, placed_in, render
from zaozi.glyphs.scores import overlap
from zaozi.glyphs.segments import Segments
from zaozi.glyphs.trace import Roughness, trace_all

_PIXEL, _REACH = 3.0, 60
"""A pixel's side at 1,000 units to the em, and how many of them a nib may reach."""
_THINNEST = 2
_SPILLS = (0.001, 0.003, 0.01, 0.02)
"""The shares of the strokes that may land on open paper, when shifted to a point of the nib."""
_LEAST_OVERLAP = 0.6
_SMOOTH = Roughness(grain=1.5, noise=0.3)


@dataclass(frozen=True, eq=False)
class Hollow:
    nib: Pixels

    @classmethod
    def of(cls, hanzi: Sequence[Outline]) -> Hollow | None:
        """That which best redraws the rims of some outlines without overlaps, if any does."""
        frames = [_frame(each) for each in hanzi]
        inks = [render(each, *frame) for each, frame in zip(hanzi, frames, strict=True)]
        cores = [render(cls.off(each), *frame) for each, frame in zip(hanzi, frames, strict=True)]
        spilt = np.zeros((2 * _REACH + 1,) * 2)
        for ink, core in zip(inks, cores, strict=True):
            inner = core[_REACH:-_REACH, _REACH:-_REACH]
            spilt += cv2.matchTemplate(255 - cv2.add(ink, core), inner, cv2.TM_CCORR)
        spilt /= 255.0 * sum(int(core.sum()) for core in cores) + 1

        def likeness(hollow: Hollow) -> float:
            rims = (hollow._spread(core) - core for core in cores)
            return float(np.median(list(map(overlap, rims, inks))))

        nibs = (cls(_nib((spilt < spill).view(np.uint8))) for spill in _SPILLS)
        score, best = max(((likeness(each), each) for each in nibs), key=lambda pair: pair[0])
        return best if score > _LEAST_OVERLAP else None

    @staticmethod
    def off(outline: Outline) -> Outline:
        """The strokes within a glyph's rims."""
        if not outline:
            return outline
        segments = Segments.of(outline)
        rings = [
            segments.polylines[segments.contours == contour].reshape(-1, 2).astype(np.float32)
            for contour in range(len(outline.stops))
        ]
        depths = np.zeros(len(rings), int)
        for inner, outer in np.argwhere(outline.may_lie_within).tolist():
            depths[inner] += cv2.pointPolygonTest(rings[outer], rings[inner][0].tolist(), False) > 0
        # Going inwards, the contours enter a rim, a stroke, a rim and a counter, and so on again.
        return outline.with_contours(np.isin(depths % 4, (1, 2))).reversed()

    def on(self, outline: Outline) -> Outline:
        """The rims round some strokes that have no overlaps."""
        size, window = _frame(outline)
        (body,) = trace_all([self._spread(render(outline, size, window)) / 255], _SMOOTH)
        return Outline.join([placed_in(body, size, window), outline.reversed()])

    def _spread(self, strokes: Pixels) -> Pixels:
        return np.asarray(cv2.dilate(strokes, self.nib[::-1, ::-1]), np.uint8)


def _nib(allowed: Pixels) -> Pixels:
    """The convex hull of some shifts, and of enough more that no rim breaks."""
    cv2.circle(allowed, (_REACH, _REACH), _THINNEST, [1], cv2.FILLED)
    hull = cv2.convexHull(cv2.findNonZero(allowed))
    return np.asarray(cv2.fillConvexPoly(allowed, hull, [1]), np.uint8)


def _frame(outline: Outline) -> tuple[int, Window]:
    """The size and window of a picture with room for any rim."""
    low, high = outline.box.reshape(2, 2)
    size = int((high - low).max() / _PIXEL) + 2 * _REACH + 2
    left, bottom = (low - _REACH * _PIXEL).tolist()
    return size, (left, bottom, size * _PIXEL)
