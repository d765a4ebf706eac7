"""Taking a component out of one of the user's glyphs.

The guide's strokes are matched to the glyph, which tells whose edge each point is on. The part is
cut out along those lines, and then has to prove that it holds its own strokes and no others.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zaozi.completion.study import Study
from zaozi.glyphs.cutting import Cutter
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import closeness, match
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.strokes import Strokes
from zaozi.glyphs.weight import stem_widths

_MOST_ASTRAY = 0.42
"""The share of a stroke's edge that may end up on the wrong side of a cut."""


@dataclass(frozen=True, eq=False)
class Piece:
    """A component as one glyph draws it, in guide space."""

    outline: Outline
    edges: Edges
    model: Edges
    """The guide's strokes for it, in the same glyph."""
    damage: float
    doubt: float
    clearance: float
    """How much farther it stood from the rest of its glyph than the guide's part does."""

    @cached_property
    def stems(self) -> Floats:
        return stem_widths(self.outline)


class Donor:
    """A glyph in guide space, matched with the guide glyph for the same character."""

    def __init__(self, outline: Outline, guide: Strokes, study: Study, *, sharp: bool) -> None:
        self._guide, self._check = guide, study.check
        self._cutter = Cutter(outline, float(study.style.stems.max()), sharp=sharp)
        found = match(guide.visible, self._cutter.edges)
        self.doubt = study.check.doubt(found)
        of_stroke = guide.visible.groups == np.arange(len(guide))[:, None]
        self._votes = of_stroke.astype(np.float32) @ found.shares
        self._pieces: dict[int, Piece | None] = {}

    def piece(self, strokes: int) -> Piece | None:
        """The part that a set of the guide's strokes stand for, if it comes out whole."""
        if strokes not in self._pieces:
            self._pieces[strokes] = self._cut(strokes)
        return self._pieces[strokes]

    def _cut(self, strokes: int) -> Piece | None:
        guide, cutter, votes = self._guide, self._cutter, self._votes
        chosen, model = guide.chosen(strokes), guide.edges_of(strokes)
        if chosen.all():
            return Piece(cutter.outline, cutter.edges, model, 0, self.doubt, 0)
        cut = cutter.cut(np.where(chosen, 1, -1) @ votes)
        if cut is None or cut.kept.all() or not cut.kept.any():
            return None
        astray = (votes * (chosen[:, None] != cut.kept)).sum(1) / (votes.sum(1) + 1)
        if astray.max() > _MOST_ASTRAY:
            return None
        edges = Edges.of(cut.outline)
        doubt = self._check.doubt(match(guide.visible_of(strokes), edges))
        ours = gap_between(cutter.edges[cut.kept], cutter.edges[~cut.kept])
        theirs = gap_between(model, guide.edges_of(~strokes))
        return Piece(cut.outline, edges, model, cut.damage + astray.max(), doubt, ours - theirs)


def gap_between(first: Edges, second: Edges) -> float:
    """The distance between the nearest points of two edges."""
    return float(np.sqrt(max(-2 * closeness(first.points, second.points).max(), 0)))
