"""Keeping the pieces of a new glyph apart where they should be, and joined where they should be.

The four sides of each piece's box can move. Wherever two pieces come too close, or stand too far
apart, that place asks for a movement; the least total movement that answers them all is found by
least squares, and the pieces are looked at again.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from zaozi.completion.placing import Placement
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.raster import EM_WINDOW, render, values_at

_FIELD = 128
_PIXEL = EM_WINDOW[2] / _FIELD
_STIFFNESS = 0.15
"""How much a side of a piece resists being moved, beside a collision's push."""
_ROUNDS = 4
_MOST_MOVE, _MOST_SQUEEZE, _WORST_MISS = 80, 0.25, 12


class Gap(NamedTuple):
    """How near one piece must come to another. A negative gap is an overlap."""

    first: int
    second: int
    least: float
    greatest: float
    end: tuple[int, Floats, float] | None = None
    """For one stroke end: its edge point, the way it runs, and how thick the stroke it meets is."""


def spaced(placements: Sequence[Placement], gaps: Sequence[Gap]) -> list[Outline] | None:
    """The pieces with those gaps; None if that cannot be had without crushing one."""
    field = cache(lambda piece: _distance_field(placements[piece].outline))
    boxes = np.array([each.box for each in placements])
    sizes = np.maximum(boxes[:, 1] - boxes[:, 0], 1)
    moves = np.zeros_like(boxes)

    def lever(piece: int, point: Floats, way: Floats) -> Floats:
        """How far a point of a piece goes `way` for each unit that each side moves."""
        share = np.minimum(np.maximum((point - boxes[piece, 0]) / sizes[piece], 0), 1)
        row = np.zeros(boxes.shape)
        row[piece] = way * (1 - share), way * share
        return row.ravel()

    levers: list[Floats] = []
    goals: list[float] = []
    for attempt in range(_ROUNDS + 1):
        # Each piece has gone from x to x * scales + shifts.
        scales = 1 + (moves[:, 1] - moves[:, 0]) / sizes
        shifts = boxes[:, 0] * (1 - scales) + moves[:, 0]
        if (np.abs(scales - 1) > _MOST_SQUEEZE + 10 / np.maximum(sizes, 40)).any():
            return None
        asked, miss = len(goals), 0.0
        for first, second, least, greatest, end in gaps:
            edges = placements[first].edges
            points = edges.points * (scales[first] / scales[second])
            points += (shifts[first] - shifts[second]) / scales[second]
            if end:
                at, way, depth = end
                gap, away = _shortfall(field(second), points[at], way, depth), -way
            else:
                distances = values_at(field(second), points)
                at, away = int(distances.argmin()), None
                gap = float(distances[at])
            miss = max(miss, min(least, 0) - gap, gap - greatest if greatest < 0 else 0)
            short = min(max(gap, least), greatest) - gap
            if abs(short) > 4 and attempt < _ROUNDS:
                if away is None:
                    away = _way_out(field(second), points[at], -edges.normals[at])
                row = lever(first, edges.points[at], away) - lever(second, points[at], away)
                levers.append(row)
                goals.append(short + float(row @ moves.ravel()))
        if len(goals) == asked:
            break
        rows = np.array(levers)
        solved = np.linalg.solve(rows.T @ rows + _stiffness(boxes, sizes), rows.T @ goals)
        moves = solved.reshape(boxes.shape)
    if miss > _WORST_MISS or np.abs(moves).max() > _MOST_MOVE:
        return None
    return [each.nudged(move) for each, move in zip(placements, moves, strict=True)]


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
    outside = cv2.distanceTransform(1 - ink, cv2.DIST_L2, 3)
    # Depth into a stroke is small, so the quicker measure along the axes will do.
    inside = cv2.distanceTransform(ink, cv2.DIST_L1, 3, dstType=cv2.CV_8U)
    return (outside - (inside - ink) - np.float32(0.5)) * np.float32(_PIXEL)


def _shortfall(field: Floats, tip: Floats, way: Floats, depth: float) -> float:
    """How far a stroke's tip is from entering the ink that it runs towards; negative once past."""
    steps = np.arange(-depth - 60, depth + 90, 4)
    inked = values_at(field, tip + steps[:, None] * way) < _PIXEL / 4
    changes = np.flatnonzero(np.diff(inked, prepend=False, append=False))
    if not len(changes):
        return float(values_at(field, tip))
    entries, exits = steps[changes[::2]], steps[changes[1::2] - 1]
    met = np.abs(entries + depth / 2).argmin()
    # In a stroke thinner than usual the tip counts as deeper, or it would come out at the back.
    thinness = max(depth / max(exits[met] - entries[met], 12), 1) if entries[met] < 0 else 1
    return float(entries[met] * thinness)


def _way_out(field: Floats, point: Floats, otherwise: Floats) -> Floats:
    """The direction that leads out of the ink, or away from it."""
    ahead, behind = values_at(field, point + 2 * _PIXEL * np.array([np.eye(2), -np.eye(2)]))
    slope = ahead - behind + _PIXEL * otherwise
    return slope / max(float(np.hypot(*slope)), 1e-6)
