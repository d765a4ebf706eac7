"""EG-GAN and zi2zi trained as the paper does it, on zi2zi's pictures and by zi2zi's loop."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import torch
from accelerate.utils import send_to_device

from zaozi.completion.plate import WHOLE, Plate
from zaozi.glyphs.raster import Pixels, Window
from zaozi.training.epochs import in_epochs
from zaozi.training.generator.objective import Objective
from zaozi.training.generator.published import PublishedNetworks
from zaozi.training.generator.terms import Terms
from zaozi.training.runs import Run
from zaozi.training.trainer import Batch, judging

BATCH, STEPS_A_BATCH = 16, 2
_RATE, _ZOOM, _VALIDATION_BATCHES, _REPORTS = 1e-3, 1.2, 4, 12

Pair = tuple[int, str]
"""A font's number, and a character."""


@dataclass(frozen=True)
class Stage:
    """What one stage learns, and what it is tested on."""

    learnt: Sequence[Pair]
    tested: Sequence[Pair]
    steps: int


@dataclass(frozen=True)
class Material:
    """The fonts of both stages. It can be sent to another process."""

    source: Plate
    fonts: Sequence[Plate]
    files: Sequence[Path]
    stages: tuple[Stage, Stage]


class PublishedCourse:
    def __init__(
        self, networks: PublishedNetworks, terms: Terms, material: Material, stage: Stage, seed: int
    ) -> None:
        self.objective, self._noise_size = Objective(networks, terms), networks.generator.noise_size
        self._material, self._stage, self._seed = material, stage, seed

    def batch(self, rng: np.random.Generator, turn: int) -> Batch:
        """Each comes twice. The critic learns only from the first."""
        number, again = divmod(turn, STEPS_A_BATCH)
        learnt, cropping = self._stage.learnt, np.random.default_rng([self._seed, number])
        pairs = [learnt[at] for at in in_epochs(len(learnt), BATCH, number, self._seed)]
        sides = 1 / cropping.uniform(1, _ZOOM, len(pairs))
        crops = [(cropping.uniform(0, 1 - s), cropping.uniform(0, 1 - s), s) for s in sides]
        batch = self._batch(pairs, crops, rng)
        return batch | {"critic_rests": torch.ones(1)} if again else batch

    def validation(self) -> list[Batch]:
        rng = np.random.default_rng(0)
        order = rng.permutation(len(self._stage.tested))[: BATCH * _VALIDATION_BATCHES]
        return self._batches([self._stage.tested[at] for at in order], rng)

    def sheet(self, batch: Batch) -> Pixels:
        return self.objective.sheet(batch)

    def drawn(self) -> Pixels:
        """A picture for each tested pair."""
        device, pictures = next(self.objective.parameters()).device, []
        with judging(self.objective):
            for batch in self._batches(self._stage.tested, np.random.default_rng(0)):
                ink = self.objective.odds(send_to_device(batch, device)).sigmoid()
                pictures.append((255 * ink[:, 0]).round().byte().cpu().numpy())
        return np.concatenate(pictures)

    def _batches(self, pairs: Sequence[Pair], rng: np.random.Generator) -> list[Batch]:
        parts = (pairs[at : at + BATCH] for at in range(0, len(pairs), BATCH))
        return [self._batch(part, [WHOLE] * len(part), rng) for part in parts]

    def _batch(
        self, pairs: Sequence[Pair], crops: Sequence[Window], rng: np.random.Generator
    ) -> Batch:
        source, fonts = self._material.source, self._material.fonts
        pictures = np.array(
            [
                [source.picture(char, crop), fonts[font].picture(char, crop)]
                for (font, char), crop in zip(pairs, crops, strict=True)
            ]
        )
        arrays = {
            "source": pictures[:, :1],
            "genuine": pictures[:, 1:],
            "mix": np.eye(len(fonts), dtype=np.float32)[[font for font, _ in pairs]],
            "noise": rng.standard_normal((len(pairs), self._noise_size), np.float32),
            "between": rng.random((len(pairs), 1, 1, 1), np.float32),
        }
        return {name: torch.tensor(array) for name, array in arrays.items()}


def train_published(
    run: Run, material: Material, terms: Sequence[Terms], width: int
) -> tuple[Pixels, Mapping[str, Path]]:
    """Train both stages, each with its `terms`. Returns what is drawn, and each stage's folder."""
    torch.manual_seed(run.seed)
    networks = PublishedNetworks(len(material.fonts), width, baseline=not terms[0].wasserstein)
    folders = {name: run.folder / name for name in ("first", "second")}
    run.folder.mkdir(exist_ok=True)
    for stage, weights, folder in zip(material.stages, terms, folders.values(), strict=True):
        part = replace(run, folder=folder, steps=stage.steps)
        part.begin(material.files, terms=asdict(weights), width=width, steps=stage.steps)
        course = PublishedCourse(networks, weights, material, stage, run.seed)
        part.train(
            course,
            _RATE,
            own_rates={"critic": weights.critic_pace},
            optimiser="zi2zi's adam",
            pace=_halved,
            report_every=max(stage.steps // _REPORTS, 1),
        )
        networks.generator.freeze_encoder()
    return course.drawn(), folders


def _halved(step: int, progress: float) -> float:
    """zi2zi halves its rate every 10 epochs, down to a fifth. Here any run counts as 40."""
    return max(0.5 ** int(4 * progress), 0.2)
