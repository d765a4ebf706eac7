"""Finding out what suits a font: some of its glyphs are redrawn from the rest, in each way."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from zaozi.completion.fit import Fitter
from zaozi.completion.guide import glyph_index
from zaozi.completion.painting.drawer import Touch
from zaozi.completion.painting.painter import Painter
from zaozi.completion.painting.views import Draft
from zaozi.completion.stock import Stock
from zaozi.completion.study import Study
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.raster import render
from zaozi.glyphs.scores import SIDE, finish_of, unlikeness

_HELD_OUT = 10
_TRACING = 0.015
"""A fitted outline is cleaner than a traced one, so a painting must score this much better."""
_CONTENDER = 1.4
"""A source font is tried if its misfit is within this factor of the best one's."""


def audition(painter: Painter, study: Study, stock: Stock, fitter: Fitter) -> Touch:
    """What the painter should do for this font, and which source font should lend it drafts."""
    if not (chars := audition_pieces(study, fitter)):
        return Touch(fitter, lays_out=True, repaints=False)
    genuine, fits = [study.studied[char] for char in chars], fitter.fits
    scores: list[tuple[float, Touch]] = []
    for at, fit in enumerate(fits):
        if fit.misfit > _CONTENDER * fits[0].misfit:
            break
        lender = replace(fitter, fits=(*fits[at:], *fits[:at]))
        plain, *touched = zip(
            *(_redrawn(c, lender, painter, study, stock) for c in chars), strict=True
        )
        misses = [_misses(drawn, genuine) for drawn in touched]
        # Moving strokes nearly always helps, so it takes clear evidence to stop it.
        harm = misses[0] - _misses(plain, genuine)
        lays_out = bool(harm.mean() <= 1.5 * harm.std() / np.sqrt(len(harm)))
        for repaints in (False, True):
            # Unlikeness is mostly a matter of where strokes lie, and says little of their finish.
            finish = np.linalg.norm(finish_of(touched[repaints]) - finish_of(genuine))
            score = misses[repaints].mean() + finish + _TRACING * repaints
            scores.append((score, Touch(lender, lays_out, repaints)))
    return min(scores, key=lambda scored: scored[0])[1]


def audition_pieces(study: Study, fitter: Fitter) -> list[str]:
    """The samples that are redrawn."""
    chars = [char for char in study.trusted if fitter.fit_for(char)]
    return chars[:: max(len(chars) // _HELD_OUT, 1)][:_HELD_OUT]


def _redrawn(
    char: str, fitter: Fitter, painter: Painter, study: Study, stock: Stock
) -> tuple[Outline, Outline, Outline]:
    """A sample's fitted draft: as it comes, laid out, and repainted."""
    draft = Draft.of(next(fitter.candidates(char)), study)
    with stock.without(char):
        collage = painter.collage(glyph_index(char, study.region))
        moved = painter.laid_out(draft, collage)
        painted = painter.inking(moved, painter.painted(moved, collage))()
    return draft.outline, moved.outline, painted or moved.outline


def _misses(drawn: tuple[Outline, ...], genuine: list[Outline]) -> Floats:
    pairs = zip(drawn, genuine, strict=True)
    return np.array(
        [unlikeness(render(ours, SIDE), render(theirs, SIDE)) for ours, theirs in pairs]
    )
