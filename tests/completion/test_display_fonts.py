"""Outlined, shadowed, dotted and double-line fonts. Shapely dresses the samples, not our code."""

import numpy as np
import pytest
import shapely
from shapely.affinity import translate

from tests.builders import build_test_font, sanitizer_complaints
from tests.completion.fixtures import DONORS, TWENTY, completed, outline_in, serif
from tests.glyphs.shapes import pieces_and_holes
from zaozi.completion.dress import undressed
from zaozi.completion.samples import Samples
from zaozi.fonts.opening import open_font
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.hollow import Hollow
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import render
from zaozi.glyphs.segments import Segments
from zaozi.glyphs.union import merged
from zaozi.glyphs.weight import stem_widths


def bold(char):
    segments, shape = (
        Segments.of(merged(sans(Region.CN, 700).reader.outline(char))),
        shapely.Polygon(),
    )
    for contour in np.unique(segments.contours):
        ring = segments.polylines[segments.contours == contour].reshape(-1, 2)
        shape = shape ^ shapely.Polygon(ring).buffer(0)
    return shape


def outline_of(shape):
    polygons = shapely.get_parts(shapely.orient_polygons(shape.simplify(1.5)))
    return Outline.join(Outline.polygon(ring.coords[:-1]) for ring in shapely.get_rings(polygons))


def outlined(char, shadow):
    strokes = bold(char)
    body = [translate(strokes.buffer(12), by, -by) for by in range(0, shadow + 1, 5)]
    return outline_of(shapely.union_all(body) - strokes)


def dotted(char):
    ink = render(sans(Region.CN).reader.outline(char), 20, (0, -100, 1000))[::-1].T > 100
    return outline_of(
        shapely.union_all(shapely.buffer(shapely.points(np.argwhere(ink) * 50 + (25, -75)), 20))
    )


@pytest.mark.parametrize("shadow", [0, 60])
def test_an_outlined_font_gets_hollow_glyphs_with_its_own_rim(tmp_path, shadow):
    done, font = completed(tmp_path, {char: outlined(char, shadow) for char in DONORS}, "炒十日，")
    for char, shape in {"十": (1, 0), "日": (1, 2), "炒": None}.items():
        outline = outline_in(font, char)
        strokes = Hollow.off(outline)
        assert shape in (None, pieces_and_holes(strokes))
        rim = [-12, -12 - shadow, 12 + shadow, 12]
        assert outline.box - strokes.box == pytest.approx(rim, abs=9)
    assert any(part.donor for part in done.glyphs[2].ingredients)
    assert not sanitizer_complaints(done.output)


def test_a_dotted_font_gets_its_own_dots_on_its_grid(tmp_path):
    done, font = completed(tmp_path, {char: dotted(char) for char in DONORS}, "炒量一，")
    for glyph in done.glyphs:
        outline = outline_in(font, glyph.char)
        assert outline.areas == pytest.approx(np.pi * 20**2, rel=0.15)
        lefts = np.minimum.reduceat(outline.points[:, 0], outline.starts)
        assert lefts % 50 == pytest.approx(5, abs=2)
    assert len(outline_in(font, "一").stops) in range(15, 40)


def test_a_double_line_font_gets_double_lines(tmp_path):
    # With a stroke's ends open, the paper inside is no longer enclosed.
    mouths = shapely.union_all([shapely.box(0, y, 1000, y + 6) for y in range(-100, 900, 130)])
    glyphs = {c: outline_of(bold(c) - bold(c).buffer(-30) - mouths) for c in TWENTY}
    outline = outline_in(completed(tmp_path, glyphs, "十")[1], "十")
    assert pieces_and_holes(outline) == (4, 0)
    assert stem_widths(outline) == pytest.approx(30, abs=8)
    assert len(Edges.of(outline)) > 1.6 * len(Edges.of(outline_of(bold("十"))))


@pytest.mark.parametrize("chars", [TWENTY, "口日田目回"])
def test_an_ordinary_font_has_no_dress_however_many_its_counters(tmp_path, chars):
    for glyphs in (serif(chars), {char: outline_of(bold(char)) for char in chars}):
        font = open_font(build_test_font(tmp_path / "in.ttf", glyphs))
        assert undressed(Samples(font.reader, "".join(sorted(chars)))).dress is None
