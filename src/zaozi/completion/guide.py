"""The guide: Noto Sans CJK at the weight of the user's font, with its strokes told apart.

Samples are matched against it, parts are placed by it, and new glyphs are checked against it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from zaozi.completion.proportions import Proportions
from zaozi.fonts.sources import SANS_WEIGHTS, Region, sans
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.joints import Joints
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.strokes import Strokes
from zaozi.glyphs.union import merged
from zaozi.glyphs.weight import stem_widths
from zaozi.hanzi.charsets import is_hanzi
from zaozi.hanzi.parts import parts_table

_REACH = (-0.02, 1.05)
"""How far past the thinnest and the blackest weight the outlines stay sound."""


def glyph_index(char: str, region: Region) -> int:
    """The guide glyph that shows `char` in a region's form; 0 if there is none."""
    return sans(region).reader.index(char)


def has_guide(char: str, region: Region = Region.CN) -> bool:
    """Whether a character is a hanzi that can be measured against the guide."""
    return is_hanzi(char) and glyph_index(char, region) > 0


class Guide:
    """Noto Sans CJK with one weight for vertical strokes and another for horizontal ones."""

    def __init__(self, weight: Floats, proportions: Proportions | None = None) -> None:
        """`weight` runs from 0, the thinnest, to 1, the blackest, for x and for y.

        `proportions` are given to the strokes, but not to the plain outline.
        """
        self._proportions = proportions
        self._weight = np.clip(weight, *_REACH)
        self._thin, self._black = (sans(Region.CN, end).reader for end in SANS_WEIGHTS)
        self.joints = lru_cache(maxsize=256)(lambda glyph: Joints(parts_table().meetings(glyph)))
        self.strokes = lru_cache(maxsize=2048)(self._strokes)

    def __reduce__(self) -> tuple[type[Guide], tuple[Floats, Proportions | None]]:
        return Guide, (self._weight, self._proportions)

    def advance(self, glyph: int) -> float:
        thin, black = self._thin.advance_at(glyph), self._black.advance_at(glyph)
        return thin + (black - thin) * float(self._weight[0])

    def outline(self, glyph: int) -> Outline:
        thin, black = self._thin.outline_at(glyph), self._black.outline_at(glyph)
        if thin.points.shape != black.points.shape:
            return sans(Region.CN).reader.outline_at(glyph)
        return thin.moved_to(thin.points + (black.points - thin.points) * self._weight)

    def _strokes(self, glyph: int) -> Strokes:
        outline = self.outline(glyph)
        if self._proportions:
            outline = outline.moved_to(self._proportions.applied(outline.points, Edges.of(outline)))
        return Strokes(outline, _regular(glyph).of_contour)


def _regular(glyph: int) -> Strokes:
    """A glyph at the weight at which the parts table numbers its strokes."""
    return Strokes.of(sans(Region.CN).reader.outline_at(glyph))


def weight_scale(glyphs: list[int]) -> Callable[[Floats], Floats]:
    """From stem widths to the weight at which these guide glyphs have them, on the whole."""
    light, bold = 0.1, 0.7
    at_light, at_bold = (
        usual_stems([merged(Guide(np.full(2, weight)).outline(glyph)) for glyph in glyphs])
        for weight in (light, bold)
    )
    return lambda stems: light + (bold - light) * (stems - at_light) / (at_bold - at_light)


def usual_stems(outlines: list[Outline]) -> Floats:
    """The median stem widths of some glyphs. A direction that none has takes the other's."""
    widths = np.array([stem_widths(outline) for outline in outlines])
    measured = [column[~np.isnan(column)] for column in widths.T]
    blobs = np.array([min(np.ptp(outline.points, axis=0).min() for outline in outlines)])
    either = next((column for column in measured if len(column)), blobs)
    return np.array([np.median(column if len(column) else either) for column in measured]).clip(2)
