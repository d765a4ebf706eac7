"""Finding the corners that pixels have rounded, and making them sharp again.

A corner and a tight curve both turn a long way. They differ in that a corner does all its turning
within one grain, and is straight on either side. Its true place is where its two sides would meet.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from zaozi.glyphs.outline import Bools, Floats, Ints
from zaozi.glyphs.trace.edges import Rings
from zaozi.glyphs.trace.plane import Points, crossing, turn

_SURE_TURN = 0.85
"""A turn of this many radians between chords one grain long may be a corner wherever it is."""
_LEAST_TURN = 0.24
_TURN_PER_NOISE = 2.0
"""Ragged edges turn by chance, so a corner on them must turn more."""
_STANDS_OUT = 3.3
"""A lesser turn must be this many times the turn on either side of it."""
_CHAMFER_STEPS = 3
_CHAMFER_TURN = 2.1
"""Two turns this close that make less than this between them are one corner, cut off by a pixel."""
_CHAMFER_UNEVENNESS = 0.5
_CHAMFER_SHARE = 0.65
"""How much of those two turns the corner would have shown, had it not been cut off."""
_ROUNDED = 3
"""How many points on each side of a corner the pixels have moved."""
_SIDE = 3
"""How many points beyond those give the direction of a side."""
_TIP_BASE, _TIP_PER_ACUTENESS = 0.5, 0.35
"""How much of a corner's tip blur can hide, in grains: more of an acute one."""
_NARROWEST_HALF_ANGLE = 0.18
_HAIRLINE_TURN = 1.2
"""A tip that turns this sharply is too narrow to show whether it is round."""


def sharpened(edges: Rings) -> tuple[Rings, Ints]:
    """The edges with sharp corners, and the sorted indices of those corners."""
    corners, sharpness = _sharp_turns(edges)
    _, hidden, _ = _tips(edges, corners)
    # Where the sides meet farther off than blur explains, the tip is round, or it is the square
    # end of a hairline, which has two corners.
    ends = corners[~hidden & (sharpness > _HAIRLINE_TURN)]
    corners = np.unique(np.r_[corners[hidden], edges.ahead(ends, -1), edges.ahead(ends, 1)])
    tips, hidden, rounded = _tips(edges, corners)
    tips = np.where(hidden, tips, edges.points[corners])

    points = edges.points.copy()
    sides = edges.at(corners[:, None], rounded) - tips[:, None]
    for step in range(1, _ROUNDED):
        moved = np.abs(rounded) > step
        neighbours = edges.ahead(corners[:, None], np.array([-step, step]))
        on_sides = tips[:, None] + sides * step / np.maximum(np.abs(rounded), 1)
        points[neighbours[moved]] = on_sides[moved]
    points[corners] = tips
    return replace(edges, points=points), corners


def _sharp_turns(edges: Rings) -> tuple[Ints, Floats]:
    """The places that turn like corners, and how sharply."""
    points = edges.points
    back, on = edges.preceding[edges.preceding], edges.following[edges.following]
    turns = turn(points - points[back], points[on] - points)
    sizes = np.abs(turns)
    peaks = np.flatnonzero(
        (sizes > _LEAST_TURN) & (sizes >= sizes[edges.preceding]) & (sizes > sizes[edges.following])
    )
    following, gaps = edges.next_mark(peaks)
    sharpness, sign = sizes[peaks], np.sign(turns[peaks])
    across = np.abs(_lasting_turns(edges, edges.ahead(peaks, gaps // 2), 4))
    chamfer = (gaps <= _CHAMFER_STEPS) & (sign == sign[following]) & (across < _CHAMFER_TURN)
    chamfer &= np.abs(np.log(sharpness / sharpness[following])) < _CHAMFER_UNEVENNESS
    kept = np.ones(len(peaks), bool)
    kept[following[chamfer]] = False
    sharpness = np.where(chamfer, _CHAMFER_SHARE * (sharpness + sharpness[following]), sharpness)
    peaks = np.where(chamfer, edges.ahead(peaks, (gaps + 1) // 2), peaks)

    around = turns[edges.ahead(peaks[:, None], np.arange(-5, 6))] * sign[:, None]
    # The least turn on each side, because the next corner may be near.
    beside = np.maximum(around[:, :3].min(1), around[:, -3:].min(1))
    # A ripple or a pixel's step turns back at once; a corner keeps its new direction.
    by_chance = _TURN_PER_NOISE * edges.noise / edges.grain
    lasting = np.minimum(_lasting_turns(edges, peaks, 6) * sign, sharpness) - by_chance
    kept &= (sharpness > _SURE_TURN) | (sharpness > _STANDS_OUT * beside) & (lasting > _LEAST_TURN)
    kept &= sharpness >= around[:, 3:8].max(1)
    corners, first = np.unique(peaks[kept], return_index=True)
    return corners, sharpness[kept][first]


def _lasting_turns(edges: Rings, places: Ints, reach: int) -> Floats:
    """The turn between the edge before and the edge after the rounded part of each place."""
    steps = np.array([-reach, -2, 2, reach])
    points = edges.points[edges.ahead(places[:, None], steps)]
    return turn(points[:, 1] - points[:, 0], points[:, 3] - points[:, 2])


def _tips(edges: Rings, corners: Ints) -> tuple[Points, Bools, Floats]:
    """Where each corner's sides meet, whether blur can have hidden that, and where they begin."""
    following, room_after = edges.next_mark(corners)
    room = np.stack([room_after[np.argsort(following)], room_after], axis=1)
    near = np.minimum(_ROUNDED, room / 2 - 0.5)
    far = np.clip(room - _ROUNDED, near + 1, near + _SIDE)
    outwards = np.array([-1, 1])
    starts = edges.at(corners[:, None], near * outwards)
    ways = edges.at(corners[:, None], far * outwards) - starts
    tips = crossing(starts[:, 0], ways[:, 0], starts[:, 1], ways[:, 1])
    opening = turn(ways[:, 1], ways[:, 0])
    acuteness = 1 / np.maximum(np.sin(np.abs(opening) / 2), _NARROWEST_HALF_ANGLE)
    longest = edges.grain * (_TIP_BASE + _TIP_PER_ACUTENESS * acuteness)
    return tips, np.abs(tips - edges.points[corners]) < longest, near * outwards
