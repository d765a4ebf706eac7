"""Undoing the crossings that sharpening makes.

Where two strokes almost touch, the picture shows a bridge between two notches. Sharpened, the
notches pass through each other, and the place that both cover has winding number -1. A font would
fill it, as a crumb that hangs by its corners. Left as paper, it is the gap that was drawn.
"""

from __future__ import annotations

import numpy as np
import pathops

from zaozi.glyphs.clean import crosses_itself
from zaozi.glyphs.outline import ON_CURVE, Outline
from zaozi.glyphs.union import merged


def uncrossed(outline: Outline) -> Outline:
    """The ink where the winding number is positive, with no contour crossing another."""
    # Skia's single precision also makes the ends of a level line exactly level.
    plain = outline.moved_to(outline.points.astype(np.float32).astype(float))
    if crosses_itself(plain) or _touches_itself(plain):
        plain = merged(outline)
    if not _touches_itself(plain):
        return plain
    left, bottom, right, top = outline.box + np.array([-1, -1, 1, 1])
    frame = Outline.polygon([(left, bottom), (right, bottom), (right, top), (left, top)])
    # Inside the frame every winding number is one more, so only the crumbs are left out.
    all_but_crumbs = Outline.join([outline, frame])
    ink = pathops.Path()
    pathops.intersection([outline], [all_but_crumbs], ink.getPen(), keep_starting_points=False)
    return Outline.from_drawing(ink.draw)


def _touches_itself(outline: Outline) -> bool:
    joints = (outline.points[outline.tags == ON_CURVE] @ (1, 1j)).tolist()
    return len(set(joints)) < len(joints)
