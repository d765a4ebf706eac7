"""A small `Completion`, for the tests of what presents one."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from tests.builders import noto
from zaozi.completion.report import Completion, DrawnGlyph, Ingredient, Method

OWN = "火炊妙永己"
"""The hanzi of the font that `example_completion` completes."""


def drawn(
    char: str, method: Method, certainty: float, *parts: tuple[str, str | None]
) -> DrawnGlyph:
    """Noto's glyph for `char`, as if made from `parts`, each a component and its donor."""
    source = None if method is Method.ASSEMBLED else "Noto Sans SC"
    ingredients = tuple(Ingredient(*part) for part in parts)
    return DrawnGlyph(char, noto().outline(char), 1000, method, ingredients, source, certainty)


def example_completion(**changes: Any) -> Completion:
    """One hanzi by each method and a fitted full stop, with `changes` to any field."""
    glyphs = (
        drawn("。", Method.FITTED, 1.0),
        drawn("灯", Method.MIXED, 0.5, ("火", "火"), ("丁", None)),
        drawn("炒", Method.ASSEMBLED, 0.9, ("火", "炊"), ("少", "妙")),
        drawn("鬱", Method.FITTED, 0.7),
    )
    notes = ("Took face 0 of 2.",)
    example = Completion(Path("字体/Full.ttf"), "Full Sans", 5, glyphs, "𰻞", "己", notes, 1.234)
    return replace(example, **changes)
