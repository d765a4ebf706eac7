"""From a photo of a page to the page itself: square on, and with its code read."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
import zxingcpp

from zaozi.errors import ZaoziError
from zaozi.glyphs.outline import Floats
from zaozi.glyphs.raster import Pixels
from zaozi.handwriting import sheet
from zaozi.handwriting.lighting import light_on
from zaozi.handwriting.sheet import Page, Square

PER_MM, RIM = 12, 5
"""A flat page has so many pixels to the millimetre, and so many millimetres round its frame."""
_SOUGHT_AT, _FEWEST_MARKERS, _COARSEST = (1600, 2600), 3, 3
WIDEST_STROKE = 5
"""In millimetres. Anything dark and wider is a shadow."""


@dataclass(frozen=True)
class FlatPage:
    page: Page
    tones: Pixels
    """It is black outside the photo."""


def part_of(tones: Pixels, square: Square, margin: float) -> Pixels:
    """A square of a flat page, with some millimetres round it."""
    left, top = (round(PER_MM * (each + RIM - margin)) for each in square[:2])
    side = 2 * round(PER_MM * (square[2] / 2 + margin))
    return tones[top : top + side, left : left + side]


def flattened(photo: Pixels) -> FlatPage | None:
    """None if the photo shows no sheet. Raises ZaoziError, with half a sentence, if a poor one."""
    markers = _markers_in(photo)
    if not markers:
        return None
    if len(markers) < _FEWEST_MARKERS:
        raise ZaoziError("its corner squares are not all in view")
    squares = np.array([sheet.MARKERS[number] for number in markers])
    corners = squares[:, None, :2] + squares[:, None, 2:] * [(0, 0), (1, 0), (1, 1), (0, 1)]
    places, found = (corners.reshape(-1, 2) + RIM) * PER_MM - 0.5, np.vstack(list(markers.values()))
    matrix, _ = cv2.findHomography(found, places)
    fineness = PER_MM * np.ptp(found, axis=0).sum() / np.ptp(places, axis=0).sum()
    if matrix is None or fineness < _COARSEST:
        raise ZaoziError("the page is too small in it. Send the photo at its full size")

    size = [PER_MM * (each + 2 * RIM) for each in (sheet.WIDTH, sheet.HEIGHT)]
    tones = np.asarray(cv2.warpPerspective(photo, matrix, size, flags=cv2.INTER_CUBIC), np.uint8)
    return FlatPage(_page_in(tones), tones)


def _evened(tones: Pixels, reach: int) -> Pixels:
    return np.asarray(cv2.divide(tones, light_on(tones, reach), scale=255), np.uint8)


def _markers_in(photo: Pixels) -> dict[int, Floats]:
    """The four corners of each marker, by its number."""
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    detector = cv2.aruco.ArucoDetector(sheet.DICTIONARY, settings)
    markers: dict[int, Floats] = {}
    for side in _SOUGHT_AT:
        scale = side / max(photo.shape)
        if min(photo.shape) * scale < side / 10:
            break
        way = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        small = np.asarray(cv2.resize(photo, None, fx=scale, fy=scale, interpolation=way), np.uint8)
        corners, numbers, _ = detector.detectMarkers(_evened(small, side // 20))
        found = (
            [] if numbers is None else list(zip(map(int, numbers.ravel()), corners, strict=True))
        )
        ours = [(n, (each[0] + 0.5) / scale - 0.5) for n, each in found if n < len(sheet.MARKERS)]
        if len(ours) > len(dict(ours)):
            raise ZaoziError("it shows more than one page. Take each by itself")
        markers = dict(ours) | markers
        if len(markers) == len(sheet.MARKERS):
            break
    return markers


def _page_in(tones: Pixels) -> Page:
    even = _evened(part_of(tones, sheet.CODE, 4), WIDEST_STROKE * PER_MM)
    sharpened = cv2.addWeighted(even, 3, cv2.GaussianBlur(even, (0, 0), 0.4 * PER_MM), -2, 0)
    for each in (even, sharpened):
        code = zxingcpp.read_barcode(each, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode))
        if code and (page := Page.unpacked(code.bytes)):
            return page
    raise ZaoziError("the code at the top of the page is blurred or covered")
