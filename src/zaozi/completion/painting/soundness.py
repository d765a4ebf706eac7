"""Keeping the brush's picture true to its draft, whose strokes are known to be right.

The check can miss one small stroke among many. Here the draft lies exactly under the picture, and
the brush's own odds say where it was guessing, so there is more to go on.
"""

from __future__ import annotations

import cv2
import numpy as np

from zaozi.completion.painting.references import COARSE, FINE
from zaozi.completion.painting.views import CANVAS, Draft
from zaozi.glyphs.outline import Bools, Floats
from zaozi.glyphs.raster import Pixels, render

_STEADYING = 3.5
_EVEN_ODDS, _MOST_GUESSED = 1.0, 0.56
"""Odds nearer to zero than the first are a guess. No patch may have a greater share of them."""
_OPEN, _SMALLEST_COUNTER = 0.25, 8
"""The share of a counter that must stay paper, if it has so many pixels."""


def steadied(odds: Floats, draft: Pixels) -> Floats:
    """The odds, leaning to the draft's thin strokes and narrow gaps where the brush is unsure."""
    small = cv2.resize(draft, (FINE, FINE), interpolation=cv2.INTER_AREA) / np.float32(255)
    detail = cv2.GaussianBlur(small, (0, 0), 1.2) - cv2.GaussianBlur(small, (0, 0), 3.5)
    return odds + _STEADYING * cv2.resize(detail, (CANVAS, CANVAS)).astype(np.float32)


def is_sound(draft: Draft, odds: Floats) -> bool:
    """Whether the picture can stand for the lent part of the draft."""
    lent = render(draft.lent, FINE) > 127
    return _guessed(lent, odds) < _MOST_GUESSED and _keeps_counters(lent, odds)


def _guessed(lent: Bools, odds: Floats) -> float:
    guesses = (np.abs(odds) < _EVEN_ODDS).astype(np.float32)
    shares = cv2.GaussianBlur(
        cv2.resize(guesses, (COARSE, COARSE), interpolation=cv2.INTER_AREA), (0, 0), 2.2
    )
    step = FINE // COARSE
    return float((shares * lent[::step, ::step]).max())


def _keeps_counters(lent: Bools, odds: Floats) -> bool:
    _, labels, stats, _ = cv2.connectedComponentsWithStats((~lent).view(np.uint8), connectivity=4)
    # The ink is label 0, and the paper outside is label 1.
    areas, step = stats[2:, cv2.CC_STAT_AREA], CANVAS // FINE
    left = np.bincount(labels[odds[::step, ::step] < 0], minlength=len(stats))[2:]
    return bool(((left > _OPEN * areas) | (areas < _SMALLEST_COUNTER)).all())
