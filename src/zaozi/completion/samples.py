"""The user's own hanzi, as the drawing code sees them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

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


@dataclass(frozen=True)
class Samples:
    """The hanzi to learn from."""

    reader: GlyphReader
    chars: str
    """In code-point order."""

    def __reduce__(self) -> tuple[type[Samples], tuple[GlyphReader, str]]:
        return Samples, (self.reader, self.chars)

    @cached_property
    def outline(self) -> Callable[[str], Outline]:
        """A sample, without overlaps."""
        return lru_cache(maxsize=1024)(partial(outline_in_em, self.reader))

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
        return bool(np.abs(self.reader.outline(char).areas).sum() > least)
