"""Setting up a workshop for a font: the study, the ways of drawing, and the painter's tuning."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from os import PathLike

from zaozi.completion.dress import undressed
from zaozi.completion.fit import Fitter
from zaozi.completion.painting.shipped import open_painter
from zaozi.completion.samples import Samples
from zaozi.completion.study import Study
from zaozi.completion.vgsn import TrainedVgsn
from zaozi.completion.workshop import METHODS, Workshop
from zaozi.errors import ZaoziError, needing_extra
from zaozi.fonts.sources import Region, Source
from zaozi.hanzi.parts import parts_table
from zaozi.models import Model, Network
from zaozi.workers import one_thread

AnyPath = str | PathLike[str]
Progress = Callable[[str, int, int], None]
_LONGEST_TUNING = 86_400


@dataclass(frozen=True)
class Ways:
    """How the user wants glyphs to be drawn."""

    methods: frozenset[str]
    painter: Model | None
    tuning_seconds: float
    vgsn: TrainedVgsn | None

    @classmethod
    def of(
        cls,
        methods: Iterable[str],
        painter: AnyPath | None,
        tune: float,
        vgsn: TrainedVgsn | None = None,
    ) -> Ways:
        """Check the user's options, before any work is done."""
        ways = frozenset([methods] if isinstance(methods, str) else methods) or frozenset(METHODS)
        if unknown := sorted(ways - {*METHODS, "vgsn"}):
            raise ZaoziError(
                f"There is no method {unknown[0]!r}. Choose from {', '.join(METHODS)}, vgsn."
            )
        if "vgsn" in ways and not vgsn:
            raise ZaoziError("The method vgsn needs a trained one: zaozi complete --vgsn FILE.")
        if not 0 <= tune <= _LONGEST_TUNING:
            raise ZaoziError(f"The time to tune for must be from 0 to {_LONGEST_TUNING:,} seconds.")
        if (painter or tune) and "paint" not in ways:
            raise ZaoziError("A painter is of no use without the method paint.")
        if tune:
            with needing_extra("train", "Tuning"):
                import zaozi.training.painter.tuning  # noqa: F401
        return cls(ways, open_painter(painter) if "paint" in ways else None, tune, vgsn)

    def workshop(
        self,
        samples: Samples,
        region: Region | None,
        report: Progress,
        *,
        source: Source | None = None,
        quadratic: bool = True,
    ) -> tuple[Workshop, tuple[str, ...]]:
        """A workshop, and notes for the user. With no `region`, it draws the font's own forms."""
        report("Studying the font", 0, 1)
        with one_thread(), ThreadPoolExecutor(1) as meanwhile:
            meanwhile.submit(self._load)
            # A VGSN draws the font as it is.
            study = Study.of(samples if self.vgsn else undressed(samples), region or Region.CN)
            fitter = Fitter.learn(study, region or study.region, source)
        report("Studying the font", 1, 1)
        model, notes = self._tuned(study, fitter, report)
        return Workshop(
            study, fitter, region or study.region, self.methods, quadratic, model, self.vgsn
        ), notes

    def _load(self) -> None:
        """Fill the caches that drawing will need. Any fault comes up again then."""
        parts_table()
        if self.painter:
            for name in self.painter.graphs:
                Network(self.painter, name)

    def _tuned(
        self, study: Study, fitter: Fitter, report: Progress
    ) -> tuple[Model | None, tuple[str, ...]]:
        if not (self.painter and self.tuning_seconds):
            return self.painter, ()
        from zaozi.training.painter.tuning import tune

        total = math.ceil(self.tuning_seconds)

        def advance(share: float) -> None:
            report("Tuning", min(round(share * total), total), total)

        tuned = tune(self.painter, study, fitter, self.tuning_seconds, advance)
        advance(1)
        return tuned.model, (tuned.summary,)
