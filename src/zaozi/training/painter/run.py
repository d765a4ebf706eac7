"""From a folder of fonts to a painter."""

from __future__ import annotations

from zaozi.completion.painting.shipped import open_painter
from zaozi.errors import ZaoziError
from zaozi.training.corpus import Corpus
from zaozi.training.export import calibrate
from zaozi.training.painter.course import PainterCourse
from zaozi.training.painter.lessons import StoredLesson
from zaozi.training.painter.networks import PainterNetworks
from zaozi.training.painter.syllabus import plans, write_lesson
from zaozi.training.runs import Outcome, Run

_FIRST_RATE, _FURTHER_RATE = 2e-3, 4e-4
_LESSONS_A_FAMILY = 16


def train_painter(run: Run, corpus: Corpus, lessons: int | None) -> Outcome | None:
    """Prepare the lessons and train. Of several processes, only the first has an outcome."""
    sides = (corpus.training, corpus.validation)
    run.begin(
        (path for side in sides for paths in side.values() for path in paths),
        fonts=[{name: [path.name for path in side[name]] for name in side} for side in sides],
    )
    count = lessons or _LESSONS_A_FAMILY * len(corpus.training)
    training, validation = plans(corpus, run.folder / "lessons", count, run.seed)
    run.prepare(validation + training, write_lesson)
    learnt, unseen = ([StoredLesson(p.path) for p in each] for each in (training, validation))
    if not (any(learnt) and any(unseen)):
        raise ZaoziError("Too few glyphs in these fonts look like their characters.")

    start = None if run.from_scratch else open_painter()
    networks = PainterNetworks.of(start) if start else PainterNetworks()
    course = PainterCourse(networks, learnt, unseen)
    if not (losses := run.train(course, _FURTHER_RATE if start else _FIRST_RATE)):
        return None
    calibrate(course, networks.layout, networks.brush)
    return Outcome(
        networks.exported(like=start),
        tuple(corpus.training),
        tuple(corpus.validation),
        sum(map(len, learnt)),
        losses,
        corpus.notes,
    )
