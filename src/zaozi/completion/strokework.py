"""Writing a component that no sample has, a stroke at a time, with strokes from the samples.

A Japanese font has no 车 or 钅, but it has every stroke in them. Each is laid where the guide's is.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from zaozi.completion.donors import Piece
from zaozi.completion.guide import glyph_index
from zaozi.completion.likeness import cost_of_moving
from zaozi.completion.setting import set_together
from zaozi.completion.stock import MOST_COMPARED, Offer, Slot, Stock
from zaozi.completion.study import Study
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import match
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.union import merged
from zaozi.hanzi.parts import parts_table

MOST_STROKES = 8
_DONORS = 150
_DEAREST_STROKE = 1.3
_MOST_CLOGGING = 0.035
_MOST_DOUBT, _SAME_FORM = 0.6, 0.3


class Strokework:
    """The strokes of the user's glyphs."""

    def __init__(self, study: Study, stock: Stock) -> None:
        self._study, self._stock = study, stock
        self._written = lru_cache(maxsize=2048)(self._write)

    def offer_for(self, row: int) -> Offer | None:
        """A row of the parts table, written with the font's own strokes, if it has them all.

        A component is written once for all the places of about one size, so that it looks the
        same in each: in the first of them that the table lists with the same form.
        """
        table, place = parts_table(), Slot.of(row)
        rows = np.flatnonzero(table.components == table.components[row])
        sizes = np.rint(4 * np.log(table.boxes[rows, 2:] - table.boxes[rows, :2] + 30))
        alike = map(Slot.of, rows[(sizes == sizes[rows == row]).all(1)][:3])
        same = (each for each in alike if self._stock.cost_as(each, place) < _SAME_FORM)
        offer = self._written(next(same, place), self._stock.set_aside)
        return offer and replace(offer, place=place)

    def _write(self, place: Slot, _set_aside: int) -> Offer | None:
        """`_set_aside` keeps what was written without a sample apart in the cache."""
        guide = self._study.guide.strokes(place.glyph)
        offers: list[Offer] = []
        for run in self._study.guide.joints(place.glyph).runs(place.strokes):
            found = [self._stroke_for(Slot(place.glyph, run))]
            if not found[0] and run.bit_count() > 1:
                arms = np.flatnonzero(guide.chosen(run)).tolist()
                found = [self._stroke_for(Slot(place.glyph, 1 << arm)) for arm in arms]
            if not all(found):
                return None
            offers += filter(None, found)
        outlines = set_together(self._study, self._stock, offers, strictly=True)
        if not outlines:
            return None
        apart, pattern = Outline.join(outlines), guide.outline_of(place.strokes)
        outline = merged(apart)
        excess = _clogging(apart, outline) - _MOST_CLOGGING
        if excess > 0 and excess > _clogging(pattern, merged(pattern)):
            return None
        edges = Edges.of(outline)
        doubt = self._study.check.verdict(match(guide.visible_of(place.strokes), edges)).doubt
        donors = "".join(dict.fromkeys(offer.donors for offer in offers))
        piece = Piece(outline, edges, self._stock.model(place), 0, doubt, 0)
        return Offer(place, piece, donors, _DEAREST_STROKE) if doubt < _MOST_DOUBT else None

    def _stroke_for(self, place: Slot) -> Offer | None:
        slots, boxes, bearings = self._pool
        model = self._stock.model(place)
        # Where a stroke stood matters little, so each is ranked as if it stood here already.
        shift = (model.box[:2] + model.box[2:] - boxes[:, :2] - boxes[:, 2:]) * 0.4
        costs = cost_of_moving(boxes + np.tile(shift, 2), model.box)
        order = np.argsort(costs + 2 * np.abs(bearings - _bearing(model)).sum(1), kind="stable")
        usable = (at for at in order if slots[at].glyph != self._stock.set_aside)
        ranking = [(float(costs[at]), slots[at]) for at in islice(usable, MOST_COMPARED)]
        return self._stock.best_of(ranking, place, _DEAREST_STROKE, component=None)

    @cached_property
    def _pool(self) -> tuple[list[Slot], Floats, Floats]:
        """The strokes of the simpler samples, where they are large and touch little."""
        study, table = self._study, parts_table()
        glyphs = [glyph_index(char, study.region) for char in study.samples.spread(4 * _DONORS)]
        wholes = {g: int(table.strokes[table.rows(g)[0]]) for g in glyphs if table.rows(g)}
        slots = [
            Slot(glyph, run)
            for glyph in sorted(wholes, key=wholes.__getitem__)[:_DONORS]
            for run in study.guide.joints(glyph).runs(wholes[glyph])
        ]
        models = [self._stock.model(slot) for slot in slots]
        boxes = np.array([model.box for model in models]).reshape(-1, 4)
        return slots, boxes, np.array([_bearing(model) for model in models]).reshape(-1, 4)


def _clogging(apart: Outline, together: Outline) -> float:
    """The share of the strokes' ink that lies on other strokes. Each counter adds a little."""
    counters = np.count_nonzero(together.areas < 0)
    return float(1 - together.areas.sum() / apart.areas.sum() + _MOST_CLOGGING * counters)


def _bearing(stroke: Edges) -> Floats:
    """Which way a stroke runs, and which corner of its box it bends through."""
    (nx, ny), shares = stroke.normals.T, stroke.lengths / stroke.lengths.sum()
    low, high = stroke.box.reshape(2, 2)
    bend = (2 * stroke.centre - low - high) / (high - low + 60)
    return np.array([shares @ (nx * nx), shares @ (2 * nx * ny), *bend])
