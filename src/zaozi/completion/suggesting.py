"""Which characters to draw next, so that their parts cover the most of what is wanted.

Each stroke of each wanted character is worth as much as the best part at hand that holds it: a
large part is better than a small one, and one of the right size better than one to be stretched.
Adding a character never helps more for coming later, so choosing greedily is near the best.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable

import numpy as np

from zaozi.completion.guide import glyph_index
from zaozi.completion.likeness import cost_of_moving
from zaozi.fonts.sources import Region
from zaozi.glyphs.outline import Floats
from zaozi.hanzi.charsets import by_frequency, is_hanzi
from zaozi.hanzi.parts import parts_table

_IN_TEXT = 0.15
"""So much of the weight goes by how often a character is read. The rest is shared equally."""
_RARE, _CROWDED = 0.6, 80
"""People write a rare character less surely, and one of many strokes gives cramped parts."""
_STRICTNESS = 2
"""How fast a part loses its worth as it is stretched and moved."""
_INSTANCES = 30
"""So many of one component are enough to have one that fits."""
_WEIGHED = 24
"""How many of the most promising characters are weighed exactly at each turn."""


def suggested(had: Iterable[str], wanted: Collection[str], count: int, region: Region) -> str:
    """Up to `count` of the wanted hanzi that are not yet had, the most helpful first."""
    table, had = parts_table(), set(had)
    lacking = (char for char in sorted(wanted) if is_hanzi(char) and char not in had)
    chars = [char for char in lacking if table.rows(glyph_index(char, region))]
    if not (chars and count):
        return ""
    ranks = {char: rank for rank, char in enumerate(by_frequency())}
    # Zipf's law stands in for the counts.
    read = np.array([1 / (ranks.get(char, 10 * len(ranks)) + 10) for char in chars])
    glyphs = [glyph_index(char, region) for char in chars]
    cover = _Cover(glyphs, _IN_TEXT * read / read.sum() + (1 - _IN_TEXT) / len(chars))
    cover.add(glyph_index(char, region) for char in sorted(had))

    ease = np.array([1.0 if char in ranks else _RARE for char in chars])
    ease /= 1 + cover.stroke_counts / _CROWDED
    # A gain only ever falls, so the last that is known bounds it.
    bounds = np.full(len(chars), np.inf)
    chosen: list[str] = []
    for _ in range(min(count, len(chars))):
        bounds = np.minimum(bounds, cover.most_gains() * ease)
        promising = np.argsort(-bounds, kind="stable")[: min(_WEIGHED, len(chars) - len(chosen))]
        bounds[promising] = [cover.gain(glyphs[at]) * ease[at] for at in promising]
        best = promising[bounds[promising].argmax()]
        chosen.append(chars[best])
        cover.add([glyphs[best]])
        bounds[best] = -1
    return "".join(chosen)


class _Cover:
    """How well each stroke of some glyphs is covered. An entry is one stroke in one part."""

    def __init__(self, glyphs: list[int], weights: Floats) -> None:
        table = self._table = parts_table()
        spans = [table.rows(glyph) for glyph in glyphs]
        self.stroke_counts = np.array([int(table.strokes[each[0]]).bit_length() for each in spans])
        rows, owners = np.concatenate(spans), np.repeat(range(len(spans)), list(map(len, spans)))
        # A lone stroke is in nearly every character, and so decides nothing.
        kept = (np.bitwise_count(table.strokes[rows]) > 1) | (self.stroke_counts[owners] == 1)
        order = np.argsort(table.components[rows[kept]], kind="stable")
        rows, self._owners = rows[kept][order], owners[kept][order]
        self._components, self._boxes = table.components[rows], table.boxes[rows]

        bits = np.unpackbits(table.strokes[rows, None].view(np.uint8), 1, bitorder="little")
        self._parts, strokes = bits.nonzero()
        firsts = np.cumsum(self.stroke_counts) - self.stroke_counts
        self._strokes = firsts[self._owners[self._parts]] + strokes
        shares = bits.sum(1) / self.stroke_counts[self._owners]
        self._worth = np.minimum(0.3 + shares, 0.8 + 0.2 * shares)[self._parts]
        self._weights = np.repeat(weights / self.stroke_counts, self.stroke_counts)
        self._covered: Floats = np.zeros(len(self._weights))
        self._entries = np.searchsorted(
            self._components[self._parts], np.arange(len(table.names) + 1)
        )

    def most_gains(self) -> Floats:
        """For each glyph, a gain that it cannot pass: as if its parts fitted everywhere."""
        gains = (self._worth - self._covered[self._strokes]).clip(0) * self._weights[self._strokes]
        of_component = np.bincount(self._components[self._parts], gains)
        gains = of_component[self._components]
        return np.bincount(self._owners, gains, len(self.stroke_counts)).astype(float)

    def gain(self, glyph: int) -> float:
        return float((self._with([glyph]) - self._covered) @ self._weights)

    def add(self, glyphs: Iterable[int]) -> None:
        self._covered = self._with(glyphs)

    def _with(self, glyphs: Iterable[int]) -> Floats:
        """The cover, if the parts of some more glyphs were at hand."""
        table, covered, rows_of = self._table, self._covered.copy(), defaultdict(list)
        for row in (row for glyph in glyphs for row in table.rows(glyph)):
            rows_of[table.components[row]].append(row)
        for component, rows in rows_of.items():
            start, stop = self._entries[component : component + 2]
            if start < stop:
                parts = self._parts[start:stop]
                starts = table.boxes[rows[:: len(rows) // _INSTANCES + 1], None]
                costs = cost_of_moving(starts, self._boxes[parts[0] : parts[-1] + 1]).min(0)
                values = self._worth[start:stop] * np.exp(-_STRICTNESS * costs)[parts - parts[0]]
                np.maximum.at(covered, self._strokes[start:stop], values)
        return covered
