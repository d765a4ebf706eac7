"""Lines of text as a picture: black on white in a PNG, or as outlines in an SVG."""

from __future__ import annotations

import io
import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from zaozi.completion.report import DrawnGlyph
from zaozi.completion.samples import EM
from zaozi.errors import ZaoziError
from zaozi.fonts.extending import NewGlyph
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import render
from zaozi.glyphs.svg import svg_of

_LINE, _ASCENT, _MARGIN = 1300, 980, 150
_MARKED = re.compile(".[\u0300-\u036f\u3099\u309a]+")
_MOST_PIXELS = 150_000_000


def lines_of(text: str) -> list[str]:
    """The text as it should show: accents composed, and controls and selectors dropped."""

    def shown(char: str) -> str:
        return "" if unicodedata.category(char) in ("Cc", "Cf", "Mn") else char

    # Composing would also replace the compatibility ideographs, so only marks are composed.
    composed = _MARKED.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    return ["".join(map(shown, line)) for line in composed.expandtabs(4).splitlines()]


@dataclass(frozen=True)
class Lettering:
    """Glyphs in their places, at 1,000 units to the em, with the origin at the bottom left."""

    text: str
    outlines: tuple[Outline, ...]
    width: float
    height: float

    @classmethod
    def of(cls, lines: Sequence[str], glyphs: Mapping[str, DrawnGlyph | NewGlyph]) -> Lettering:
        """Set flush left. A character with no glyph is left out."""
        outlines, width, height = [], 0, len(lines) * _LINE
        for number, line in enumerate(lines):
            x, y = _MARGIN, height - _ASCENT - number * _LINE
            for glyph in (glyphs[char] for char in line if char in glyphs):
                outlines.append(glyph.outline.transformed((1, 0, 0, 1, x, y)))
                x += glyph.advance
            width = max(width, x + _MARGIN)
        return cls("\n".join(lines), tuple(filter(None, outlines)), width, height)

    def png(self, size: int) -> bytes:
        """With an em of `size` pixels."""
        columns, rows = self._pixels(size)
        if columns * rows > _MOST_PIXELS:
            raise ZaoziError(
                f"The picture would be {columns:,} × {rows:,} pixels, and the most is "
                f"{_MOST_PIXELS // 10**6} million. Use a smaller --size, or write an SVG."
            )
        page = Image.new("L", (columns, rows), 255)
        for outline in self.outlines:
            outline = outline.scaled(size / EM)
            left, bottom = np.floor(outline.box[:2]).astype(int).tolist()
            side = math.ceil(np.ptp(outline.points, axis=0).max()) + 1
            ink = Image.fromarray(render(outline, side, (left, bottom, side)))
            page.paste(0, (left, rows - bottom - side), ink)
        stream = io.BytesIO()
        page.save(stream, "PNG")
        return stream.getvalue()

    def svg(self, size: int) -> bytes:
        """A path for each glyph, on nothing, with the text as the title."""
        return svg_of(
            self.outlines, self.width, self.height, self._pixels(size), self.text
        ).encode()

    def _pixels(self, size: int) -> tuple[int, int]:
        return math.ceil(self.width * size / EM), math.ceil(self.height * size / EM)
