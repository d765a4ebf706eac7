"""Every component that the user's glyphs hold, and the search for the one that suits a place best.

The parts table says where a component is to be found. Which instance is best is settled on the
guide alone, where donor and target are drawn by one hand and can be compared stroke by stroke.
Only the winners are cut out of the user's glyphs.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from zaozi.completion.donors import Donor, Piece
from zaozi.completion.guide import glyph_index
from zaozi.completion.study import Study
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import alignment, closeness
from zaozi.glyphs.outline import Floats
from zaozi.hanzi.parts import parts_table

_COMPARED, _CUT = 6, 4
"""How many instances are compared with the place, and how many may be cut out for it."""
_MOST_STRETCH = 0.95
"""In natural logarithms of width and height."""
_WORST_STROKE = 62.0
"""How far a stroke may lie from its twin before the two are different forms."""
_DONOR_DOUBT, _PIECE_DOUBT = 2.0, 1.3
_SHRINK, _GROW, _MOVE, _SHAPE, _DAMAGE, _DOUBT = 1.0, 1.6, 0.6, 0.025, 0.25, 0.25


@dataclass(frozen=True)
class Offer:
    """A piece for one part of a new glyph."""

    row: int
    """The part, in the parts table."""
    piece: Piece
    donor: str | None
    cost: float


class Stock:
    """The components of the user's glyphs."""

    def __init__(self, study: Study, *, sharp: bool) -> None:
        """`sharp` says whether the font's corners are."""
        self._study, self.sharp, self._table = study, sharp, parts_table()
        self.suspects: set[str] = set()
        """The samples met so far that seem to show another character."""
        self._chars = {glyph_index(char, study.region): char for char in study.samples.chars}
        owned = np.zeros(1 << 16, bool)
        owned[list(self._chars)] = True
        rows = np.flatnonzero(owned[self._table.glyphs])
        self._rows = rows[np.argsort(self._table.components[rows], kind="stable")]
        self._components = self._table.components[self._rows]
        self.donor = lru_cache(maxsize=2048)(self._donor)
        self.model = lru_cache(maxsize=8192)(self._model)

    def best_for(self, row: int, limit: float, passed_over: set[Piece]) -> Offer | None:
        """The cheapest piece for a part, if one costs less than `limit`."""
        table = self._table
        component = table.components[row]
        rows = self._rows[slice(*np.searchsorted(self._components, [component, component + 1]))]
        if not len(rows):
            return None
        costs = _cost_of_moving(table.boxes[rows], table.boxes[row])
        nearest = np.argsort(costs, kind="stable")
        best = None
        for batch in (nearest[:_COMPARED], nearest[_COMPARED : 3 * _COMPARED]):
            ranked = sorted(
                (costs[at] + _unlikeness(self.model(rows[at]), self.model(row)), rows[at])
                for at in batch
                if costs[at] < limit
            )
            for cost, other in ranked[:_CUT]:
                if cost >= limit:
                    break
                char = self._chars[table.glyphs[other]]
                donor = self.donor(char)
                piece = donor.doubt < _DONOR_DOUBT and donor.piece(int(table.strokes[other]))
                if piece and piece.doubt < _PIECE_DOUBT and piece not in passed_over:
                    cost += _DAMAGE * piece.damage + _DOUBT * max(piece.doubt - 0.3, 0)
                    if cost < limit:
                        best, limit = Offer(row, piece, char, cost), cost - 0.03
            if best:
                break
        return best

    def examined(self) -> set[str]:
        """The suspects among all the samples."""
        return {char for char in self._chars.values() if self.donor(char).doubt >= _DONOR_DOUBT}

    def _donor(self, char: str) -> Donor:
        study = self._study
        guide = study.guide.strokes(glyph_index(char, study.region))
        donor = Donor(study.style.upright(study.samples, char), guide, study, sharp=self.sharp)
        if donor.doubt >= _DONOR_DOUBT:
            self.suspects.add(char)
        return donor

    def _model(self, row: int) -> Edges:
        """The guide's strokes for a part."""
        strokes = self._study.guide.strokes(int(self._table.glyphs[row]))
        return strokes.edges_of(int(self._table.strokes[row]))


def _cost_of_moving(boxes: Floats, box: Floats) -> Floats:
    """How much parts would suffer from being moved out of `boxes` into `box`."""
    stretch = np.log((box[2:] - box[:2] + 30) / (boxes[:, 2:] - boxes[:, :2] + 30))
    squeeze = np.abs(stretch[:, 0] - stretch[:, 1])
    travel = np.abs(boxes[:, :2] + boxes[:, 2:] - box[:2] - box[2:]).sum(1) / 2000
    scaling = np.maximum(_GROW * stretch, -_SHRINK * stretch).sum(1) / 2 + squeeze / 2
    cost = scaling + scaling**2 + _MOVE * travel
    return np.where(np.maximum(np.abs(stretch).max(1), squeeze) < _MOST_STRETCH, cost, np.inf)


def _unlikeness(first: Edges, second: Edges) -> float:
    """How far apart two guide parts are, given one box; infinite if they are different forms."""
    first = first.stretched(*alignment(first, second))
    near = closeness(*(np.hstack([each.points, 45 * each.normals]) for each in (first, second)))
    total = 0.0
    for edges, axis in ((first, 1), (second, 0)):
        distances = np.sqrt(np.maximum(-2 * near.max(axis), 0))
        by_stroke = np.bincount(edges.groups, distances) / np.maximum(np.bincount(edges.groups), 1)
        if by_stroke.max() > _WORST_STROKE:
            return np.inf
        total += distances.mean() / 2
    # Two samplings of one shape are this far apart already.
    return _SHAPE * max(total - 10, 0)
