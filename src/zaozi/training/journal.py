"""What a run leaves for people to follow it by: TensorBoard curves, and sample sheets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean

import torch
from PIL import Image
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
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


def rows_of(*columns: torch.Tensor) -> Pixels:
    """A sheet, black on white, from batches of pictures whose ink is from 0 to 255."""
    return (255 - torch.cat(columns, 3)[:, 0].flatten(0, 1)).byte().cpu().numpy()


def curves_in(folder: Path) -> dict[str, list[tuple[int, float]]]:
    """The steps and values of each curve that a run has written, such as `l1/validation`."""
    events = EventAccumulator(str(folder / "curves"), {"scalars": 0}).Reload()
    # A step that was done again after a kill has its later value.
    return {
        name: sorted({each.step: each.value for each in events.Scalars(name)}.items())
        for name in events.Tags()["scalars"]
    }
