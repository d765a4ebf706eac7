"""The terms of EG-GAN's losses, with their weights in each stage."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, fields, replace

from zaozi.errors import ZaoziError


@dataclass(frozen=True)
class Terms:
    """Zero switches one off. The defaults are the first stage's."""

    wasserstein: float = 1
    penalty: float = 10
    """The paper's lambda."""
    l1: float = 100
    """Its alpha."""
    constancy: float = 15
    """Its phi."""
    category: float = 1
    """Its gamma. Its beta is a half in both stages."""
    classification: float = 1
    ttur: float = 1
    """Whether the critic has a rate of its own."""
    noise: float = 1
    # The rest are not the paper's.
    registration: float = 1
    detail: float = 40
    layout: float = 1

    def without(self, names: Collection[str]) -> Terms:
        known = [field.name for field in fields(self)]
        if unknown := sorted({name.casefold() for name in names} - set(known)):
            raise ZaoziError(f"There is no term {unknown[0]!r}. Choose from {', '.join(known)}.")
        terms = replace(self, **{name.casefold(): 0 for name in names})
        if not (terms.wasserstein or terms.l1 or terms.detail):
            raise ZaoziError("Without wasserstein, l1 and detail, nothing teaches the generator.")
        return terms


FIRST_STAGE = Terms()
SECOND_STAGE = Terms(l1=300, constancy=150, category=0.9, detail=120)
BETA = 0.5
