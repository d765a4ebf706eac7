"""The painter's course: batches of exercises, and a sheet that shows how it is getting on."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from zaozi.glyphs.outline import Floats
from zaozi.glyphs.raster import Pixels
from zaozi.training.journal import rows_of
from zaozi.training.layers import enlarged
from zaozi.training.painter.lessons import EXERCISE, Exercises
from zaozi.training.painter.networks import PainterNetworks
from zaozi.training.painter.objective import GROUP, Objective
from zaozi.training.trainer import Batch

_PAINTED = 0.5
"""The share of a batch that the brush is run on: those with the most to repaint, on the whole."""
_FORGETFUL = 0.08
_SHEET_ROWS = 12

Lesson = Sequence[Exercises]


class PainterCourse:
    """Trains the networks on some lessons, and measures them on others."""

    def __init__(
        self,
        networks: PainterNetworks,
        training: Sequence[Lesson],
        validation: Sequence[Lesson],
        groups: int = 6,
    ) -> None:
        """A batch has so many `groups` of exercises."""
        self.objective, self._groups = Objective(networks), groups
        self._training = [lesson for lesson in training if lesson]
        sizes = np.array([len(lesson) for lesson in self._training])
        self._chances = sizes / sizes.sum()
        self._validation = [lesson for lesson in validation if lesson]

    def batch(self, rng: np.random.Generator, turn: int) -> Batch:
        chosen = rng.choice(len(self._training), self._groups, p=self._chances)
        lessons = [self._training[at] for at in chosen]
        exercises = np.array(
            [
                lesson[at]
                for lesson in lessons
                for at in rng.choice(len(lesson), GROUP, replace=len(lesson) < GROUP)
            ],
            EXERCISE,
        )
        # References are now and then withheld, so that the networks can do without them.
        forgotten = rng.random(len(exercises)) < _FORGETFUL
        exercises["layout"][forgotten, 3:] = exercises["context"][forgotten, 1:] = 0
        luck = rng.random(len(exercises))
        return _batch_of(
            exercises, (exercises["lent"] + 0.02) ** 0.5 * luck, rng.integers(-8, 9, 2).tolist()
        )

    def validation(self, rounds: int = 2) -> list[Batch]:
        """So many groups from each lesson that was kept aside."""
        groups = [
            [lesson[at % len(lesson)] for at in range(start, start + GROUP)]
            for start in range(0, rounds * GROUP, GROUP)
            for lesson in self._validation
        ]
        starts = range(0, len(groups), self._groups)
        batches = (np.array(groups[at : at + self._groups], EXERCISE) for at in starts)
        return [_batch_of(each.ravel(), each["lent"].ravel(), (0, 0)) for each in batches]

    def sheet(self, batch: Batch) -> Pixels:
        """Rows of a draft, its references, the painted glyph and the genuine one."""
        painted = (self.objective.drawn(batch)[1] * 4).sigmoid() * 255
        references = enlarged(batch["context"][:, 1:2].float(), 2)
        columns = batch["draft"], references, painted, batch["genuine"]
        return rows_of(*(column[:_SHEET_ROWS] for column in columns))


def _batch_of(exercises: Exercises, need: Floats, shift: Sequence[int]) -> Batch:
    """Exercises as tensors, shifted by some pixels of the canvas. The neediest are painted."""
    painted = np.sort(np.argsort(-need, kind="stable")[: round(_PAINTED * len(exercises))])
    fields = {
        name: torch.from_numpy(exercises[name].copy()) for name in ("sample", "layout", "flow")
    }
    fields |= {
        name: torch.from_numpy(exercises[name][painted]) for name in ("draft", "context", "genuine")
    }
    fields["flow"] = enlarged(fields["flow"], 4)
    fields["overlap"] = functional.avg_pool2d(fields["sample"][:, :1].float(), 2)
    side = fields["draft"].shape[-1]
    batch = {
        name: field.roll([round(by * field.shape[-1] / side) for by in shift], (2, 3))
        for name, field in fields.items()
    }
    return batch | {"painted": torch.from_numpy(painted)}
