"""Which mapped characters a font really has.

Real fonts map thousands of characters to empty glyphs, or to a placeholder. Loading every outline
to find them would be slow, so only glyphs whose size gives cause for doubt are loaded.
"""

from __future__ import annotations

import unicodedata
from collections import Counter

import numpy as np
import uharfbuzz as hb

from zaozi.fonts.reader import GlyphReader
from zaozi.glyphs.outline import Outline

_REAL_BOXES = "口囗□⼝⼞ロㅁ☐◻▢▯⬜"
_BLANK_CATEGORIES = {"Zs", "Zl", "Zp", "Cc", "Cf"}
_BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_MOST_SHARERS = 32
"""A glyph that more characters share is a placeholder. Variants of one hanzi are far fewer."""


def drawn_characters(reader: GlyphReader, measurer: hb.Font) -> frozenset[str]:
    """The characters that have a glyph of their own with ink, or that need no ink."""
    notdef, notdef_size = reader.outline_at(0), _size(measurer, 0)
    blank, boxes = set(), set()
    for index, sharers in Counter(reader.mapped.values()).items():
        size = _size(measurer, index)
        if sharers > _MOST_SHARERS:
            boxes.add(index)
        elif not all(size) or size == notdef_size:
            outline = reader.outline_at(index)
            if not outline or not outline.areas.any():
                blank.add(index)
            elif _same_shape(outline, notdef):
                boxes.add(index)
    # A box with a cross or a question mark in it is no character's shape.
    real_boxes = _REAL_BOXES if len(notdef.stops) <= 2 else ""
    doubted = blank | boxes
    return frozenset(
        char
        for char, index in reader.mapped.items()
        if index not in doubted or _is_invisible(char) or (index in boxes and char in real_boxes)
    )


def _size(measurer: hb.Font, index: int) -> tuple[int, int]:
    extents = measurer.get_glyph_extents(index)
    return (extents.width, extents.height) if extents else (0, 0)


def _same_shape(one: Outline, other: Outline) -> bool:
    """Whether the outlines have the same points, wherever they stand and in whatever order."""
    if len(one.points) != len(other.points):
        return False
    first, second = (np.unique(each.points - each.box[:2], axis=0) for each in (one, other))
    return np.array_equal(first, second)


def _is_invisible(char: str) -> bool:
    return (
        unicodedata.category(char) in _BLANK_CATEGORIES
        or char in _BLANK_LETTERS
        or "VARIATION SELECTOR" in unicodedata.name(char, "")
    )
