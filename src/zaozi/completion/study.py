"""All that is learnt from the samples before any glyph is drawn."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zaozi.completion.check import Check, flaws
from zaozi.completion.guide import Guide, glyph_index
from zaozi.completion.samples import Samples
from zaozi.completion.style import SAMPLES_STUDIED, Style, estimate_style
from zaozi.fonts.sources import Region
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import Match, match
from zaozi.glyphs.outline import Outline


@dataclass(frozen=True)
class Study:
    """A font, studied."""

    samples: Samples
    style: Style
    region: Region
    """Whose forms the samples follow, which need not be the forms that are asked for."""
    check: Check
    studied: dict[str, Outline]
    """The samples that were looked at, in guide space."""

    @cached_property
    def guide(self) -> Guide:
        return Guide(self.style.weight)

    @classmethod
    def of(cls, samples: Samples, expected: Region) -> Study:
        """Study a font. Its forms are taken for the `expected` ones unless it shows otherwise."""
        style = estimate_style(samples, expected)
        guide = Guide(style.weight)
        matches: dict[Region, list[Match]] = {region: [] for region in Region}
        studied = {char: style.upright(samples, char) for char in samples.spread(SAMPLES_STUDIED)}
        for char, outline in studied.items():
            edges = Edges.of(outline)
            glyphs = {region: glyph_index(char, region) for region in Region}
            found = {
                glyph: match(guide.strokes(glyph).visible, edges) for glyph in {*glyphs.values()}
            }
            for region, glyph in glyphs.items():
                matches[region].append(found[glyph])
        region = _likeliest(matches, expected)
        return cls(samples, style, region, Check.learn(matches[region]), studied)


def _likeliest(matches: dict[Region, list[Match]], expected: Region) -> Region:
    misfits = {
        region: np.array([flaws(m).sum() for m in found]) for region, found in matches.items()
    }

    def evidence(region: Region) -> float:
        gains = np.clip(misfits[expected] - misfits[region], -0.4, 0.4)
        return 1.2 if region == expected else gains.sum() / np.sqrt(gains @ gains + 0.05)

    return max(Region, key=evidence)
