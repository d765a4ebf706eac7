"""Turning gradients into steps."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence

from torch import nn, optim

_MOMENTUM, _DECAY, _STEEPEST = 0.9, 0.1, 1.0


def _muon(weights: Sequence[nn.Parameter]) -> list[optim.Optimizer]:
    """Muon takes the matrices, as it learns more from each step, and Adam the rest."""
    matrices = [each for each in weights if each.ndim == 2]
    rest = [each for each in weights if each.ndim != 2]
    return [
        optim.Muon(matrices, 0, _DECAY, _MOMENTUM, adjust_lr_fn="match_rms_adamw"),
        optim.AdamW(rest, 0, (_MOMENTUM, 0.99), weight_decay=0),
    ]


_OPTIMISERS: dict[str, Callable[[Sequence[nn.Parameter]], list[optim.Optimizer]]] = {
    "muon": _muon,
    "sgd": lambda weights: [optim.SGD(weights, 0)],
    "adam": lambda weights: [optim.Adam(weights, 0, fused=True)],
    "rmsprop": lambda weights: [optim.RMSprop(weights, 0, alpha=0.9, foreach=True)],
    "zi2zi's adam": lambda weights: [optim.Adam(weights, 0, (0.5, 0.999), fused=True)],
}


class Learner:
    """Some weights that learn together, at a multiple of the run's rate."""

    def __init__(self, weights: Sequence[nn.Parameter], multiple: float, optimiser: str) -> None:
        self._weights, self._multiple = weights, multiple
        self.optimizers = _OPTIMISERS[optimiser](weights)
        # The papers' optimisers get the gradients as they are.
        self._steepest = _STEEPEST if optimiser == "muon" else math.inf

    def stepped(self, rate: float) -> bool:
        """Follow the gradients. If they are not finite, change nothing and return False."""
        if not nn.utils.clip_grad_norm_(self._weights, self._steepest).isfinite():
            return False
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = rate * self._multiple
            optimizer.step()
            optimizer.zero_grad()
        return True


def learners_of(model: nn.Module, own_rates: Mapping[str, float], optimiser: str) -> list[Learner]:
    """A learner for each child of `model` that has a rate of its own, and one for the rest."""
    groups: dict[str, list[nn.Parameter]] = {}
    for name, weights in model.named_parameters():
        child = name.partition(".")[0]
        groups.setdefault(child if child in own_rates else "", []).append(weights)
    return [
        Learner(weights, own_rates.get(child, 1), optimiser) for child, weights in groups.items()
    ]
