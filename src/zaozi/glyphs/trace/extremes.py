"""Where curves are level or upright, which is where type designers put their points.

Near its extreme a curve falls away like a parabola: four times as deep at twice the distance. So
the distances at which an edge has fallen by a little and by four times as much say where it began
to fall. If that is the same place on both sides, the extreme is a point; if not, it is a flat.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from zaozi.glyphs.outline import Ints
from zaozi.glyphs.trace.edges import Rings

_SHORTEST_FLAT = 5
"""In points."""
_FLAT_SHARE = 0.4
"""The least share of the nearly level stretch that a flat must take up."""
_NEAREST_MARK = 2
"""An extreme within this many points of a corner is that corner."""


def extremes(edges: Rings, starts: Ints, lengths: Ints, closed: bool) -> dict[int, complex]:
    """The extremes and the ends of flats, by index, with the axis that the edge follows there.

    Each stretch runs `lengths` points from `starts`: corner to corner, or round a `closed` ring.
    """
    found: dict[int, complex] = {}
    stops = np.cumsum(lengths + 1)
    within = np.arange((lengths + 1).sum()) - np.repeat(stops - lengths - 1, lengths + 1)
    for axis in (1 + 0j, 1j):
        heights = edges.points.imag if axis == 1 else edges.points.real
        if closed:
            # A ring is opened at its lowest point, which is looked at from both of its ends.
            rings = zip(edges.ring_start[starts], lengths, strict=True)
            starts = np.array([at + heights[at : at + size].argmin() for at, size in rings], int)
        places = edges.ahead(np.repeat(starts, lengths + 1), within)
        values = heights[places]
        rising = values[1:] > values[:-1]
        turns = np.flatnonzero(rising[1:] != rising[:-1]) + 1
        steps, levels, turning = places.tolist(), values.tolist(), turns.tolist()
        marks = _ring_marks if closed else _open_marks
        for start, stop in pairwise([0, *stops.tolist()]):
            inner = turning[bisect(turning, start) : bisect(turning, stop - 2)]
            inner = [*(at - start for at in inner), stop - start - 1]
            for step in marks(levels[start:stop], inner, edges.tolerance):
                found[steps[start + step % (stop - start - 1)]] = axis
    return found


def _open_marks(values: list[float], turns: list[int], tolerance: float) -> Iterator[int]:
    last = len(values) - 1
    marks = list(_inner_marks(values, turns, tolerance))
    for corner, way in ((0, 1), (last, -1)):
        begins, level = _level_steps(values, corner, way, tolerance)
        if _is_flat(begins, level):
            marks.append(corner + way * round(begins))
    return (mark for mark in marks if _NEAREST_MARK < mark < last - _NEAREST_MARK)


def _ring_marks(values: list[float], turns: list[int], tolerance: float) -> Iterator[int]:
    yield from _marks_at(values[:-1] + values, len(values) - 1, tolerance)
    yield from _inner_marks(values, turns, tolerance)


def _inner_marks(values: list[float], turns: list[int], tolerance: float) -> Iterator[int]:
    """The marks of each peak and trough that stands out from both sides by the tolerance.

    `turns` are the steps at which the values stop rising or falling, and then the last one.
    """
    low = high = values[0]
    low_at = high_at = heading = 0
    for step in turns:
        value = values[step]
        if value > high:
            high, high_at = value, step
        elif value < low:
            low, low_at = value, step
        if high - low > tolerance:
            rising = 1 if high_at > low_at else -1
            if heading == -rising:
                yield from _marks_at(values, low_at if rising > 0 else high_at, tolerance)
            heading = rising
            low = high = value
            low_at = high_at = step


def _marks_at(values: list[float], extreme: int, tolerance: float) -> tuple[int, ...]:
    before, level_before = _level_steps(values, extreme, -1, tolerance)
    after, level_after = _level_steps(values, extreme, 1, tolerance)
    if _is_flat(before + after, level_before + level_after):
        return extreme - round(before), extreme + round(after)
    middle = (after - before + level_after - level_before) / 4
    return (extreme + round(min(max(middle, -level_before), level_after)),)


def _level_steps(
    values: list[float], start: int, way: int, tolerance: float
) -> tuple[float, float]:
    """How many steps from `start` the edge begins to fall away, and how many it stays level."""
    height = values[start]
    here, end = start, len(values) - 1 if way > 0 else 0
    reached = []
    for depth in (tolerance / 2, 2 * tolerance):
        while here != end and abs(values[here + way] - height) < depth:
            here += way
        steps: float = abs(here - start)
        if here != end:
            fallen, next_fallen = abs(values[here] - height), abs(values[here + way] - height)
            steps += (depth - fallen) / (next_fallen - fallen)
        reached.append(steps)
    return 2 * reached[0] - reached[1], reached[0]


def _is_flat(length: float, level: float) -> bool:
    return length > max(_SHORTEST_FLAT, _FLAT_SHARE * level)
