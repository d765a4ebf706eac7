import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.builders import noto
from tests.completion.fixtures import distance
from tests.glyphs.shapes import bar, pieces_and_holes
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.steering import CELLS, flow_between, ruled_axes, steered
from zaozi.glyphs.union import merged
from zaozi.glyphs.weight import stem_widths

RULED, FREE = np.array([True, True]), np.array([False, False])
seeds = st.integers(0, 1000)


def sans(char):
    return merged(noto().outline(char))


def wavy_flow(seed, reach=25):
    rng, cells = np.random.default_rng(seed), np.indices((CELLS, CELLS)).T
    return reach * np.sin(cells @ rng.normal(0, 0.25, (2, 2)) + rng.uniform(0, 6, 2)).T


@given(st.sampled_from("永田鹰一"), st.floats(-60, 60), st.floats(-60, 60), st.booleans())
def test_an_even_flow_only_shifts(char, dx, dy, ruled):
    outline, flow = sans(char), np.full((CELLS, CELLS, 2), (dx, dy)).transpose(2, 0, 1)
    moved = steered(outline, flow, np.array([70, 70]), np.full(2, ruled))
    assert moved.points - outline.points == pytest.approx(
        np.full(outline.points.shape, (dx, dy)), abs=1e-3
    )


@given(st.sampled_from("田王目工日"), seeds)
def test_ruled_stems_stay_straight_and_as_thick(char, seed):
    outline = sans(char)
    stems = stem_widths(outline)
    moved = steered(outline, wavy_flow(seed), stems, RULED)
    before, after = outline.ahead - outline.points, moved.ahead - moved.points
    assert np.abs(after[before == 0]).max() < 0.01
    assert stem_widths(moved) == pytest.approx(stems, abs=3)


@given(seeds)
def test_free_strokes_keep_their_width_where_the_flow_stretches(seed):
    outline = sans("田")
    stems = stem_widths(outline)
    moved = steered(outline, wavy_flow(seed, 45), stems, FREE)
    assert stem_widths(moved) == pytest.approx(stems, rel=0.06)


@given(st.sampled_from("永和国想"), seeds)
def test_the_flow_between_two_drawings_takes_one_to_the_other(char, seed):
    start, stems = sans(char), np.array([70, 70])
    goal = steered(start, wavy_flow(seed), stems, FREE)
    reached = steered(start, flow_between(start, goal), stems, FREE)
    assert distance(reached, goal) < 0.6 * distance(start, goal)


def test_a_font_is_ruled_only_along_the_axes_that_it_keeps_to():
    upright = [sans(char) for char in "田和国"]
    assert ruled_axes(upright).tolist() == [True, True]
    rising = [each.transformed((1, 0.1, 0, 1, 0, 0)) for each in upright]
    assert ruled_axes(rising).tolist() == [True, False]


def test_a_squeeze_does_not_close_the_gaps_of_a_black_font():
    stems = Outline.join([bar(left, 0, left + 260, 800) for left in (70, 370, 670)])
    squeeze = np.zeros((2, CELLS, CELLS))
    squeeze[0] = np.linspace(90, -90, CELLS)
    moved = steered(stems, squeeze, np.array([260, 260]), RULED)
    assert pieces_and_holes(merged(moved)) == (3, 0)
