"""A run of training. Its folder holds all that it takes to go on after a kill."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

import torch

from zaozi import atomic
from zaozi.errors import ZaoziError
from zaozi.models import Model
from zaozi.training import trainer
from zaozi.workers import spread

FORMAT = 1
"""Of the folder, and of the lessons in it."""
_RECORD, _DIGEST = "run.json", "inputs.sha256"


class Plan(Protocol):
    """A lesson that is yet to be prepared."""

    @property
    def path(self) -> Path: ...


SomePlan = TypeVar("SomePlan", bound=Plan)


@dataclass(frozen=True)
class Outcome:
    """What a run made, and from what."""

    model: Model
    families: tuple[str, ...]
    aside: tuple[str, ...]
    exercises: int
    losses: dict[str, float]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Run:
    """What the training of every model has in common. Each process of a launch has one."""

    folder: Path
    steps: int
    seed: int
    from_scratch: bool
    compiled: bool
    progress: Callable[[str, int, int], None]

    def begin(self, files: Iterable[Path] = (), /, **data: Any) -> None:
        """Start the folder, or make sure that the one there is of these `files` and `data`."""
        about = {"format": FORMAT, **data, "seed": self.seed, "scratch": self.from_scratch}
        record, content = self.folder / _RECORD, json.dumps(about).encode()
        digest = _digest_of(files)

        def start(folder: Path) -> None:
            (folder / "lessons").mkdir(parents=True)
            (folder / _RECORD).write_bytes(content)

        with trainer.accelerator().main_process_first():
            if not self.folder.exists():
                atomic.write_folder(self.folder, start)
            same = record.is_file() and record.read_bytes() == content
            if same and not (self.folder / _DIGEST).exists():
                atomic.write_file(self.folder / _DIGEST, digest)
            if not (same and (self.folder / _DIGEST).read_bytes() == digest):
                raise ZaoziError(
                    f"{self.folder} holds a run with other fonts or settings. "
                    "Remove it, or choose another output."
                )
        torch.manual_seed(self.seed)

    def prepare(self, plans: Sequence[SomePlan], write: Callable[[None, SomePlan], None]) -> None:
        """Write the lessons that are not there yet, on every core of every process."""
        place = trainer.accelerator()
        share = plans[place.process_index :: place.num_processes]
        waiting = [plan for plan in share if not plan.path.exists()]
        workers = max((os.cpu_count() or 1) // int(os.environ.get("LOCAL_WORLD_SIZE", 1)), 1)
        with spread(write, None, waiting, workers) as results:
            for done, _ in enumerate(results, len(share) - len(waiting) + 1):
                self._report("Preparing lessons", done, len(share))
        place.wait_for_everyone()

    def train(self, course: trainer.Course, rate: float, **options: Any) -> dict[str, float] | None:
        """Train, with these `options` of a `Schedule`. The first process gets the last losses."""
        place, steps = trainer.accelerator(), self.steps
        trainer.train(
            course,
            trainer.Schedule(steps, rate, seed=self.seed, compiled=self.compiled, **options),
            self.folder,
            lambda share: self._report("Training", round(share * steps), steps),
        )
        first = place.is_main_process
        place.end_training()
        return trainer.losses_on(course.objective, course.validation()) if first else None

    def _report(self, stage: str, done: int, total: int) -> None:
        if not int(os.environ.get("RANK", 0)):
            self.progress(stage, done, total)


def _digest_of(paths: Iterable[Path]) -> bytes:
    """Of what is in some files and folders, as a font can change and keep its name."""
    digest = hashlib.sha256()
    for path in paths:
        for file in filter(Path.is_file, [path, *sorted(path.rglob("*"))]):
            digest.update(file.read_bytes())
    return digest.hexdigest().encode()
