"""The one trainer. A course says what is learnt; this runs it on whatever hardware there is.

Each batch depends only on the seed, the step and the process, so a run that is killed and started
again ends with the same weights as one that was left alone.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device
from torch import Tensor, nn

from zaozi.errors import ZaoziError
from zaozi.glyphs.raster import Pixels
from zaozi.training import checkpoint
from zaozi.training.journal import Journal
from zaozi.training.learner import learners_of

Batch = dict[str, Tensor]
Losses = dict[str, float]
_WARMING, _COOLING = 40, 0.66
"""The rate climbs for so many steps, and falls to nothing over this last share of the run."""


class Course(Protocol):
    """Something to train."""

    @property
    def objective(self) -> nn.Module:
        """From a batch to named losses, whose sum is lowered. It holds every weight."""

    def batch(self, rng: np.random.Generator, turn: int) -> Batch:
        """`turn` counts the batches of all processes, for a course that goes in epochs."""

    def validation(self) -> Sequence[Batch]:
        """The same batches each time, from data that is never trained on."""

    def sheet(self, batch: Batch) -> Pixels:
        """A picture of what the networks make of a batch."""


def warmed_and_cooled(step: int, progress: float) -> float:
    return min((step + 1) / _WARMING, 1, (1 - progress) / _COOLING)


@dataclass(frozen=True)
class Schedule:
    """How long and how hard to train. It ends after `steps` or `seconds`, whichever is first."""

    steps: int
    rate: float
    seconds: float = float("inf")
    seed: int = 0
    report_every: int = 250
    """Steps between checkpoints, each with its validation losses and sheet."""
    compiled: bool = False
    own_rates: Mapping[str, float] = field(default_factory=dict)
    """The objective's children that learn apart from the rest, each at this multiple of `rate`."""
    chosen_by: str | None = None
    """A validation loss. If named, the run ends with the checkpoint at which it was lowest."""
    optimiser: str = "muon"
    pace: Callable[[int, float], float] = warmed_and_cooled
    """From the step and the share of the run that is done, to a multiple of `rate`."""

    def progress(self, step: int, seconds: float) -> float:
        return max(step / self.steps, seconds / self.seconds)


def accelerator() -> Accelerator:
    """This process's place in the run, in bf16 unless the hardware would only emulate it."""
    if torch.cuda.is_available():
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = any(torch.cpu.get_capabilities().get(each) for each in ("avx512_bf16", "amx_bf16"))
    return Accelerator(
        mixed_precision="bf16" if native else "no", cpu=not torch.cuda.is_available()
    )


def trainings_at_once() -> int:
    """How many small models are best trained side by side."""
    return 1 if torch.cuda.is_available() else os.cpu_count() or 1


def limit_threads(processes: int) -> None:
    """Leave room for so many processes that train."""
    if processes > 1:
        torch.set_num_threads(max((os.cpu_count() or 1) // processes, 1))


def train(
    course: Course,
    schedule: Schedule,
    folder: Path | None = None,
    advance: Callable[[float], None] = lambda _: None,
) -> None:
    """Train a course. With a `folder`, go on from the checkpoint there, and keep a journal."""
    place = accelerator()
    objective = course.objective.to(place.device)
    learners = learners_of(objective, schedule.own_rates, schedule.optimiser)
    optimizers = [optimizer for learner in learners for optimizer in learner.optimizers]
    saved = folder and folder / "checkpoint.safetensors"
    step = checkpoint.load(saved, objective, optimizers) if saved and saved.exists() else 0
    shared = place.prepare(objective)
    run = _compiled(shared, course, place) if schedule.compiled else shared
    journal = Journal(folder, step) if folder and place.is_main_process else None
    batches = course.validation() if journal else []
    best = checkpoint.Best(folder, objective, schedule.chosen_by) if folder and journal else None
    started = time.monotonic()
    while (progress := schedule.progress(step, time.monotonic() - started)) < 1:
        rate = schedule.rate * schedule.pace(step, progress)
        rng = np.random.default_rng([schedule.seed, step, place.process_index])
        batch = course.batch(rng, step * place.num_processes + place.process_index)
        losses = run(send_to_device(batch, place.device))
        place.backward(sum(losses.values()))
        for learner in learners:
            if not learner.stepped(rate):
                raise ZaoziError(f"Training diverged at step {step}.")
        step += 1
        advance(progress)
        if journal and saved and best:
            journal.add({name: loss.item() for name, loss in losses.items()})
            if step % schedule.report_every == 0 or step == schedule.steps:
                with judging(objective), place.autocast():
                    sheet = course.sheet(send_to_device(batches[0], place.device))
                aside = losses_on(objective, batches)
                journal.report(step, rate, aside, sheet)
                best.offer(step, aside)
                checkpoint.save(saved, step, objective, optimizers)
    if journal and best:
        journal.close()
        best.restore()
    place.wait_for_everyone()


def losses_on(objective: nn.Module, batches: Sequence[Batch]) -> Losses:
    """The mean of each loss over some batches."""
    device = next(objective.parameters()).device
    with judging(objective):
        found = [objective(send_to_device(batch, device)) for batch in batches]
    return {name: float(np.mean([each[name].item() for each in found])) for name in found[0]}


@contextmanager
def judging(objective: nn.Module) -> Iterator[None]:
    """Without gradients, and without learning the statistics of what is judged."""
    objective.eval()
    with torch.no_grad():
        yield
    objective.train()


def _compiled(model: nn.Module, course: Course, place: Accelerator) -> Callable[[Batch], Batch]:
    """The model, compiled. The compiler has been seen to lose gradients without a word."""
    compiled = torch.compile(model)
    batch, gradients = send_to_device(course.batch(np.random.default_rng(0), 0), place.device), []
    for each in (model, compiled):
        place.backward(sum(each(batch).values()))
        gradients.append([weights.grad for weights in model.parameters()])
        model.zero_grad()
    for right, seen in zip(*gradients, strict=True):
        if right is not None and (seen is None or (seen - right).norm() > 0.5 * right.norm()):
            raise ZaoziError("This PyTorch compiles the networks wrongly. Train without --compile.")
    return compiled
