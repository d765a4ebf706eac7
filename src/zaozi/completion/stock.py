"""Every component that the user's glyphs hold, and the search for the one that suits a place best.

The parts table says where a component is to be found. The instances are ranked on the guide
alone, and only the winners are cut out of the user's glyphs.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from zaozi.completion.check import are_twins
from zaozi.completion.donors import Donor, Piece
from zaozi.completion.guide import glyph_index
from zaozi.completion.likeness import Shape, cost_of_moving
from zaozi.completion.study import Study
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import match
from zaozi.glyphs.outline import Floats, Outline
from zaozi.hanzi.parts import parts_table

_COMPARED, MOST_COMPARED = 4, 16
"""How many instances are compared with the place at a time, and in all."""
_WORTH_COMPARING, _WORTH_CUTTING = 0.5, 0.08
_DAMAGE, _DOUBT = 0.3, 0.5
_MOST_POINTS = 2000
"""Cutting a glyph takes time and memory as the square of its points."""
_REGULARS, _IRREGULAR = 600, 0.2
"""A few samples are favoured as donors, so that a large font is not matched glyph by glyph."""
_MOST_CUT = 7
_WITNESSES = 2
_ALL_CHECKED = 200


class Slot(NamedTuple):
    """Some strokes of a guide glyph."""

    glyph: int
    strokes: int

    @classmethod
    def of(cls, row: int) -> Slot:
        """A row of the parts table."""
        return cls(int(parts_table().glyphs[row]), int(parts_table().strokes[row]))


Ranking = Sequence[tuple[float, Slot]]
"""Slots of the samples, each with the least that it could cost, cheapest first."""


@dataclass(frozen=True)
class Offer:
    """A piece for one part of a new glyph."""

    place: Slot
    piece: Piece
    donors: str
    """The samples that it came from; none if it was fitted."""
    cost: float
    origin: Slot | None = None
    """Where it was cut from, if from one place."""
    own_form: bool = False
    """Whether the font writes this component in a way of its own, unlike the guide."""


class Stock:
    """The components of the user's glyphs."""

    def __init__(self, study: Study, *, sharp: bool) -> None:
        """`sharp` says whether the font's corners are."""
        self._study, self.sharp, self._table = study, sharp, parts_table()
        self.suspects: set[str] = set()
        """The samples met so far that seem to show another character."""
        self.set_aside = 0
        """The guide glyph of a sample that is not to be used just now."""
        self._chars = {glyph_index(char, study.region): char for char in study.samples.chars}
        rows = np.flatnonzero(np.isin(self._table.glyphs, list(self._chars)))
        rows = rows[np.argsort(self._table.components[rows], kind="stable")]
        components, starts = np.unique(self._table.components[rows], return_index=True)
        self._rows = dict(zip(components.tolist(), np.split(rows, starts[1:]), strict=False))
        regulars = [glyph_index(char, study.region) for char in study.samples.evenly(_REGULARS)]
        self._surcharges = np.float32(_IRREGULAR) * ~np.isin(self._table.glyphs, regulars)
        self.model = lru_cache(maxsize=2048)(self._model)
        self._shape = lru_cache(maxsize=6144)(lambda slot: Shape(self.model(slot)))
        self._donor = lru_cache(maxsize=900)(self._matched)
        self._ranking = lru_cache(maxsize=1024)(
            lambda row: self._ranked(int(self._table.components[row]), self._table.boxes[row])
        )
        self._is_own_form = cache(self._agreed)

    @contextmanager
    def without(self, char: str) -> Iterator[None]:
        """Do without one sample for a while, so that it can be redrawn from the others."""
        self.set_aside = glyph_index(char, self._study.region)
        try:
            yield
        finally:
            self.set_aside = 0

    def char_of(self, glyph: int) -> str:
        """The sample for a guide glyph."""
        return self._chars[glyph]

    def sample(self, glyph: int) -> Outline:
        """The sample for a guide glyph, in guide space; empty if it is too intricate to use."""
        study, char = self._study, self._chars[glyph]
        # Dots take many points, which go when the dress comes off.
        outline_of = study.samples.outline if study.samples.dress else study.samples.reader.outline
        if len(outline_of(char).points) > _MOST_POINTS:
            return Outline.join([])
        return study.style.upright(study.samples, char)

    def instances(self, row: int) -> Ranking:
        """Where the samples have the component in a row of the parts table."""
        return [each for each in self._ranking(row) if each[1].glyph != self.set_aside]

    def best_for(self, row: int, limit: float, passed_over: Collection[Slot]) -> Offer | None:
        """The cheapest piece for a row of the parts table, if one costs less than `limit`."""
        usable = [(cost, slot) for cost, slot in self.instances(row) if slot not in passed_over]
        return self.best_of(usable, Slot.of(row), limit, int(self._table.components[row]))

    def best_of(
        self, ranking: Ranking, place: Slot, limit: float, component: int | None
    ) -> Offer | None:
        """The cheapest piece for a place. A `component` of None stands for a single stroke."""
        best, cuts = None, 0
        for start in range(0, len(ranking), _COMPARED):
            batch = ranking[start : start + _COMPARED]
            compared = sorted(
                (cost + self.cost_as(slot, place), slot)
                for cost, slot in batch
                if cost < min(limit, batch[0][0] + _WORTH_COMPARING)
            )
            for cost, slot in compared:
                if cost >= limit or cuts == _MOST_CUT:
                    break
                cuts += 1
                if not (piece := self._piece(slot)):
                    continue
                if component is None and np.count_nonzero(piece.outline.areas > 0) > 1:
                    continue
                cost += _DAMAGE * piece.damage + _DOUBT * min(max(piece.doubt - 0.1, 0), 1)
                own_form = piece.doubt >= 1
                if cost < limit and (not own_form or self._is_own_form(slot, component)):
                    best = Offer(place, piece, self._chars[slot.glyph], cost, slot, own_form)
                    limit = cost - _WORTH_CUTTING
            if best or cuts == _MOST_CUT:
                break
        return best

    def cost_as(self, slot: Slot, place: Slot) -> float:
        """How unlike two guide parts are; infinite if they are different forms."""
        return self._shape(slot).cost_as(self._shape(place))

    def rarest_component(self, char: str) -> int:
        """The scarcest of a character's components that the samples have at all."""
        rows = self._table.rows(glyph_index(char, self._study.region))
        held = [each for each in self._table.components[rows].tolist() if each in self._rows]
        return min(held, key=lambda component: len(self._rows[component]), default=0)

    def is_suspect(self, glyph: int) -> bool:
        """Whether a sample is known to be wrong. In a large font, it is not worth finding out."""
        if len(self._chars) > _ALL_CHECKED:
            return False
        self._donor(glyph)
        return self._chars[glyph] in self.suspects

    def examined(self) -> set[str]:
        """The suspects: among all the samples of a small font, or among those met so far."""
        return {
            char for glyph, char in self._chars.items() if self.is_suspect(glyph)
        } | self.suspects

    def _ranked(self, component: int, box: Floats) -> Ranking:
        rows = self._rows.get(component)
        if rows is None:
            return []
        costs = cost_of_moving(self._table.boxes[rows], box) + self._surcharges[rows]
        nearest = np.argsort(costs, kind="stable")[:MOST_COMPARED]
        slots = (
            self._table.glyphs[rows[nearest]].tolist(),
            self._table.strokes[rows[nearest]].tolist(),
        )
        return list(zip(costs[nearest].tolist(), map(Slot, *slots), strict=True))

    def _model(self, slot: Slot) -> Edges:
        return self._study.guide.strokes(slot.glyph).edges_of(slot.strokes)

    def _piece(self, slot: Slot) -> Piece | None:
        donor = self._donor(slot.glyph)
        return donor.piece(slot.strokes) if donor else None

    def _matched(self, glyph: int) -> Donor | None:
        if not (outline := self.sample(glyph)):
            return None
        donor = Donor(outline, self._study.guide.strokes(glyph), self._study, sharp=self.sharp)
        if donor.verdict.another_character:
            self.suspects.add(self._chars[glyph])
            return None
        return donor

    def _agreed(self, slot: Slot, component: int | None) -> bool:
        """Whether a piece that fails the check is just how this font writes the component.

        A bad cut or a wrong sample does not happen the same way in several other glyphs.
        """
        piece = self._piece(slot)
        if component is None or piece is None or not piece.is_clean:
            return False
        ranking = self._ranked(component, piece.model.box)
        others = [s for _, s in ranking if s.glyph not in (slot.glyph, self.set_aside)]
        agreeing = 0
        for other in others[: 2 * _WITNESSES + 1]:
            same_form = np.isfinite(self.cost_as(other, slot))
            if same_form and (witness := self._piece(other)) and witness.doubt > 0.5:
                agreeing += are_twins(match(witness.edges, piece.edges))
            if agreeing == _WITNESSES:
                return True
        return False
