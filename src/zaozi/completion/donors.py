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
from zaozi.glyphs.weight import room_of, stem_widths

_MOST_ASTRAY = 0.42
"""The share of a stroke's edge that may end up on the wrong side of a cut."""
_SURE, _HARDLY_ASTRAY = 0.3, 0.08
"""A part that comes away cleanly from a glyph this sound needs no check of its own."""
_CLEAN_CUT = 0.6
_LENGTHS = (0.62, 1.8)
"""How much edge a piece may have, beside its share of the glyph's."""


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

    @property
    def is_clean(self) -> bool:
        """Whether it came away with little cutting, and little question of where."""
        return self.damage < _CLEAN_CUT

    @cached_property
    def stems(self) -> Floats:
        return stem_widths(self.outline)

    @cached_property
    def room(self) -> Floats:
        return room_of(self.outline)

    @cached_property
    def fine_edges(self) -> Edges:
        """Close enough together to find the tip of a stroke."""
        return Edges.of(self.outline, 14)


class Donor:
    """A glyph in guide space, matched with the guide glyph for the same character."""

    def __init__(self, outline: Outline, guide: Strokes, study: Study, *, sharp: bool) -> None:
        self._guide, self._check = guide, study.check
        self._cutter = Cutter(outline, float(study.style.stems.max()), sharp=sharp)
        found = match(guide.visible, self._cutter.edges)
        self.verdict = study.check.verdict(found)
        self._votes = found.votes(len(guide))
        self._length = self._cutter.edges.lengths.sum() / guide.visible.lengths.sum()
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
            return Piece(cutter.outline, cutter.edges, model, 0, self.verdict.doubt, 0)
        cut = cutter.cut(np.where(chosen, 1, -1) @ votes)
        if cut is None or cut.kept.all() or not cut.kept.any():
            return None
        astray = (votes * (chosen[:, None] != cut.kept)).sum(1) / (votes.sum(1) + 1)
        if astray.max() > _MOST_ASTRAY:
            return None
        edges = Edges.of(cut.outline)
        visible = guide.visible_of(strokes)
        # Matching ignores size, so a crumb would pass for a stroke.
        if (
            not _LENGTHS[0]
            < edges.lengths.sum() / visible.lengths.sum() / self._length
            < _LENGTHS[1]
        ):
            return None
        doubt = self.verdict.doubt
        if doubt > _SURE or cut.damage or astray.max() > _HARDLY_ASTRAY:
            doubt = self._check.verdict(match(visible, edges)).doubt
        ours = gap_between(cutter.edges[cut.kept], cutter.edges[~cut.kept])
        theirs = gap_between(model, guide.edges_of(~strokes))
        return Piece(cut.outline, edges, model, cut.damage + astray.max(), doubt, ours - theirs)


def gap_between(first: Edges, second: Edges) -> float:
    """The distance between the nearest points of two edges."""
    return float(np.sqrt(max(-2 * closeness(first.points, second.points).max(), 0)))
