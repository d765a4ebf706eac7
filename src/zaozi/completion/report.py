"""What a completion made, and how."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from zaozi.glyphs.outline import Outline


class Method(StrEnum):
    """How a glyph was drawn."""

    ASSEMBLED = "assembled"
    """Wholly from the font's own outlines."""
    MIXED = "mixed"
    """From the font's own outlines, with painted or fitted parts where it has none."""
    PAINTED = "painted"
    """By the painter, over a fitted draft."""
    VGSN = "vgsn"
    """By the user's own VGSN."""
    FITTED = "fitted"
    """A source font's outline, changed to the font's weight, width, slant and position."""


@dataclass(frozen=True)
class Ingredient:
    """One part of a new glyph."""

    component: str
    """The part, as a character or an ideographic description such as ⿱丷一."""
    donor: str | None
    """The font's own character that it was taken from; None if it was painted or fitted."""


@dataclass(frozen=True)
class DrawnGlyph:
    """A new glyph, in the font's units."""

    char: str
    outline: Outline
    advance: int
    method: Method
    ingredients: tuple[Ingredient, ...]
    """Empty for a glyph with no part of the font."""
    source: str | None
    """The source font that some or all of the outline came from."""
    certainty: float
    """From 0 to 1: how sure the check is that the strokes are the character's."""
    references: str = ""
    """The font's own characters that the painter looked at."""


@dataclass(frozen=True)
class Completion:
    """The outcome of `zaozi.complete`."""

    output: Path | None
    """None if nothing was written, because nothing was missing."""
    family: str
    """The family name of the font written."""
    samples: int
    """How many hanzi the input had."""
    glyphs: tuple[DrawnGlyph, ...]
    """In code-point order."""
    not_drawn: str
    """Characters that were asked for and could not be drawn."""
    suspect_samples: str
    """The input's glyphs that seem to show another character. No part of them was used."""
    notes: tuple[str, ...]
    """What the user should know, a sentence each: the face taken, a font credited."""
    seconds: float
