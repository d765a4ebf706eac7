"""The tracer gives back the outline that was rendered, drawn as a designer would draw it."""

import cv2
import numpy as np
import pytest
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.builders import noto
from tests.glyphs.likeness import overlap
from zaozi.glyphs.outline import CUBIC, ON_CURVE, Outline
from zaozi.glyphs.raster import render
from zaozi.glyphs.trace import Roughness, trace, trace_all
from zaozi.glyphs.union import merged

HANZI = "永和国心魔我鬱之"
seeded = settings(max_examples=40, derandomize=True, deadline=None)


def field_of(outline, size=128):
    return render(outline, size, (0, 0, size)) / 255


def glyph(char, size, typeface="sans"):
    return noto(typeface).outline(char).transformed((1, 0, 0, 1, 0, 120)).scaled(size / 1000)


def capsule(length, radius):
    """A level stroke with round ends, from (20, 40)."""
    angles = np.linspace(-np.pi / 2, np.pi / 2, 90)
    cap = radius * np.exp(1j * angles)
    ring = np.r_[cap + length, -cap] + (20.3 + radius + 40.4j)
    return Outline.polygon(np.c_[ring.real, ring.imag])


def kinks(outline):
    """The turn at each on-curve point, in degrees."""
    points = outline.points @ (1, 1j)
    turns = (points[outline.following] - points) / (points - points[outline.preceding])
    return np.abs(np.angle(turns, deg=True))[outline.tags == ON_CURVE]


def curves(outline):
    first = np.flatnonzero((outline.tags == ON_CURVE) & (outline.tags[outline.following] == CUBIC))
    return outline.points[np.c_[first, first + 1, first + 2, outline.following[first + 2]]]


def true_areas(outline):
    pens = [AreaPen() for _ in outline.stops]
    for index, pen in enumerate(pens):
        outline.with_contours(np.arange(len(pens)) == index).draw(pen)
    return [pen.value for pen in pens]


def assert_well_formed(outline):
    """Merging changes nothing only if no contours cross and all run the right way."""
    again = merged(outline)
    assert np.sort(true_areas(again)) == pytest.approx(np.sort(true_areas(outline)), abs=0.5)
    joints = outline.points[outline.tags == ON_CURVE]
    assert len(np.unique(joints, axis=0)) == len(joints)


@pytest.mark.parametrize("shape", [(32, 32), (1, 1), (0, 0)])
def test_a_blank_field_has_no_outline(shape):
    assert not trace(np.full(shape, 0.3))


def test_ink_that_fills_the_field_is_its_rectangle():
    outline = trace(np.ones((20, 50)))
    assert len(outline.points) == 4
    assert outline.box == pytest.approx([0, 0, 50, 20], abs=0.05)


@seeded
@given(*[st.floats(5, 40)] * 2, *[st.floats(6, 80)] * 2)
def test_a_rectangle_is_four_exact_corners(left, bottom, width, height):
    right, top = left + width, bottom + height
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    outline = trace(field_of(Outline.polygon(corners)))
    assert len(outline.points) == 4
    assert len(set(outline.points[:, 0])) == len(set(outline.points[:, 1])) == 2
    assert outline.box == pytest.approx([left, bottom, right, top], abs=0.08)
    assert outline.areas[0] > 0


@seeded
@given(st.integers(3, 6), st.floats(0, 6.28), st.floats(25, 55))
def test_a_turned_polygon_gets_its_corners_back(sides, angle, radius):
    corners = 64 + 64j + radius * np.exp(1j * (angle + 2 * np.pi * np.arange(sides) / sides))
    outline = trace(field_of(Outline.polygon(np.c_[corners.real, corners.imag])))
    assert len(outline.points) == sides
    assert np.abs(corners[:, None] - outline.points @ (1, 1j)).min(1).max() < 0.3


@pytest.mark.parametrize("radius", [5, 12, 30])
def test_a_circle_is_four_smooth_curves_between_its_extremes(radius):
    outline = trace(field_of(capsule(0, radius)))
    assert len(curves(outline)) == 4 == (outline.tags == ON_CURVE).sum()
    assert kinks(outline).max() < 0.1
    box = [20.3, 40.4 - radius, 20.3 + 2 * radius, 40.4 + radius]
    assert outline.box == pytest.approx(box, abs=0.15)


def test_a_round_ended_stroke_has_two_level_lines_and_no_corner():
    outline = trace(field_of(capsule(70, 7)))
    on_curve = outline.tags == ON_CURVE
    lines = (outline.points[outline.following] - outline.points)[
        on_curve & on_curve[outline.following]
    ]
    assert lines[:, 1].tolist() == [0, 0]
    assert np.abs(lines[:, 0]) == pytest.approx([70, 70], abs=2)
    assert kinks(outline).max() < 0.1


def test_a_slight_slope_is_not_made_level():
    outline = trace(field_of(Outline.polygon([(10, 20), (110, 22), (110, 32), (10, 30)])))
    assert outline.box == pytest.approx([10, 20, 110, 32], abs=0.1)


@pytest.mark.parametrize("typeface", ["sans", "serif"])
@pytest.mark.parametrize(("size", "least"), [(64, 0.92), (128, 0.975), (256, 0.99), (2000, 0.992)])
def test_hanzi_come_back_well_formed(typeface, size, least):
    for char in HANZI:
        original = glyph(char, size, typeface)
        outline = trace(field_of(original, size))
        assert overlap(outline, original, (0, 0, size)) > least, char
        assert_well_formed(outline)


@pytest.mark.parametrize("typeface", ["sans", "serif"])
def test_hanzi_take_about_the_designers_points_and_have_them_at_extremes(typeface):
    originals = [merged(glyph(char, 256, typeface)) for char in HANZI]
    traced = Outline.join(trace(field_of(original, 256)) for original in originals)
    assert len(traced.points) < 1.3 * len(Outline.join(originals).points)
    for curve in curves(traced):
        pen = BoundsPen(None)
        pen.moveTo(tuple(curve[0]))
        pen.curveTo(*map(tuple, curve[1:]))
        assert pen.bounds == pytest.approx([*curve[::3].min(0), *curve[::3].max(0)], abs=0.2)


def noisy(field):
    return cv2.GaussianBlur(field, (0, 0), 1) + np.random.default_rng(0).normal(0, 0.1, field.shape)


@pytest.mark.parametrize(
    "spoil",
    [lambda f: f > 0.5, lambda f: cv2.GaussianBlur(f, (0, 0), 1), noisy, lambda f: noisy(f) > 0.5],
    ids=["one bit", "blurred", "noisy", "noisy one bit"],
)
def test_a_poor_picture_gives_the_shape_and_not_its_flaws(spoil):
    original = merged(glyph("和", 256))
    outline = trace(spoil(field_of(original, 256)))
    assert overlap(outline, original, (0, 0, 256)) > 0.95
    assert len(outline.stops) == len(original.stops)
    assert len(outline.points) < 1.6 * len(original.points)


def test_specks_and_pinholes_are_dropped_and_holes_run_clockwise():
    field = field_of(glyph("回", 256), 256)
    field[3, 3] = field[128, 128] = 1
    field[128, np.flatnonzero(field[128] == 1)[5]] = 0
    assert np.sign(sorted(trace(field).areas, key=abs)).tolist() == [-1, 1, -1, 1]


@seeded
@given(st.floats(-0.3, 0.6), st.floats(50, 51))
def test_strokes_that_almost_touch_do_not_cross(gap, across):
    bar = Outline.polygon([(10, 20), (110, 20), (110, 30.3), (10, 30.3)])
    tip = np.array([across, 30.3 + gap])
    dot = Outline.polygon(tip + np.array([(0, 0), (16, 12), (4, 28), (-12, 16)]))
    outline = trace(field_of(merged(Outline.join([bar, dot]))))
    assert_well_formed(outline)
    assert overlap(outline, Outline.join([bar, dot]), (0, 0, 128)) > 0.98


@seeded
@given(st.integers(0, 10**6), st.floats(3, 8), st.sampled_from([1, 4, 1000]))
def test_any_blobs_are_followed(seed, blur, sharpness):
    noise = cv2.GaussianBlur(np.random.default_rng(seed).random((96, 96)), (0, 0), blur)
    field = np.clip((noise - noise.mean()) / noise.std() * sharpness + 0.5, 0, 1)
    outline = trace(field)
    assert ((field_of(outline, 96) > 0.5) != (field > 0.5)).mean() < 0.06
    assert_well_formed(outline)


@settings(seeded, max_examples=10)
@given(st.text(HANZI + " ", max_size=14))
def test_a_glyph_is_traced_alike_in_any_company(text):
    fields, roughness = [field_of(glyph(char, 128)) for char in text], Roughness(2, 0.5)
    for field, together in zip(fields, trace_all(fields, roughness), strict=True):
        (alone,) = trace_all([field], roughness)
        assert bool(alone) == field.any() and np.array_equal(together.points, alone.points)
