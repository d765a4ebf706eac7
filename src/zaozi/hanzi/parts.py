"""The components of each character, and which strokes of its source glyph draw them.

炒 is 火 and 少, and 少 is 小 and 丿. The table lists every such component of every hanzi in Noto
Sans CJK, by glyph index, since a character can have one form in China and another in Japan. It
stores no tree: a part divides into two others wherever their strokes add up to its own.

Identity comes from Andrew West's BabelStone IDS; `scripts/parts_table` derives the table.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

TABLE = Path(__file__).with_name("parts.npz")
MOST_STROKES = 63
_BOX_STEP, _BOX_ORIGIN = 5, -150


@dataclass(frozen=True, eq=False)
class Part:
    """A component, in one glyph."""

    component: str
    strokes: int
    """One bit for each stroke of the glyph."""
    box: NDArray[Any]
    """Left, bottom, right and top, at the regular weight."""


class PartsTable:
    """Every part of every glyph, a row each."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            self.names: list[str] = arrays["names"].tobytes().decode().split()
            self.components: NDArray[Any] = arrays["components"]
            self.strokes: NDArray[Any] = arrays["strokes"].T.copy().view("<u8")[:, 0]
            self.boxes: NDArray[Any] = arrays["boxes"].T * np.float32(_BOX_STEP) + _BOX_ORIGIN
            counts = arrays["counts"]
        self.glyphs = np.repeat(np.arange(len(counts)), counts)
        self._starts = np.concatenate([[0], np.cumsum(counts, dtype=int)])

    def rows(self, glyph: int) -> range:
        """The rows of a glyph's parts, the whole glyph first; none if it is not a hanzi."""
        return range(self._starts[glyph], self._starts[glyph + 1])

    def name(self, row: int) -> str:
        return self.names[self.components[row]]


@cache
def parts_table() -> PartsTable:
    """The table that ships with the package."""
    return PartsTable(TABLE)


def write_table(glyphs: Mapping[int, Sequence[Part]], path: Path) -> None:
    """Store the parts of each glyph index, a byte plane at a time so that they compress."""
    parts = [part for index in sorted(glyphs) for part in glyphs[index]]
    numbers = {name: at for at, name in enumerate(dict.fromkeys(p.component for p in parts))}
    boxes = (np.array([part.box for part in parts]) - _BOX_ORIGIN) / _BOX_STEP
    strokes = np.array([[part.strokes] for part in parts], "<u8")
    np.savez_compressed(
        path,
        names=np.frombuffer(" ".join(numbers).encode(), np.uint8),
        counts=np.array([len(glyphs.get(index, ())) for index in range(1 << 16)], np.uint8),
        components=np.array([numbers[part.component] for part in parts], np.uint32),
        strokes=strokes.view(np.uint8).T.copy(),
        boxes=np.rint(boxes).clip(0, 255).astype(np.uint8).T.copy(),
    )
