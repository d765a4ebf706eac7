"""Finding where the strokes of a glyph meet. They must be of a regular weight, with flat ends."""

from dataclasses import replace

import numpy as np

from zaozi.glyphs.joints import ends_at
from zaozi.glyphs.matching import closeness
from zaozi.glyphs.segments import lengths_of
from zaozi.glyphs.strokes import PROBE, Strokes, facing_air, stroke_ends
from zaozi.hanzi.parts import CORNER, OVERLAP, Meeting

_WIDEST_END = 105


def meetings_of(strokes: Strokes) -> list[Meeting]:
    edges, firsts = strokes.edges, stroke_ends(strokes.outline, _WIDEST_END)
    ends = ends_at(strokes.outline, firsts)
    ends = replace(ends, groups=strokes.of_contour[ends.groups])
    probes = ends.beside(edges)
    hidden = np.flatnonzero(~facing_air(probes, strokes.outline))
    covered = probes[hidden]
    # A covered point is inside the stroke of the nearest edge that faces away from it.
    near = closeness(covered.points, edges.points)
    depth = (edges.points * edges.normals).sum(1) - covered.points @ edges.normals.T
    near[(covered.groups[:, None] == edges.groups) | (depth < -PROBE)] = -np.inf
    pairs = np.column_stack([covered.groups, edges.groups[near.argmax(1)]]).tolist()

    cornered = _tips_apart(strokes) < 1.4 * edges.thickness + 25
    overlaps = sorted({(min(pair), max(pair)) for pair in pairs})
    return [(a, b, CORNER if cornered[a, b] else OVERLAP) for a, b in overlaps] + [
        (*pair, int(firsts[at])) for pair, at in zip(pairs, hidden, strict=True) if at < len(ends)
    ]


def _tips_apart(strokes: Strokes) -> np.ndarray:
    """The distance between the nearest tips of every two strokes."""
    edges, tips = strokes.edges, np.zeros((len(strokes), 2, 2))
    for stroke, tip in enumerate(tips):
        points = edges.points[edges.groups == stroke]
        tip[0] = points[lengths_of(points - points.mean(0)).argmax()]
        tip[1] = points[lengths_of(points - tip[0]).argmax()]
    return lengths_of(tips[:, None, :, None] - tips[None, :, None]).min((2, 3))
