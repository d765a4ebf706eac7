"""What every way of drawing has in common."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from zaozi.completion.report import Ingredient, Method
from zaozi.fonts.sources import Source
from zaozi.glyphs.outline import Outline

OwnForms = tuple[tuple[int, Outline], ...]
"""Sets of the guide's strokes that the font writes in its own way, and how, in guide space."""


@dataclass(frozen=True)
class Candidate:
    """One drawing of a character, at 1,000 units to the em, yet to be checked."""

    outline: Outline
    advance: float
    method: Method
    ingredients: tuple[Ingredient, ...] = ()
    source: Source | None = None
    """The font that some or all of the outline was fitted from."""
    own_forms: OwnForms = ()
    own_contours: int = 0
    """How many of the outline's contours, counted from the first, are the font's own."""
    references: str = ""
    """The samples that the painter looked at."""


class Drawer(Protocol):
    """A way of drawing."""

    def candidates(self, char: str) -> Iterator[Candidate | None]:
        """Drawings of `char`, best first; none if it cannot be drawn this way.

        None is a pause between two steps, in which other characters can catch up. A step is much
        quicker when it is taken for many in a row, as its code and weights stay in the cache.
        """
