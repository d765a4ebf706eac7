"""A run of the painter's training. Its folder holds all that it takes to go on after a kill."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from zaozi import atomic
from zaozi.completion.painting.shipped import open_painter
from zaozi.errors import ZaoziError
from zaozi.models import Model
from zaozi.training import trainer
from zaozi.training.corpus import Corpus
from zaozi.training.painter.course import PainterCourse
from zaozi.training.painter.lessons import FORMAT, StoredLesson
from zaozi.training.painter.networks import PainterNetworks
from zaozi.training.painter.syllabus import plans, prepare

_FIRST_RATE, _FURTHER_RATE = 2e-3, 4e-4
_RECORD = "run.json"


@dataclass(frozen=True)
class Outcome:
    model: Model
    exercises: int
    losses: dict[str, float]


@dataclass(frozen=True)
class Run:
    """What makes a run the same run. Its lessons and steps can be added to."""

    folder: Path
    corpus: Corpus
    seed: int
    from_scratch: bool

    def trained(
        self, lessons: int, steps: int, report: Callable[[str, int, int], None], *, compiled: bool
    ) -> Outcome | None:
        """Prepare the lessons and train. Of several processes, only the first has an outcome."""
        place = trainer.accelerator()
        report = report if place.is_main_process else lambda *_: None
        with place.main_process_first():
            self._claim()
        training, validation = plans(self.corpus, self.folder / "lessons", lessons, self.seed)
        share = (validation + training)[place.process_index :: place.num_processes]
        workers = max((os.cpu_count() or 1) // int(os.environ.get("LOCAL_WORLD_SIZE", 1)), 1)
        prepare(share, workers, lambda done: report("Preparing lessons", done, len(share)))
        place.wait_for_everyone()
        learnt, unseen = ([StoredLesson(p.path) for p in each] for each in (training, validation))
        if not (any(learnt) and any(unseen)):
            raise ZaoziError("Too few glyphs in these fonts look like their characters.")

        torch.manual_seed(self.seed)
        start = None if self.from_scratch else open_painter()
        networks = PainterNetworks.of(start) if start else PainterNetworks()
        course = PainterCourse(networks, learnt, unseen)
        rate = _FURTHER_RATE if start else _FIRST_RATE
        trainer.train(
            course,
            trainer.Schedule(steps, rate, seed=self.seed, compiled=compiled),
            self.folder,
            lambda share: report("Training", round(share * steps), steps),
        )
        place.end_training()
        if not place.is_main_process:
            return None
        losses = trainer.losses_on(course.objective, course.validation())
        return Outcome(networks.exported(like=start), sum(map(len, learnt)), losses)

    def _claim(self) -> None:
        """Start the folder, or make sure that the one there holds this same run."""
        fonts = [
            {family: [path.name for path in paths] for family, paths in side.items()}
            for side in (self.corpus.training, self.corpus.validation)
        ]
        about = {"format": FORMAT, "fonts": fonts, "seed": self.seed, "scratch": self.from_scratch}
        record, data = self.folder / _RECORD, json.dumps(about).encode()

        def start(folder: Path) -> None:
            (folder / "lessons").mkdir(parents=True)
            (folder / _RECORD).write_bytes(data)

        if not self.folder.exists():
            atomic.write_folder(self.folder, start)
        elif not (record.is_file() and record.read_bytes() == data):
            raise ZaoziError(
                f"{self.folder} holds a run with other fonts or settings. "
                "Remove it, or choose another output."
            )
