"""The samples most like a new glyph, each stretched to lie where its component is needed.

They are chosen and aligned on the guide alone and never cut, so they serve even in a brush font
whose parts run together.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import cv2
import numpy as np

from zaozi.completion.stock import Slot, Stock
from zaozi.completion.study import Study
from zaozi.glyphs.matching import closeness
from zaozi.glyphs.outline import Floats
from zaozi.glyphs.raster import EM_WINDOW, Pixels, render
from zaozi.glyphs.strokes import Strokes
from zaozi.hanzi.parts import parts_table

COARSE, FINE = 64, 128
"""The sides of the pictures, in pixels."""
_CELLS = 32
_EACH_STROKE, _MOST = 3, 9
"""How many references are sought for each stroke, and in all."""
_DEAREST = 1.1
_UNLIKE = 0.035

_STEPS = (np.arange(_CELLS) + 0.5) * EM_WINDOW[2] / _CELLS
_CENTRES = np.stack(np.meshgrid(EM_WINDOW[0] + _STEPS, EM_WINDOW[1] + _STEPS[::-1]), 2)
_POOLING = np.exp(-0.5 * ((2 * np.arange(_CELLS)[:, None] + 0.5 - np.arange(COARSE)) / 3) ** 2)
_POOLING = (_POOLING / _POOLING.sum(1, keepdims=True)).astype(np.float32)


@dataclass(frozen=True)
class Collage:
    """References laid over one guide glyph."""

    glyphs: tuple[int, ...]
    """The guide glyph of each reference."""
    guide: Pixels
    """The guide glyph that they lie over."""
    overlay: Pixels
    """The references' mean ink, the mean of their guide glyphs, and how much there is to go by."""
    _weights: Floats
    _moves: list[Floats]
    _inks: list[Pixels]

    def closest(self) -> Pixels:
        """At each place, the ink of the one reference that suits it best."""
        picture = np.zeros((FINE, FINE), np.uint8)
        if self.glyphs:
            # One reference serves for the whole of its part, or the picture would be in shreds.
            covers = self._weights > 0
            worths = self._weights.sum((1, 2)) / (covers.sum((1, 2)) + 40)
            best = np.where(covers.any(0), (covers * worths[:, None, None]).argmax(0), -1)
            places = best.repeat(FINE // _CELLS, 0).repeat(FINE // _CELLS, 1)
            for at in np.unique(best[best >= 0]):
                np.copyto(picture, _warped(self._inks[at], self._moves[at]), where=places == at)
        return picture


class References:
    """The samples as pictures."""

    def __init__(self, study: Study, stock: Stock) -> None:
        self._study, self._stock = study, stock
        self._pictures = lru_cache(maxsize=1024)(self._rendered)

    def collage(self, glyph: int, without: Collection[int] = ()) -> Collage:
        """The references for a guide glyph, leaving out the samples for some others."""
        guide = self._study.guide.strokes(glyph)
        plain = render(guide.outline, COARSE)
        chosen = self._chosen(glyph, without)
        if not chosen:
            return Collage((), plain, np.zeros((3, COARSE, COARSE), np.uint8), _STEPS[:0], [], [])
        costs, slots, places = zip(*chosen, strict=True)
        inks, pairs = zip(*(self._pictures(slot.glyph) for slot in slots), strict=True)
        moves = list(self._moves(slots, places))
        laid = np.array([_warped(*each) for each in zip(pairs, moves, strict=True)], np.float32)
        laid = np.ascontiguousarray(laid.transpose(3, 0, 1, 2))

        # A reference counts near its own strokes, and only where its guide is like this one.
        unlike = _POOLING @ ((laid[1] - _blurred(plain)) / 255) ** 2 @ _POOLING.T
        nearest = _nearest_strokes(guide)
        weights = np.array([guide.chosen(place.strokes)[nearest] for place in places])
        weights = weights * np.exp(-unlike / _UNLIKE - np.array(costs, np.float32)[:, None, None])
        spread = weights.repeat(2, 1).repeat(2, 2)
        total = spread.sum(0)
        means = (laid * spread).sum(1) / (total + 0.01)
        overlay = np.array([*means, 255 * total / (total + 0.7)]).astype(np.uint8)
        return Collage(tuple(s.glyph for s in slots), plain, overlay, weights, moves, list(inks))

    def _chosen(self, glyph: int, without: Collection[int]) -> list[tuple[float, Slot, Slot]]:
        """Each reference's cost, slot and place: the largest components first."""
        table = parts_table()
        places = {row: Slot.of(row) for row in table.rows(glyph)}
        chosen: list[tuple[float, Slot, Slot]] = []
        for row in sorted(places, key=lambda row: -places[row].strokes.bit_count()):
            place = places[row]
            held = [slot.glyph for _, slot, other in chosen if place.strokes & ~other.strokes == 0]
            wanted = min(_EACH_STROKE - len(held), _MOST - len(chosen))
            # A lone stroke says nothing of where it stands among others.
            if wanted > 0 and place.strokes.bit_count() > 1:
                usable = (
                    (cost, slot, place)
                    for cost, slot in self._stock.instances(row)
                    if cost < _DEAREST and slot.glyph not in held and slot.glyph not in without
                    if not self._stock.is_suspect(slot.glyph)
                )
                chosen += islice(usable, wanted)
        return chosen

    def _moves(self, slots: Sequence[Slot], places: Sequence[Slot]) -> Floats:
        """The scales and shifts from each guide part to another, on a picture whose side is one."""
        left, bottom, side = EM_WINDOW
        boxes = np.array([[self._stock.model(each).box for each in row] for row in (slots, places)])
        corners = (boxes.reshape(2, -1, 2, 2) - (left, bottom + side)) / (side, -side)
        old, new = np.abs(corners[:, :, 1] - corners[:, :, 0]) + 0.02
        start, goal = corners.mean(2)
        return np.hstack([new / old, goal - start * new / old])

    def _rendered(self, glyph: int) -> tuple[Pixels, Pixels]:
        """A sample's ink; and that again, coarsely, with its guide glyph as a second channel."""
        sample = self._stock.sample(glyph)
        guide = _blurred(render(self._study.guide.strokes(glyph).outline, COARSE))
        return render(sample, FINE), np.dstack([render(sample, COARSE), guide])


def _blurred(picture: Pixels) -> Pixels:
    return np.asarray(cv2.GaussianBlur(picture, (5, 5), 1.0), np.uint8)


def _warped(picture: Pixels, move: Floats) -> Pixels:
    side, (across, down, left, top) = len(picture), move.tolist()
    # OpenCV counts from the middle of the first pixel.
    matrix = np.array(
        [[across, 0, left * side + (across - 1) / 2], [0, down, top * side + (down - 1) / 2]]
    )
    return np.asarray(cv2.warpAffine(picture, matrix, (side, side)), np.uint8)


def _nearest_strokes(guide: Strokes) -> Pixels:
    """For each cell, the stroke that is nearest."""
    edges = guide.edges
    nearest = closeness(_CENTRES.reshape(-1, 2), edges.points[::2]).argmax(1)
    return edges.groups[::2][nearest].reshape(_CELLS, _CELLS).astype(np.uint8)
