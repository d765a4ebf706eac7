"""All that is learnt from the samples before any glyph is drawn."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from zaozi.completion.candidate import OwnForms
from zaozi.completion.check import PASS_MARK, Check, Verdict
from zaozi.completion.guide import Guide, glyph_index
from zaozi.completion.proportions import Proportions
from zaozi.completion.region import region_of
from zaozi.completion.samples import Samples
from zaozi.completion.style import SAMPLES_STUDIED, Style, estimate_style
from zaozi.fonts.sources import Region
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import match
from zaozi.glyphs.outline import Bools, Outline
from zaozi.glyphs.pixels import Grid
from zaozi.glyphs.steering import ruled_axes

_DOUBLED_EDGE = 1.5


@dataclass(frozen=True)
class Study:
    """A font, studied."""

    samples: Samples
    style: Style
    guide: Guide
    """In the font's weight and proportions."""
    region: Region
    """Whose forms the samples follow, which need not be the forms that are asked for."""
    check: Check
    guide_thickness: float
    """Of the guide's strokes, in the glyphs that the font's stems were measured on."""
    thinning: float
    """How much the font thins its strokes in a crowded place, where the guide does so by 1."""
    studied: dict[str, Outline]
    """The samples that were looked at, in guide space."""
    has_rails: bool
    """Whether each stroke is drawn as two lines."""
    trusted: str
    """Those of them that do not seem to show another character."""

    @classmethod
    def of(cls, samples: Samples, expected: Region) -> Study:
        """Study a font. Its forms are taken for the `expected` ones unless it shows otherwise."""
        style = estimate_style(samples, expected)
        studied = {char: style.upright(samples, char) for char in samples.spread(SAMPLES_STUDIED)}
        ours, plain = [Edges.of(outline) for outline in studied.values()], Guide(style.weight)
        theirs = [Edges.of(plain.outline(glyph_index(char, expected))) for char in studied]
        guide = Guide(style.weight, Proportions.learn(theirs, ours))
        region = region_of(samples, style, guide, expected)
        matches = [
            match(guide.strokes(glyph_index(char, region)).visible, edges)
            for char, edges in zip(studied, ours, strict=True)
        ]
        thickness = float(np.median([each.thickness for each in theirs]))
        check = Check.learn(matches)
        sound = (not check.verdict(found).another_character for found in matches)
        trusted = "".join(compress(studied, sound)) or "".join(studied)
        thinning = _thinning(theirs, ours)
        edge = np.median([len(a) / len(b.model) for a, b in zip(ours, matches, strict=True)])
        has_rails = bool(edge > _DOUBLED_EDGE)
        return cls(
            samples, style, guide, region, check, thickness, thinning, studied, has_rails, trusted
        )

    @cached_property
    def ruled(self) -> Bools:
        """Whether the vertical strokes are truly upright, and the horizontal ones truly level."""
        return ruled_axes(self.studied.values())

    @cached_property
    def grid(self) -> Grid | None:
        """That of a pixel font, in the font's own space."""
        return Grid.of([self.samples.outline(char) for char in self.studied])

    def exemplar(self, char: str) -> Outline | None:
        """One of the font's glyphs in guide space, if it passes the check.

        One with other strokes than the guide's would teach a network to draw wrong ones.
        """
        outline = self.style.upright(self.samples, char)
        passes = outline and self.judge(outline, char, self.region).certainty >= PASS_MARK
        return outline if passes else None

    def judge(
        self, outline: Outline, char: str, region: Region, own_forms: OwnForms = ()
    ) -> Verdict:
        """Check an outline, in guide space, against a region's form of a character."""
        guide = self.guide.strokes(glyph_index(char, region))
        model = guide.visible
        for strokes, form in own_forms:
            replaced = np.isin(model.groups, np.flatnonzero(guide.chosen(strokes)))
            model = model[~replaced].beside(Edges.of(form), groups_from=len(guide) + len(model))
        return self.check.verdict(match(model, Edges.of(outline)))


def _thinning(guides: list[Edges], samples: list[Edges]) -> float:
    """The slope of the samples' thickness on the guide's, drawn towards a half if they are few."""
    theirs, ours = (np.log([each.thickness for each in side]) for side in (guides, samples))
    theirs, doubt = theirs - theirs.mean(), 0.1
    return float(np.clip((theirs @ ours + doubt / 2) / (theirs @ theirs + doubt), 0.2, 1))
