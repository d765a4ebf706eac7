"""The check: does a drawing have the strokes of the guide, no fewer and no more?

The guide is bent onto the drawing. A guide stroke left with nothing to lie on was lost, and ink
that nothing lies on is extra; a wrong stroke is both. Every font departs from the guide in its
own way, so a drawing is judged by how far it goes beyond the font's own glyphs.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import Match, closeness, gaussian
from zaozi.glyphs.outline import Floats
from zaozi.glyphs.segments import lengths_of

PASS_MARK = 0.5
_NARROWEST_SPREAD = np.array([0.1, 0.08])
_SPREADS_ALLOWED = 3.0


def flaws(found: Match) -> Floats:
    """How strongly a match suggests a lost stroke, and an extra one."""
    model, shape = found.model, found.shape
    unused = 1 - found.shares.sum(1)
    unused -= np.median(unused)
    # With nothing in its place, a stroke either finds no ink or leaves its neighbours to find some.
    moves = found.moved - model.points
    near = closeness(model.points - 500, model.points - 500)
    company = gaussian(near / 150**2)
    strayed = lengths_of(moves - company @ moves / company.sum(1, keepdims=True))
    by_stroke = np.bincount(model.groups, unused + strayed / 100) / (np.bincount(model.groups) + 3)
    lost = by_stroke.max() + _worst_stretch(model, unused, gaussian(near / 70**2))

    far = 1 - found.affinity.max(0)
    unexplained = far + 1 - found.shares.sum(0)
    near = gaussian(closeness(shape.points - 500, shape.points - 500) / 60**2)
    extra = _worst_stretch(shape, unexplained - np.median(unexplained), near) + 2 * far.mean()
    return np.array([lost, extra])


def _worst_stretch(edges: Edges, values: Floats, near: Floats) -> float:
    near *= edges.groups[:, None] == edges.groups
    return float((near @ values.astype(np.float32) / (near.sum(1) + 3)).max())


@dataclass(frozen=True)
class Check:
    """How far one font's glyphs usually depart from the guide."""

    usual: Floats
    spread: Floats

    @classmethod
    def learn(cls, matches: Sequence[Match]) -> Check:
        """Learn from the font's own glyphs, a few of which may be wrong."""
        found = np.array([flaws(each) for each in matches])
        usual = np.median(found, 0)
        spread = 1.5 * np.median(np.abs(found - usual), 0)
        return cls(usual, np.maximum(spread, _NARROWEST_SPREAD))

    def doubt(self, found: Match) -> float:
        """0 for a glyph like the font's own, and 1 at the most that passes."""
        return float(((flaws(found) - self.usual) / self.spread).max()) / _SPREADS_ALLOWED


def certainty(doubt: float) -> float:
    """Doubt, on a scale from 0 to 1 on which PASS_MARK passes."""
    return float(0.5 - 0.5 * np.tanh(1.5 * (doubt - 1)))
