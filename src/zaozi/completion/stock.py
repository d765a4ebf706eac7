"""Every component that the user's glyphs hold, and the search for the one that suits a place best.

The parts table says where a component is to be found. Which instance is best is settled on the
guide alone, where donor and target are drawn by one hand and can be compared stroke by stroke.
Only the winners are cut out of the user's glyphs.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from zaozi.completion.check import are_twins
from zaozi.completion.donors import Donor, Piece
from zaozi.completion.guide import glyph_index
from zaozi.completion.study import Study
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import closeness, match
from zaozi.glyphs.outline import Floats
from zaozi.hanzi.parts import parts_table

_COMPARED, _MOST_COMPARED = 5, 15
"""How many instances are compared with the place at a time, and in all."""
_WORTH_COMPARING, _WORTH_CUTTING = 0.5, 0.08
_FACING = 45
_MOST_STRETCH = 0.95
"""In natural logarithms of width and height."""
_WORST_STROKE = 62.0
"""How far a stroke may lie from its twin before the two are different forms."""
_WITNESSES, _CLEAN_CUT = 2, 0.6
_SHRINK, _GROW, _MOVE, _SHAPE, _DAMAGE, _DOUBT = 1.0, 1.6, 0.6, 0.04, 0.3, 0.5


@dataclass(frozen=True)
class Offer:
    """A piece for one part of a new glyph."""

    row: int
    """The part, in the parts table."""
    piece: Piece
    donor: str | None
    cost: float
    own_form: bool = False
    """Whether the font writes this component in a way of its own, unlike the guide."""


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
        rows = rows[np.argsort(self._table.components[rows], kind="stable")]
        components, starts = np.unique(self._table.components[rows], return_index=True)
        self._rows = dict(zip(components.tolist(), np.split(rows, starts[1:]), strict=False))
        self._shape = lru_cache(maxsize=8192)(lambda row: _Shape(self.model(row)))
        self.donor = lru_cache(maxsize=2048)(self._donor)
        self._is_own_form = cache(self._agreed)
        self.model = lru_cache(maxsize=8192)(self._model)

    def best_for(self, row: int, limit: float, passed_over: set[Piece]) -> Offer | None:
        """The cheapest piece for a part, if one costs less than `limit`."""
        table = self._table
        rows = self._rows.get(int(table.components[row]))
        if rows is None:
            return None
        costs = _cost_of_moving(table.boxes[rows], table.boxes[row])
        nearest = np.argsort(costs, kind="stable")[:_MOST_COMPARED]
        waiting = list(zip(costs[nearest].tolist(), rows[nearest].tolist(), strict=True))
        best = None
        while waiting and not best:
            batch, waiting = waiting[:_COMPARED], waiting[_COMPARED:]
            ranked = sorted(
                (cost + _unlikeness(self._shape(other), self._shape(row)), other)
                for cost, other in batch
                if cost < min(limit, batch[0][0] + _WORTH_COMPARING)
            )
            for cost, other in ranked:
                if cost >= limit:
                    break
                piece = self._piece(other)
                if piece is None or piece in passed_over:
                    continue
                own_form = piece.doubt >= 1
                cost += _DAMAGE * piece.damage + _DOUBT * min(max(piece.doubt - 0.1, 0), 1)
                if cost < limit and (not own_form or self._is_own_form(other)):
                    best = Offer(row, piece, self._chars[table.glyphs[other]], cost, own_form)
                    limit = cost - _WORTH_CUTTING
        return best

    def rarest_component(self, char: str) -> int:
        """The scarcest of a character's components that the samples have at all."""
        rows = self._table.rows(glyph_index(char, self._study.region))
        held = [each for each in self._table.components[rows].tolist() if each in self._rows]
        return min(held, key=lambda component: len(self._rows[component]), default=0)

    def examined(self) -> set[str]:
        """The suspects among all the samples."""
        for char in self._chars.values():
            self.donor(char)
        return self.suspects

    def _piece(self, row: int) -> Piece | None:
        char = self._chars[self._table.glyphs[row]]
        donor = self.donor(char)
        return None if char in self.suspects else donor.piece(int(self._table.strokes[row]))

    def _agreed(self, row: int) -> bool:
        """Whether a piece that fails the check is just how this font writes the component.

        A bad cut or a wrong sample does not happen the same way in several other glyphs.
        """
        table, piece = self._table, self._piece(row)
        rows = self._rows[int(table.components[row])]
        rows = rows[table.glyphs[rows] != table.glyphs[row]]
        if piece is None or piece.damage > _CLEAN_CUT or len(rows) < _WITNESSES:
            return False
        nearest = np.argsort(_cost_of_moving(table.boxes[rows], table.boxes[row]), kind="stable")
        agreeing = 0
        for other in rows[nearest[: _WITNESSES + 1]].tolist():
            witness = self._piece(other)
            same_form = np.isfinite(_unlikeness(self._shape(other), self._shape(row)))
            if witness and same_form and witness.doubt > 0.5:
                agreeing += are_twins(match(witness.edges, piece.edges))
        return agreeing >= _WITNESSES

    def _donor(self, char: str) -> Donor:
        study = self._study
        guide = study.guide.strokes(glyph_index(char, study.region))
        donor = Donor(study.style.upright(study.samples, char), guide, study, sharp=self.sharp)
        if donor.verdict.another_character:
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


class _Shape:
    """A guide part, ready to be compared with others."""

    def __init__(self, edges: Edges) -> None:
        low, high = edges.box.reshape(2, 2)
        # The margin keeps a lone horizontal stroke from being stretched to match a thicker one.
        self.size = high - low + 60
        self.features = np.hstack([edges.points - (low + high) / 2, _FACING * edges.normals])
        self.groups = np.unique(edges.groups, return_inverse=True)[1]
        self.counts = np.bincount(self.groups)


def _unlikeness(first: _Shape, second: _Shape) -> float:
    """How far apart two guide parts are, given one box; infinite if they are different forms."""
    near = closeness(first.features * (*second.size / first.size, 1, 1), second.features)
    # With a stroke more or less, only a close likeness shows that one was merely drawn in two.
    worst = _WORST_STROKE * (1 if len(first.counts) == len(second.counts) else 0.7)
    total = 0.0
    for shape, axis in ((first, 1), (second, 0)):
        by_stroke = np.bincount(shape.groups, np.sqrt(np.abs(2 * near.max(axis))))
        if (by_stroke > worst * shape.counts).any():
            return np.inf
        total += by_stroke.sum() / len(shape.groups) / 2
    # Two samplings of one shape are this far apart already.
    return _SHAPE * max(total - 10, 0)
