"""Keeping the pieces of a new glyph apart where they should be, and joined where they should be.

The four sides of each piece's box can move. Wherever two pieces come too close, or stand too far
apart, that place asks for a movement; the least total movement that answers them all is found by
least squares, and the pieces are looked at again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

import cv2
import numpy as np

from zaozi.completion.donors import Piece, gap_between
from zaozi.completion.placing import Placement
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.raster import EM_WINDOW, render, values_at

_FIELD = 144
_PIXEL = EM_WINDOW[2] / _FIELD
_STIFFNESS = 0.15
"""How much a side of a piece resists being moved, beside a collision's push."""
_ROUNDS = 4
_GAP, _LEAST_GAP, _SLACK = 0.7, 16, 18
_MOST_MOVE, _MOST_SQUEEZE, _WORST_MISS = 80, 0.25, 12

Gaps = dict[tuple[int, int], tuple[float, float]]
"""The least and greatest gap for pairs of pieces. A negative gap is an overlap."""


def wanted_gaps(
    pieces: Sequence[Piece], places: Sequence[Edges], joined: set[tuple[int, int]], stem: float
) -> Gaps:
    """The gaps between neighbours: as in the guide, but as open as the donors were."""
    gaps = {}
    for first, second in combinations(range(len(pieces)), 2):
        guide = gap_between(places[first], places[second])
        usual = guide + (pieces[first].clearance + pieces[second].clearance) / 2
        if (first, second) in joined:
            gaps[first, second] = (-0.5 * stem, -0.1 * stem - 3)
        elif guide < 160:
            greatest = max(usual, guide) + _SLACK if guide < 70 else np.inf
            gaps[first, second] = (min(max(_GAP * usual, _LEAST_GAP), 40), greatest)
    return gaps


def spaced(placements: Sequence[Placement], gaps: Gaps) -> list[Outline] | None:
    """The pieces with those gaps; None if that cannot be had without crushing one."""
    outline = cache(lambda piece: placements[piece].outline())
    field = cache(lambda piece: _distance_field(outline(piece)))
    edges = cache(lambda piece: placements[piece].edges())
    boxes = np.array([each.box for each in placements])
    sizes = np.maximum(boxes[:, 1] - boxes[:, 0], 1)
    moves = np.zeros_like(boxes)

    def lever(piece: int, point: Floats, way: Floats) -> Floats:
        """How far a point of a piece goes `way` for each unit that each side moves."""
        share = np.minimum(np.maximum((point - boxes[piece, 0]) / sizes[piece], 0), 1)
        row = np.zeros(boxes.shape)
        row[piece] = way * (1 - share), way * share
        return row.ravel()

    levers, goals, miss = [], [], 0.0
    for attempt in range(_ROUNDS + 1):
        # Each piece has gone from x to x * scales + shifts.
        scales = 1 + (moves[:, 1] - moves[:, 0]) / sizes
        shifts = boxes[:, 0] * (1 - scales) + moves[:, 0]
        if (np.abs(scales - 1) > _MOST_SQUEEZE + 10 / np.maximum(sizes, 40)).any():
            return None
        asked, miss = len(goals), 0.0
        for (first, second), (least, greatest) in gaps.items():
            points = edges(first).points * (scales[first] / scales[second])
            points += (shifts[first] - shifts[second]) / scales[second]
            distances = values_at(field(second), points)
            at = int(distances.argmin())
            gap = float(distances[at])
            miss = max(miss, min(least, 0) - gap, gap - greatest if least < 0 else 0)
            short = min(max(gap, least), greatest) - gap
            if abs(short) > 4 and attempt < _ROUNDS:
                away = _way_out(field(second), points[at], -edges(first).normals[at])
                row = lever(first, edges(first).points[at], away) - lever(second, points[at], away)
                levers.append(row)
                goals.append(short + row @ moves.ravel())
        if len(goals) == asked:
            break
        rows = np.array(levers)
        solved = np.linalg.solve(rows.T @ rows + _stiffness(boxes, sizes), rows.T @ goals)
        moves = solved.reshape(boxes.shape)
    if miss > _WORST_MISS or np.abs(moves).max() > _MOST_MOVE:
        return None
    return [
        replace(each, box=each.box + move).outline() if move.any() else outline(piece)
        for piece, (each, move) in enumerate(zip(placements, moves, strict=True))
    ]


def _stiffness(boxes: Floats, sizes: Floats) -> Floats:
    """The cost of moving the pieces' sides: more at the glyph's border, and for squeezing."""
    border = np.abs(boxes - [boxes[:, 0].min(0), boxes[:, 1].max(0)]) < 40
    squeezes = _squeezes(len(boxes)) * (250 / sizes.reshape(-1, 1))
    return _STIFFNESS * (np.diag(1 + 3 * border.ravel()) + squeezes.T @ squeezes)


@cache
def _squeezes(pieces: int) -> Floats:
    """From the movements of the sides to the change of each width and height."""
    return np.kron(np.eye(pieces), [[-1, 0, 1, 0], [0, -1, 0, 1]])


def _distance_field(outline: Outline) -> Floats:
    """The distance to the ink from each pixel; negative inside it."""
    grey = render(outline, _FIELD)
    ink = (grey >= grey.max() // 2).view(np.uint8)
    outside, inside = (cv2.distanceTransform(each, cv2.DIST_L2, 3) for each in (1 - ink, ink))
    return (outside - np.minimum(inside, _FIELD) + ink - np.float32(0.5)) * np.float32(_PIXEL)


def _way_out(field: Floats, point: Floats, otherwise: Floats) -> Floats:
    """The direction that leads out of the ink, or away from it."""
    ahead, behind = values_at(field, point + 2 * _PIXEL * np.array([np.eye(2), -np.eye(2)]))
    slope = ahead - behind + _PIXEL * otherwise
    return slope / max(float(np.hypot(*slope)), 1e-6)
