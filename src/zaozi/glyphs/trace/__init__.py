"""Tracing: a grey picture of a glyph to the lines, curves and corners that a designer would draw.

Grey levels say where an edge lies to a small part of a pixel, but they blur every corner. So:

1. `edges` follows the half-ink level, and measures how blurred and how rough it is.
2. `corners` finds where an edge turns as fast as the blur allows, and sharpens it there.
3. `extremes` finds the leftmost, rightmost, top and bottom places of each curved stretch.
4. `pieces` cuts the edges at those places, and further until a line or a cubic fits each piece.
5. `joints` makes the pieces meet: lines at their crossing, curves without a kink.
6. `crossings` parts the contours that this has pushed through each other.

A glyph has about a hundred pieces, too many to give each its own NumPy calls, so every step works
on all the contours at once, and on several glyphs if it can. Points are complex numbers: a turn is
a quotient, a normal is `1j *`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.trace.corners import sharpened
from zaozi.glyphs.trace.crossings import uncrossed
from zaozi.glyphs.trace.edges import Rings, Roughness, find_edges
from zaozi.glyphs.trace.joints import joined
from zaozi.glyphs.trace.pieces import cut_into_pieces

__all__ = ["Roughness", "trace", "trace_all"]

_TOGETHER = 10
"""More glyphs than this no longer fit the processor's cache."""


def trace(field: Floats) -> Outline:
    """The outline of a 2-D field of ink, from 0 to 1, whose first row is the top.

    The result is in pixels, with y up and the origin at the field's bottom left corner. Outer
    contours run anticlockwise, and none crosses another. A blank field gives the empty outline.

    >>> import numpy as np
    >>> field = np.zeros((40, 40))
    >>> field[5:15, 10:30] = 1
    >>> outline = trace(field)
    >>> len(outline.points), outline.box.round(2).tolist()
    (4, [10.0, 25.0, 30.0, 35.0])
    """
    edges = find_edges(field)
    return next(_outlines([edges])) if edges else Outline.join([])


def trace_all(fields: Iterable[Floats], roughness: Roughness) -> list[Outline]:
    """The outlines of fields whose roughness is known. Each is the same in any company."""
    found = [find_edges(field, roughness) for field in fields]
    inked = list(filter(None, found))
    groups = (inked[at : at + _TOGETHER] for at in range(0, len(inked), _TOGETHER))
    outlines = (outline for group in groups for outline in _outlines(group))
    return [next(outlines) if edges else Outline.join([]) for edges in found]


def _outlines(glyphs: Sequence[Rings]) -> Iterator[Outline]:
    edges, corners = sharpened(Rings.join(glyphs))
    whole = joined(edges, cut_into_pieces(edges, corners))
    owners = np.repeat(range(len(glyphs)), [len(glyph.sizes) for glyph in glyphs])
    for number, glyph in enumerate(glyphs):
        outline = uncrossed(whole.with_contours(owners == number))
        # Where two fitted edges crossed, a sliver can be left.
        yield outline.with_contours(abs(outline.areas) > glyph.speck_area / 2)
