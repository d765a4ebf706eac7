"""Painting as a way of drawing: it takes another way's candidates as its drafts."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace

from zaozi.completion.candidate import Candidate, Drawer
from zaozi.completion.fit import Fitter
from zaozi.completion.guide import glyph_index
from zaozi.completion.painting.painter import Painter
from zaozi.completion.painting.references import Collage
from zaozi.completion.painting.soundness import is_sound
from zaozi.completion.painting.views import Draft
from zaozi.completion.report import Method
from zaozi.completion.stock import Stock
from zaozi.completion.study import Study
from zaozi.fonts.sources import Region
from zaozi.glyphs.outline import Outline
from zaozi.hanzi.charsets import is_hanzi


@dataclass(frozen=True)
class Touch:
    """What the painter does to a font's drafts."""

    fitter: Fitter
    """With the source font that makes the best drafts first."""
    lays_out: bool
    """Whether it moves their strokes."""
    repaints: bool
    """Whether it repaints what a source font lent."""


@dataclass(frozen=True)
class PaintingDrawer:
    """Each of another drawer's candidates, as the painter leaves it."""

    drafts: Drawer
    painter: Painter
    touch: Touch
    study: Study
    stock: Stock
    region: Region

    def candidates(self, char: str) -> Iterator[Candidate | None]:
        glyph = glyph_index(char, self.region)
        if not (is_hanzi(char) and glyph):
            return
        used: set[int] = set()
        for candidate in filter(None, self.drafts.candidates(char)):
            # A draft that failed the check may have been misled, so the next has other references.
            draft, collage = yield from self._laid_out(candidate, glyph, used)
            painted = yield from self._repainted(candidate, draft, collage)
            if painted:
                yield painted
            is_last = candidate.method == Method.FITTED
            if is_last and self.touch.repaints and collage.glyphs:
                other = yield from self._laid_out(candidate, glyph, used)
                yield (yield from self._repainted(candidate, *other))
            if is_last or not painted:
                yield self._with(candidate, draft.outline, collage)

    def _laid_out(
        self, candidate: Candidate, glyph: int, used: set[int]
    ) -> Generator[None, None, tuple[Draft, Collage]]:
        yield
        collage, draft = self.painter.collage(glyph, used), Draft.of(candidate, self.study)
        used.update(collage.glyphs)
        yield
        return self.painter.laid_out(draft, collage) if self.touch.lays_out else draft, collage

    def _repainted(
        self, candidate: Candidate, draft: Draft, collage: Collage
    ) -> Generator[None, None, Candidate | None]:
        yield
        if not (self.touch.repaints and draft.has_lent):
            return None
        odds = self.painter.painted(draft, collage)
        yield
        if not is_sound(draft, odds):
            return None
        inked = self.painter.inking(draft, odds)
        yield
        painted = self._with(candidate, inked(), collage)
        return painted if draft.own_contours else replace(painted, method=Method.PAINTED)

    def _with(self, candidate: Candidate, outline: Outline, collage: Collage) -> Candidate:
        return replace(
            candidate,
            outline=outline.transformed(self.study.style.frame),
            references="".join(map(self.stock.char_of, dict.fromkeys(collage.glyphs))),
        )
