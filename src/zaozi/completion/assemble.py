"""Assembling a character from the font's own outlines: 炒 is the 火 of 炊 and the 少 of 妙.

A part is taken whole from the stock, or else divided and each half sought in turn. One that no
sample has is written stroke by stroke, or fitted. Of all the ways to do that, the one that harms
the pieces least comes first.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from zaozi.completion.candidate import Candidate
from zaozi.completion.donors import Donor, Piece
from zaozi.completion.fit import Fitter
from zaozi.completion.guide import glyph_index
from zaozi.completion.report import Ingredient, Method
from zaozi.completion.setting import set_together
from zaozi.completion.stock import Offer, Slot, Stock
from zaozi.completion.strokework import MOST_STROKES, Strokework
from zaozi.completion.study import Study
from zaozi.fonts.sources import Region
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Outline
from zaozi.hanzi.parts import parts_table

_EACH_PIECE, _EACH_JOINT = 0.22, 0.5
_CORNER = 1.2
"""A corner made of two pieces shows a notch, where a stroke that ends in another hides its end."""
_GOOD_PIECE, _DEAREST_PIECE = _EACH_PIECE + 0.12, 1.65
_LACKING, _EACH_LACKING = 4.0, 1.0
"""The cost of a part that no sample has: for its share of the glyph, and for being one at all."""
_CLOSE_FIT = 0.11
"""With less misfit than this, a fitted part looks better than one written stroke by stroke."""
_ATTEMPTS = 3

Plan = tuple[float, dict[int, Offer | None]]
"""A cost, and for each set of strokes its piece, or None where the samples lack one."""


class Assembler:
    """Draws hanzi from the parts of the samples."""

    def __init__(
        self, study: Study, stock: Stock, region: Region, fitter: Fitter | None, *, writes: bool
    ) -> None:
        """A part that no sample has is written by strokes if it `writes`, or left to `fitter`."""
        self.study, self.stock, self.region, self.fitter = study, stock, region, fitter
        self.strokework = Strokework(study, stock) if writes and not study.has_rails else None

    def candidates(self, char: str) -> Iterator[Candidate]:
        """Assemblies of `char`, best first. Each does without the weakest piece of the last."""
        glyph = glyph_index(char, self.region)
        if not parts_table().rows(glyph):
            return
        search = _Search(self, char, glyph)
        for _ in range(_ATTEMPTS):
            offers = search.cheapest()
            own = [offer for offer in offers if offer.donors]
            if not own:
                return
            if outlines := set_together(self.study, self.stock, offers):
                mixed = len(own) < len(offers)
                kept = [each for each, offer in zip(outlines, offers, strict=True) if offer.donors]
                lent = [each for each in outlines if each not in kept]
                yield Candidate(
                    Outline.join(kept + lent).transformed(self.study.style.frame),
                    self.study.style.advance,
                    Method.MIXED if mixed else Method.ASSEMBLED,
                    tuple(
                        Ingredient(search.name_of(offer), donor)
                        for offer in offers
                        for donor in offer.donors or [None]
                    ),
                    search.fit.pattern.source if mixed and search.fit else None,
                    tuple(
                        (offer.place.strokes, outline)
                        for offer, outline in zip(offers, outlines, strict=True)
                        if offer.own_form
                    ),
                    sum(len(outline.stops) for outline in kept),
                )
            search.pass_over(max(own, key=_weakness))


def _weakness(offer: Offer) -> float:
    return offer.cost + (0 if offer.own_form else offer.piece.doubt)


class _Search:
    """The search for one character's pieces. Its parts are known by their sets of strokes."""

    def __init__(self, assembler: Assembler, char: str, glyph: int) -> None:
        self._assembler, self._stock = assembler, assembler.stock
        self._char, self._glyph, self._guide = char, glyph, assembler.study.guide.strokes(glyph)
        self.fit = assembler.fitter and assembler.fitter.fit_for(char)
        close_fit = self.fit and self.fit.misfit <= _CLOSE_FIT
        self._strokework = None if close_fit else assembler.strokework
        table = parts_table()
        self._row_of = {int(table.strokes[row]): row for row in table.rows(glyph)}
        self._whole = max(self._row_of)
        self._found: dict[int, Offer | None] = {}
        self._sought_below: dict[int, float] = {}
        self._made: dict[int, Offer | None] = {}
        self._passed_over: set[Slot] = set()

    def name_of(self, offer: Offer) -> str:
        return parts_table().name(self._row_of[offer.place.strokes])

    def cheapest(self) -> list[Offer]:
        """The pieces of the cheapest plan, in the order of the description; none if none works."""
        while True:
            _, plan = self._plan(self._whole, np.inf)
            for strokes, offer in plan.items():
                if not offer and strokes not in self._made:
                    self._made[strokes] = self._written(strokes) or self._fitted(strokes)
            if (
                self.fit
                and list(plan) == [self._whole]
                and not (plan[self._whole] or self._made[self._whole])
            ):
                # Fitting the whole character would be cheapest, and that is not assembly.
                return []
            offers = [
                plan[each] or self._made[each]
                for each in sorted(plan, key=self._row_of.__getitem__)
            ]
            if all(offers):
                return list(filter(None, offers))

    def pass_over(self, offer: Offer) -> None:
        """Do without a piece from now on."""
        strokes = offer.place.strokes
        if offer.origin:
            self._passed_over.add(offer.origin)
            del self._found[strokes], self._sought_below[strokes]
        else:
            self._made[strokes] = self._fitted(strokes)

    def _plan(self, strokes: int, limit: float) -> Plan:
        """The cheapest way to draw some strokes. Ways that cost `limit` or more may be missed."""
        share = len(self._stock.model(Slot(self._glyph, strokes))) / len(self._guide.edges)
        best: Plan = (np.inf, {})
        if self._made.get(strokes, True) or (self.fit and strokes == self._whole):
            # A part too large to write costs more than its halves, which may be written.
            parts = 3 if self._strokework and strokes.bit_count() > MOST_STROKES else 1
            best = (_LACKING * share + _EACH_LACKING * parts, {strokes: None})
        # A flaw counts for more in a large part.
        if offer := self._from_stock(strokes, (limit - _EACH_PIECE) / share**0.5):
            best = (offer.cost * share**0.5 + _EACH_PIECE, {strokes: offer})
        for half in self._row_of:
            other, limit = strokes ^ half, min(limit, best[0])
            if half & strokes != half or half > other or other not in self._row_of:
                continue
            if limit <= 2 * _GOOD_PIECE:
                break
            cost = self._cost_of_dividing(half, other)
            if cost + 2 * _GOOD_PIECE >= limit:
                continue
            first = self._plan(half, limit - cost - _GOOD_PIECE)
            if cost + first[0] + _GOOD_PIECE < limit:
                second = self._plan(other, limit - cost - first[0])
                if (cost := cost + first[0] + second[0]) < best[0]:
                    best = (cost, first[1] | second[1])
        return best

    def _cost_of_dividing(self, first: int, second: int) -> float:
        joints = self._assembler.study.guide.joints(self._glyph)
        count = joints.count(first, second)
        return _EACH_JOINT * count + _CORNER * bool(count and joints.make_corner(first, second))

    def _from_stock(self, strokes: int, limit: float) -> Offer | None:
        limit = min(limit, _DEAREST_PIECE)
        if not self._found.get(strokes) and limit > self._sought_below.get(strokes, 0):
            row = self._row_of[strokes]
            self._found[strokes] = self._stock.best_for(row, limit, self._passed_over)
            self._sought_below[strokes] = limit
        return self._found.get(strokes)

    def _written(self, strokes: int) -> Offer | None:
        if not self._strokework or strokes.bit_count() > MOST_STROKES:
            return None
        return self._strokework.offer_for(self._row_of[strokes])

    def _fitted(self, strokes: int) -> Offer | None:
        fitter, place = self._assembler.fitter, Slot(self._glyph, strokes)
        piece: Piece | None
        if not (fitter and self.fit) or strokes == self._whole:
            return None
        if outline := fitter.part(self._char, strokes):
            piece = Piece(outline, Edges.of(outline), self._stock.model(place), 0, 0, 0)
        elif piece := self._fitted_glyph.piece(strokes):
            piece = replace(piece, outline=self.fit.finished(piece.outline))
        if piece is None or (piece.doubt >= 1 and not piece.is_clean):
            return None
        has_rails = self._assembler.study.has_rails
        # A source font has the right strokes, even where it shapes them unlike the guide.
        return Offer(place, piece, "", 0, own_form=piece.doubt >= 1 or has_rails)

    @cached_property
    def _fitted_glyph(self) -> Donor:
        assert self.fit
        outline = self.fit.proportioned(self.fit.pattern.outline(self._char))
        return Donor(outline, self._guide, self._assembler.study, sharp=self._stock.sharp)
