"""The user's own hanzi, as the drawing code sees them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol

import numpy as np

from zaozi.fonts.reader import GlyphReader
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.union import merged

EM = 1000
"""All drawing is done at this many units to the em."""


def outline_in_em(reader: GlyphReader, char: str) -> Outline:
    """A font's glyph at `EM` units, without overlaps."""
    return merged(reader.outline(char).scaled(EM / reader.units_per_em))


def advance_in_em(reader: GlyphReader, char: str) -> float:
    """A font's advance at `EM` units."""
    return reader.advance(char) * EM / reader.units_per_em


class Dress(Protocol):
    """What a display font does to plain strokes. Outlines have no overlaps, going in or out."""

    def off(self, outline: Outline) -> Outline: ...
    def on(self, outline: Outline) -> Outline: ...


@dataclass(frozen=True)
class Samples:
    """The hanzi to learn from."""

    reader: GlyphReader
    chars: str
    """In code-point order."""
    dress: Dress | None = None

    def __reduce__(self) -> tuple[type[Samples], tuple[GlyphReader, str, Dress | None]]:
        return Samples, (self.reader, self.chars, self.dress)

    @cached_property
    def outline(self) -> Callable[[str], Outline]:
        """A sample, without overlaps, and without the font's dress."""
        return lru_cache(maxsize=1024)(lambda char: self.plain(outline_in_em(self.reader, char)))

    def plain(self, outline: Outline) -> Outline:
        return self.dress.off(outline) if self.dress else outline

    def advance(self, char: str) -> float:
        return advance_in_em(self.reader, char)

    def evenly(self, count: int) -> str:
        """At most `count` samples, taken evenly from all of them."""
        places = np.linspace(0, len(self.chars) - 1, min(count, len(self.chars))).round()
        return "".join(self.chars[int(place)] for place in places)

    def spread(self, count: int) -> str:
        """The same, less any that turn out to draw nothing."""
        return "".join(filter(self.draws, self.evenly(count)))

    def draws(self, char: str) -> bool:
        """Whether a sample has any ink to speak of."""
        least = (self.reader.units_per_em / 100) ** 2
        inked = np.abs(self.reader.outline(char).areas).sum() > least
        return bool(inked and (not self.dress or self.outline(char)))
