"""`zaozi.train`: from a folder of fonts to a painter file."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from zaozi import atomic
from zaozi.errors import ZaoziError, needing_extra
from zaozi.jobs.setup import AnyPath, Progress
from zaozi.training.corpus import Corpus

_LESSONS_A_FAMILY = 16


@dataclass(frozen=True)
class Training:
    """The outcome of `zaozi.train`."""

    output: Path
    run: Path
    """The folder with the lessons, the checkpoint, the curves and the sheets."""
    families: tuple[str, ...]
    aside: tuple[str, ...]
    exercises: int
    losses: dict[str, float]
    """On the families that were kept aside."""
    notes: tuple[str, ...]
    seconds: float


def train(
    fonts: AnyPath,
    output: AnyPath,
    *,
    steps: int = 2000,
    lessons: int | None = None,
    aside: Iterable[str] = (),
    from_scratch: bool = False,
    seed: int = 0,
    compiled: bool = False,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Training | None:
    """Train a painter on a folder of fonts. Called again after a kill, it goes on from there.

    steps: how many batches to train on, those of earlier calls included.
    lessons: how many made-up users to practise on. By default, 16 for each family.
    aside: the families to validate on and not train on. By default, every eighth.
    from_scratch: start from random weights and not from the shipped painter.
    compiled: use `torch.compile`, which is faster but needs a C++ compiler.
    overwrite: replace `output` if it exists.

    Under Accelerate's launcher, every process but the first returns None.
    """
    started, output = time.perf_counter(), Path(output)
    if steps < 1 or seed < 0 or (lessons is not None and lessons < 1):
        raise ZaoziError("Steps and lessons must be 1 or more, and the seed 0 or more.")
    atomic.check_new_file(output, (".painter",), overwrite=overwrite)
    with needing_extra("train", "Training"):
        from zaozi.training.painter.run import Run

    corpus = Corpus.of(Path(fonts), [aside] if isinstance(aside, str) else list(aside))
    run = Run(output.with_suffix(".run"), corpus, seed, from_scratch)
    count = lessons or _LESSONS_A_FAMILY * len(corpus.training)
    outcome = run.trained(count, steps, progress or (lambda *_: None), compiled=compiled)
    if outcome is None:
        return None
    atomic.write_file(output, outcome.model.packed())
    return Training(
        output,
        run.folder,
        tuple(corpus.training),
        tuple(corpus.validation),
        outcome.exercises,
        outcome.losses,
        corpus.notes,
        time.perf_counter() - started,
    )
