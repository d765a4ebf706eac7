"""Whether a picture is dark ink on light paper or the reverse.

A border all of one tone is a margin, and so it is the paper. A close crop has no margin. It is read
both ways and compared with its character's usual shape, and the rest of the folder has a say too.
A close crop of 国 can have ink all round its border, so among crops no border is believed.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from zaozi.fonts.images.drawing import extent, ink_box, usual_outline
from zaozi.glyphs.outline import Bools, Floats
from zaozi.glyphs.raster import render

_PLAIN_BORDER = 0.97
"""The share of the border that must be of one tone for it to be a margin."""
_FOLDER_WEIGHT = 2.0
_DARK_INK_BIAS = 0.15
_THUMBNAIL = 24


@dataclass(frozen=True)
class Evidence:
    """What one picture suggests."""

    lean: float
    """From -1, if the ink is surely the darker colour, to 1, if it is surely the lighter."""
    has_margin: bool

    @classmethod
    def of(cls, darkness: Floats, char: str) -> Evidence:
        """The evidence in a picture of `char`."""
        dark = darkness > 0.5
        if dark.all() or not dark.any():
            return cls(0, has_margin=False)
        border = np.concatenate([dark[0], dark[-1], dark[:, 0], dark[:, -1]]).mean()
        if max(border, 1 - border) > _PLAIN_BORDER:
            # A crop of thin strokes has a plain border too, but its ink reaches every side.
            *_, width, height = cv2.boundingRect((dark != (border > 0.5)).view(np.uint8))
            reach = min(width / dark.shape[1], height / dark.shape[0])
            return cls(1 if border > 0.5 else -1, has_margin=reach < _PLAIN_BORDER)
        if not (outline := usual_outline(char)):
            return cls(0, has_margin=False)
        box = ink_box(outline)
        usual = _thumbnail(render(outline, 96, (box[0], box[1], extent(box))) > 127)
        lean = _likeness(~dark, usual) - _likeness(dark, usual)
        return cls(min(max(lean, -1), 1), has_margin=False)


def with_light_ink(evidence: Mapping[str, Evidence]) -> set[str]:
    """The characters whose ink is the lighter colour."""
    margins = [each.has_margin for each in evidence.values() if each.lean]
    are_crops = sum(margins) < len(margins) / 2
    leans = {
        char: each.lean for char, each in evidence.items() if not (are_crops and each.has_margin)
    }
    folder = _FOLDER_WEIGHT * sum(leans.values()) / max(len(leans), 1)

    def is_light(char: str) -> bool:
        if evidence[char].has_margin and not are_crops:
            return leans[char] > 0
        return leans.get(char, 0) + folder > _DARK_INK_BIAS

    return set(filter(is_light, evidence))


def _thumbnail(ink: Bools) -> Floats:
    """The ink's box, stretched to a small square."""
    left, top, width, height = cv2.boundingRect(ink.view(np.uint8))
    crop = ink[top : top + max(height, 1), left : left + max(width, 1)].astype(np.float32)
    small = cv2.resize(crop, (_THUMBNAIL, _THUMBNAIL), interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.float32)


def _likeness(ink: Bools, usual: Floats) -> float:
    # The rim of paper gives a solid bar something to correlate by.
    pair = [cv2.blur(np.pad(each, 1), (3, 3)) for each in (_thumbnail(ink), usual)]
    return float(cv2.matchTemplate(pair[0], pair[1], cv2.TM_CCOEFF_NORMED)[0, 0])
