"""Faults in the outlines that a completed font gained, found by Shapely and not by our own code.

python -m benchmarks.outlines ORIGINAL COMPLETED
"""

import argparse
from pathlib import Path

import numpy as np
import shapely
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from zaozi.fonts.opening import open_font

_T = np.linspace(0, 1, 17)[1:, None]
_CUBIC = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])
SPECK, VISIBLE_OVERLAP = 100, 1
"""Areas, at 1,000 units to the em."""


class Rings(BasePen):
    """Flattens each contour to a ring of points."""

    def __init__(self, glyphs):
        super().__init__(glyphs)
        self.rings = []

    def _moveTo(self, point):  # noqa: N802
        self.rings.append([point])

    def _lineTo(self, point):  # noqa: N802
        self.rings[-1].append(point)

    def _curveToOne(self, *points):  # noqa: N802
        self.rings[-1] += list(_CUBIC @ [self.rings[-1][-1], *points])


def faults_of(rings: list[np.ndarray]) -> set[str]:
    """A region that is wound round twice, or backwards, is a crossing or a wrong direction."""
    found = {"speck" for ring in rings if shapely.Polygon(ring).area < SPECK}
    lines = shapely.MultiLineString([[*ring, ring[0]] for ring in rings])
    for region in shapely.polygonize([shapely.unary_union(lines)]).geoms:
        if region.area > VISIBLE_OVERLAP:
            spokes = [(ring - region.representative_point().coords[0]) @ [1, 1j] for ring in rings]
            turns = sum(np.angle(np.roll(each, -1) / each).sum() for each in spokes) / (2 * np.pi)
            if round(turns) not in (0, 1):
                found.add("crossing or direction")
    return found


def faults_in(path: Path, chars: list[str]) -> dict[str, str]:
    font, found = TTFont(path, lazy=True), {}
    glyphs, names = font.getGlyphSet(), font.getBestCmap()
    scale, way = 1000 / font["head"].unitsPerEm, -1 if "glyf" in font else 1
    for char in chars:
        glyphs[names[ord(char)]].draw(pen := Rings(glyphs))
        for fault in faults_of([np.array(ring)[::way] * scale for ring in pen.rings]):
            found[fault] = found.get(fault, "") + char
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("original", type=Path)
    parser.add_argument("completed", type=Path)
    paths = parser.parse_args()
    new = sorted(open_font(paths.completed).characters - open_font(paths.original).characters)
    print(len(new), "new glyphs:", faults_in(paths.completed, new) or "no faults")


if __name__ == "__main__":
    main()
