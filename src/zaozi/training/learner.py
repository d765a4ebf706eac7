"""Turning gradients into steps."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import torch
from torch import nn

_MOMENTUM, _DECAY, _STEEPEST = 0.9, 0.1, 1.0


class Learner:
    """Some weights that learn together, at a multiple of the run's rate.

    Muon takes the matrices, as it learns more from each step, and Adam the rest.
    """

    def __init__(self, weights: Sequence[nn.Parameter], multiple: float) -> None:
        self._weights, self._multiple = weights, multiple
        matrices = [each for each in weights if each.ndim == 2]
        rest = [each for each in weights if each.ndim != 2]
        self.optimizers = [
            torch.optim.Muon(matrices, 0, _DECAY, _MOMENTUM, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, 0, (_MOMENTUM, 0.99), weight_decay=0),
        ]

    def stepped(self, rate: float) -> bool:
        """Follow the gradients. If they are not finite, change nothing and return False."""
        if not nn.utils.clip_grad_norm_(self._weights, _STEEPEST).isfinite():
            return False
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = rate * self._multiple
            optimizer.step()
            optimizer.zero_grad()
        return True


def learners_of(model: nn.Module, own_rates: Mapping[str, float]) -> list[Learner]:
    """A learner for each child of `model` that has a rate of its own, and one for the rest."""
    groups: dict[str, list[nn.Parameter]] = {}
    for name, weights in model.named_parameters():
        child = name.partition(".")[0]
        groups.setdefault(child if child in own_rates else "", []).append(weights)
    return [Learner(weights, own_rates.get(child, 1)) for child, weights in groups.items()]
