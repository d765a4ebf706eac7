"""Setting pieces in a new glyph: to size, apart from each other, and at the font's stem weight."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np

from zaozi.completion.donors import Piece, gap_between
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.raster import EM_WINDOW, render, values_at
from zaozi.glyphs.weight import thickened

_FIELD = 160
_PIXEL = EM_WINDOW[2] / _FIELD
_STIFFNESS = 0.12
"""How much a side of a piece resists being moved, beside a collision's push."""
_KEPT_OFFSET = 0.9
_WEIGHT_CHANGE = 1.0


def set_in(piece: Piece, place: Edges, stems: Floats) -> Outline:
    """A piece changed as the guide's part changes from the donor to `place`."""
    old, new = piece.model.box, place.box
    # What is scaled is the skeleton: a lone horizontal stroke has no height to scale.
    scale = np.maximum(new[2:] - new[:2] - stems, 70) / np.maximum(old[2:] - old[:2] - stems, 70)
    centre = (piece.edges.box[:2] + piece.edges.box[2:]) / 2
    offset = (centre - (old[:2] + old[2:]) / 2) * np.minimum(scale, 1) * _KEPT_OFFSET
    points = (piece.outline.points - centre) * scale + (new[:2] + new[2:]) / 2 + offset

    own = np.clip(np.where(np.isnan(piece.stems), stems, piece.stems), 0.6 * stems, 1.25 * stems)
    wanted = own * (_thickness(place) / _thickness(piece.model)) ** _WEIGHT_CHANGE
    return thickened(piece.outline.moved_to(points), wanted - own * scale)


def _thickness(strokes: Edges) -> float:
    return float(
        strokes.lengths @ (strokes.points * strokes.normals).sum(1) / strokes.lengths.sum()
    )


def spaced(
    outlines: Sequence[Outline], gaps: dict[tuple[int, int], tuple[float, float]]
) -> tuple[list[Outline], float]:
    """Move the sides of each piece until every two are between their least and greatest gap.

    A negative gap is an overlap, for pieces that join. Also returns by how much the worst pair
    still collides.
    """
    fields = [_distance_field(outline) for outline in outlines]
    edges = [Edges.of(outline, 14) for outline in outlines]
    boxes = np.array([each.box for each in edges]).reshape(-1, 2, 2)
    sizes = np.maximum(boxes[:, 1] - boxes[:, 0], 1)
    moves = np.zeros_like(boxes)
    stiffness = _stiffness(boxes, sizes)

    def carried(piece: int, points: Floats, way: int) -> Floats:
        """Points of a piece where it now stands (`way` 1), or back where it stood (-1)."""
        share = (points - boxes[piece, 0]) / sizes[piece]
        return points + way * (
            moves[piece, 0] + np.clip(share, 0, 1) * (moves[piece, 1] - moves[piece, 0])
        )

    def lever(piece: int, point: Floats, normal: Floats) -> Floats:
        share = np.clip((point - boxes[piece, 0]) / sizes[piece], 0, 1)
        row = np.zeros_like(boxes)
        row[piece] = normal * (1 - share), normal * share
        return row.ravel()

    rows, goals, worst = [], [], 0.0
    for attempt in range(5):
        worst, settled = 0.0, True
        for (first, second), (least, greatest) in gaps.items():
            points = carried(second, carried(first, edges[first].points, 1), -1)
            distances = values_at(fields[second], points)
            at = int(distances.argmin())
            short = float(np.clip(distances[at], least, greatest) - distances[at])
            worst = max(worst, min(least, 0) - distances[at] if short > 0 else -short * (least < 0))
            if abs(short) > 4 and attempt < 4:
                away = _slope(fields[second], points[at], -edges[first].normals[at])
                row = lever(first, edges[first].points[at], away) - lever(second, points[at], away)
                rows.append(row)
                goals.append(short + row @ moves.ravel())
                settled = False
        if settled:
            break
        levers = np.array(rows)
        moves = np.linalg.solve(levers.T @ levers + stiffness, levers.T @ goals).reshape(-1, 2, 2)
    return [each.moved_to(carried(at, each.points, 1)) for at, each in enumerate(outlines)], worst


def _stiffness(boxes: Floats, sizes: Floats) -> Floats:
    """The cost of moving the pieces' sides: more at the glyph's border, and for squeezing."""
    border = np.abs(boxes - [boxes[:, 0].min(0), boxes[:, 1].max(0)]) < 40
    stiffness = np.diag(np.where(border, 4, 1).ravel() * _STIFFNESS)
    low = np.arange(boxes.size).reshape(boxes.shape)[:, 0].ravel()
    squeezing = _STIFFNESS * (250 / sizes.ravel()) ** 2
    for row, column, sign in ((0, 0, 1), (2, 2, 1), (0, 2, -1), (2, 0, -1)):
        stiffness[low + row, low + column] += sign * squeezing
    return stiffness


def _distance_field(outline: Outline) -> Floats:
    """The distance to the ink from each pixel; negative inside it."""
    grey = render(outline, _FIELD)
    ink = (grey >= grey.max() // 2).view(np.uint8)
    outside, inside = (cv2.distanceTransform(each, cv2.DIST_L2, 3) for each in (1 - ink, ink))
    return (outside - np.minimum(inside, _FIELD) + ink - 0.5) * _PIXEL


def _slope(field: Floats, point: Floats, otherwise: Floats) -> Floats:
    """The way out of the ink, or away from it."""
    steps = np.array([[1, 0], [0, 1]]) * 2 * _PIXEL
    slope = values_at(field, point + steps) - values_at(field, point - steps) + _PIXEL * otherwise
    return slope / max(float(np.hypot(*slope)), 1e-6)


def wanted_gaps(
    pieces: Sequence[Piece], places: Sequence[Edges], joined: set[tuple[int, int]], stem: float
) -> dict[tuple[int, int], tuple[float, float]]:
    """The least and greatest gap for every two pieces that are neighbours."""
    gaps = {}
    for first, second in combinations(range(len(pieces)), 2):
        guide = gap_between(places[first], places[second])
        usual = guide + (pieces[first].clearance + pieces[second].clearance) / 2
        if (first, second) in joined:
            gaps[first, second] = (-0.5 * stem, -0.1 * stem - 3)
        elif guide < 160:
            greatest = max(usual, guide) + 25 if guide < 70 else np.inf
            gaps[first, second] = (float(np.clip(0.6 * usual, 14, 40)), greatest)
    return gaps
