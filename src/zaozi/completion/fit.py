"""Fitting a source font's outline to the user's font: in weight, width, slant and position.

It is always the right character, so it is the last resort. Each source is tried on characters
that the user has, and the one whose strokes are finished most like theirs comes first.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np
from fontTools.misc.transform import Transform

from zaozi.completion.candidate import Candidate
from zaozi.completion.guide import usual_stems
from zaozi.completion.patterns import GuidePattern, Pattern, patterns_for
from zaozi.completion.proportions import Proportions
from zaozi.completion.report import Method
from zaozi.completion.samples import EM
from zaozi.completion.study import Study
from zaozi.fonts.sources import Region, Source
from zaozi.glyphs.corners import rounded
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.scores import finish_of
from zaozi.glyphs.weight import thickened
from zaozi.hanzi.charsets import is_hanzi

_TILT = 0.7
"""Horizontal strokes rise more than whole characters do."""
_GROWTH = (-0.6, 1.5)
"""How much a pattern's stems can change, as a share of their own width, and keep their shape."""
_FINISHES_COMPARED = 12
_PLAIN_HANZI = "永东国酬爱郁灵鹰袋"


@dataclass(frozen=True)
class Fit:
    """The changes that bring one pattern to the user's font."""

    pattern: Pattern
    shear: Transform
    proportions: Proportions
    growth: Floats
    radius: float = 0.0
    """Of the corners."""
    misfit: float = 0.0

    @classmethod
    def learn(cls, pattern: Pattern, study: Study) -> Fit:
        stems, tilt = study.style.stems, _TILT * study.style.tilt
        shared = {c: pattern.outline(c) for c in study.studied if pattern.has(c)}
        ours = [study.studied[char] for char in shared]
        if not shared:
            # With no character in common, the guide stands in for the user's glyphs.
            guide = GuidePattern(study.style.weight, Region.CN)
            chars = [c for c in (*_PLAIN_HANZI, *pattern.source.reader.mapped) if is_hanzi(c)]
            chars = [c for c in dict.fromkeys(chars) if pattern.has(c) and guide.has(c)][:20]
            shared = {char: pattern.outline(char) for char in chars}
            ours = [guide.outline(char) for char in chars]
        own_stems = usual_stems(list(shared.values()))
        shear = Transform(1, tilt, 0, 1, 0, -tilt * EM / 2)
        theirs = [Edges.of(outline.transformed(shear)) for outline in shared.values()]
        proportions = Proportions.learn(theirs, [Edges.of(outline) for outline in ours])
        growth = np.clip(stems - own_stems, *np.outer(_GROWTH, own_stems))
        plain = cls(pattern, shear, proportions, growth)

        drawn = [plain.hanzi(outline) for outline in list(shared.values())[:_FINISHES_COMPARED]]
        finish = finish_of(ours[:_FINISHES_COMPARED])
        shortfall = float(np.abs(1 - (own_stems + growth) / stems).sum())
        fits = []
        for radius in np.array([0, 0.25, 0.5]) * stems.mean():
            misfit = np.linalg.norm(finish - finish_of([rounded(each, radius) for each in drawn]))
            fits.append(replace(plain, radius=radius, misfit=float(misfit) + shortfall / 4))
        return min(fits, key=lambda fit: fit.misfit)

    def hanzi(self, whole: Outline, part: Outline | None = None) -> Outline:
        """One of the pattern's hanzi, or just a part of it, in guide space."""
        return self.finished(self.proportioned(whole, part))

    def proportioned(self, whole: Outline, part: Outline | None = None) -> Outline:
        """The same, with the pattern's own weight and corners."""
        whole, part = whole.transformed(self.shear), (part or whole).transformed(self.shear)
        return part.moved_to(self.proportions.applied(part.points, Edges.of(whole)))

    def finished(self, outline: Outline) -> Outline:
        """An outline with the font's weight and corners."""
        return rounded(thickened(outline, self.growth), self.radius)


@dataclass(frozen=True)
class Fitter:
    """Draws any character that a source font has."""

    study: Study
    fits: tuple[Fit, ...]
    """The best first."""

    @classmethod
    def learn(cls, study: Study, region: Region, source: Source | None) -> Fitter:
        """Fit the user's own `source`, or else the Noto fonts."""
        fits = [Fit.learn(each, study) for each in patterns_for(study, region, source)]
        return cls(study, tuple(sorted(fits, key=lambda fit: fit.misfit)))

    def credits(self, names: Collection[str | None]) -> list[str]:
        """The sentence that credits each source font among `names`."""
        return [fit.pattern.source.credit for fit in self.fits if fit.pattern.source.name in names]

    def fit_for(self, char: str) -> Fit | None:
        return next((fit for fit in self.fits if fit.pattern.has(char)), None)

    def candidates(self, char: str) -> Iterator[Candidate]:
        fit = self.fit_for(char)
        if fit is None:
            return
        outline, style = fit.pattern.outline(char), self.study.style
        if is_hanzi(char):
            outline, advance = fit.hanzi(outline).transformed(style.frame), style.advance
        else:
            frame, advance = style.frame_of_sign(char, fit.pattern.advance(char))
            outline = (outline and fit.finished(outline)).transformed(frame)
        yield Candidate(outline, advance, Method.FITTED, source=fit.pattern.source)

    def part(self, char: str, strokes: int) -> Outline | None:
        """Some strokes of a hanzi in guide space, if the best pattern has them ready apart."""
        fit = self.fit_for(char)
        if fit and isinstance(fit.pattern, GuidePattern):
            return fit.hanzi(fit.pattern.outline(char), fit.pattern.part(char, strokes))
        return None
