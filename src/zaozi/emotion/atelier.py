"""Characters in a mix of styles: laid out, generated, traced, checked and finished."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from fontTools.misc.transform import Transform

from zaozi.completion.check import PASS_MARK, Check
from zaozi.completion.crew import shared_out
from zaozi.completion.guide import glyph_index
from zaozi.completion.painting.inking import repainted
from zaozi.completion.painting.references import COARSE
from zaozi.completion.painting.soundness import is_sound, steadied
from zaozi.completion.painting.views import CANVAS, Draft
from zaozi.completion.patterns import GuidePattern
from zaozi.completion.report import DrawnGlyph, Method
from zaozi.completion.samples import EM
from zaozi.completion.style import Style
from zaozi.emotion.generator import EMBEDDING, Generator
from zaozi.emotion.manner import blended
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.clean import finished
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import match
from zaozi.glyphs.outline import Bools, Floats, Outline
from zaozi.glyphs.raster import EM_WINDOW, Pixels, render
from zaozi.glyphs.steering import steered
from zaozi.hanzi.charsets import is_hanzi
from zaozi.models import Network
from zaozi.workers import one_thread, spread

_CHECK = Check(usual=np.array([0.35, 0.85, 0.9]), spread=np.array([0.11, 0.13, 0.12]))
"""A glyph is checked against its own source. These flaws are the medians in the styles that stray
most: a swollen one hides edges, and serifs and spikes count as extra ink."""
_STEADYINGS = 3
_MIDDLE = np.array(EM_WINDOW[:2]) + EM_WINDOW[2] / 2


def plain_outline(glyph: int) -> Outline:
    """A guide glyph at the regular weight. Every font's layout is predicted from it."""
    return sans(Region.CN).reader.outline_at(glyph)


def plain_view(outline: Outline) -> Pixels:
    return render(outline, COARSE)[None]


class _Source(NamedTuple):
    """What the generator repaints, and how that is then set in the font."""

    outline: Outline
    frame: Transform
    advance: float


@dataclass(frozen=True)
class Atelier:
    """All that it takes to draw in one mix. It can be sent to another process before use."""

    generator: Generator
    shares: Floats
    seed: int
    region: Region
    quadratic: bool

    def draw_all(
        self, chars: Sequence[str], workers: int | None, advance: Callable[[int], None]
    ) -> list[DrawnGlyph]:
        """The glyphs that could be drawn. They do not depend on how the work is shared."""
        batches, workers = shared_out(chars, workers)
        glyphs: list[DrawnGlyph | None] = []
        with spread(_draw, self, batches, workers) as results:
            for drawn in results:
                glyphs += drawn
                advance(len(glyphs))
        return list(filter(None, glyphs))

    def draw(self, chars: Sequence[str]) -> list[DrawnGlyph | None]:
        """For each, the first generated drawing that passes the check, or else its source."""
        sources = {char: self._source(char) for char in chars if self._pattern.has(char)}
        generated = dict(self._generated({char: each.outline for char, each in sources.items()}))
        glyphs = {}
        for char, (source, frame, advance) in sources.items():
            outline, sure = generated.get(char, (source, 1.0))
            outline = outline.transformed(frame)
            outline = finished(outline, quadratic=self.quadratic, units_per_em=EM)
            method = Method.PAINTED if char in generated else Method.FITTED
            name = self._pattern.source.name
            glyphs[char] = DrawnGlyph(char, outline, round(advance), method, (), name, sure)
        return [glyphs.get(char) for char in chars]

    def _source(self, char: str) -> _Source:
        source, (style, ruled) = self._pattern.outline(char), self._manner
        if is_hanzi(char):
            flows = self._layout(plain_view(plain_outline(glyph_index(char, self.region))))
            source = steered(source, np.tensordot(self.shares, flows, 1), style.stems, ruled)
            return _Source(source, style.frame, style.advance)
        frame, advance = style.frame_of_sign(char, self._pattern.advance(char))
        # A descender would hang out of the picture.
        shift = _MIDDLE - source.box.reshape(2, 2).mean(0) if source else np.zeros(2)
        return _Source(source.moved_to(source.points + shift), frame.translate(*-shift), advance)

    def _generated(
        self, sources: Mapping[str, Outline]
    ) -> Iterator[tuple[str, tuple[Outline, float]]]:
        """Tracings that pass, with their certainty. One that fails leans to its source's strokes.

        Each step is taken for all the characters before the next, which keeps it in the cache.
        """
        style, ruled = self._manner
        drafts = {
            char: Draft(source, 0)
            for char, source in sources.items()
            if source and np.ptp(source.points, axis=0).max() <= EM_WINDOW[2]
        }
        pictures = {char: render(sources[char], CANVAS) for char in drafts}
        odds = {c: self._network(pictures[c][None], self.shares, self._noise)[0] for c in drafts}
        for _ in range(_STEADYINGS):
            odds = {char: steadied(each, pictures[char]) for char, each in odds.items()}
            sound = {c: (drafts[c], each) for c, each in odds.items() if is_sound(drafts[c], each)}
            tracings = repainted(list(sound.values()), style.stems, ruled=bool(ruled.all()))
            for char, traced in zip(sound, tracings, strict=True):
                if traced and (sure := _certainty(sources[char], traced)) >= PASS_MARK:
                    del odds[char]
                    yield char, (traced, sure)

    @cached_property
    def _manner(self) -> tuple[Style, Bools]:
        return blended(self.generator.manners, self.shares)

    @cached_property
    def _pattern(self) -> GuidePattern:
        return GuidePattern(self._manner[0].weight, self.region)

    @cached_property
    def _noise(self) -> Floats:
        """One draw for the whole font, so that its glyphs agree."""
        return np.random.default_rng(self.seed).standard_normal(EMBEDDING)

    @cached_property
    def _layout(self) -> Network:
        return Network(self.generator.model, "layout")

    @cached_property
    def _network(self) -> Network:
        return Network(self.generator.model, "generator")


def _draw(atelier: Atelier, chars: Sequence[str]) -> list[DrawnGlyph | None]:
    with one_thread():
        return atelier.draw(chars)


def _certainty(source: Outline, traced: Outline) -> float:
    return _CHECK.verdict(match(Edges.of(source), Edges.of(traced))).certainty
