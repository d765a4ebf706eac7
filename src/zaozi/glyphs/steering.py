"""Moving the strokes of an outline along a flow, without spoiling them.

A flow is a small grid of displacements over the em window: `flow[0]` to the right, `flow[1]` up,
with the first row at the top. Each point moves as the middle of its stroke does, so strokes keep
their width. A straight stem stays straight, and in a ruled font it stays level or upright too.
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import closeness, gaussian, match
from zaozi.glyphs.outline import Bools, Floats, Ints, Outline
from zaozi.glyphs.raster import EM_WINDOW
from zaozi.glyphs.weight import sides_of

CELLS = 16
_CELL = EM_WINDOW[2] / CELLS
_XS = EM_WINDOW[0] + (np.arange(CELLS) + 0.5) * _CELL
_YS = EM_WINDOW[1] + (np.arange(CELLS)[::-1] + 0.5) * _CELL
_RULED_SLOPE, _RULED_SHARE = 0.045, 0.55
_STEM_SIDES = {True: (_RULED_SLOPE, 12), False: (0.25, 70)}
"""The steepest and the shortest side of a straight stem, in a ruled font and in another."""
_HEAVY = 100
_SMOOTHING, _SLIDING = 48, 0.15


def ruled_axes(outlines: Iterable[Outline]) -> Bools:
    """Whether a font's vertical strokes are truly upright, and its horizontal ones truly level."""
    normals = np.abs(np.concatenate([Edges.of(outline).normals for outline in outlines]))
    return (normals[:, ::-1] < _RULED_SLOPE).sum(0) > _RULED_SHARE * (normals > 0.97).sum(0)


def steered(outline: Outline, flow: Floats, stems: Floats, ruled: Bools) -> Outline:
    """The outline, whose strokes are about `stems` thick, moved along a flow."""
    # A heavy font's gaps are too narrow to take all of a squeeze, so its strokes give way too.
    stems = np.minimum(stems, _HEAVY**2 / stems)
    # A damaged network can give any number.
    flow = flow.clip(-EM_WINDOW[2], EM_WINDOW[2])
    normals, spans = sides_of(outline)
    arriving = normals.take(outline.preceding, 0)
    mitres = (arriving + normals) / np.maximum(1 + (arriving * normals).sum(1), 0.8)[:, None]
    moves = _flow_at(flow, outline.points - mitres * stems / 2)
    for axis in (0, 1):
        steepest, shortest = _STEM_SIDES[bool(ruled[axis])]
        sides = np.flatnonzero((np.abs(normals[:, 1 - axis]) < steepest) & (spans > shortest))
        if len(sides):
            ends = np.array([sides, outline.following[sides]])
            shared = _stem_moves(
                outline.points[ends], normals[sides], flow, stems, axis, ruled[axis]
            )
            _hold(moves[:, axis], outline.points, ends.ravel(), shared.ravel())
    return outline.moved_to(outline.points + moves)


def flow_between(start: Outline, goal: Outline) -> Floats:
    """The flow that takes the strokes of one drawing of a character to those of another."""
    edges = Edges.of(start)
    found = match(edges, Edges.of(goal))
    shares = found.affinity * found.column_factors
    partners = shares @ found.shape.points / (shares.sum(1, keepdims=True) + 1e-9)
    trust, (nx, ny) = found.model_used + 0.05, edges.normals.T
    # The match moves whole regions. What is left across each edge places the single strokes.
    across = ((partners - found.moved) * edges.normals).sum(1) * found.model_used.clip(0, 1)
    dx, dy = (found.moved + edges.normals * across[:, None] - edges.points).T
    xx, xy, yy = nx * nx + _SLIDING, nx * ny, ny * ny + _SLIDING
    terms = trust * np.array([xx, xy, yy, xx * dx + xy * dy, xy * dx + yy * dy])
    columns, rows = (
        np.exp(-0.5 * ((centres[:, None] - at) / _SMOOTHING) ** 2) + 1e-5
        for centres, at in zip((_XS, _YS), edges.points.T, strict=True)
    )
    xx, xy, yy, fx, fy = (rows * terms[:, None]) @ columns.T
    return np.array([yy * fx - xy * fy, xx * fy - xy * fx]) / (xx * yy - xy * xy)


def _flow_at(flow: Floats, points: Floats) -> Floats:
    x = points[:, :1].clip(_XS[0], _XS[-1])
    y = points[:, 1:].clip(_YS[-1], _YS[0])
    columns, rows = (np.maximum(1 - np.abs(away) / _CELL, 0) for away in (x - _XS, y - _YS))
    return ((rows @ flow) * columns).sum(2).T


def _stem_moves(
    corners: Floats, normals: Floats, flow: Floats, stems: Floats, axis: int, ruled: bool
) -> Floats:
    """How far along an axis both ends of some sides move, if each stem is to stay straight."""
    line = corners - normals * stems / 2
    middles, along = line.mean(0), corners[..., 1 - axis]
    low, high = np.sort(along, 0)
    # The sides of one stem lie on one line, and only the strokes that meet it come between them.
    apart = np.abs(normals @ middles.T - (normals * middles).sum(1)[:, None])
    near = (apart < 0.4 * stems[axis] + 4) & (low[:, None] - high < 1.3 * stems[1 - axis])
    same = (near & near.T).astype(float)
    for _ in range(3):
        same = np.minimum(same @ same, 1)
    # A straight line is fitted to the flow at the ends and the middle of each side.
    places = np.concatenate([line, middles[None]])
    moves = _flow_at(flow, places.reshape(-1, 2))[:, axis].reshape(3, -1)
    weights, at = np.outer([1, 1, 4], high - low), places[..., 1 - axis]
    total, *sums = (weights * np.array([at**0, at, moves, at * at, at * moves])).sum(1) @ same
    centre, move, square, product = sums / total
    slope = 0 if ruled else (product - centre * move) / (square - centre**2)
    return move + slope * (along - centre)


def _hold(moves: Floats, points: Floats, held: Ints, exact: Floats) -> None:
    """Set the moves of some points. A serif or a rounded corner goes with the stem it is on."""
    pull = gaussian(closeness(points - 500, points[held] - 500) / 35**2)
    moves += pull @ (exact - moves[held]) / (pull.sum(1) + 0.05)
    moves[held] = exact
