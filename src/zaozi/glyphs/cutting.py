"""Cutting a part out of an outline, where it touches or crosses the rest.

Two strokes that meet leave a pair of concave corners. The edge is followed round each contour,
and may pass from kept to dropped only at such a corner. Each gap in what is kept is then closed
as a designer would close it: a side runs on, a corner is completed, a stroke gets its end.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import CUBIC, QUADRATIC, Bools, Floats, Ints, Outline
from zaozi.glyphs.raster import Pixels, render, values_at
from zaozi.glyphs.segments import LINE, Segments, cross, lengths_of, unit

_LONGEST_CUT = 2.4
"""In stem widths. A longer join is two strokes run together, with their own edges lost."""
_CORNER_SPAN = 12.0
_PICTURE = 256


@dataclass(frozen=True, eq=False)
class Cut:
    """A part, cut out."""

    outline: Outline
    kept: Bools
    """Which of the whole's edge points it has."""
    damage: float
    """About one for each stroke end that had to be drawn, less for a mended side."""


class Cutter:
    """An outline without overlaps, ready to have parts cut from it."""

    def __init__(self, outline: Outline, stem: float, *, sharp: bool) -> None:
        """`sharp` says whether the ends and corners that are drawn are angular or round."""
        self.outline, self._stem, self._sharp = outline, stem, sharp
        self._segments = Segments.of(outline)
        self.edges = Edges.of(self._segments)
        self._ends = np.cumsum(self._segments.lengths)
        self._along = np.cumsum(self.edges.lengths, dtype=float)

    def cut(self, belonging: Floats) -> Cut | None:
        """The part whose edge points have a `belonging` near 1, without those near -1."""
        contours = self._segments.contours
        ends = np.interp(self._ends, np.append(0, self._along), np.append(0, np.cumsum(belonging)))
        evidence = np.diff(ends, prepend=0)
        by_piece = np.bincount(self._outer_of[contours], evidence, len(self._outer_of)) > 0
        kept = by_piece[self._outer_of][contours]
        bridges: dict[int, int] | None = {}
        if np.abs(evidence[kept != (evidence > 0)]).sum() > 1.5:
            kept, bridges = self._divide(evidence, kept)
        if bridges is None or not kept.any():
            return None

        at = np.searchsorted(self._ends, self._along - self.edges.lengths / 2)
        if not bridges:
            whole = np.bincount(contours, kept, len(self._outer_of)) > 0
            return Cut(self.outline.with_contours(whole), kept[at], 0.0)
        outline, damage = self._closed(kept, bridges)
        # A counter that was filled in shows as ink that the whole never had.
        added = cv2.subtract(render(outline, _PICTURE), self._picture)
        return Cut(outline, kept[at], damage) if np.count_nonzero(added > 200) < 25 else None

    @property
    def _picture(self) -> Pixels:
        return render(self.outline, _PICTURE)

    @cached_property
    def _outer_of(self) -> Ints:
        """The outer contour of the piece of ink that each contour bounds."""
        areas, segments = self.outline.areas, self._segments
        outer_of = np.arange(len(areas))
        rings = [
            (contour, segments.polylines[segments.contours == contour].astype(np.float32))
            for contour in np.argsort(areas)
            if areas[contour] > 0
        ]
        for hole in np.flatnonzero(areas < 0):
            point = segments.controls[np.searchsorted(segments.contours, hole), 0].tolist()
            around = (
                contour
                for contour, ring in rings
                if cv2.pointPolygonTest(ring.reshape(-1, 2), point, measureDist=False) > 0
            )
            outer_of[hole] = next(around, hole)
        return outer_of

    @cached_property
    def _directions(self) -> tuple[Floats, Floats]:
        """The way the edge arrives at the start of each segment, and the way it leaves."""
        segments = self._segments
        around = np.bincount(segments.contours, segments.lengths)
        first, length = (np.cumsum(around) - around)[segments.contours], around[segments.contours]
        here = self._ends - segments.lengths - first
        behind, ahead = (
            segments.points_at(first + (here + step) % np.maximum(length, 1e-9))
            for step in (-_CORNER_SPAN, _CORNER_SPAN)
        )
        return unit(segments.controls[:, 0] - behind), unit(ahead - segments.controls[:, 0])

    @cached_property
    def _chords(self) -> tuple[Ints, Floats]:
        """The concave corners, and the cost of a bridge from each to each other through ink."""
        arriving, leaving = self._directions
        turns = np.arctan2(cross(arriving, leaving), (arriving * leaving).sum(1))
        corners = np.flatnonzero(turns < -0.3)
        points = self._segments.controls[corners, 0]
        arriving, leaving = arriving[corners], leaving[corners]
        spans = points - points[:, None]
        lengths, ways = lengths_of(spans) / self._stem, unit(spans)
        into_air = (ways * unit(leaving - arriving)[:, None]).sum(2)
        inked = values_at(self._picture, points[:, None] + spans * [[[[0.3]]], [[[0.7]]]]) > 40
        sound = (into_air < 0.3) & (into_air.T < 0.3) & (inked.all(0) | (lengths < 0.3))
        sound &= (lengths < _LONGEST_CUT) & ~np.eye(len(corners), dtype=bool)
        bend = 2 - (ways * arriving[:, None]).sum(2) - (ways * leaving).sum(2)
        return corners, np.where(sound, 0.3 + lengths * (0.6 + 0.15 * bend), np.inf)

    def _divide(self, evidence: Floats, by_piece: Bools) -> tuple[Bools, dict[int, int] | None]:
        """The segments to keep, and the segment that each gap in them starts and stops at."""
        segments = self._segments
        corners, chords = self._chords
        if not len(corners):
            return by_piece, {}
        # What it costs to stop keeping at each corner, and to start.
        tolls = np.full((len(evidence), 2), np.inf)
        tolls[corners] = np.stack([chords.min(1), chords.min(0)], 1)
        doubtful = np.bincount(segments.contours, np.abs(evidence) * (by_piece != (evidence > 0)))
        for _ in range(4):
            kept = by_piece.copy()
            for contour in np.flatnonzero(doubtful > 0.7):
                run = slice(*np.searchsorted(segments.contours, [contour, contour + 1]))
                kept[run] = _best_runs(evidence[run], tolls[run])
            before = kept[segments.preceding]
            stops = np.flatnonzero((before & ~kept)[corners])
            starts = np.flatnonzero((kept & ~before)[corners])
            if not len(stops):
                return by_piece, {}
            bridges = _paired(chords[np.ix_(stops, starts)])
            if len(bridges) == len(stops):
                return kept, {corners[stops[a]]: corners[starts[b]] for a, b in bridges.items()}
            tolls[corners[np.delete(stops, list(bridges))], 0] += 2
            tolls[corners[np.delete(starts, list(bridges.values()))], 1] += 2
        return by_piece, None

    def _closed(self, kept: Bools, bridges: dict[int, int]) -> tuple[Outline, float]:
        segments = self._segments
        following, left = segments.following.tolist(), kept.tolist()
        controls, kinds, contours, damage = [], [], [], 0.0
        for contour, at in enumerate(np.flatnonzero(kept).tolist()):
            while left[at]:
                left[at] = False
                drawn = [(segments.kinds[at], segments.controls[at])]
                at = following[at]
                if at in bridges:
                    bridge, harm = self._bridge(at, bridges[at])
                    drawn, damage, at = drawn + bridge, damage + harm, bridges[at]
                kinds += [kind for kind, _ in drawn]
                controls += [points for _, points in drawn]
                contours += [contour] * len(drawn)
        return Segments(np.array(controls), np.array(kinds), np.array(contours)).outline(), damage

    def _bridge(self, stop: int, start: int) -> tuple[list[tuple[int, Floats]], float]:
        """Segments that close one gap, and how much they show."""
        a, b = self._segments.controls[[stop, start], 0]
        arriving, leaving = self._directions[0][stop], self._directions[1][start]
        span = b - a
        length, agreement = float(lengths_of(span)), float(arriving @ leaving)
        size = length / self._stem
        if agreement > 0.85:
            return _lines(a, b), 0.15 * size
        turn = float(cross(arriving, leaving))
        if turn > 0.05:
            ahead, behind = cross(span, leaving) / turn, cross(arriving, span) / turn
            if min(ahead, behind) >= 0 and max(ahead, behind) < 1.1 * min(length, self._stem) + 8:
                corner = a + ahead * arriving
                arc = np.array([a, (a + 2 * corner) / 3, (b + 2 * corner) / 3, b])
                return _lines(a, corner, b) if self._sharp else [(QUADRATIC, arc)], 0.5 * size
        if agreement > -0.5:
            return _lines(a, b), size
        # The end of a stroke: bring its shorter side level with the other, and cap it.
        axis = unit(arriving - leaving)
        lag, width = float(span @ axis), abs(float(cross(axis, span)))
        if self._sharp:
            return _lines(a, a + arriving * lag if lag > 0 else b + leaving * lag, b), size
        reach_a, reach_b = 0.45 * width + max(lag, 0), 0.45 * width + max(-lag, 0)
        return [(CUBIC, np.array([a, a + arriving * reach_a, b - leaving * reach_b, b]))], size


def _lines(*points: Floats) -> list[tuple[int, Floats]]:
    return [(LINE, np.array([a, a, b, b])) for a, b in pairwise(points)]


def _paired(costs: Floats) -> dict[int, int]:
    """Rows paired with columns, the cheapest first."""
    pairs: dict[int, int] = {}
    for place in np.argsort(costs, axis=None, kind="stable")[: np.isfinite(costs).sum()].tolist():
        row, column = divmod(place, costs.shape[1])
        if row not in pairs and column not in pairs.values():
            pairs[row] = column
    return pairs


def _best_runs(evidence: Floats, tolls: Floats) -> Bools:
    """Which segments of one contour to keep, for the most evidence less tolls (Viterbi)."""
    gates = np.flatnonzero(np.isfinite(tolls).any(1))
    if not len(gates):
        return np.full(len(evidence), evidence.sum() > 0)
    arc_of = (np.searchsorted(gates, np.arange(len(evidence)), "right") - 1) % len(gates)
    arcs = list(zip(np.bincount(arc_of, evidence).tolist(), tolls[gates].tolist(), strict=True))
    rounds = []
    for closing in (0, 1):
        # Each state is a score and its choices so far, a bit an arc.
        dropping, keeping = (-np.inf if closing else 0.0, 0), (0.0 if closing else -np.inf, 0)
        for arc, (gain, (to_stop, to_start)) in enumerate(arcs):
            best = max(keeping, (dropping[0] - to_start, dropping[1]))
            dropping = max(dropping, (keeping[0] - to_stop, keeping[1]))
            keeping = (best[0] + gain, best[1] | 1 << arc)
        rounds.append(keeping if closing else dropping)
    choices = max(rounds)[1]
    return np.array([choices >> arc & 1 for arc in range(len(gates))], bool)[arc_of]
