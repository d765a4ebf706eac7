"""New styles from old: a font with its weight, contrast, corners, slant and steadiness changed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from zaozi.completion.samples import EM
from zaozi.fonts.reader import GlyphReader
from zaozi.glyphs.corners import rounded
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.union import merged
from zaozi.glyphs.weight import thickened

_WAVES = 6


@dataclass(frozen=True)
class Restyling:
    """Changes to a font, at 1,000 units to the em. The default is none."""

    growth: tuple[float, float] = (0, 0)
    """Of vertical strokes and of horizontal ones. Where they differ, the contrast changes."""
    outer_radius: float = 0
    inner_radius: float = 0
    slant: float = 0
    tilt: float = 0
    width: float = 1
    wobble: float = 0
    """How far a hand strays, differently in each glyph."""
    taper: tuple[float, float] = (0, 0)
    """How much larger a glyph is at its right than at its left, and at its top than its foot."""

    @classmethod
    def random(cls, rng: np.random.Generator) -> Restyling:
        def sometimes(chance: float, low: float, high: float) -> float:
            return float(rng.uniform(low, high)) * (rng.random() < chance)

        weight, contrast = sometimes(0.7, -14, 42), sometimes(0.45, -22, 40)
        outer = sometimes(0.35, 10, 70)
        return cls(
            growth=(weight + contrast / 2, weight - contrast / 2),
            outer_radius=outer,
            inner_radius=sometimes(0.5 if outer else 0.05, 8, 35),
            slant=sometimes(0.25, -0.08, 0.22),
            tilt=sometimes(0.2, -0.03, 0.12),
            width=1 + sometimes(0.4, -0.25, 0.08),
            wobble=sometimes(0.25, 3, 13),
            taper=(sometimes(0.15, -0.15, 0.15), sometimes(0.15, -0.15, 0.15)),
        )

    def applied(self, outline: Outline, seed: int) -> Outline:
        """One glyph, which must have no overlaps. `seed` decides its wobble."""
        outline = rounded(thickened(outline, np.array(self.growth)), self.outer_radius)
        outline = rounded(outline.reversed(), self.inner_radius).reversed()
        middle = np.array([EM / 2, 0.38 * EM])
        points = outline.points - middle
        points = points * (1 + (points * self.taper / EM)[:, ::-1])
        points = points + self.wobble * _waves(points, np.random.default_rng(seed))
        return outline.moved_to(points @ [[self.width, self.tilt], [self.slant, 1]] + middle)


def _waves(points: Floats, rng: np.random.Generator) -> Floats:
    """A smooth random displacement of about one unit."""
    phases = points @ rng.normal(0, 1 / 170, (2, _WAVES)) + rng.uniform(0, 2 * np.pi, _WAVES)
    return np.sin(phases) @ rng.normal(0, (2 / _WAVES) ** 0.5, (_WAVES, 2))


class RestyledReader(GlyphReader):
    """A font, read as if it had been drawn in another style."""

    def __init__(self, original: GlyphReader, restyling: Restyling) -> None:
        super().__init__(*original.arguments)
        self._restyling = restyling
        self._restyled = lru_cache(maxsize=1024)(self._restyle)

    def outline_at(self, index: int) -> Outline:
        return self._restyled(index)

    def _restyle(self, index: int) -> Outline:
        outline, scale = super().outline_at(index), EM / self.units_per_em
        if not outline or self._restyling == Restyling():
            return outline
        outline = merged(outline.scaled(scale))
        return outline and self._restyling.applied(outline, index).scaled(1 / scale)
