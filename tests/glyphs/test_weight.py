import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.builders import noto
from tests.glyphs.shapes import bar, hanzi, pieces_and_holes
from zaozi.glyphs.clean import crosses_itself
from zaozi.glyphs.corners import rounded
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import render
from zaozi.glyphs.union import merged
from zaozi.glyphs.weight import room_of, stem_widths, thickened

CROSS = merged(Outline.join([bar(460, 0, 540, 800), bar(100, 380, 900, 420)]))


@given(st.floats(-20, 60), st.floats(-20, 60))
def test_each_direction_grows_by_its_own_amount(wider, taller):
    grown = thickened(CROSS, np.array([wider, taller]))
    assert stem_widths(grown) == pytest.approx([80 + wider, 40 + taller], abs=2)
    assert len(grown.points) == len(CROSS.points)


@given(hanzi, st.floats(0.4, 2), st.floats(0.4, 2))
def test_room_measured_once_serves_at_any_size(outline, wide, tall):
    stretched, growth = outline.transformed((wide, 0, 0, tall, 0, 0)), np.array([12, 12])
    reused, afresh = thickened(stretched, growth, room_of(outline)), thickened(stretched, growth)
    assert np.abs(reused.points - afresh.points).mean() < 1


@pytest.mark.parametrize("char", "国田回噩")
def test_counters_stay_open_however_black(char):
    outline = noto().outline(char)
    black = merged(thickened(outline, np.array([150, 150])))
    assert pieces_and_holes(black)[1] >= pieces_and_holes(outline)[1]


def test_a_tapering_tip_does_not_turn_inside_out():
    wedge = Outline.polygon([(0, 0), (600, 57), (600, 63), (0, 120)])
    thinned = thickened(wedge, np.array([-40, -40]))
    assert not crosses_itself(thinned)
    assert 0.3 < thinned.areas[0] / wedge.areas[0] < 0.8


def test_rounding_takes_only_the_outer_corners():
    before, after = (render(shape, 570).astype(int) for shape in (CROSS, rounded(CROSS, 20)))
    assert (after - before).max() <= 1
    # A parabola cuts a sixth of the square from each of the eight corners; a pixel is 2 units.
    assert (before - after).sum() / 255 * 4 == pytest.approx(8 * 20**2 / 6, rel=0.1)
