"""Whatever outline is stored, fontTools and FreeType read the same shape back."""

import numpy as np
from fontTools.cffLib import PrivateDict
from fontTools.misc.psCharStrings import T2CharString
from fontTools.pens.areaPen import AreaPen
from hypothesis import given, settings
from hypothesis import strategies as st

from zaozi.fonts import charstring, glyf
from zaozi.fonts.building import new_font
from zaozi.fonts.extending import NewGlyph
from zaozi.glyphs.outline import CUBIC, ON_CURVE, QUADRATIC, Outline

# Few values, so that steps are often zero, and on each side of every change in a number's length.
coordinates = st.sampled_from([0, 0, 0, 107, 108, 255, 256, -1131, -1132, 4000])
points = st.tuples(coordinates, coordinates)
quick = settings(derandomize=True, max_examples=80, deadline=None)


@st.composite
def outlines(draw, segment_kinds):
    contours = []
    for _ in range(draw(st.integers(1, 3))):
        segments = draw(st.lists(st.sampled_from(segment_kinds), min_size=3, max_size=30))
        tags = np.roll(np.concatenate(segments), draw(st.integers(0, 2))).astype(np.uint8)
        places = draw(st.lists(points, min_size=len(tags), max_size=len(tags)))
        contours.append(Outline(np.array(places, float), tags, np.array([len(tags)])))
    return Outline.join(contours)


def area(draw):
    draw(pen := AreaPen())
    return pen.value


@quick
@given(outlines([[ON_CURVE], [QUADRATIC]]))
def test_truetype_points_are_read_back(outline):
    read = new_font([NewGlyph("永", outline, 1000)], "A", quadratic=True).reader.outline("永")
    stored = glyf.as_stored(outline)
    assert read.points.tolist() == stored.points.tolist()
    assert read.tags.tolist() == stored.tags.tolist()
    assert read.stops.tolist() == stored.stops.tolist()


@quick
@given(outlines([[ON_CURVE], [CUBIC, CUBIC, ON_CURVE]]))
def test_a_charstring_draws_the_same_shape(outline):
    program = T2CharString(charstring.encode(outline, None), private=PrivateDict())
    assert np.isclose(area(program.draw), area(outline.draw), atol=1e-3)
    assert Outline.from_drawing(program.draw).box.tolist() == outline.box.tolist()


@quick
@given(outlines([[ON_CURVE], [QUADRATIC]]))
def test_quadratic_curves_become_cubic_ones_exactly(outline):
    # Multiples of six have halves and thirds that need no rounding.
    outline = outline.scaled(6)
    cubic = charstring.as_stored(outline)
    assert QUADRATIC not in cubic.tags
    assert np.isclose(area(cubic.draw), area(outline.draw), atol=1e-2)


def test_implied_points_are_dropped_but_a_contour_keeps_its_first():
    ring = [(0, 50), (0, 0), (50, 0), (101, 0), (101, 70), (101, 100), (50, 100), (0, 100)]
    tags = np.array([ON_CURVE, QUADRATIC] * 4, np.uint8)
    stored = glyf.as_stored(Outline(np.array(ring, float), tags, np.array([8])))
    assert stored.points[stored.tags == ON_CURVE].tolist() == [[0, 50], [101, 70]]
