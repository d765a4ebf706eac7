"""A sheet that shows drawn glyphs beside the genuine ones."""

from __future__ import annotations

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import EM_WINDOW, Window, render

_SIDE, _LABEL, _GAP, _PAIRS = 160, 24, 24, 5
_GREY = 0.5


def window_for(outlines: Sequence[Outline]) -> Window:
    """A window about the middle of a font's hanzi, which differs from font to font."""
    boxes = np.array([outline.box for outline in outlines if outline])
    left, bottom = np.median(boxes[:, :2] + boxes[:, 2:], 0) / 2 - EM_WINDOW[2] / 2
    return left, bottom, EM_WINDOW[2]


def comparison_sheet(
    genuine: Sequence[Outline], drawn: Sequence[Outline], labels: Sequence[str]
) -> bytes:
    """A PNG of each genuine glyph in grey, its twin to the right in black, and a label below."""
    window, width, height = window_for(genuine), 2 * _SIDE + _GAP, _SIDE + _LABEL
    rows = -(-len(genuine) // _PAIRS)
    sheet = Image.new("L", (min(len(genuine), _PAIRS) * width, rows * height), 255)
    for at, (theirs, ours, label) in enumerate(zip(genuine, drawn, labels, strict=True)):
        left, top = at % _PAIRS * width + _GAP // 2, at // _PAIRS * height
        ink = np.hstack([render(theirs, _SIDE, window) * _GREY, render(ours, _SIDE, window)])
        sheet.paste(Image.fromarray(255 - ink.astype(np.uint8)), (left, top))
        ImageDraw.Draw(sheet).text(
            (left + _SIDE, top + _SIDE), label, 90, anchor="ma", font_size=14
        )
    stream = io.BytesIO()
    sheet.save(stream, "PNG")
    return stream.getvalue()
