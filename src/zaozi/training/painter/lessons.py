"""Lessons: drafts of glyphs that a font really has, each beside what its designer drew.

A lesson plays one user. It takes a font, perhaps restyled, hides all but some of its hanzi, and
drafts hidden ones just as `zaozi complete` would. So the networks learn to mend real drafts.
"""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zaozi.completion.assemble import Assembler
from zaozi.completion.fit import Fitter
from zaozi.completion.guide import glyph_index
from zaozi.completion.painting.references import COARSE, FINE, References
from zaozi.completion.painting.views import CANVAS, Draft, brush_view, layout_view, sample_view
from zaozi.completion.samples import Samples
from zaozi.completion.stock import Stock
from zaozi.completion.study import Study
from zaozi.fonts.sources import Region
from zaozi.glyphs.raster import render
from zaozi.glyphs.steering import CELLS, flow_between
from zaozi.glyphs.union import merged

EXERCISE = np.dtype(
    [
        ("sample", "u1", (2, FINE, FINE)),
        ("layout", "u1", (6, COARSE, COARSE)),
        ("flow", "<f4", (2, CELLS, CELLS)),
        ("draft", "u1", (1, CANVAS, CANVAS)),
        ("context", "u1", (3, FINE, FINE)),
        ("genuine", "u1", (1, CANVAS, CANVAS)),
        ("lent", "<f4"),
    ]
)
"""One glyph. `draft` has been moved by `flow` already; `lent` is the share of it to repaint."""
Exercises = NDArray[Any]

_FITTED_WHOLE = 0.3
"""How often a glyph is drafted without the font's own parts, as it is when assembly fails."""
_USUAL_MISFIT = 0.13


class Teacher:
    """Sets exercises on one font."""

    def __init__(self, study: Study, fitter: Fitter, *, writes: bool) -> None:
        self._study, self._fitter = study, fitter
        self._stock = Stock(study, sharp=fitter.fits[0].radius == 0)
        self._assembler = Assembler(study, self._stock, study.region, fitter, writes=writes)
        self._references = References(study, self._stock)

    def exercises(self, chars: Iterable[str], rng: np.random.Generator) -> Iterator[Exercises]:
        """An exercise on each character. A sample is drafted from the other samples."""
        for char in chars:
            with self._stock.without(char):
                exercise = self._exercise(char, assembled=rng.random() > _FITTED_WHOLE)
            if exercise is not None:
                yield exercise

    def _exercise(self, char: str, *, assembled: bool) -> Exercises | None:
        study = self._study
        if not (genuine := study.exemplar(char)):
            return None
        candidate = next(self._assembler.candidates(char), None) if assembled else None
        draft = Draft.of(candidate or next(self._fitter.candidates(char)), study)
        collage = self._references.collage(glyph_index(char, study.region))
        flow = flow_between(merged(draft.outline) if candidate else draft.outline, genuine)
        lent = draft.lent.areas.sum() / draft.outline.areas.sum() if draft.has_lent else 0
        fields = (
            sample_view(study, char, genuine),
            layout_view(draft, collage),
            flow,
            *brush_view(draft.steered(flow, study), collage),
            render(genuine, CANVAS)[None],
            lent,
        )
        return np.array(fields, EXERCISE)


def lesson_on(
    samples: Samples, hidden: Sequence[str], count: int, rng: np.random.Generator
) -> list[Exercises]:
    """About `count` exercises on `hidden` hanzi: more of them if the font is unlike Noto."""
    study = Study.of(samples, Region.CN)
    fitter = Fitter.learn(study, study.region, None)
    count = round(count * np.clip(fitter.fits[0].misfit / _USUAL_MISFIT, 0.5, 2))
    teacher = Teacher(study, fitter, writes=rng.random() < 0.4)
    return list(islice(teacher.exercises(hidden[: 2 * count], rng), count))


def packed(exercises: Sequence[Exercises]) -> bytes:
    """A lesson as a zip file, so that one exercise can be read without the rest."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, exercise in enumerate(exercises):
            archive.writestr(str(number), exercise.tobytes())
    return stream.getvalue()


class StoredLesson(Sequence[Exercises]):
    """A packed lesson, read an exercise at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with zipfile.ZipFile(path) as archive:
            self._count = len(archive.namelist())

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: Any) -> Any:
        with zipfile.ZipFile(self._path) as archive:
            return np.frombuffer(archive.read(str(range(self._count)[number])), EXERCISE)[0]
