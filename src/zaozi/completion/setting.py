"""Setting pieces together: each placed by the guide, then held to the guide's gaps and joints."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from zaozi.completion.donors import gap_between
from zaozi.completion.placing import Placement
from zaozi.completion.spacing import Gap, spaced
from zaozi.completion.stock import Offer, Stock
from zaozi.completion.study import Study
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.segments import lengths_of

_NEIGHBOURS, _CLOSE_NEIGHBOURS = 160, 70
_KEPT_GAP, _LEAST_GAP, _AMPLE_GAP, _SLACK = 0.7, 21, 40, 18
_LEAST_OVERLAP = 6


def set_together(
    study: Study, stock: Stock, offers: Sequence[Offer], *, strictly: bool = False
) -> list[Outline] | None:
    """The pieces in their places, unless they cannot be kept from colliding.

    Single strokes follow the guide `strictly`: the length of one can decide the character.
    """
    glyph, stems = offers[0].place.glyph, study.style.stems
    guide, joints = study.guide.strokes(glyph).outline, study.guide.joints(glyph)
    places = [stock.model(offer.place) for offer in offers]
    placements = [
        Placement.of(offer.piece, place, study, strictly=strictly)
        for offer, place in zip(offers, places, strict=True)
    ]

    def gaps_of(a: int, b: int) -> Iterator[Gap]:
        if joints.count(offers[a].place.strokes, offers[b].place.strokes):
            ending = False
            for ends_in, other in ((a, b), (b, a)):
                strokes = offers[ends_in].place.strokes, offers[other].place.strokes
                ends = joints.ends_within(*strokes, guide)
                for point, way in zip(ends.points, ends.normals, strict=True):
                    tip = _tip_near(placements[ends_in], places[ends_in], point, way)
                    ending, depth = True, float(stems @ way**2)
                    yield Gap(ends_in, other, -0.7 * depth, -_LEAST_OVERLAP, (tip, way, depth))
            if not ending:
                # Strokes may cross, but components only touch.
                yield Gap(a, b, -np.inf if strictly else -0.5 * stems.min(), -_LEAST_OVERLAP)
        elif (usual := gap_between(places[a], places[b])) < _NEIGHBOURS:
            # The font's parts may stand farther apart than the guide's, or nearer.
            clearance = (offers[a].piece.clearance + offers[b].piece.clearance) / 2
            least = min(max(_KEPT_GAP * (usual + clearance), _LEAST_GAP), _AMPLE_GAP)
            held = usual < _CLOSE_NEIGHBOURS and not strictly
            yield Gap(
                a, b, least, max(usual + max(clearance, 0) + _SLACK, least) if held else np.inf
            )

    gaps = [gap for pair in combinations(range(len(offers)), 2) for gap in gaps_of(*pair)]
    return spaced(placements, gaps)


def _tip_near(placement: Placement, place: Edges, point: Floats, way: Floats) -> int:
    """Which of a piece's edge points is the end that the guide has at `point`, facing `way`."""
    edges, (low, high) = placement.edges, place.box.reshape(2, 2)
    share = np.clip((point - low) / np.maximum(high - low, 1), 0, 1)
    away = edges.points - (placement.box[0] + share * (placement.box[1] - placement.box[0]))
    return int((lengths_of(away) - 0.7 * away @ way - 60 * edges.normals @ way).argmin())
