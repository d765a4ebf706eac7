"""From a candidate to a glyph: on the font's grid, clean, checked, and in its dress."""

from __future__ import annotations

from dataclasses import dataclass, replace

from zaozi.completion.candidate import Candidate, OwnForms
from zaozi.completion.guide import has_guide
from zaozi.completion.report import DrawnGlyph
from zaozi.completion.samples import EM
from zaozi.completion.study import Study
from zaozi.fonts.sources import Region
from zaozi.glyphs.clean import finished
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.pixels import Grid
from zaozi.hanzi.charsets import is_hanzi


@dataclass(frozen=True)
class Finisher:
    study: Study
    region: Region
    quadratic: bool

    def glyph(self, char: str, candidate: Candidate) -> DrawnGlyph:
        units = self.study.samples.reader.units_per_em
        if grid := self.study.grid:
            candidate = _on_grid(candidate, grid, is_hanzi=is_hanzi(char))
        outline = self._stored(candidate.outline)
        plain, dress = outline.scaled(EM / units), self.study.samples.dress
        if dress and plain:
            outline = self._stored(dress.on(plain))
        return DrawnGlyph(
            char,
            outline,
            round(candidate.advance * units / EM),
            candidate.method,
            candidate.ingredients,
            candidate.source.name if candidate.source else None,
            self._certainty(char, plain, candidate.own_forms),
            candidate.references,
        )

    def _stored(self, outline: Outline) -> Outline:
        units = self.study.samples.reader.units_per_em
        return finished(outline.scaled(units / EM), quadratic=self.quadratic, units_per_em=units)

    def _certainty(self, char: str, outline: Outline, own_forms: OwnForms) -> float:
        if not outline:
            return float(char.isspace())
        if not has_guide(char, self.region):
            # Only fitting draws these, and there is no guide to compare with.
            return 1.0
        upright = outline.transformed(self.study.style.frame.inverse())
        return self.study.judge(upright, char, self.region, own_forms).certainty


def _on_grid(candidate: Candidate, grid: Grid, *, is_hanzi: bool) -> Candidate:
    pixels = round(candidate.advance / grid.pitch)
    # Some fonts' pixels do not divide their em, and a full-width glyph keeps their advance.
    advance = candidate.advance if candidate.advance > 0.8 * EM else pixels * grid.pitch
    outline = grid.snapped(candidate.outline, is_hanzi=is_hanzi)
    return replace(candidate, outline=outline, advance=advance)
