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
from zaozi.glyphs.matching import Match, closeness, gaussian, greatest
from zaozi.glyphs.outline import Floats
from zaozi.glyphs.segments import lengths_of

PASS_MARK = 0.5
_SPREADS = np.array([[0.11, 0.13, 0.12], [0.16, 0.17, 0.16]])
"""The narrowest and widest spread of each flaw. A wilder font earns no more tolerance."""
_CEILINGS = np.array([0.9, 1.15, 1.4])
"""Past these, a sound glyph cannot be told from a faulty one, however the font usually looks."""
_TWINS = np.array([0.35, 0.55, 0.65])
_ANOTHER_CHARACTER, _WHOLLY_UNLIKE = 0.95, 0.4
_SPREADS_ALLOWED = 3.0


def flaws(found: Match) -> Floats:
    """How strongly a match suggests a lost stroke, an extra one, and another shape altogether."""
    model, shape = found.model, found.shape
    unused = _above_usual(1 - found.model_used)
    # With nothing in its place, a stroke either finds no ink or leaves its neighbours to find some.
    moves = (found.moved - model.points).astype(np.float32)
    near = closeness(model.points[::2] - 500, model.points - 500)
    company = gaussian(near[:, ::3] / 150**2)
    strayed = lengths_of(moves[::2] - company @ moves[::3] / company.sum(1, keepdims=True))
    strayed = strayed.repeat(2)[: len(model)]
    by_stroke = np.bincount(model.groups, unused + strayed / 100) / (np.bincount(model.groups) + 3)
    lost = by_stroke.max() + _worst_stretch(model, unused, near / 70**2)

    far = 1 - greatest(found.affinity, 0)
    near = closeness(shape.points[::2] - 500, shape.points - 500)
    extra = _worst_stretch(shape, _above_usual(far + 1 - found.shape_covered), near / 60**2)
    unlike = far.mean() + 1 - greatest(found.affinity, 1).mean()
    return np.array([lost, extra + far.mean(), 1.5 * unlike])


def are_twins(found: Match) -> bool:
    """Whether two drawings from one font have just the same strokes."""
    return bool((flaws(found) < _TWINS).all())


def _above_usual(values: Floats) -> Floats:
    return values - np.sort(values)[len(values) // 2]


def _worst_stretch(edges: Edges, values: Floats, nearness: Floats) -> float:
    """The greatest mean of `values` round any second point, within its own stroke or contour."""
    weights = gaussian(nearness) * edges.same_group
    totals, counts = (weights @ np.array([values, np.ones(len(values))], np.float32).T).T
    return float((totals / (counts + 3)).max())


@dataclass(frozen=True)
class Verdict:
    """What the check makes of one drawing."""

    doubt: float
    """0 for a drawing like the font's own, and 1 at the most that passes."""
    another_character: bool

    @property
    def certainty(self) -> float:
        """From 0 to 1; PASS_MARK passes."""
        return float(0.5 - 0.5 * np.tanh(1.5 * (self.doubt - 1)))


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
        return cls(usual, np.clip(spread, *_SPREADS))

    def verdict(self, found: Match) -> Verdict:
        seen = flaws(found)
        lost, extra, unlike = seen - self.usual
        allowance = _SPREADS_ALLOWED * self.spread
        beyond = (seen - np.minimum(self.usual + allowance, _CEILINGS)) / allowance
        another = max(lost, extra) + unlike > _ANOTHER_CHARACTER and unlike > _WHOLLY_UNLIKE
        return Verdict(1 + float(beyond.max()), bool(another))
