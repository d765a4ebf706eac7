"""One outline as a Type 2 charstring.

fontTools' pen and specialiser make slightly smaller ones, and take twenty times as long.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import numpy as np
from fontTools.misc.psCharStrings import encodeIntT2

from zaozi.glyphs.outline import CUBIC, ON_CURVE, QUADRATIC, Outline

_RMOVETO, _RLINETO, _HLINETO, _VLINETO = b"\x15", b"\x05", b"\x06", b"\x07"
_RRCURVETO, _VHCURVETO, _HVCURVETO, _ENDCHAR = b"\x08", b"\x1e", b"\x1f", b"\x0e"
_CONTINUED_BY = {
    _RLINETO: _RLINETO,
    _RRCURVETO: _RRCURVETO,
    _HLINETO: _VLINETO,
    _VLINETO: _HLINETO,
    _HVCURVETO: _VHCURVETO,
    _VHCURVETO: _HVCURVETO,
}
"""The kind of segment that can share an operator with the one before it."""
_MOST_OPERANDS = 48
_number = cache(encodeIntT2)


def as_stored(outline: Outline) -> Outline:
    """The outline in whole units, with each quadratic curve as the cubic of the same shape."""
    control = outline.tags == QUADRATIC
    if control.any():
        points = outline.points
        start, end = (
            np.where(control[beside, None], (points + points[beside]) / 2, points[beside])
            for beside in (outline.preceding, outline.following)
        )
        # Each point has three slots: a control point fills two, and a third if its end is implied.
        first = np.where(control[:, None], (start + 2 * points) / 3, points)
        slots = np.stack([first, (end + 2 * points) / 3, end], 1)
        tags = np.tile(np.array([CUBIC, CUBIC, ON_CURVE], np.uint8), (len(points), 1))
        tags[~control, 0] = outline.tags[~control]
        used = np.stack([np.ones_like(control), control, control & control[outline.following]], 1)
        spread = Outline(slots.reshape(-1, 2), tags.ravel(), 3 * outline.stops)
        outline = spread.with_points(used.ravel())
    return outline.moved_to(np.rint(outline.points))


def encode(outline: Outline, width: int | None) -> bytes:
    """The charstring of an outline that has been through `as_stored`.

    width: the advance less the font's nominal width, or None for its default width.
    """
    code = [] if width is None else [_number(width)]
    pending, continuation, depth = b"", None, 0
    for operator, operands in _segments(outline):
        if operator != continuation or depth + len(operands) > _MOST_OPERANDS:
            code.append(pending)
            pending, depth = operator, 0
        code += map(_number, operands)
        depth += len(operands)
        continuation = _CONTINUED_BY.get(operator)
    return b"".join([*code, pending, _ENDCHAR])


def _segments(outline: Outline) -> Iterator[tuple[bytes, tuple[int, ...]]]:
    points, tags = outline.points.astype(int).tolist(), outline.tags.tolist()
    x = y = 0
    for start, stop in outline.spans:
        if stop - start < 3:
            continue
        first = tags.index(ON_CURVE, start, stop)
        order = [*range(first, stop), *range(start, first)]
        # A closing line is implied, but a closing curve must be drawn to its end.
        if tags[order[-1]] != ON_CURVE:
            order.append(first)
        steps: list[int] = []
        moved = False
        for index in order:
            to_x, to_y = points[index]
            steps += (to_x - x, to_y - y)
            x, y = to_x, to_y
            if tags[index] == ON_CURVE:
                yield _shortest(steps) if moved else (_RMOVETO, tuple(steps))
                steps, moved = [], True


def _shortest(steps: list[int]) -> tuple[bytes, tuple[int, ...]]:
    if len(steps) == 2:
        dx, dy = steps
        return (
            (_HLINETO, (dx,)) if not dy else (_VLINETO, (dy,)) if not dx else (_RLINETO, (dx, dy))
        )
    dx1, dy1, dx2, dy2, dx3, dy3 = steps
    if not dy1 and not dx3:
        return _HVCURVETO, (dx1, dx2, dy2, dy3)
    if not dx1 and not dy3:
        return _VHCURVETO, (dy1, dx2, dy2, dx3)
    return _RRCURVETO, tuple(steps)
