"""Pictures made of pixels: decoded, stretched to pure paper and ink, and traced."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from zaozi.fonts.images.drawing import Drawing
from zaozi.fonts.images.polarity import Evidence, with_light_ink
from zaozi.glyphs.outline import Floats
from zaozi.glyphs.trace import trace
from zaozi.pictures import open_picture

_WORKING_SIZE = (2048, 2048)
_LEAST_CONTRAST = 0.12
"""A picture whose tones differ by less is all of one colour."""
_STROKE_SHAPE = 2
"""A plain dark picture this many times as long as it is wide is a closely cropped 一 or 丨."""


def read_bitmaps(files: Mapping[str, Path]) -> dict[str, Drawing]:
    """The drawing in each character's file."""
    evidence, drawings = {}, {}
    for char, path in files.items():
        darkness, size = _darkness(path)
        evidence[char] = Evidence.of(darkness, char)
        drawings[char] = _traced(darkness, size, light_ink=evidence[char].lean > 0)
    # The few pictures that the rest of the folder overrules are read again, to keep none in memory.
    light = with_light_ink(evidence)
    for char, path in files.items():
        if (char in light) != (evidence[char].lean > 0):
            drawings[char] = _traced(*_darkness(path), light_ink=char in light)
    return drawings


def _traced(darkness: Floats, size: tuple[int, int], *, light_ink: bool) -> Drawing:
    ink = 1 - darkness if light_ink else darkness
    if ink.min() == 1 and max(size) < _STROKE_SHAPE * min(size):
        ink = np.zeros_like(ink)
    return Drawing(trace(ink).scaled(max(size) / max(ink.shape)), *size)


def _darkness(path: Path) -> tuple[Floats, tuple[int, int]]:
    """The picture from 0 in its lighter colour to 1 in its darker, and its full size."""
    image = open_picture(path)
    size = image.size
    image.thumbnail(_WORKING_SIZE, Image.Resampling.BOX)
    tones = _tones(image)
    calm = cv2.blur(tones, (3, 3))
    middle = (calm.min() + calm.max()) / 2
    dark, light = tones[tones <= middle], tones[tones > middle]
    if len(dark) and len(light):
        # The outer quartiles, because the inner ones are the greys along the edges.
        darkest, lightest = np.quantile(dark, 0.25), np.quantile(light, 0.75)
        if lightest - darkest > _LEAST_CONTRAST:
            return np.clip((lightest - tones) / (lightest - darkest), 0, 1), size
    return np.full_like(tones, middle < 0.5), size


def _tones(image: Image.Image) -> Floats:
    """From 0 for black to 1 for white, in whichever channel shows the glyph best."""
    if image.mode == "F":
        # Deep files may use 12 bits of 16, or any range at all.
        values = np.nan_to_num(np.asarray(image))
        return values / (values.max() or 1)
    pixels = np.asarray(image)
    alpha = pixels[..., 3]
    if alpha.min() < 255:
        inked = (alpha > alpha.max() // 2).view(np.uint8)
        if cv2.meanStdDev(pixels, mask=inked)[1][:3].max() < 255 * _LEAST_CONTRAST / 2:
            # One colour on nothing is ink, even if it is white.
            return 1 - alpha.astype(np.float32) / 255
        pixels = np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image))
    channel = int(cv2.meanStdDev(pixels)[1][:3].argmax())
    return pixels[..., channel].astype(np.float32) / 255
