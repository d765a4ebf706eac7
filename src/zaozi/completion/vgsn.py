"""VGSN as a way of drawing: a network, trained on two fonts, redraws the source font's picture."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from zaozi.completion.candidate import Candidate
from zaozi.completion.guide import has_guide
from zaozi.completion.painting.views import CANVAS
from zaozi.completion.plate import Plate
from zaozi.completion.report import Method
from zaozi.completion.samples import EM
from zaozi.errors import ZaoziError
from zaozi.fonts.sources import Region, Source, sans
from zaozi.glyphs.raster import Pixels, Window, placed_in
from zaozi.glyphs.trace import trace
from zaozi.models import Model, Network, reading

KIND = "vgsn"
_GREY, _SURE, _EDGE, _MOST_HAZE = 64, 170, 7, 350


def facts_of(source: str, target: str, seen: Window, drawn: Window) -> dict[str, Any]:
    """What a VGSN file says of its two fonts: their names, and the windows of their pictures."""
    return {"source": source, "target": target, "windows": [seen, drawn]}


@dataclass(frozen=True)
class TrainedVgsn:
    """A VGSN with the font that it reads. It can be sent to another process before use."""

    model: Model
    source: Source
    target: str
    """The family that it draws."""
    seen: Window
    drawn: Window
    refuses_haze: bool = True

    @classmethod
    def read(cls, path: str | PathLike[str], source: Source | None, region: Region) -> TrainedVgsn:
        model = Model.read(path := Path(path), KIND, [KIND])
        with reading(path, KIND):
            return cls.of(model, source or sans(region))

    @classmethod
    def of(cls, model: Model, source: Source) -> TrainedVgsn:
        if (name := model.facts["source"]) != source.name:
            raise ZaoziError(f"The VGSN reads {name}, not {source.name}. Use the --source it had.")
        windows = np.array(model.facts["windows"], float).reshape(2, 3)
        if not ((np.abs(windows) < 10 * EM).all() and (windows[:, 2] > EM / 10).all()):
            raise ValueError("The windows are not a font's.")
        seen, drawn = map(tuple, windows.tolist())
        return cls(model, source, str(model.facts["target"]), seen, drawn)

    def picture(self, char: str) -> Pixels:
        """The network's raw output."""
        ink = self._network(Plate(self.source.reader, self.seen).picture(char)[None])[0]
        return np.rint(255 * ink.clip(0, 1)).astype(np.uint8)

    @cached_property
    def _network(self) -> Network:
        return Network(self.model, KIND)


@dataclass(frozen=True)
class VgsnDrawer:
    vgsn: TrainedVgsn
    advance: float

    def candidates(self, char: str) -> Iterator[Candidate]:
        source = self.vgsn.source
        # The check needs the guide's glyph, and nothing unchecked is taken from VGSN.
        if has_guide(char) and source.reader.outline(char):
            picture = self.vgsn.picture(char)
            if not (self.vgsn.refuses_haze and _is_hazy(picture)):
                outline = placed_in(trace(picture / 255), CANVAS, self.vgsn.drawn)
                yield Candidate(outline, self.advance, Method.VGSN, source=source)


def _is_hazy(picture: Pixels) -> bool:
    """Grey that is no edge of sure ink is a guess, and gives breaks that the check misses."""
    near_ink = cv2.dilate((picture > _SURE).view(np.uint8), np.ones((_EDGE, _EDGE), np.uint8))
    return int(np.count_nonzero((picture > _GREY) & (near_ink == 0))) > _MOST_HAZE
