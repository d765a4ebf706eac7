"""Assembling a character from the font's own outlines: 炒 is the 火 of 炊 and the 少 of 妙.

A part is taken whole from the stock, or else divided and each half sought in turn; one that no
sample has is fitted. Of all the ways to do that, the one that harms the pieces least comes first.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

import numpy as np

from zaozi.completion.candidate import Candidate
from zaozi.completion.donors import Donor, Piece
from zaozi.completion.fit import Fitter
from zaozi.completion.guide import glyph_index
from zaozi.completion.placing import Placement
from zaozi.completion.spacing import spaced, wanted_gaps
from zaozi.completion.report import Ingredient, Method
from zaozi.completion.stock import Offer, Stock
from zaozi.completion.study import Study
from zaozi.fonts.sources import Region
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Outline
from zaozi.hanzi.parts import parts_table

_EACH_PIECE, _EACH_JOINT = 0.22, 0.5
_GOOD_PIECE, _DEAREST_PIECE = _EACH_PIECE + 0.12, 1.8
_FITTED, _EACH_FITTED = 4.0, 1.0
_ATTEMPTS = 3

Plan = tuple[float, dict[int, Offer | None]]
"""A cost, and for each set of strokes its piece, or None where it is to be fitted."""


class Assembler:
    """Draws hanzi from the parts of the samples."""

    def __init__(self, study: Study, stock: Stock, region: Region, fitter: Fitter | None) -> None:
        """`fitter`, if given, supplies the strokes that no sample has."""
        self.study, self.stock, self.region, self.fitter = study, stock, region, fitter

    def candidates(self, char: str) -> Iterator[Candidate]:
        """Assemblies of `char`, best first. Each does without the weakest piece of the last."""
        table, glyph = parts_table(), glyph_index(char, self.region)
        if not table.rows(glyph):
            return
        assembly = _Assembly(self, char, glyph)
        for _ in range(_ATTEMPTS):
            offers = assembly.choose()
            own = [offer for offer in offers if offer.donor]
            if not own:
                return
            if outlines := assembly.build(offers):
                mixed = len(own) < len(offers)
                yield Candidate(
                    Outline.join(outlines).transformed(self.study.style.frame),
                    self.study.style.advance,
                    Method.MIXED if mixed else Method.ASSEMBLED,
                    tuple(Ingredient(table.name(offer.row), offer.donor) for offer in offers),
                    assembly.fit.pattern.source if mixed and assembly.fit else None,
                    tuple(
                        (int(table.strokes[offer.row]), outline)
                        for offer, outline in zip(offers, outlines, strict=True)
                        if offer.own_form
                    ),
                )
            assembly.pass_over(max(own, key=_weakness))


def _weakness(offer: Offer) -> float:
    return offer.cost + (0 if offer.own_form else offer.piece.doubt)


class _Assembly:
    """The search for one character's pieces."""

    def __init__(self, assembler: Assembler, char: str, glyph: int) -> None:
        self._study, self._stock, self._fitter = assembler.study, assembler.stock, assembler.fitter
        self._char, self._guide = char, self._study.guide.strokes(glyph)
        self.fit = self._fitter and self._fitter.fit_for(char)
        table = parts_table()
        self._row_of = {int(table.strokes[row]): row for row in table.rows(glyph)}
        self._whole = max(self._row_of)
        self._offers: dict[int, Offer | None] = {}
        self._sought: dict[int, float] = {}
        self._passed_over: set[Piece] = set()
        self._unfittable: set[int] = set()

    def choose(self) -> list[Offer]:
        """The pieces of the cheapest plan; none if it has nothing of the user's."""
        while True:
            _, plan = self._plan(self._whole, np.inf)
            if not any(plan.values()):
                return []
            offers = {strokes: offer or self._fitted(strokes) for strokes, offer in plan.items()}
            if all(offers.values()):
                return sorted(filter(None, offers.values()), key=lambda offer: offer.row)
            self._unfittable.update(strokes for strokes, offer in offers.items() if not offer)

    def pass_over(self, offer: Offer) -> None:
        self._passed_over.add(offer.piece)
        del self._offers[offer.row], self._sought[offer.row]

    def _plan(self, strokes: int, limit: float) -> Plan:
        """The cheapest way to draw some strokes. Ways that cost `limit` or more may be missed."""
        row = self._row_of[strokes]
        share = len(self._stock.model(row)) / len(self._guide.edges)
        dearest = min(_DEAREST_PIECE, (limit - _EACH_PIECE) / share**0.5)
        if not self._offers.get(row) and dearest > self._sought.get(row, 0):
            self._offers[row] = self._stock.best_for(row, dearest, self._passed_over)
            self._sought[row] = dearest
        best: Plan = (np.inf, {})
        if self.fit and strokes not in self._unfittable:
            best = (_FITTED * share + _EACH_FITTED, {strokes: None})
        # A flaw counts for more in a large part.
        if (offer := self._offers.get(row)) and (
            cost := offer.cost * share**0.5 + _EACH_PIECE
        ) < best[0]:
            best = (cost, {strokes: offer})
        for half in self._row_of:
            other = strokes ^ half
            if half & strokes != half or half > other or other not in self._row_of:
                continue
            limit = min(limit, best[0])
            if limit <= 2 * _GOOD_PIECE:
                break
            cost = _EACH_JOINT * self._guide.joints(half, other)
            if cost + 2 * _GOOD_PIECE >= limit:
                continue
            first = self._plan(half, limit - cost - _GOOD_PIECE)
            if cost + first[0] + _GOOD_PIECE < limit:
                second = self._plan(other, limit - cost - first[0])
                if (cost := cost + first[0] + second[0]) < best[0]:
                    best = (cost, first[1] | second[1])
        return best

    def _fitted(self, strokes: int) -> Offer | None:
        row, piece = self._row_of[strokes], None
        if self._fitter and (outline := self._fitter.part(self._char, strokes)):
            piece = Piece(outline, Edges.of(outline), self._stock.model(row), 0, 0, 0)
        elif self._fitted_glyph:
            piece = self._fitted_glyph.piece(strokes)
        return Offer(row, piece, None, 0) if piece and piece.doubt < 1 else None

    @cached_property
    def _fitted_glyph(self) -> Donor | None:
        if not self.fit:
            return None
        outline = self.fit.hanzi(self.fit.pattern.outline(self._char))
        return Donor(outline, self._guide, self._study, sharp=self._stock.sharp)

    def build(self, offers: list[Offer]) -> list[Outline] | None:
        """The pieces set in their places, unless they cannot be kept from colliding."""
        stems = self._study.style.stems
        pieces = [offer.piece for offer in offers]
        places = [self._stock.model(offer.row) for offer in offers]
        placements = [Placement.of(*pair, stems) for pair in zip(pieces, places, strict=True)]
        strokes = [int(parts_table().strokes[offer.row]) for offer in offers]
        pairs = combinations(range(len(offers)), 2)
        joined = {(a, b) for a, b in pairs if self._guide.joints(strokes[a], strokes[b])}
        return spaced(placements, wanted_gaps(pieces, places, joined, stems.min()))
