"""A drawn face for each emotion, on a square of 100 units with y down."""

from __future__ import annotations

import io

import numpy as np
from PIL import Image, ImageDraw

_SCALE, _SIDE, _LINE = 8, 200, 3.2
_INK, _SKIN = "#2b2118", "#ffd873"

Curve = tuple[float, float, float, float, float, float]
"""The three points of a quadratic."""
Oval = tuple[float, float, float, float, str]
"""A centre, two radii and a colour."""


def _both(*curves: Curve) -> list[Curve]:
    return [*curves, *((100 - a, b, 100 - c, d, 100 - e, f) for a, b, c, d, e, f in curves)]


def _eyes(y: float, size: float = 4, colour: str = _INK) -> list[Oval]:
    return [(x, y, size, size * 1.15, colour) for x in (35, 65)]


_STARING = [*_eyes(44, 8, "white"), *_eyes(44, 3)]
_FEATURES: dict[str, tuple[list[Curve], list[Oval]]] = {
    "anger": (_both((24, 32, 34, 35, 44, 42), (35, 75, 40, 66, 50, 66)), _eyes(47)),
    "contempt": (
        [
            *_both((27, 43, 35, 43, 43, 43)),
            *((26, 35, 35, 35, 43, 36), (57, 31, 66, 24, 75, 32)),
            *((38, 71, 58, 73, 69, 62), (66, 59, 71, 60, 72, 65)),
        ],
        [(39, 47, 3.5, 3.5, _INK), (69, 47, 3.5, 3.5, _INK)],
    ),
    "disgust": (
        [
            *_both((27, 37, 35, 39, 42, 44), (28, 49, 35, 45, 42, 44)),
            *((45, 54, 50, 50, 55, 54), (33, 73, 42, 60, 52, 66), (52, 66, 61, 70, 68, 64)),
        ],
        [(52, 74, 7.5, 9, "#d9566b")],
    ),
    "fear": (
        _both((24, 32, 35, 31, 42, 23), (32, 75, 50, 75, 50, 75), (32, 75, 36, 64, 50, 64)),
        [*_STARING, (50, 70.5, 15, 5, "white"), (82, 42, 3.5, 6, "#5aa9e6")],
    ),
    "happiness": ([*_both((27, 44, 35, 32, 43, 44)), (28, 60, 50, 90, 72, 60)], []),
    "neutral": ([(36, 68, 50, 68, 64, 68)], _eyes(44)),
    "sadness": (
        [*_both((24, 40, 35, 39, 42, 32)), (35, 76, 50, 60, 65, 76)],
        [*_eyes(48), (31, 61, 3.5, 6, "#5aa9e6")],
    ),
    "surprise": (_both((26, 29, 34, 19, 43, 27)), [*_STARING, (50, 73, 8, 11, _INK)]),
}


def face_picture(emotion: str) -> bytes:
    """A PNG."""
    picture = Image.new("RGBA", (100 * _SCALE, 100 * _SCALE))
    pen, (curves, ovals) = ImageDraw.Draw(picture), _FEATURES[emotion]
    t = np.linspace(0, 1, 60)[:, None]
    weights = np.hstack([(1 - t) ** 2, 2 * t * (1 - t), t**2])
    dots = [(x, y) for curve in curves for x, y in weights @ np.reshape(curve, (3, 2))]
    lines = [(x, y, _LINE / 2, _LINE / 2, _INK) for x, y in dots]
    for x, y, rx, ry, colour in [(50, 50, 48, 48, _SKIN), *ovals, *lines]:
        pen.ellipse([_SCALE * each for each in (x - rx, y - ry, x + rx, y + ry)], colour)
    stream = io.BytesIO()
    picture.resize((_SIDE, _SIDE), Image.Resampling.LANCZOS).save(stream, "PNG")
    return stream.getvalue()
