"""Dotted lettering: a pixel font whose pixels stand apart, and may have any shape."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from zaozi.glyphs.outline import Outline
from zaozi.glyphs.pixels import Grid

_FEWEST, _ALIKE, _MOST = 12, 3, 0.97


@dataclass(frozen=True)
class Dots:
    grid: Grid
    dot: Outline
    """About the origin."""

    @classmethod
    def of(cls, hanzi: Sequence[Outline]) -> Dots | None:
        """Those of some outlines without overlaps, if all their contours are one dot on a grid."""
        whole = Outline.join(hanzi)
        low, high = whole.contour_boxes
        alike = (np.abs(high - low - np.median(high - low, 0)) < _ALIKE).all(1) & (whole.areas > 0)
        if len(low) < _FEWEST * len(hanzi) or alike.mean() < _MOST:
            return None
        middles, first = (low + high)[alike] / 2, np.arange(len(low)) == alike.argmax()
        if not (grid := Grid.of([Outline.rectangles(middles, *np.eye(2))])):
            return None
        dot = whole.with_contours(first)
        # The grid was found from specks, which say nothing of where a cell ends.
        cells = replace(grid, origin=middles[0] - grid.pitch / 2, bleed=np.zeros(2))
        return cls(cells, dot.moved_to(dot.points - middles[0]))

    def off(self, outline: Outline) -> Outline:
        """The same pixels as squares that join up."""
        return self.grid.filled(np.add(*outline.contour_boxes) / 2) if outline else outline

    def on(self, outline: Outline) -> Outline:
        """A dot for each pixel."""
        dot = self.dot
        return Outline.join(dot.moved_to(dot.points + at) for at in self.grid.inked(outline))
