"""Characters from start to end: each way of drawing in turn, the check, and the finish."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import islice

from zaozi.completion.assemble import Assembler
from zaozi.completion.candidate import Candidate, Drawer
from zaozi.completion.check import PASS_MARK
from zaozi.completion.finishing import Finisher
from zaozi.completion.fit import Fitter
from zaozi.completion.painting.audition import audition
from zaozi.completion.painting.drawer import PaintingDrawer, Touch
from zaozi.completion.painting.painter import Painter
from zaozi.completion.report import DrawnGlyph, Method
from zaozi.completion.samples import EM
from zaozi.completion.stock import Stock
from zaozi.completion.study import Study
from zaozi.completion.vgsn import TrainedVgsn, VgsnDrawer
from zaozi.fonts.sources import Region
from zaozi.glyphs.pixels import Grid
from zaozi.models import Model

METHODS = ("assemble", "paint", "fit")
_ONE_PIXEL, _PIXEL_DRAWINGS = 1.5, 4
_WORTH_WRITING = 400
"""With fewer samples, most glyphs lack a part, and the painter draws it better and faster."""


@dataclass(frozen=True)
class Workshop:
    """All that it takes to draw for one font. Another process gets it without the caches."""

    study: Study
    fitter: Fitter
    region: Region
    methods: frozenset[str]
    quadratic: bool
    model: Model | None
    """The painter, if painting is among the methods."""
    vgsn: TrainedVgsn | None = None

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def stock(self) -> Stock:
        return Stock(self.study, sharp=self.fitter.fits[0].radius == 0)

    @cached_property
    def touch(self) -> Touch | None:
        """What the painter does for this font. Every process comes to the same answer."""
        if not self._painter:
            return None
        suited = audition(self._painter, self.study, self.stock, self.fitter)
        return suited if "fit" in self.methods else replace(suited, repaints=True)

    @cached_property
    def _painter(self) -> Painter | None:
        return Painter(self.model, self.study, self.stock) if self.model else None

    @cached_property
    def _fitter(self) -> Fitter:
        return self.touch.fitter if self.touch else self.fitter

    @cached_property
    def _finisher(self) -> Finisher:
        return Finisher(self.study, self.region, self.quadratic)

    @cached_property
    def _drawers(self) -> list[Drawer]:
        """The ways of drawing that are checked, best first."""
        study, touch, painter = self.study, self.touch, self._painter
        drawers: list[Drawer] = []
        if "assemble" in self.methods:
            lender = self._fitter if self.methods & {"paint", "fit"} else None
            writes = not (touch and touch.repaints) or len(study.samples.chars) >= _WORTH_WRITING
            drawers.append(Assembler(study, self.stock, self.region, lender, writes=writes))
        if not (painter and touch and (touch.lays_out or touch.repaints)):
            return drawers
        return [
            PaintingDrawer(drafts, painter, touch, study, self.stock, self.region)
            for drafts in (*drawers, self._fitter)
        ]

    def draw(self, chars: Sequence[str]) -> list[DrawnGlyph | None]:
        """The best drawing of each. They all take one step, and then all the next."""
        grid = self.study.grid
        if grid and self.study.style.stems.max() < _ONE_PIXEL * grid.pitch:
            return [self._clearest(char, grid) for char in chars]
        drawn: dict[str, DrawnGlyph | None] = {}
        waiting = {char: self._steps(char) for char in chars}
        while waiting:
            for char, steps in list(waiting.items()):
                if (step := next(steps, False)) is not None:
                    drawn[char] = step if isinstance(step, DrawnGlyph) else None
                    del waiting[char]
        return [drawn[char] for char in chars]

    def drawings(self, char: str) -> Iterator[DrawnGlyph]:
        """Those that pass the check, the best first. A fitted one comes whatever it says."""
        return filter(None, self._steps(char))

    def _clearest(self, char: str, grid: Grid) -> DrawnGlyph | None:
        """Strokes one pixel wide that run together make a clot, which the check hardly sees."""
        samples = self.study.samples

        def clots(glyph: DrawnGlyph) -> int:
            return grid.clots(samples.plain(glyph.outline.scaled(EM / samples.reader.units_per_em)))

        few = islice(self.drawings(char), _PIXEL_DRAWINGS)
        return min(few, key=lambda glyph: clots(glyph) // 2, default=None)

    def _steps(self, char: str) -> Iterator[DrawnGlyph | None]:
        for candidate in self._candidates(char):
            glyph = candidate and self._finisher.glyph(char, candidate)
            yield glyph if glyph and glyph.certainty >= PASS_MARK else None
        for candidate in self._fitter.candidates(char) if "fit" in self.methods else ():
            glyph = self._finisher.glyph(char, candidate)
            yield glyph if glyph.outline or glyph.certainty >= PASS_MARK else None

    def _candidates(self, char: str) -> Iterator[Candidate | None]:
        advance = self.study.style.advance
        by_vgsn = VgsnDrawer(self.vgsn, advance).candidates(char) if self.vgsn else iter(())
        for candidate in (each for drawer in self._drawers for each in drawer.candidates(char)):
            # Only the font's own outlines come before a VGSN that the user has trained.
            if candidate and candidate.method != Method.ASSEMBLED:
                yield from by_vgsn
            if not candidate or candidate.method != Method.FITTED or "fit" in self.methods:
                yield candidate
        yield from by_vgsn
