"""Where experiments are run: a folder, a seed, and the cores to train on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from zaozi.jobs.setup import Progress
from zaozi.training.runs import Run
from zaozi.training.trainer import limit_threads, trainings_at_once
from zaozi.workers import Job, Result, Shared, spread


@dataclass(frozen=True)
class Bench:
    folder: Path
    seed: int
    workers: int | None
    progress: Progress

    def run(self, name: str, steps: int = 0) -> Run:
        folder = self.folder / "runs" / name.lower().replace(" ", "-")
        return Run(folder, steps, self.seed, True, False, _silent)

    def train_all(
        self, work: Callable[[Shared, Job], Result], shared: Shared, jobs: Sequence[Job]
    ) -> list[Result]:
        """Small networks train faster side by side, a core each, than one by one on every core."""
        workers, done = min(self.workers or trainings_at_once(), len(jobs)), []
        self.progress("Training models", 0, len(jobs))
        with spread(_with_threads, (work, shared, workers), jobs, workers) as results:
            for result in results:
                done.append(result)
                self.progress("Training models", len(done), len(jobs))
        return done


def _with_threads(task: tuple[Callable[[Any, Job], Result], Any, int], job: Job) -> Result:
    work, shared, workers = task
    limit_threads(workers)
    return work(shared, job)


def _silent(*_: object) -> None:
    """Unlike a lambda, it can be sent to another process."""
