"""Labelled faces, in the public layout of FER2013: a folder to an expression."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from zaozi.emotion.names import EMOTION_OF, EXPRESSIONS
from zaozi.errors import ZaoziError
from zaozi.glyphs.outline import Ints
from zaozi.glyphs.raster import Pixels
from zaozi.pictures import open_picture

_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".webp"}
_ONE_IN = 25


@dataclass(frozen=True)
class Faces:
    pictures: Pixels
    labels: Ints
    """Places in `EXPRESSIONS`."""

    @classmethod
    def read(cls, folder: Path, side: int) -> Faces:
        """The faces in a folder's class folders, as grey squares."""
        files = [
            (path, EXPRESSIONS.index(emotion))
            for path in sorted(folder.glob("*/[!.]*"))
            if path.suffix.lower() in _SUFFIXES
            and (emotion := EMOTION_OF.get(path.parent.name.casefold())) in EXPRESSIONS
        ]
        if not files:
            raise ZaoziError(f"{folder} has no folders of faces, named like happy and sad.")
        pictures = [
            open_picture(path, side).convert("L").resize((side, side), Image.Resampling.BOX)
            for path, _ in files
        ]
        return cls(np.array(pictures), np.array([label for _, label in files]))

    def split(self) -> tuple[Faces, Faces]:
        """Those to learn from, and a few to choose a checkpoint on. Copies stay on one side."""
        digests = np.array([zlib.crc32(picture) for picture in self.pictures])
        held = digests <= np.quantile(digests, 1 / _ONE_IN, method="lower")
        if held.all():
            raise ZaoziError("Training takes two different faces or more.")
        learnt, aside = (Faces(self.pictures[side], self.labels[side]) for side in (~held, held))
        return learnt, aside
