"""Outlines to grey pixels, by FreeType's exact-coverage rasteriser."""

from __future__ import annotations

import ctypes
from typing import Any

import freetype
import numpy as np
from freetype import raw
from numpy.typing import NDArray

from zaozi.glyphs.outline import Floats, Outline

Pixels = NDArray[np.uint8]
Window = tuple[float, float, float]
"""Left, bottom and side of a square of the plane."""

EM_WINDOW: Window = (-70.0, -190.0, 1140.0)
"""A hanzi's square at 1,000 units to the em, with a margin."""
_GREY = freetype.FT_PIXEL_MODE_GRAY


class _Shape(ctypes.Structure):
    """FT_Outline, with its three arrays as bytes, which are far quicker to hand over."""

    _fields_ = tuple(
        (name, ctypes.c_char_p if name in ("points", "tags", "contours") else kind)
        for name, kind in freetype.FT_Outline._fields_
    )


def render(outline: Outline, size: int, window: Window = EM_WINDOW) -> Pixels:
    """The outline's ink (255) in `window`, as a square picture whose first row is the top."""
    pixels = np.zeros((size, size), np.uint8)
    if not outline:
        return pixels
    left, bottom, side = window
    sixty_fourths = (outline.points - (left, bottom)) * (64 * size / side)
    points = np.rint(sixty_fourths).astype(ctypes.c_long, order="C")
    ends = (outline.stops - 1).astype(np.int16)
    shape = _Shape(len(ends), len(points), points.tobytes(), outline.tags.tobytes(), ends.tobytes())
    bitmap = freetype.FT_Bitmap(
        size, size, size, ctypes.pointer(ctypes.c_ubyte.from_buffer(pixels.data)), 256, _GREY
    )
    error = raw.FT_Outline_Get_Bitmap(
        freetype.get_handle(), ctypes.byref(shape), ctypes.byref(bitmap)
    )
    if error:
        raise freetype.FT_Exception(error)
    return pixels


def placed_in(outline: Outline, size: int, window: Window = EM_WINDOW) -> Outline:
    """An outline that was traced from a picture of `window`, in the window's own units."""
    left, bottom, side = window
    return outline.transformed((side / size, 0, 0, side / size, left, bottom))


def values_at(picture: NDArray[Any], points: Floats, window: Window = EM_WINDOW) -> NDArray[Any]:
    """The pixel of a picture of `window` under each point; past the border, the nearest one."""
    left, bottom, side = window
    size = len(picture)
    scale = size / side
    columns = ((points[..., 0] - left) * scale).astype(np.intp)
    rows = ((bottom + side - points[..., 1]) * scale).astype(np.intp)
    return picture.take(np.ravel_multi_index((rows, columns), picture.shape, mode="clip"))
