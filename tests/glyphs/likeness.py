"""How much two outlines agree."""

import numpy as np

from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import EM_WINDOW, Window, render


def overlap(first: Outline, second: Outline, window: Window = EM_WINDOW) -> float:
    """Intersection over union."""
    one, other = render(first, 500, window), render(second, 500, window)
    return float(np.minimum(one, other).sum() / np.maximum(one, other).sum())
