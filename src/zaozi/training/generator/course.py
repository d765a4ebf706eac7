"""The generator's course: batches of source and genuine glyphs, and of layouts."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch

from zaozi.completion.guide import glyph_index
from zaozi.emotion.atelier import plain_outline, plain_view
from zaozi.emotion.generator import EMBEDDING
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.raster import Pixels
from zaozi.glyphs.steering import CELLS
from zaozi.training.characters import is_held_out
from zaozi.training.generator.lessons import Lesson
from zaozi.training.generator.networks import GeneratorNetworks
from zaozi.training.generator.objective import Objective
from zaozi.training.generator.terms import Terms
from zaozi.training.trainer import Batch

_GLYPHS, _JUDGED, _LAYOUTS = 16, 4, 24
"""In a batch: glyphs to generate, those of them that the critic sees, and layouts to predict."""
_SHIFT = 25
_VALIDATION_BATCHES = 8
_plain_outline = cache(plain_outline)
_JITTER, _HIDDEN = 10, 0.12


class _Stack:
    """The glyphs on one side: those to learn from, or those held out."""

    def __init__(self, lessons: Sequence[Lesson], *, held_out: bool) -> None:
        self.chars = [[c for c in each.flows if is_held_out(c) == held_out] for each in lessons]
        self.flows: dict[int, dict[int, Floats]] = {}
        """For each guide glyph, by font."""
        for font, (lesson, chars) in enumerate(zip(lessons, self.chars, strict=True)):
            for char in chars:
                glyph = glyph_index(char, lesson.region)
                self.flows.setdefault(glyph, {})[font] = lesson.flows[char]
        self.glyphs = np.array([glyph for glyph, fonts in self.flows.items() for _ in fonts])


class GeneratorCourse:
    def __init__(self, networks: GeneratorNetworks, lessons: Sequence[Lesson], terms: Terms):
        self.objective, self._lessons, self._terms = Objective(networks, terms), lessons, terms
        self._training, self._aside = (_Stack(lessons, held_out=side) for side in (False, True))

    def __len__(self) -> int:
        return len(self._training.glyphs)

    def batch(self, rng: np.random.Generator, turn: int) -> Batch:
        return self._batch(self._training, rng)

    def validation(self) -> list[Batch]:
        rng = np.random.default_rng(0)
        return [self._batch(self._aside, rng) for _ in range(_VALIDATION_BATCHES)]

    def sheet(self, batch: Batch) -> Pixels:
        return self.objective.sheet(batch)

    def _batch(self, stack: _Stack, rng: np.random.Generator) -> Batch:
        count, laid_out = len(self._lessons), bool(self._terms.layout)
        fonts = np.resize(rng.permutation(count), _GLYPHS).tolist()
        chars = [stack.chars[font][rng.integers(len(stack.chars[font]))] for font in fonts]
        pairs = np.array(
            [
                self._lessons[font].pictures(char, shift, laid_out=laid_out)
                for font, char, shift in zip(
                    fonts, chars, rng.uniform(-_SHIFT, _SHIFT, (_GLYPHS, 2)), strict=True
                )
            ]
        )
        glyphs = rng.choice(stack.glyphs, _LAYOUTS).tolist()
        flows = np.zeros((_LAYOUTS, count, 2, CELLS, CELLS), np.float32)
        known = np.zeros((_LAYOUTS, count), np.float32)
        for row, glyph in enumerate(glyphs):
            for font, flow in stack.flows[glyph].items():
                flows[row, font], known[row, font] = flow, 1
        plain = [_plain_outline(glyph) for glyph in glyphs]
        if stack is self._training:
            plain = [_disguised(outline, rng) for outline in plain]
        arrays = {
            "source": pairs[:, :1],
            "genuine": pairs[:, 1:],
            "mix": np.eye(count, dtype=np.float32)[fonts],
            "noise": rng.standard_normal((_GLYPHS, EMBEDDING), np.float32),
            "between": rng.random((_JUDGED, 1, 1, 1), np.float32),
            "plain": np.array([plain_view(outline) for outline in plain]),
            "flows": flows,
            "known": known,
        }
        return {name: torch.tensor(array) for name, array in arrays.items()}


def _disguised(outline: Outline, rng: np.random.Generator) -> Outline:
    """A little out of place and short of some strokes, or its layout would be learnt by heart."""
    moved = outline.moved_to(outline.points + rng.uniform(-_JITTER, _JITTER, 2))
    return moved.with_contours(rng.random(len(outline.stops)) > 2 * _HIDDEN * rng.random())
