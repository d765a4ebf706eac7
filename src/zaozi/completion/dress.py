"""What a display font does to plain strokes. It comes off the samples, and goes on the new glyphs.

In between, the font is drawn for like any other.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from zaozi.completion.check import flaws
from zaozi.completion.samples import Samples, outline_in_em
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.dots import Dots
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.hollow import Hollow
from zaozi.glyphs.matching import match
from zaozi.glyphs.outline import Outline

_LOOKED_AT = 12
_LEAST_EDGE = 0.4
"""The share of its edge that a glyph keeps without its rims. Most counters have less."""


def undressed(samples: Samples) -> Samples:
    """The samples without their dots or rims, if they have any."""
    hanzi = {char: samples.outline(char) for char in samples.spread(_LOOKED_AT)}
    outlines = list(hanzi.values())
    dress = Dots.of(outlines) or (Hollow.of(outlines) if _are_hollow(hanzi) else None)
    return replace(samples, dress=dress) if dress else samples


def _are_hollow(hanzi: Mapping[str, Outline]) -> bool:
    """Whether the paper within most glyphs is more like their characters than the ink is."""

    def is_hollow(char: str) -> bool:
        if not (strokes := Hollow.off(hanzi[char])):
            return False
        paper, ink = Edges.of(strokes), Edges.of(hanzi[char])
        if len(paper) < _LEAST_EDGE * len(ink):
            return False
        plain = Edges.of(outline_in_em(sans(Region.CN).reader, char))
        return bool(flaws(match(plain, paper)).sum() < flaws(match(plain, ink)).sum())

    return 2 * sum(map(is_hollow, hanzi)) > len(hanzi)
