"""What the networks are shown. Painting and training both make their pictures here."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zaozi.completion.candidate import Candidate
from zaozi.completion.guide import glyph_index
from zaozi.completion.painting.references import COARSE, FINE, Collage
from zaozi.completion.study import Study
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.raster import Pixels, render
from zaozi.glyphs.steering import steered

CANVAS = 256
"""The side of the picture that the brush paints."""


@dataclass(frozen=True)
class Draft:
    """A drawing in guide space, whose first contours are the font's own and the rest lent."""

    outline: Outline
    own_contours: int

    @classmethod
    def of(cls, candidate: Candidate, study: Study) -> Draft:
        upright = candidate.outline.transformed(study.style.frame.inverse())
        return cls(upright, candidate.own_contours)

    @cached_property
    def own(self) -> Outline:
        return self.outline.with_contours(np.arange(len(self.outline.stops)) < self.own_contours)

    @cached_property
    def lent(self) -> Outline:
        return self.outline.with_contours(np.arange(len(self.outline.stops)) >= self.own_contours)

    @cached_property
    def own_ink(self) -> Pixels:
        return render(self.own, FINE)

    @cached_property
    def lent_ink(self) -> Pixels:
        return render(self.lent, FINE)

    @property
    def has_lent(self) -> bool:
        return self.own_contours < len(self.outline.stops)

    def steered(self, flow: Floats, study: Study) -> Draft:
        moved = steered(self.outline, flow, study.style.stems, study.ruled)
        return Draft(moved, self.own_contours)


def sample_view(study: Study, char: str, outline: Outline) -> Pixels:
    """For the eye: one of the font's glyphs, in guide space, and its guide glyph."""
    guide = study.guide.strokes(glyph_index(char, study.region)).outline
    return np.array([render(outline, FINE), render(guide, FINE)])


def layout_view(draft: Draft, collage: Collage) -> Pixels:
    """For the layout network: the draft, its own part, the guide, and the references' overlay."""
    whole = render(draft.outline, COARSE)
    own = render(draft.own, COARSE) if draft.has_lent else whole
    return np.array([whole, own, collage.guide, *collage.overlay])


def brush_view(draft: Draft, collage: Collage) -> tuple[Pixels, Pixels]:
    """For the brush: the draft; then its own part, the closest references, and their worth."""
    worth = collage.overlay[2].repeat(2, 0).repeat(2, 1)
    context = np.array([draft.own_ink, collage.closest(), worth])
    return render(draft.outline, CANVAS)[None], context
