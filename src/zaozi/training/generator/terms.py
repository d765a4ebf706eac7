"""The terms of EG-GAN's losses, with their weights in each stage."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from zaozi.errors import ZaoziError

SWITCHES = (
    *("wasserstein", "penalty", "l1", "constancy", "category", "classification", "ttur", "noise"),
    *("registration", "detail", "layout"),
)
"""The terms that a user can switch off."""


@dataclass(frozen=True)
class Terms:
    """Zero switches one off. The defaults are those of the shipped first stage."""

    wasserstein: float = 1
    penalty: float = 10
    """The paper's lambda."""
    l1: float = 100
    """Its alpha."""
    constancy: float = 15
    """Its phi."""
    category: float = 1
    """Its gamma, for the critic."""
    beta: float = 0.5
    """The generator's weight for the category loss."""
    classification: float = 1
    ttur: float = 1
    """Whether the critic has a rate of its own."""
    noise: float = 1
    # These are zi2zi's.
    cross_entropy: float = 0
    """The first GAN's loss, in place of Wasserstein's."""
    constant_to_source: bool = False
    """Whether the generated glyph's code is held to the source's, and not the genuine glyph's."""
    # These are ours.
    registration: float = 1
    detail: float = 40
    layout: float = 1
    relative_constancy: bool = True

    @property
    def switches(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in SWITCHES}

    @property
    def critic_pace(self) -> float:
        """The critic's rate, as a multiple of the generator's."""
        return 2 if self.ttur else 1

    def without(self, names: Collection[str]) -> Terms:
        if unknown := sorted({name.casefold() for name in names} - set(SWITCHES)):
            raise ZaoziError(f"There is no term {unknown[0]!r}. Choose from {', '.join(SWITCHES)}.")
        off: dict[str, Any] = {name.casefold(): 0 for name in names}
        terms = replace(self, **off)
        if not (terms.wasserstein or terms.l1 or terms.detail):
            raise ZaoziError("Without wasserstein, l1 and detail, nothing teaches the generator.")
        return terms

    def as_published(self) -> Terms:
        return replace(self, registration=0, detail=0, layout=0, relative_constancy=False)


FIRST_STAGE = Terms()
SECOND_STAGE = Terms(l1=300, constancy=150, category=0.9, detail=120)
ZI2ZI = Terms(
    wasserstein=0,
    cross_entropy=1,
    category=0.5,
    beta=1,
    classification=0,
    ttur=0,
    constant_to_source=True,
).as_published()
