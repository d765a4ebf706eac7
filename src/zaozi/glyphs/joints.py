"""Where the strokes of a glyph meet: which cross, which end in another, which make a corner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Ints, Outline
from zaozi.glyphs.segments import lengths_of, outward, unit
from zaozi.hanzi.parts import CORNER, OVERLAP, Meeting


@dataclass(frozen=True)
class Joints:
    """They hold at every weight of a glyph. A set of strokes is an integer with a bit for each."""

    meetings: Sequence[Meeting]

    def count(self, first: int, second: int) -> int:
        """How many strokes of one set run into strokes of another."""
        return sum(how >= OVERLAP for how in self._between(first, second))

    def make_corner(self, first: int, second: int) -> bool:
        """Whether a stroke of one set meets a stroke of another end to end."""
        return CORNER in self._between(first, second)

    def ends_within(self, first: int, second: int, outline: Outline) -> Edges:
        """The middle of each end of one set of strokes that lies inside another set."""
        ends = [
            how for a, b, how in self.meetings if how < OVERLAP and first >> a & second >> b & 1
        ]
        return ends_at(outline, np.array(ends, int))

    def runs(self, strokes: int) -> list[int]:
        """A set of strokes, grouped where they meet end to end: the two arms of 𠃍 are one run."""
        runs: list[int] = []
        for stroke in (1 << at for at in range(strokes.bit_length()) if strokes >> at & 1):
            met = sum(run for run in runs if self.make_corner(run, stroke))
            runs = [run for run in runs if not run & met] + [met | stroke]
        return runs

    def _between(self, first: int, second: int) -> list[int]:
        return [
            how
            for a, b, how in self.meetings
            if (first >> a & second >> b | first >> b & second >> a) & 1
        ]


def ends_at(outline: Outline, firsts: Ints) -> Edges:
    """The middle of the side that starts at each of some points."""
    sides = outline.ahead[firsts] - outline.points[firsts]
    middles = outline.points[firsts] + sides / 2
    return Edges(middles, outward(unit(sides)), lengths_of(sides), outline.contour_of[firsts])
