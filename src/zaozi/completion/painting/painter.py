"""Running the networks for one font."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from zaozi.completion.guide import glyph_index
from zaozi.completion.painting.inking import repainted
from zaozi.completion.painting.references import Collage, References
from zaozi.completion.painting.soundness import steadied
from zaozi.completion.painting.views import Draft, brush_view, layout_view, sample_view
from zaozi.completion.stock import Stock
from zaozi.completion.study import Study
from zaozi.glyphs.outline import Floats, Outline
from zaozi.models import Model, Network


@dataclass
class _Batch:
    paintings: list[tuple[Draft, Floats]] = field(default_factory=list)
    outlines: list[Outline] = field(default_factory=list)


class Painter:
    """Moves and repaints drafts in the manner of a font's samples."""

    def __init__(self, model: Model, study: Study, stock: Stock) -> None:
        self._model, self._study, self._stock = model, study, stock
        self._layout, self._references = Network(model, "layout"), References(study, stock)
        self._waiting = _Batch()

    def collage(self, glyph: int, without: Collection[int] = ()) -> Collage:
        """The samples most like a guide glyph, leaving out those for some others."""
        return self._references.collage(glyph, without)

    def laid_out(self, draft: Draft, collage: Collage) -> Draft:
        """The draft, with its strokes where the font would put them."""
        flow = self._layout(layout_view(draft, collage), self._code())
        return draft.steered(flow, self._study)

    def painted(self, draft: Draft, collage: Collage) -> Floats:
        """A picture of the draft as the font would finish it: positive where there is ink."""
        picture, context = brush_view(draft, collage)
        return steadied(self._brush(picture, context, self._code())[0], picture[0])

    def inking(self, draft: Draft, odds: Floats) -> Callable[[], Outline]:
        """What gives the draft's own part, with the rest traced from that picture.

        All the pictures that are waiting then are traced together.
        """
        batch, place = self._waiting, len(self._waiting.paintings)
        batch.paintings.append((draft, odds))

        def inked() -> Outline:
            if batch is self._waiting:
                self._waiting, ruled = _Batch(), bool(self._study.ruled.all())
                batch.outlines = repainted(batch.paintings, self._study.style.stems, ruled=ruled)
            return batch.outlines[place]

        return inked

    def _code(self) -> Floats:
        """The font's style, from every sample seen but one that is being redrawn."""
        glyphs, codes = self._codes
        others = glyphs != self._stock.set_aside
        return codes[others if others.any() else ~others].mean(0)

    @cached_property
    def _brush(self) -> Network:
        return Network(self._model, "brush")

    @cached_property
    def _codes(self) -> tuple[Floats, Floats]:
        study, eye = self._study, Network(self._model, "eye")
        chars = study.trusted
        codes = [eye(sample_view(study, char, study.studied[char])) for char in chars]
        return np.array([glyph_index(char, study.region) for char in chars]), np.array(codes)
