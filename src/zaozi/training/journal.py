"""What a run leaves for people to follow it by: TensorBoard curves, and sample sheets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean

from PIL import Image
from torch.utils.tensorboard import SummaryWriter

from zaozi.glyphs.raster import Pixels


class Journal:
    """Writes `curves/` and `sheets/` in a run's folder."""

    def __init__(self, folder: Path, step: int) -> None:
        """Whatever a killed run wrote after `step` is dropped from the curves."""
        self._sheets = folder / "sheets"
        self._sheets.mkdir(parents=True, exist_ok=True)
        self._curves = SummaryWriter(str(folder / "curves"), purge_step=step + 1)
        self._losses: defaultdict[str, list[float]] = defaultdict(list)

    def add(self, losses: Mapping[str, float]) -> None:
        """Note one step's losses. The next report gives their means."""
        for name, loss in losses.items():
            self._losses[name].append(loss)

    def report(self, step: int, rate: float, aside: Mapping[str, float], sheet: Pixels) -> None:
        values = {f"{name}/training": fmean(losses) for name, losses in self._losses.items()}
        values |= {f"{name}/validation": loss for name, loss in aside.items()}
        for name, value in (values | {"rate": rate}).items():
            self._curves.add_scalar(name, value, step)
        self._curves.flush()
        self._losses.clear()
        Image.fromarray(sheet).save(self._sheets / f"{step:06}.png")

    def close(self) -> None:
        self._curves.close()
