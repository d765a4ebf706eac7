"""Telling ink from shadow: a shadow is wide, or else it has soft edges."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from zaozi.glyphs.outline import Floats

_SHARP = 0.75
"""Ink's edge is at least this steep, in logarithms of brightness a millimetre."""
_EDGE_WIDTH = 0.55


def light_on(tones: NDArray[Any], reach: int) -> NDArray[Any]:
    """The paper as it would be without what is darker and narrower than `reach` pixels.

    Unlike a blur, closing keeps the edge of a wide shadow where it is.
    """
    square = np.ones((reach | 1, reach | 1), np.uint8)
    return cv2.morphologyEx(cv2.blur(tones, (3, 3)), cv2.MORPH_CLOSE, square)


def without_soft_shadows(tones: Floats, per_mm: int) -> Floats:
    """A picture rebuilt from its steep slopes alone, at some overall brightness.

    A pen's or a finger's shadow is as narrow as a brush stroke, but not as sharp.
    """
    # OpenCV's cosine transform is quick only for some even sizes.
    padding = [(0, 2 * cv2.getOptimalDFTSize(-(-side // 2)) - side) for side in tones.shape]
    logs = np.log(np.pad(tones, padding, "reflect") + 4)
    smooth = cv2.GaussianBlur(logs, (0, 0), per_mm / 12)
    is_steep = np.hypot(*np.gradient(smooth)) * per_mm > _SHARP
    width = round(_EDGE_WIDTH * per_mm) | 1
    near_ink = cv2.dilate(is_steep.view(np.uint8), np.ones((width, width), np.uint8))
    down, across = np.diff(logs, axis=0) * near_ink[1:], np.diff(logs, axis=1) * near_ink[:, 1:]
    bends = np.diff(down, axis=0, prepend=0, append=0) + np.diff(
        across, axis=1, prepend=0, append=0
    )
    # Poisson's equation, which a cosine transform makes a division.
    rows, columns = (2 * np.cos(np.pi * np.arange(side) / side) - 2 for side in logs.shape)
    waves = cv2.dct(bends) / np.minimum(rows[:, None] + columns, -1e-6)
    waves[0, 0] = 0
    return np.exp(cv2.idct(waves)[: len(tones), : tones.shape[1]]).astype(np.float32)
