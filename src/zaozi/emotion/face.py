"""A face's place in a photo, and cutting it out as the recogniser was trained to see it."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from zaozi.glyphs.raster import Pixels


@dataclass(frozen=True)
class Face:
    """A square from brow to chin, in pixels."""

    x: float
    y: float
    """Of the centre."""
    side: float
    tilt: float
    """In degrees, clockwise."""

    def cut_from(self, photo: Pixels, side: int, *, grey: bool) -> Pixels:
        """The face in an RGB photo, level, with its channels first."""
        whole = max(round(self.side), side)
        turn = cv2.getRotationMatrix2D((self.x - 0.5, self.y - 0.5), self.tilt, whole / self.side)
        turn[:, 2] += whole / 2 - np.array([self.x, self.y])
        flags, border = cv2.INTER_CUBIC, cv2.BORDER_REFLECT
        level = cv2.warpAffine(photo, turn, (whole, whole), flags=flags, borderMode=border)
        small = cv2.resize(level, (side, side), interpolation=cv2.INTER_AREA)
        planes = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)[None] if grey else small.transpose(2, 0, 1)
        return np.asarray(planes, np.uint8)
