"""Whose forms a font's hanzi follow: those of China, Taiwan or Japan."""

from __future__ import annotations

from itertools import islice

import numpy as np

from zaozi.completion.check import flaws
from zaozi.completion.guide import Guide, glyph_index
from zaozi.completion.samples import Samples
from zaozi.completion.style import Style
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import match
from zaozi.glyphs.raster import render

_WITNESSES = 30
_PERSUASIVE = 1.2
"""In standard errors."""


def region_of(samples: Samples, style: Style, guide: Guide, expected: Region) -> Region:
    """The region whose forms fit the samples best, judged where the forms differ most."""
    differing = [c for c in samples.evenly(400) if len({glyph_index(c, r) for r in Region}) > 1]
    differing.sort(key=lambda char: -_difference(char))
    witnesses = list(islice(filter(samples.draws, differing), _WITNESSES))
    misfits = np.zeros((len(witnesses), len(Region)))
    for row, char in zip(misfits, witnesses, strict=True):
        edges = Edges.of(style.upright(samples, char))
        glyphs = [glyph_index(char, region) for region in Region]
        found = {g: flaws(match(guide.strokes(g).visible, edges)).sum() for g in set(glyphs)}
        row[:] = [found[glyph] for glyph in glyphs]
    gains = np.clip(misfits[:, [list(Region).index(expected)]] - misfits, -0.4, 0.4)
    evidence = gains.sum(0) / np.sqrt((gains**2).sum(0) + 0.05)
    return list(Region)[evidence.argmax()] if evidence.max() > _PERSUASIVE else expected


def _difference(char: str) -> float:
    """How much ink a character's regional forms do not share."""
    forms = np.array([render(sans(region).reader.outline(char), 16) for region in Region], float)
    return float(np.sort(np.abs(forms - np.roll(forms, 1, 0)).sum((1, 2)))[1] / forms.sum())
