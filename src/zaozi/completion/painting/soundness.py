"""Keeping the brush's picture true to its draft, whose strokes are known to be right.

The check can miss one small stroke among many. Here the draft lies exactly under the picture, and
the brush's own odds say where it was guessing, so there is more to go on.
"""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from zaozi.completion.painting.references import COARSE, FINE
from zaozi.completion.painting.views import CANVAS, Draft
from zaozi.glyphs.outline import Bools, Floats
from zaozi.glyphs.raster import Pixels

_STEADYING = 3.5
_EVEN_ODDS, _MOST_GUESSED = 1.0, 0.56
"""Odds nearer to zero than the first are a guess. No patch may have a greater share of them."""
_OPEN, _SMALLEST_COUNTER = 0.25, 8
"""The share of a counter that must stay paper, if it has so many pixels."""


def steadied(odds: Floats, draft: Pixels) -> Floats:
    """The odds, leaning to the draft's thin strokes and narrow gaps where the brush is unsure."""
    small = _halved(draft) * np.float32(_STEADYING / 255)
    detail = cv2.GaussianBlur(small, (0, 0), 1.2) - cv2.GaussianBlur(small, (0, 0), 3.5)
    return odds + np.asarray(cv2.resize(detail, (CANVAS, CANVAS)), np.float32)


def is_sound(draft: Draft, odds: Floats) -> bool:
    """Whether the picture can stand for the lent part of the draft."""
    lent = draft.lent_ink > 127
    return _guessed(lent, odds) < _MOST_GUESSED and _keeps_counters(lent, odds)


def _halved(picture: NDArray[Any]) -> Pixels:
    return np.asarray(cv2.resize(picture, None, fx=0.5, fy=0.5), np.uint8)


def _guessed(lent: Bools, odds: Floats) -> float:
    guesses = cv2.inRange(odds, np.array(-_EVEN_ODDS), np.array(_EVEN_ODDS))
    shares = cv2.GaussianBlur(_halved(_halved(guesses)) / np.float32(255), (0, 0), 2.2)
    step = FINE // COARSE
    return float((shares * lent[::step, ::step]).max())


def _keeps_counters(lent: Bools, odds: Floats) -> bool:
    count, labels = cv2.connectedComponents((~lent).view(np.uint8), connectivity=4)
    # The ink is label 0, and the paper outside is label 1.
    inside, step = labels > 1, CANVAS // FINE
    counters, is_paper = labels[inside], odds[::step, ::step][inside] < 0
    areas, left = np.bincount(counters, None, count), np.bincount(counters, is_paper, count)
    return bool(((left > _OPEN * areas) | (areas < _SMALLEST_COUNTER)).all())
