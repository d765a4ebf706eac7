"""One character from start to end: each way of drawing in turn, the check, and the finish."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from zaozi.completion.assemble import Assembler
from zaozi.completion.candidate import Candidate, Drawer, OwnForms
from zaozi.completion.check import PASS_MARK
from zaozi.completion.fit import Fitter
from zaozi.completion.guide import glyph_index
from zaozi.completion.report import DrawnGlyph, Method
from zaozi.completion.samples import EM
from zaozi.completion.stock import Stock
from zaozi.completion.study import Study
from zaozi.fonts.sources import Region
from zaozi.glyphs.clean import finished
from zaozi.glyphs.outline import Outline
from zaozi.hanzi.charsets import is_hanzi

METHODS = ("assemble", "fit")


@dataclass(frozen=True)
class Workshop:
    """All that it takes to draw for one font. It can be sent to another process before use."""

    study: Study
    fitter: Fitter
    region: Region
    methods: frozenset[str]
    quadratic: bool

    @cached_property
    def stock(self) -> Stock:
        return Stock(self.study, sharp=self.fitter.fits[0].radius == 0)

    @cached_property
    def _drawers(self) -> list[Drawer]:
        fitter = self.fitter if "fit" in self.methods else None
        drawers: list[Drawer] = [fitter] if fitter else []
        if "assemble" in self.methods:
            drawers.insert(0, Assembler(self.study, self.stock, self.region, fitter))
        return drawers

    def draw(self, char: str) -> DrawnGlyph | None:
        """The first drawing that passes the check. A fitted one is taken whatever it says."""
        units = self.study.samples.reader.units_per_em
        for candidate in self._candidates(char):
            outline = candidate.outline.scaled(units / EM)
            outline = finished(outline, quadratic=self.quadratic, units_per_em=units)
            sure = self._certainty(char, outline.scaled(EM / units), candidate.own_forms)
            if sure >= PASS_MARK or (candidate.method == Method.FITTED and outline):
                return DrawnGlyph(
                    char,
                    outline,
                    round(candidate.advance * units / EM),
                    candidate.method,
                    candidate.ingredients,
                    candidate.source.name if candidate.source else None,
                    sure,
                )
        return None

    def _candidates(self, char: str) -> Iterator[Candidate]:
        for drawer in self._drawers:
            yield from drawer.candidates(char)

    def _certainty(self, char: str, outline: Outline, own_forms: OwnForms) -> float:
        if not outline:
            return float(char.isspace())
        if not (is_hanzi(char) and glyph_index(char, self.region)):
            # Only fitting draws these, and there is no guide to compare with.
            return 1.0
        upright = outline.transformed(self.study.style.frame.inverse())
        return self.study.judge(upright, char, self.region, own_forms).certainty
