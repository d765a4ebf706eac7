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


def render(outline: Outline, size: int, window: Window = EM_WINDOW) -> Pixels:
    """The outline's ink (255) in `window`, as a square picture whose first row is the top."""
    pixels = np.zeros((size, size), np.uint8)
    if not outline:
        return pixels
    left, bottom, side = window
    sixty_fourths = (outline.points - (left, bottom)) * (64 * size / side)
    points = np.ascontiguousarray(np.rint(sixty_fourths), ctypes.c_long)
    tags = np.ascontiguousarray(outline.tags)
    ends = (outline.stops - 1).astype(np.int16)

    shape, bitmap = freetype.FT_Outline(), freetype.FT_Bitmap()
    shape.n_contours, shape.n_points = len(ends), len(points)
    shape.points = ctypes.cast(points.ctypes.data, type(shape.points))
    shape.tags = ctypes.cast(tags.ctypes.data, type(shape.tags))
    shape.contours = ctypes.cast(ends.ctypes.data, type(shape.contours))
    bitmap.rows = bitmap.width = bitmap.pitch = size
    bitmap.buffer = ctypes.cast(pixels.ctypes.data, type(bitmap.buffer))
    bitmap.num_grays, bitmap.pixel_mode = 256, freetype.FT_PIXEL_MODE_GRAY
    error = raw.FT_Outline_Get_Bitmap(
        freetype.get_handle(), ctypes.byref(shape), ctypes.byref(bitmap)
    )
    if error:
        raise freetype.FT_Exception(error)
    return pixels


def values_at(picture: NDArray[Any], points: Floats, window: Window = EM_WINDOW) -> NDArray[Any]:
    """The pixel of a picture of `window` under each point; past the border, the nearest one."""
    left, bottom, side = window
    size = len(picture)
    cells = ((points - (left, bottom)) * (size / side)).astype(np.intp)
    np.maximum(np.minimum(cells, size - 1, out=cells), 0, out=cells)
    return picture[size - 1 - cells[..., 1], cells[..., 0]]
