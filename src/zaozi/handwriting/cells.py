"""The handwriting in one cell of a flat page, without the cell's lines."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

import cv2
import numpy as np

from zaozi.fonts.images.drawing import Drawing
from zaozi.glyphs.outline import Floats
from zaozi.glyphs.trace import Roughness, trace_all
from zaozi.handwriting.flattening import PER_MM, WIDEST_STROKE, FlatPage, part_of
from zaozi.handwriting.lighting import light_on, without_soft_shadows
from zaozi.handwriting.sheet import Square

# In millimetres.
_CURL, _SKEW, _CLEAR_OF_LINE = 2.2, 0.4, 0.5
"""How far a cell may be from its place on bent paper, and one of its lines from the others."""
_SPECK, _SMALLEST_SIGN, _SMALLEST_HANZI, _LINE_REACH = 0.3, 0.4, 2.5, 0.8
_FAINTEST_INK, _FAINTEST_LINE = 0.2, 0.05
_MOST_INK = 0.6
_PEN = Roughness(grain=1.8, noise=0.35)
"""If it were measured, a photo's blur would be taken to hide corners, and a pen makes none."""


class Fault(Enum):
    EMPTY = "Empty cells"
    UNREADABLE = "Cells that are blacked out, too faint or out of view"
    CUT = "Cells whose writing runs into the lines, and is cut off there"


@dataclass(frozen=True)
class Cell:
    drawing: Drawing | None
    fault: Fault | None = None


def read_cell(page: FlatPage, square: Square, *, is_hanzi: bool) -> Cell:
    tones, side = part_of(page.tones, square, _CURL + 1).astype(np.float32), square[2]
    lines = _darkness(tones)
    rows, columns = _between_lines(lines.T, side), _between_lines(lines, side)
    if not (rows and columns):
        return Cell(None, Fault.UNREADABLE)
    # The gutter is in much the same light as the cell.
    rims = (
        np.s_[: rows.start],
        np.s_[rows.stop :],
        np.s_[:, : columns.start],
        np.s_[:, columns.stop :],
    )
    paper, inside = min(np.median(tones[rim]) for rim in rims), tones[rows, columns]
    if np.mean(inside < (1 - 2 * _FAINTEST_INK) * paper) > _MOST_INK:
        return Cell(None, Fault.UNREADABLE)
    darkness = _darkness(without_soft_shadows(inside, PER_MM))
    # The paper's grain makes it seem a little darker than its light.
    darkness -= np.quantile(darkness, 0.3)
    calm = cv2.blur(darkness, (3, 3))
    if (darkest := calm.max()) < _FAINTEST_INK:
        is_marked = np.mean(calm > _FAINTEST_INK / 2) > 0.02
        return Cell(None, Fault.UNREADABLE if is_marked else Fault.EMPTY)
    ink = _without_dirt((darkness / np.quantile(darkness[calm > darkest / 2], 0.8)).clip(0, 1))
    span = max(cv2.boundingRect((ink > 0.5).view(np.uint8))[2:]) / PER_MM
    if span < (_SMALLEST_HANZI if is_hanzi else _SMALLEST_SIGN):
        return Cell(None, Fault.EMPTY)
    is_cut = max(ink[[0, -1]].max(), ink[:, [0, -1]].max()) > 0.8
    (outline,) = trace_all([cv2.GaussianBlur(ink, (0, 0), 0.7).astype(np.float32)], _PEN)
    if not outline:
        return Cell(None, Fault.UNREADABLE)
    return Cell(Drawing(outline, *ink.shape[::-1]), Fault.CUT if is_cut else None)


def _darkness(tones: Floats) -> Floats:
    return 1 - tones / (light_on(tones, WIDEST_STROKE * PER_MM) + 1e-3)


def _between_lines(around: Floats, side: float) -> slice | None:
    """The columns inside the cell's two upright lines; None if something hides those."""
    start, span, skew = round((_CURL + 1) * PER_MM), round(side * PER_MM), round(_SKEW * PER_MM)
    # A line is dark along all of its length, as no stroke is. Blurring lets it lean a little.
    along = cv2.blur(around[start : start + span], (5, 9))
    lines = np.quantile(along, 0.3, axis=0)
    lines -= np.median(lines)
    near = cv2.dilate(lines[None], np.ones((1, skew | 1), np.uint8))[0]
    both = np.minimum(near[:-span], near[span:])[PER_MM:-PER_MM]
    if both.max() < _FAINTEST_LINE:
        return None
    first = PER_MM + int(both.argmax()) + skew // 2
    left, right = (
        at - skew + int(lines[at - skew : at + skew + 1].argmax()) for at in (first, first + span)
    )
    clear = round(_CLEAR_OF_LINE * PER_MM)
    return slice(left + clear, right - clear + 1)


def _without_dirt(ink: Floats) -> Floats:
    """Without specks, and without what keeps to the rim: a leaning line, or a neighbour's tail."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 0.35).view(np.uint8))
    rim = round(_LINE_REACH * PER_MM)
    inside = np.bincount(labels[rim:-rim, rim:-rim].ravel(), minlength=count) > 0
    kept = inside & (stats[:, cv2.CC_STAT_AREA] > (_SPECK * PER_MM) ** 2)
    kept[0] = False
    return ink * cv2.dilate(kept.take(labels.astype(int)).view(np.uint8), np.ones((3, 3), np.uint8))
