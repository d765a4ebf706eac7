"""Removing overlaps, through Skia. Its paths are filled and read without pens, which cost more."""

from __future__ import annotations

import cv2
import numpy as np
import pathops

from zaozi.glyphs.outline import CUBIC, ON_CURVE, QUADRATIC, Outline
from zaozi.glyphs.raster import render
from zaozi.glyphs.segments import LINE, Segments

_TAGS_OF_VERB = {
    pathops.PathVerb.MOVE: (ON_CURVE,),
    pathops.PathVerb.LINE: (ON_CURVE,),
    pathops.PathVerb.QUAD: (QUADRATIC, ON_CURVE),
    pathops.PathVerb.CUBIC: (CUBIC, CUBIC, ON_CURVE),
    pathops.PathVerb.CLOSE: (),
}
_ATTEMPTS = 4


def merged(outline: Outline) -> Outline:
    """The same ink with overlaps removed and outer contours anticlockwise.

    Skia now and then fails on edges that nearly coincide, sometimes silently. So each result is
    compared with the original, and tried again with the points shaken by a hair. An outline that
    never comes out right keeps its overlaps, which still draws the right ink.
    """
    if not outline:
        return outline
    low, high = outline.box.reshape(2, 2)
    window = (low[0], low[1], max(float((high - low).max()), 1e-6))
    ink, shaken = render(outline, 96, window), outline
    for attempt in range(_ATTEMPTS):
        path = _path_of(shaken)
        try:
            path.simplify(fix_winding=True, keep_starting_points=False)
        except pathops.PathOpsError:
            pass
        else:
            result = _outline_of(path)
            if np.count_nonzero(cv2.absdiff(render(result, 96, window), ink) > 200) < 2:
                return result
        hair = np.random.default_rng(attempt).uniform(-1e-4, 1e-4, outline.points.shape)
        shaken = outline.moved_to(outline.points + hair * window[2] * (attempt + 1))
    return outline if outline.areas.sum() >= 0 else outline.reversed()


def _path_of(outline: Outline) -> pathops.Path:
    segments, path, open_contour = Segments.of(outline), pathops.Path(), None
    for contour, kind, (x0, y0, x1, y1, x2, y2, x3, y3) in zip(
        segments.contours.tolist(),
        segments.kinds.tolist(),
        segments.controls.reshape(-1, 8).tolist(),
        strict=True,
    ):
        if contour != open_contour:
            path.close()
            path.moveTo(x0, y0)
            open_contour = contour
        if kind == LINE:
            path.lineTo(x3, y3)
        elif kind == QUADRATIC:
            path.quadTo(1.5 * x1 - 0.5 * x0, 1.5 * y1 - 0.5 * y0, x3, y3)
        else:
            path.cubicTo(x1, y1, x2, y2, x3, y3)
    path.close()
    return path


def _outline_of(path: pathops.Path) -> Outline:
    tags: list[int] = []
    stops = []
    for verb in path.verbs:
        if tags and verb is pathops.PathVerb.MOVE:
            stops.append(len(tags))
        tags += _TAGS_OF_VERB[verb]
    if not tags:
        return Outline.join([])
    outline = Outline(
        np.array(path.points), np.array(tags, np.uint8), np.array([*stops, len(tags)])
    )
    # Skia ends a contour on its first point again.
    keep, last = np.ones(len(tags), bool), outline.stops - 1
    keep[last] = (outline.points[last] != outline.points[outline.starts]).any(1)
    return outline.with_points(keep)
