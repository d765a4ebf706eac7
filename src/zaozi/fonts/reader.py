"""Outlines out of a font file, through FreeType: a glyph at a time, with no table parsed first."""

from __future__ import annotations

import ctypes
import io
from functools import cached_property
from pathlib import Path
from typing import Any

import freetype
import numpy as np

from zaozi.glyphs.outline import Outline

_FONT_UNITS = freetype.FT_LOAD_NO_SCALE


class GlyphReader:
    """The glyphs of one face, in its own units. It can be sent to another process.

    Contours come as the font stores them: they may overlap, and TrueType's run clockwise.
    """

    def __init__(self, font: Path | bytes, face: int = 0, weight: float | None = None) -> None:
        """`weight` sets the only axis of a variable font."""
        self.arguments = (font, face, weight)
        # On Windows, FreeType cannot open a path with hanzi in it, and locks any file that it can.
        data = font if isinstance(font, bytes) else font.read_bytes()
        self._face = freetype.Face(io.BytesIO(data), face)
        if weight is not None:
            self._face.set_var_design_coords([weight])
        self.units_per_em: int = self._face.units_per_EM

    def __reduce__(self) -> tuple[Any, ...]:
        return GlyphReader, self.arguments

    @cached_property
    def mapped(self) -> dict[str, int]:
        """Each mapped character's glyph index. The glyph may be empty."""
        return {chr(code): index for code, index in self._face.get_chars() if index}

    def index(self, char: str) -> int:
        """The glyph index of `char`, or 0 where it is not mapped."""
        return self._face.get_char_index(ord(char))

    def advance(self, char: str) -> int:
        """The horizontal advance of `char`."""
        return self.advance_at(self.index(char))

    def advance_at(self, index: int) -> int:
        """The horizontal advance of a glyph; an em if it is damaged."""
        try:
            self._face.load_glyph(index, _FONT_UNITS)
        except freetype.FT_Exception:
            return self.units_per_em
        return self._face.glyph.metrics.horiAdvance

    def outline(self, char: str) -> Outline:
        """The outline of `char`; empty where it is not mapped."""
        index = self.index(char)
        return self.outline_at(index) if index else Outline.join([])

    def outline_at(self, index: int) -> Outline:
        """The outline of a glyph, with components resolved; empty if it is damaged."""
        try:
            self._face.load_glyph(index, _FONT_UNITS)
        except freetype.FT_Exception:
            return Outline.join([])
        loaded = self._face._FT_Face.contents.glyph.contents.outline
        if not loaded.n_points:
            return Outline.join([])
        points = _array(loaded.points, 2 * loaded.n_points, ctypes.c_long)
        return Outline(
            points.reshape(-1, 2).astype(float),
            _array(loaded.tags, loaded.n_points, ctypes.c_uint8) & 3,
            _array(loaded.contours, loaded.n_contours, ctypes.c_uint16).astype(int) + 1,
        )


def _array(pointer: Any, count: int, kind: Any) -> Any:
    # freetype-py's own accessors build a Python object for every point.
    return np.frombuffer(ctypes.string_at(pointer, count * ctypes.sizeof(kind)), kind)
