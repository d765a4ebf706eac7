"""Double-line lettering: each stroke is two rails, with an open-ended channel between them."""

from __future__ import annotations

import numpy as np
import pathops

from zaozi.glyphs.joints import ends_at
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.segments import outward
from zaozi.glyphs.strokes import stroke_ends
from zaozi.glyphs.weight import stem_widths

_MOST_RAIL = 0.3
"""The share of a stroke that each rail may take, so that a crowded glyph keeps its channels."""


def railed(body: Outline, rail: float, channel: float) -> Outline:
    """Strokes without overlaps, hollowed out to leave two rails."""
    if not body:
        return body
    width = np.nanmin([*stem_widths(body), 2 * rail + channel])
    rim, rail = pathops.Path(), min(rail, _MOST_RAIL * width)
    body.draw(rim.getPen())
    rim.stroke(2 * rail, pathops.LineCap.BUTT_CAP, pathops.LineJoin.MITER_JOIN, 3)
    ends = ends_at(body, stroke_ends(body, 1.5 * width))
    sides = outward(ends.normals) * np.maximum(ends.lengths / 2 - rail, 0)[:, None]
    mouths = Outline.rectangles(ends.points, sides, 1.3 * rail * ends.normals)
    closed, rails = pathops.Path(), pathops.Path()
    try:
        pathops.intersection([body], [rim], closed.getPen())
        pathops.difference([closed], [mouths], rails.getPen())
    except pathops.PathOpsError:
        return body
    return Outline.from_drawing(rails.draw)
