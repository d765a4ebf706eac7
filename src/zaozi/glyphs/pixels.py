"""Pixel fonts: finding their grid, and putting an outline on it.

Sampling an outline at even steps would lose a stroke that falls between two rows, and join two that
fall on neighbours. So the rows and columns are first cut where the outline's own edges are.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from zaozi.glyphs.outline import ON_CURVE, Bools, Floats, Ints, Outline, box_of
from zaozi.glyphs.raster import render
from zaozi.glyphs.union import merged

_PITCHES = np.geomspace(170, 15, 3000)
"""From 6 pixels to the em to 64, the coarsest first, as any grid also lies on finer ones."""
_FEWEST_LINES, _ON_GRID, _MOST = 4, 1.6, 0.97
_FINE, _SPANS = 6, range(2, 12)
"""An outline is looked at in so many steps to a pixel, and a row may span so many of those."""
_UNEVEN, _INKED = 0.06, 0.44
_COARSE, _THICKEST_FIRST = 95, 0.05


@dataclass(frozen=True)
class Grid:
    """At 1,000 units to the em. Each array is for x and y."""

    pitch: float
    origin: Floats
    bleed: Floats
    """How far a pixel's ink reaches past its cell. It is negative where pixels stand apart."""
    box: Floats
    """The cells that the font's hanzi use."""
    most_clots: float = np.inf
    """The font's usual number, on a grid so coarse that strokes have to share their pixels."""

    @classmethod
    def of(cls, hanzi: Sequence[Outline]) -> Grid | None:
        """The grid of some outlines without overlaps, if they are made of square pixels."""
        # Some fonts move a narrow glyph by half a pixel to centre it.
        lefts = np.array([each.box[0] for each in hanzi])
        whole = Outline.join(each.moved_to(each.points - (each.box[0], 0)) for each in hanzi)
        sides = whole.ahead - whole.points
        is_ruled = (np.abs(sides).min(1) < 0.1) & (whole.tags == ON_CURVE)
        if is_ruled.mean() < _MOST:
            return None
        # The ink is to the left of each side: these are its left, bottom, right and top edges.
        facing = [(0, -sides[:, 1]), (1, sides[:, 0]), (0, sides[:, 1]), (1, -sides[:, 0])]
        lines = [
            np.unique(whole.points[is_ruled & (run > 1), axis].round(1)) for axis, run in facing
        ]
        if min(map(len, lines)) < _FEWEST_LINES:
            return None
        turns = [np.exp(2j * np.pi * each / _PITCHES[:, None]) for each in lines]
        misses = np.hstack([np.abs(np.angle(each / each.mean(1, keepdims=True))) for each in turns])
        fits = np.mean(misses * _PITCHES[:, None] / (2 * np.pi) < _ON_GRID, 1) >= _MOST
        if not fits.any():
            return None
        nearly = fits & (0.9 * _PITCHES[fits][0] < _PITCHES)
        rough = _PITCHES[np.where(nearly, misses.mean(1), np.inf).argmin()]
        steps = np.concatenate([each - each[0] for each in lines])
        pitch = float(steps.sum() / np.rint(steps / rough).sum())
        phases = np.array([np.exp(2j * np.pi * each / pitch).mean() for each in lines])
        bleed = np.angle(phases[2:] / phases[:2]) * pitch / (4 * np.pi)
        phases[0] *= np.exp(2j * np.pi * lefts / pitch).mean()
        origin = np.angle(phases[:2]) * pitch / (2 * np.pi) + bleed
        cells = (np.array([each.box for each in hanzi]).reshape(-1, 2) - origin) / pitch
        grid = cls(pitch, origin, bleed, np.rint(box_of(cells)))
        # On a finer grid, clearing clots would break more strokes than it parts.
        usual = np.median(list(map(grid.clots, hanzi))) if pitch > _COARSE else np.inf
        return replace(grid, most_clots=float(usual))

    def snapped(self, outline: Outline, *, is_hanzi: bool) -> Outline:
        """The outline in whole pixels. A hanzi keeps within the cells that the others use."""
        if not outline:
            return outline
        cells = outline.moved_to((outline.points - self.origin) / self.pitch)
        low, high = cells.box.reshape(2, 2)
        first, last = np.rint(np.array([low, high]) + np.outer([1, -1], self.bleed / self.pitch))
        if is_hanzi:
            first, last = first.clip(self.box[:2], self.box[2:] - 1), np.minimum(last, self.box[2:])
        columns, rows = np.maximum(last - first, 1).astype(int).tolist()
        stretched = cells.moved_to((cells.points - low) * (columns, rows) / (high - low + 1e-9))
        side = max(columns, rows)
        ink = (
            render(stretched, _FINE * side, (0, 0, side))[::-1][: _FINE * rows, : _FINE * columns]
            / 255
        )
        if self.bleed.min() < -1:
            # The gaps between pixels that stand apart are no part of the shape.
            ink = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)).astype(float)
        for cuts in (_cuts(ink, rows), _cuts(ink.T, columns)):
            ink = (np.add.reduceat(ink, cuts[:-1]) / np.diff(cuts)[:, None]).T
        least = _INKED + max(self.bleed.mean(), 0) / self.pitch
        pixels = ink >= min(least, ink.max())
        _unclot(pixels, ink, self.most_clots)
        return self.filled(self._middles(pixels, first))

    def clots(self, outline: Outline) -> int:
        """How many squares of four pixels are all ink."""
        return int(_clots(self._picture(outline)[0]).sum())

    def inked(self, outline: Outline) -> Floats:
        """The middle of each pixel that is ink."""
        return self._middles(*self._picture(outline))

    def filled(self, places: Floats) -> Outline:
        """The outline of the pixels that some places are in."""
        middles = self.origin + ((places - self.origin) // self.pitch + 0.5) * self.pitch
        squares = Outline.rectangles(middles, *np.diag(self.pitch / 2 + self.bleed))
        # Rounded, so that neighbours share their edges exactly.
        return merged(squares.moved_to(squares.points.round(2)))

    def _middles(self, pixels: Bools, first: Floats) -> Floats:
        return self.origin + (np.argwhere(pixels.T) + first + 0.5) * self.pitch

    def _picture(self, outline: Outline) -> tuple[Bools, Floats]:
        """An outline's pixels, with the first row at the bottom, and the cell of the first."""
        box = outline.box if outline else np.zeros(4)
        first, last = (box.reshape(2, 2) - self.origin) // self.pitch
        side, (left, bottom) = int((last - first).max()) + 1, self.origin + first * self.pitch
        return render(outline, side, (left, bottom, side * self.pitch))[::-1] > 127, first


def _clots(pixels: Bools) -> Bools:
    return pixels[1:, 1:] & pixels[1:, :-1] & pixels[:-1, 1:] & pixels[:-1, :-1]


def _unclot(pixels: Bools, ink: Floats, most: float) -> None:
    """Clear the faintest pixels of the thickest clots, until so many are left."""
    while (clots := np.pad(_clots(pixels), 1).astype(int)).sum() > most:
        counts = clots[1:, 1:] + clots[1:, :-1] + clots[:-1, 1:] + clots[:-1, :-1]
        pixels.flat[np.where(counts > 0, ink - _THICKEST_FIRST * counts, np.inf).argmin()] = False


def _cuts(ink: Floats, count: int) -> Ints:
    """Where to cut the rows of a picture into `count` bands, each as uniform as can be."""
    sums, squares = (np.pad(np.cumsum(each, 0), ((1, 0), (0, 0))) for each in (ink, ink**2))
    costs = np.full((len(sums), len(sums)), np.inf)
    for span in (each for each in _SPANS if each < len(sums)):
        spread = squares[span:] - squares[:-span] - (sums[span:] - sums[:-span]) ** 2 / span
        starts = np.arange(len(spread))
        costs[starts, starts + span] = spread.sum(1) / _FINE + _UNEVEN * (span - _FINE) ** 2
    best, choices = costs[0], []
    for _ in range(count - 1):
        totals = best[:, None] + costs
        choices.append(totals.argmin(0))
        best = totals.min(0)
    cuts = [len(ink)]
    for choice in reversed(choices):
        cuts.append(choice[cuts[-1]])
    return np.array([0, *reversed(cuts)])
