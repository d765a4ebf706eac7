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

OVERLAP, CORNER = 0xFFFE, 0xFFFF
Meeting = tuple[int, int, int]
"""Two strokes, and how they meet: OVERLAP, CORNER if that is at an end of both, or the number of
the outline's point at which an end of the first begins that lies inside the second."""


@dataclass(frozen=True, eq=False)
class Part:
    """A component, in one glyph."""

    component: str
    strokes: int
    """One bit for each stroke of the glyph."""
    box: NDArray[Any]
    """Left, bottom, right and top, at the regular weight."""


class PartsTable:
    """Every part of every glyph, a row each, and where the glyph's strokes meet."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            self.names: list[str] = arrays["names"].tobytes().decode().split()
            self.components: NDArray[Any] = arrays["components"]
            self.strokes: NDArray[Any] = arrays["strokes"].T.copy().view("<u8")[:, 0]
            self.boxes: NDArray[Any] = arrays["boxes"].T * np.float32(_BOX_STEP) + _BOX_ORIGIN
            counts, meetings = arrays["counts"], arrays["meeting_counts"]
            self._meetings: NDArray[Any] = arrays["meetings"]
        self.glyphs = np.repeat(np.arange(len(counts)), counts)
        self._starts, self._first_meetings = (
            np.concatenate([[0], np.cumsum(each, dtype=int)]) for each in (counts, meetings)
        )

    def rows(self, glyph: int) -> range:
        """The rows of a glyph's parts, the whole glyph first; none if it is not a hanzi."""
        return range(self._starts[glyph], self._starts[glyph + 1])

    def meetings(self, glyph: int) -> list[Meeting]:
        planes = self._meetings[:, slice(*self._first_meetings[glyph : glyph + 2])].tolist()
        return [(a, b, low | high << 8) for a, b, low, high in zip(*planes, strict=True)]

    def name(self, row: int) -> str:
        return self.names[self.components[row]]


@cache
def parts_table() -> PartsTable:
    """The table that ships with the package."""
    return PartsTable(TABLE)


def write_table(
    glyphs: Mapping[int, Sequence[Part]], meetings: Mapping[int, Sequence[Meeting]], path: Path
) -> None:
    """Store what is known of each glyph index, a byte plane at a time so that it compresses."""
    a, b, how = np.array([each for index in sorted(meetings) for each in meetings[index]]).T
    parts = [part for index in sorted(glyphs) for part in glyphs[index]]
    numbers = {name: at for at, name in enumerate(dict.fromkeys(p.component for p in parts))}
    boxes = (np.array([part.box for part in parts]) - _BOX_ORIGIN) / _BOX_STEP
    strokes = np.array([[part.strokes] for part in parts], "<u8")
    np.savez_compressed(
        path,
        names=np.frombuffer(" ".join(numbers).encode(), np.uint8),
        counts=_counts(glyphs),
        components=np.array([numbers[part.component] for part in parts], np.uint32),
        strokes=strokes.view(np.uint8).T.copy(),
        boxes=np.rint(boxes).clip(0, 255).astype(np.uint8).T.copy(),
        meeting_counts=_counts(meetings),
        meetings=np.array([a, b, how & 0xFF, how >> 8], np.uint8),
    )


def _counts(glyphs: Mapping[int, Sequence[object]]) -> NDArray[np.uint8]:
    return np.array([len(glyphs.get(index, ())) for index in range(1 << 16)], np.uint8)
