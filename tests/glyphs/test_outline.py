import numpy as np
import pytest
from fontTools.pens.perimeterPen import PerimeterPen
from hypothesis import given
from hypothesis import strategies as st

from tests.glyphs.likeness import overlap
from tests.glyphs.shapes import bar, hanzi
from zaozi.glyphs.clean import finished
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import QUADRATIC, Outline
from zaozi.glyphs.raster import render, values_at
from zaozi.glyphs.segments import Segments

either_curves = st.builds(
    lambda outline, quadratic: finished(outline, quadratic=quadratic, units_per_em=1000),
    hanzi,
    st.booleans(),
)


@given(either_curves)
def test_a_pen_gives_back_the_same_outline(outline):
    again = Outline.from_drawing(outline.draw)
    assert np.array_equal(render(again, 200), render(outline, 200))
    assert len(again.points) == len(outline.points)


@given(either_curves)
def test_reversing_turns_every_contour_and_keeps_the_ink(outline):
    assert outline.reversed().areas == pytest.approx(-outline.areas)
    assert overlap(outline.reversed(), outline) > 0.999


@given(either_curves)
def test_segments_have_the_outlines_length_and_ink(outline):
    pen = PerimeterPen()
    outline.draw(pen)
    assert Segments.of(outline).lengths.sum() == pytest.approx(pen.value, rel=0.005)
    assert overlap(Segments.of(outline).outline(), outline) > 0.999


def test_a_contour_may_have_no_point_on_the_curve():
    square = bar(100, 100, 700, 700)
    ring = Outline(square.points, np.full(4, QUADRATIC, np.uint8), square.stops)
    assert overlap(Segments.of(ring).outline(), ring) > 0.999


@given(either_curves)
def test_normals_point_out_of_the_ink(outline):
    edges, ink = Edges.of(outline), render(outline, 570)
    assert np.mean(values_at(ink, edges.points + 5 * edges.normals) < 128) > 0.95
    assert np.mean(values_at(ink, edges.points - 5 * edges.normals) > 128) > 0.95
