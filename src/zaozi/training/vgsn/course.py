"""VGSN's course: pairs of one character's pictures, in shuffled batches of 32."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from zaozi.completion.plate import Plate
from zaozi.glyphs.raster import Pixels
from zaozi.training.epochs import in_epochs
from zaozi.training.journal import rows_of
from zaozi.training.trainer import Batch
from zaozi.training.vgsn.network import LATENT, Vgsn

BATCH, _SHOWN = 32, 8


@dataclass(frozen=True)
class Pairs:
    """Two fonts, and characters that both have. It can be sent to another process."""

    source: Plate
    target: Plate
    learnt: str
    aside: str


class Objective(nn.Module):
    """The paper's mean squared error. A VAE's divergence is weighted as for the summed error."""

    def __init__(self, network: Vgsn) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        mu, sigma = self.network.encoded(batch["source"])
        noise = batch["noise"] if self.training else None
        drawn = self.network.decoded(self.network.latent(mu, sigma, noise))
        losses = {"mse": (drawn - batch["genuine"] / 255).square().mean()}
        if self.network.conventional:
            losses["kl"] = (mu.square() + sigma.exp() - sigma - 1).sum() / 2 / drawn.numel()
        return losses


class VgsnCourse:
    def __init__(self, network: Vgsn, pairs: Pairs, seed: int) -> None:
        self.objective, self._pairs, self._seed = Objective(network), pairs, seed

    def batch(self, rng: np.random.Generator, turn: int) -> Batch:
        learnt = self._pairs.learnt
        chars = [learnt[at] for at in in_epochs(len(learnt), BATCH, turn, self._seed)]
        return self._batch(chars, rng)

    def validation(self) -> list[Batch]:
        chars, rng = (
            (self._pairs.aside or self._pairs.learnt)[: 2 * BATCH],
            np.random.default_rng(0),
        )
        return [self._batch(chars[at : at + BATCH], rng) for at in range(0, len(chars), BATCH)]

    def sheet(self, batch: Batch) -> Pixels:
        source, genuine = batch["source"][:_SHOWN], batch["genuine"][:_SHOWN]
        return rows_of(source, 255 * self.objective.network(source), genuine)

    def _batch(self, chars: Sequence[str], rng: np.random.Generator) -> Batch:
        arrays = {
            "source": np.array([self._pairs.source.picture(char)[None] for char in chars]),
            "genuine": np.array([self._pairs.target.picture(char)[None] for char in chars]),
            "noise": rng.standard_normal((len(chars), LATENT), np.float32),
        }
        return {name: torch.tensor(array) for name, array in arrays.items()}
