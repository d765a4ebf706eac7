"""Setting drawings in the em, which a picture file does not mark.

A picture is either a *cell*, whose edges stand for the em, or a *crop*, cut to its ink. In a cell,
size and position are the designer's and are kept. A crop has lost them, so it is put where its
character usually is. Either way the folder is scaled as a whole, so that strokes keep one weight.
"""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from zaozi.fonts.images.drawing import Drawing, extent, ink_box, usual_advance, usual_outline
from zaozi.glyphs.outline import Floats, Outline
from zaozi.hanzi.charsets import is_hanzi, is_punctuation

_EM = 1000
_CENTRE = np.array([500.0, 380.0])
_KEPT_SIZES = (0.55, 1.2)
"""Relative to the usual size. Beyond these, the cell is not the em but a page around it."""
_KEPT_OFFSET = 80
_TOUCHING = 0.012
"""A margin this narrow, as a share of the picture, is none."""
_SAME = 0.03
"""Margins or shapes that differ by less than this share are the same."""
_MOST = 0.75
_HANZI_SIZE_RANGE, _OTHER_SIZE_RANGE = 1.25, 1.8
"""A crop this many times larger or smaller than the others suggest was made at another scale."""
_OVERSIZE = 1300
_HAND_SIZE, _LARGEST_HAND = 0.94, 1100
"""Handwriting varies in size, so it is set a little smaller than type."""


@dataclass(frozen=True)
class _Usual:
    """Where a character usually lies."""

    box: Floats
    advance: int

    @classmethod
    def of(cls, char: str) -> _Usual:
        if outline := usual_outline(char):
            return cls(ink_box(outline), usual_advance(char))
        if is_hanzi(char) or unicodedata.east_asian_width(char) in "WFA":
            return cls(np.array([50.0, -70, 950, 830]), _EM)
        return cls(np.array([50.0, 0, 550, 730]), 600)


def placed(
    drawings: Mapping[str, Drawing],
) -> tuple[dict[str, Outline], dict[str, int], list[str]]:
    """Each drawing's outline in the em, its advance, and notes on what was moved."""
    usual = {char: _Usual.of(char) for char in drawings}
    hanzi = {char: drawing for char, drawing in drawings.items() if is_hanzi(char)}
    if _are_crops(hanzi or drawings):
        glyphs = _from_crops(drawings, usual, hanzi or drawings)
        notes = ["The pictures are cropped to their ink, so each glyph is put in its usual place."]
    else:
        glyphs, notes = _from_cells(drawings, usual, hanzi)
    outlines = {char: outline for char, (outline, _) in glyphs.items()}
    return outlines, {char: advance for char, (_, advance) in glyphs.items()}, notes


def placed_as_written(drawings: Mapping[str, Drawing]) -> tuple[dict[str, Outline], dict[str, int]]:
    """Handwriting, which wanders in its cells. Hanzi keep their sizes beside each other.

    People write a lone letter larger than they would among hanzi, so letters have their own scale.
    """
    usual = {char: _Usual.of(char) for char in drawings}
    own = {char: _scale_to_usual(each, usual[char]) for char, each in drawings.items()}
    hanzi, letters = (
        float(np.median([own[char] for char in own if is_kind(char)] or list(own.values())))
        for is_kind in (is_hanzi, lambda char: char.isalnum() and not is_hanzi(char))
    )
    outlines, advances = {}, {}
    for char, drawing in drawings.items():
        scale = (
            _HAND_SIZE * hanzi if is_hanzi(char) else min(letters, _OTHER_SIZE_RANGE * own[char])
        )
        scale = min(scale, _LARGEST_HAND / extent(drawing.box))
        outlines[char], advances[char] = _in_usual_place(char, drawing, usual[char], scale)
    return outlines, advances


def _are_crops(drawings: Mapping[str, Drawing]) -> bool:
    margins = np.array([drawing.margins for drawing in drawings.values()])
    touching = np.abs(margins) < _TOUCHING
    spanned = (touching[:, :2] & touching[:, 2:]).any(1)
    # A crop with a rim has the same margin all round, so its shape follows its ink's.
    rimmed = np.ptp(margins, axis=1) < _SAME
    shapes = Counter(round(drawing.width / drawing.height, 2) for drawing in drawings.values())
    vary = max(shapes.values()) <= len(drawings) / 2
    return bool(spanned.mean() > _MOST or (rimmed.mean() > _MOST and vary))


def _from_crops(
    drawings: Mapping[str, Drawing], usual: Mapping[str, _Usual], typical: Mapping[str, Drawing]
) -> dict[str, tuple[Outline, int]]:
    own = {char: _scale_to_usual(each, usual[char]) for char, each in drawings.items()}
    shared = float(np.median([own[char] for char in typical]))
    each_resized = _all_same(extent(drawing.box) for drawing in drawings.values())
    glyphs = {}
    for char, drawing in drawings.items():
        allowed = _HANZI_SIZE_RANGE if is_hanzi(char) else _OTHER_SIZE_RANGE
        agrees = not each_resized and 1 / allowed < own[char] / shared < allowed
        glyphs[char] = _in_usual_place(char, drawing, usual[char], shared if agrees else own[char])
    return glyphs


def _from_cells(
    drawings: Mapping[str, Drawing], usual: Mapping[str, _Usual], hanzi: Mapping[str, Drawing]
) -> tuple[dict[str, tuple[Outline, int]], list[str]]:
    shape = float(np.median([each.width / each.height for each in hanzi.values()] or 1))
    cells = {char: _about_centre(char, drawing, shape) for char, drawing in drawings.items()}
    size, offset = _size_and_offset([(cells[char].box, usual[char].box) for char in hanzi])
    notes = []
    if _KEPT_SIZES[0] < size < _KEPT_SIZES[1] and np.abs(offset).max() < _KEPT_OFFSET:
        size, offset = 1, np.zeros(2)
    else:
        notes.append(
            f"The glyphs are far from filling their pictures evenly, so all were scaled by "
            f"{1 / size:.2f} and centred."
        )

    glyphs = {}
    for char, cell in cells.items():
        outline = cell.outline.moved_to((cell.outline.points - offset) / size + _CENTRE)
        has_own_shape = not _all_same([cell.width / cell.height, shape])
        is_cropped = np.abs(drawings[char].margins).max() < _TOUCHING
        if (is_cropped and (has_own_shape or not is_hanzi(char))) or (
            has_own_shape and extent(ink_box(outline)) > _OVERSIZE
        ):
            scale = _scale_to_usual(cell, usual[char])
            glyphs[char] = _in_usual_place(char, cell, usual[char], scale)
        elif has_own_shape and not _is_wide(char, usual[char]) and not notes:
            # Font editors export a letter on a canvas as wide as its advance.
            glyphs[char] = _moved(outline, (cell.width - _EM) / 2, 0), round(cell.width)
        else:
            glyphs[char] = _spaced(char, outline, usual[char])
    return glyphs, notes


def _about_centre(char: str, drawing: Drawing, hanzi_shape: float) -> Drawing:
    """The cell at the em's scale, with its centre moved to the origin."""
    # A letter's canvas may be narrow, but it is as high as a hanzi's.
    shape = drawing.width / drawing.height if is_hanzi(char) else hanzi_shape
    scale = _EM / (drawing.height * min(shape, 1))
    outline = _moved(drawing.outline, -drawing.width / 2, -drawing.height / 2).scaled(scale)
    return replace(
        drawing, outline=outline, width=drawing.width * scale, height=drawing.height * scale
    )


def _size_and_offset(boxes: list[tuple[Floats, Floats]]) -> tuple[float, Floats]:
    """From pairs of a glyph's box and its usual one: how large the em is, and where its centre."""
    if not boxes:
        return 1, np.zeros(2)
    size = float(np.median([extent(box) / extent(usual) for box, usual in boxes]))
    centres = [_middle(box) - size * (_middle(usual) - _CENTRE) for box, usual in boxes]
    return size, np.median(centres, axis=0)


def _scale_to_usual(drawing: Drawing, usual: _Usual) -> float:
    return extent(usual.box) / extent(drawing.box)


def _in_usual_place(
    char: str, drawing: Drawing, usual: _Usual, scale: float
) -> tuple[Outline, int]:
    outline, box = drawing.outline.scaled(scale), drawing.box * scale
    right, up = _middle(usual.box) - _middle(box)
    if char.isalnum() and not _is_wide(char, usual):
        up = usual.box[1] - box[1]
    return _spaced(char, _moved(outline, right, up), usual)


def _spaced(char: str, outline: Outline, usual: _Usual) -> tuple[Outline, int]:
    """A wide glyph takes the em. A narrow one gets its character's usual side bearings."""
    if _is_wide(char, usual):
        return outline, _EM
    left, _, right, _ = ink_box(outline)
    bearings = usual.advance - (usual.box[2] - usual.box[0])
    return _moved(outline, usual.box[0] - left, 0), max(0, round(right - left + bearings))


def _is_wide(char: str, usual: _Usual) -> bool:
    return usual.advance == _EM or is_punctuation(char)


def _all_same(values: Iterable[float]) -> bool:
    return bool(np.ptp(np.log(list(values))) < _SAME)


def _middle(box: Floats) -> Floats:
    return (box[:2] + box[2:]) / 2


def _moved(outline: Outline, right: float, up: float) -> Outline:
    return outline.transformed((1, 0, 0, 1, right, up))
