"""Setting a piece in a new glyph: to size, and with its stems back at the font's weight."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from zaozi.completion.donors import Piece
from zaozi.completion.study import Study
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.weight import thickened

_HABIT, _HABIT_FADING = 0.85, 1.0
"""How much of the donor's departure from the guide is kept, and how fast distance ends it."""
_EVENING = 0.4
"""How far a donor's own weight is drawn to the font's, so that the parts of a glyph agree."""
_UNSEEN = 2
"""A stretch that changes the stems by no more than this need not be made up for."""


@dataclass(frozen=True)
class Placement:
    """A piece, and the box that its edges are stretched to."""

    piece: Piece
    box: Floats
    """Two rows: the bottom left corner and the top right."""
    stems: Floats
    """Its stem widths in the donor."""
    weight: Floats
    """How much heavier they are to be."""

    @classmethod
    def of(cls, piece: Piece, place: Edges, study: Study, *, strictly: bool) -> Placement:
        """A piece changed as the guide's part changes from the donor to `place`."""
        stems = study.style.stems
        ours, old, new = (e.box.reshape(2, 2) for e in (piece.fine_edges, piece.model, place))

        def skeleton(box: Floats) -> Floats:
            # A lone horizontal stroke has no height to scale.
            return np.maximum(box[1] - box[0] - stems, 70)

        stretch = skeleton(new) / skeleton(old)
        habit = 0 if strictly else _HABIT * np.exp(-_HABIT_FADING * np.abs(new - old).sum() / 1000)
        goal = new + habit * (ours - old) * np.minimum(stretch, 1)
        scale = np.clip(skeleton(goal) / skeleton(ours), stretch / 1.3, stretch * 1.3)
        own = np.clip(
            np.where(np.isnan(piece.stems), stems, piece.stems), 0.6 * stems, 1.25 * stems
        )
        usual = stems * (place.thickness / study.guide_thickness) ** study.thinning
        weight = (place.thickness / piece.model.thickness) ** study.thinning
        weight *= (usual / (own * weight)) ** _EVENING
        return cls(piece, (ours - ours.mean(0)) * scale + goal.mean(0), own, weight)

    @cached_property
    def outline(self) -> Outline:
        scale, shift, growth = self._changes()
        outline = self.piece.outline.moved_to(self.piece.outline.points * scale + shift)
        return thickened(outline, growth, self.piece.room)

    @cached_property
    def edges(self) -> Edges:
        """The edges of `outline`, nearly, for much less work."""
        scale, shift, growth = self._changes()
        edges = self.piece.fine_edges.stretched(scale, shift)
        points = edges.points + edges.normals * growth / 2
        return Edges(points, edges.normals, edges.lengths, edges.groups)

    def nudged(self, moves: Floats) -> Outline:
        """The outline, with the sides of the box moved."""
        stretch = (moves[1] - moves[0]) / np.maximum(self.box[1] - self.box[0], 1)
        if np.abs(stretch * self.stems).max() > _UNSEEN:
            return replace(self, box=self.box + moves).outline
        points = self.outline.points
        return self.outline.moved_to(points + moves[0] + (points - self.box[0]) * stretch)

    def _changes(self) -> tuple[Floats, Floats, Floats]:
        low, high = self.piece.fine_edges.box.reshape(2, 2)
        scale = (self.box[1] - self.box[0]) / np.maximum(high - low, 1)
        return scale, self.box[0] - low * scale, self.stems * (self.weight - scale)
