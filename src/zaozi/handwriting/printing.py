"""Pages as a PDF. Its words are outlines of Noto Sans, so it needs no font to print."""

from __future__ import annotations

import io

import cv2
import numpy as np
import zxingcpp
from reportlab.lib import pagesizes
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from zaozi.completion.samples import EM
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.raster import Pixels
from zaozi.glyphs.segments import Segments
from zaozi.handwriting import sheet
from zaozi.handwriting.sheet import Page, Square
from zaozi.hanzi.charsets import is_hanzi

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
_LINE, _LABEL = 0.2, 3.4
_ADVICE = (
    "用深色笔把上方的字写在格子里，不要碰到边框。写错了就整格涂黑，也可以留空。",
    "把整页放平拍照或扫描，四个角上的方块都要拍到。",
    "Write each character in its box with a dark pen, clear of the lines.",
    "Black out a box that goes wrong, or leave it empty.",
    "Photograph or scan the page flat, with all four corner squares in view.",
)


def pdf_of(chars: str, paper: str, region: Region) -> bytes:
    stream, (width, height), each = io.BytesIO(), PAPERS[paper], len(sheet.CELLS)
    canvas, starts = Canvas(stream, (width, height), invariant=True), range(0, len(chars), each)
    canvas.setTitle(f"Zaozi handwriting sheet, format {sheet.FORMAT}")
    for number, start in enumerate(starts, 1):
        canvas.translate((width - sheet.WIDTH * mm) / 2, (height + sheet.HEIGHT * mm) / 2)
        canvas.scale(mm, -mm)
        _print_page(canvas, Page(number, len(starts), chars[start : start + each]), region)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _print_page(canvas: Canvas, page: Page, region: Region) -> None:
    for number, square in enumerate(sheet.MARKERS):
        _print_code(
            canvas, np.asarray(cv2.aruco.generateImageMarker(sheet.DICTIONARY, number, 6)), square
        )
    code = zxingcpp.create_barcode(page.packed(), zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    _print_code(canvas, np.asarray(code.to_image(add_quiet_zones=False)), sheet.CODE)
    _print_text(canvas, f"造字 Zaozi   {page.number} / {page.total}", 14, 6.5, 6)
    for line, text in enumerate(_ADVICE):
        _print_text(canvas, text, 14, 13 + 4 * line, 2.9)
    _print_text(canvas, f"Sheet format {sheet.FORMAT}", 14, 253, 2.5)

    canvas.setLineWidth(_LINE)
    for char, (left, top, side) in zip(page.chars, sheet.CELLS, strict=False):
        canvas.rect(left, top, side, side)
        _print_text(canvas, char, left + 0.3, top - 0.7, _LABEL, region)
        if not is_hanzi(char):
            # A comma and a quotation mark differ only in their height.
            _print_text(canvas, f"U+{ord(char):04X}", left + 8.5, top - 0.7, 2)


def _print_code(canvas: Canvas, modules: Pixels, square: Square) -> None:
    """As one path, since a printer shows hairlines between squares that are filled apart."""
    (left, top, side), path = square, canvas.beginPath()
    step = side / len(modules)
    for row, column in np.argwhere(modules == 0).tolist():
        path.rect(left + column * step, top + row * step, step, step)
    canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)


def _print_text(
    canvas: Canvas, text: str, x: float, y: float, size: float, region: Region = Region.CN
) -> None:
    reader, scale, path = sans(region).reader, size / EM, canvas.beginPath()
    for char in text:
        if outline := reader.outline(char):
            segments = Segments.of(outline.transformed((scale, 0, 0, -scale, x, y)))
            starts = np.diff(segments.contours, prepend=-1) > 0
            for is_start, (first, *rest) in zip(starts, segments.controls.tolist(), strict=True):
                if is_start:
                    path.moveTo(*first)
                path.curveTo(*(value for point in rest for value in point))
        x += reader.advance(char) * scale
    canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
