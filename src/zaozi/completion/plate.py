"""A font as the papers' networks see it: each glyph as it is, on a square of 256 pixels."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from zaozi.completion.comparison import window_for
from zaozi.completion.painting.views import CANVAS
from zaozi.completion.samples import EM, Samples
from zaozi.fonts.reader import GlyphReader
from zaozi.glyphs.raster import EM_WINDOW, Pixels, Window, render

_MEASURED = 100
WHOLE: Window = (0, 0, 1)


@dataclass(frozen=True)
class Plate:
    """A font, and the window that its pictures show."""

    reader: GlyphReader
    window: Window

    @classmethod
    def of(cls, reader: GlyphReader, chars: str, side: float = EM_WINDOW[2]) -> Plate:
        """With `chars` in the middle of a window of `side` units, or more if they need it."""
        samples = Samples(reader, chars)
        outlines = [samples.outline(char) for char in samples.spread(_MEASURED)]
        middle = np.array(window_for(outlines)[:2]) + EM_WINDOW[2] / 2
        reach = np.quantile([np.abs(each.points - middle).max() for each in outlines], 0.9)
        side = max(side, 2.1 * float(reach))
        left, bottom = (middle - side / 2).tolist()
        return cls(reader, (left, bottom, side))

    def picture(self, char: str, crop: Window = WHOLE) -> Pixels:
        """`crop` is a part of the window, in shares of its side."""
        (left, bottom, side), (x, y, share) = self.window, crop
        outline = self.reader.outline(char).scaled(EM / self.reader.units_per_em)
        return render(outline, CANVAS, (left + x * side, bottom + y * side, share * side))
