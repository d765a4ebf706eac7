"""The recogniser's course: faces as a real photo and a face finder would deliver them."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from zaozi.glyphs.raster import Pixels
from zaozi.training.recogniser.faces import Faces
from zaozi.training.recogniser.network import FACE, VIEW, Recogniser
from zaozi.training.registration import blurred
from zaozi.training.trainer import Batch

_BATCH = 128
_LABEL_DOUBT = 0.1


class Objective(nn.Module):
    def __init__(self, network: Recogniser) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        odds, labels = self.network.odds(batch["views"]), batch["labels"]
        return {
            "entropy": functional.cross_entropy(odds, labels, label_smoothing=_LABEL_DOUBT),
            # It has no gradient, and is here to be watched.
            "error": (odds.argmax(1) != labels).float().mean(),
        }


class RecogniserCourse:
    def __init__(self, network: Recogniser, training: Faces, aside: Faces) -> None:
        self.objective, self._training, self._aside = Objective(network), training, aside

    def batch(self, rng: np.random.Generator, turn: int) -> Batch:
        chosen = rng.integers(len(self._training.labels), size=_BATCH)
        faces = torch.from_numpy(self._training.pictures[chosen])[:, None] / 255
        views = 255 * _spoilt(_cropped(faces, rng), rng)
        return {"views": views, "labels": torch.from_numpy(self._training.labels[chosen])}

    def validation(self) -> list[Batch]:
        margin = (FACE - VIEW) // 2
        views = torch.from_numpy(self._aside.pictures[:, None, margin:-margin, margin:-margin])
        labels, count = torch.from_numpy(self._aside.labels), len(views) // _BATCH + 1
        parts = zip(views.float().tensor_split(count), labels.tensor_split(count), strict=True)
        return [{"views": views, "labels": labels} for views, labels in parts]

    def sheet(self, batch: Batch) -> Pixels:
        """A row for each expression, of the faces that show it most surely."""
        surest = self.objective.network.odds(batch["views"]).argsort(0, descending=True)[:12].T
        rows = batch["views"][surest, 0].transpose(1, 2)
        return rows.flatten(2).flatten(0, 1).byte().cpu().numpy()


def _cropped(faces: Tensor, rng: np.random.Generator) -> Tensor:
    """Views that are tight or loose, off centre, tilted and mirrored."""
    count = len(faces)
    reach = rng.triangular(0.7, VIEW / FACE, 1.2, count)
    tilt = np.radians(rng.triangular(-22, 0, 22, count))
    across = reach * rng.uniform(0.93, 1.07, count) * rng.choice([-1, 1], count)
    dx, dy = rng.triangular(-0.22, 0, 0.22, (2, count))
    cos, sin = np.cos(tilt), np.sin(tilt)
    maps = np.array([[across * cos, -reach * sin, dx], [across * sin, reach * cos, dy]], np.float32)
    grid = functional.affine_grid(
        torch.tensor(maps).permute(2, 0, 1), [count, 1, VIEW, VIEW], False
    )
    return functional.grid_sample(faces, grid, "bicubic", "reflection", False).clamp(0, 1)


def _spoilt(views: Tensor, rng: np.random.Generator) -> Tensor:
    """The views blurred, lit from one side, grainy and partly covered, each by chance."""

    def drawn(low: float, high: float, chance: float = 1) -> Tensor:
        values = rng.uniform(low, high, len(views)) * (rng.random(len(views)) < chance)
        return torch.tensor(values, dtype=torch.float32).view(-1, 1, 1, 1)

    x = torch.linspace(-1, 1, VIEW)
    y = x[:, None]
    views = views.lerp(blurred(views, 1.1), drawn(0, 1, 0.3))
    views = (views + 1e-3) ** drawn(-0.5, 0.5, 0.6).exp()
    views = views * (drawn(-0.6, 0.6, 0.4) * x + drawn(-0.4, 0.4, 0.4) * y).exp()
    grain = torch.from_numpy(rng.standard_normal(views.shape, np.float32))
    views = views + drawn(0, 0.04, 0.2) * grain
    wide, high = drawn(0.15, 0.5, 0.45), drawn(0.15, 0.5)
    covered = ((x - drawn(-1, 1)).abs() < wide) & ((y - drawn(-1, 1)).abs() < high)
    return torch.where(covered, drawn(0.1, 0.9), views).clamp(0, 1)
