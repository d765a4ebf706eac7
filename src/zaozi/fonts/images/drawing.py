"""What one picture file holds, and what its character usually looks like."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from fontTools.pens.boundsPen import BoundsPen

from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.outline import Floats, Outline

_DUST = 0.02
"""Ink no larger than this share of its canvas is dirt on a blank page."""


@dataclass(frozen=True)
class Drawing:
    """Ink on a canvas whose bottom left corner is the origin, with y up."""

    outline: Outline
    width: float
    height: float

    @cached_property
    def box(self) -> Floats:
        """Left, bottom, right and top of the ink."""
        return ink_box(self.outline)

    @property
    def is_blank(self) -> bool:
        """Whether there is nothing to make a glyph of."""
        return not self.outline or extent(self.box) < _DUST * min(self.width, self.height)

    @property
    def margins(self) -> Floats:
        """The paper to the left, below, to the right and above, as shares of the longer side."""
        beyond = self.box - np.array([0, 0, self.width, self.height])
        return beyond * np.array([1, 1, -1, -1]) / max(self.width, self.height)


def ink_box(outline: Outline) -> Floats:
    """The box of the curves themselves. A designer's handles can reach well beyond it."""
    pen = BoundsPen(None)
    outline.draw(pen)
    return np.array(pen.bounds)


def extent(box: Floats) -> float:
    """The longer side of a box."""
    return float((box[2:] - box[:2]).max())


def usual_outline(char: str) -> Outline:
    """The character in a plain font, to judge a picture by; empty if that font lacks it."""
    return sans(Region.CN).reader.outline(char)


def usual_advance(char: str) -> int:
    """The advance that goes with `usual_outline`."""
    return sans(Region.CN).reader.advance(char)
