"""An SVG's ink as exact outlines.

picosvg reduces a document to filled paths: it applies transforms, clips and fill rules, and turns
shapes and strokes into paths. They are then painted in order, as they would be on screen. A path in
the paper's colour erases, which is how many drawings make their holes.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pathops
from lxml import etree
from picosvg.svg import SVG
from picosvg.svg_pathops import skia_path
from picosvg.svg_transform import Affine2D
from PIL import ImageColor

from zaozi.errors import ZaoziError, cause_of
from zaozi.fonts.images.drawing import Drawing
from zaozi.fonts.images.svg_dialects import plain_document
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.union import merged

MOST_SVG_BYTES = 5 * 2**20

_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
_STROKE_UNITS = 64.0
_LEAST_CONTRAST = 0.1
_BACKGROUND = 0.97
"""A first shape that covers this share of the canvas is the paper."""


@dataclass(frozen=True)
class _Paint:
    path: pathops.Path
    colour: tuple[int, ...]
    opacity: float

    def contrast(self, paper: tuple[int, ...]) -> float:
        differences = (abs(own - other) for own, other in zip(self.colour, paper, strict=True))
        return self.opacity * max(differences) / 255


class _FinelyStroked(SVG):
    """Skia outlines a stroke to a quarter of a unit, which ruins one on a canvas of a few units."""

    tolerance = 0.1

    def _stroke(self, shape: Any) -> Any:
        if shape.stroke_width <= 0 or shape.stroke_dasharray != "none":
            return super()._stroke(shape)  # type: ignore[no-untyped-call]
        factor = _STROKE_UNITS / shape.stroke_width
        enlarged = shape.apply_transform(_scaling(factor))
        enlarged.stroke_width = _STROKE_UNITS
        paths = super()._stroke(enlarged)  # type: ignore[no-untyped-call]
        return [path.apply_transform(_scaling(1 / factor)) for path in paths]


def _scaling(factor: float) -> Affine2D:
    return Affine2D._make((factor, 0, 0, factor, 0, 0))


def read_svg(path: Path) -> Drawing:
    """The drawing in an SVG file. No other file is read."""
    if path.stat().st_size > MOST_SVG_BYTES:
        raise ZaoziError(f"{path} is larger than {MOST_SVG_BYTES // 2**20} MB.")
    try:
        return _drawing(path.read_bytes())
    except OSError as error:
        raise ZaoziError(f"Cannot read {path}: {error.strerror}.") from None
    # picosvg has no error of its own, and reports some faults by assertion.
    except (
        etree.LxmlError,
        pathops.PathOpsError,
        ArithmeticError,
        AssertionError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise ZaoziError(f"Cannot read {path} as SVG: {cause_of(error)}.") from None


def _drawing(data: bytes) -> Drawing:
    document: Any = _FinelyStroked(plain_document(data))  # type: ignore[no-untyped-call]
    document.topicosvg(ndigits=5, inplace=True)
    paints = [
        _Paint(skia_path(shape.as_cmd_seq(), shape.fill_rule), _colour(shape.fill), shape.opacity)
        for shape in document.shapes()
    ]
    if not paints:
        return Drawing(Outline.join([]), 1, 1)
    left, top, width, height = document.view_box() or document.bounding_box()
    if min(width, height) <= 0:
        raise ValueError("its canvas has no size")
    ink = Outline.from_drawing(_ink(paints, width * height).draw)
    return Drawing(merged(ink.transformed((1, 0, 0, -1, -left, top + height))), width, height)


def _colour(fill: str) -> tuple[int, ...]:
    is_plain = not fill.lower().startswith(("url(", "currentcolor"))
    return ImageColor.getrgb(fill)[:3] if is_plain else _BLACK


def _ink(paints: list[_Paint], canvas_area: float) -> pathops.Path:
    def contrast_with(paper: tuple[int, ...]) -> float:
        return max((paint.contrast(paper) for paint in paints), default=0)

    first = paints[0]
    covers = first.path.area > _BACKGROUND * canvas_area
    if covers and contrast_with(first.colour) > _LEAST_CONTRAST:
        paper = first.colour
    else:
        # White shapes with no background were drawn to be shown on a dark page.
        paper = _WHITE if covers or contrast_with(_WHITE) > _LEAST_CONTRAST else _BLACK

    least = max(_LEAST_CONTRAST, contrast_with(paper) / 2)
    # One at a time: Skia's OpBuilder fills some counters, such as one of 吧's.
    ink = pathops.Path()
    for paint in paints:
        if paint.contrast(paper) >= least:
            ink = pathops.op(ink, paint.path, pathops.PathOp.UNION)
        elif paint.opacity > 0.5:
            ink = pathops.op(ink, paint.path, pathops.PathOp.DIFFERENCE)
    return ink
