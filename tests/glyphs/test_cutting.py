import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.glyphs.likeness import overlap
from tests.glyphs.shapes import bar, pieces_and_holes
from zaozi.glyphs.cutting import Cutter
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import render, values_at
from zaozi.glyphs.union import merged


def cut_out(part, rest, *, sharp=True, mistakes=0.0):
    cutter = Cutter(merged(Outline.join([part, rest])), 60, sharp=sharp)
    inside = cutter.edges.points - 4 * cutter.edges.normals
    belonging = np.where(values_at(render(part, 570), inside) > 127, 1.0, -1.0)
    belonging[np.random.default_rng(1).random(len(belonging)) < mistakes] *= -1
    return cutter.cut(belonging)


def test_a_loose_part_comes_away_untouched():
    part = bar(100, 0, 160, 700)
    cut = cut_out(part, bar(300, 300, 900, 360))
    assert (cut.damage, overlap(cut.outline, part)) == (0, 1)


@given(st.floats(-0.6, 0.6), st.sampled_from([0, 0.1]))
def test_crossing_strokes_both_come_out_whole(lean, mistakes):
    across = bar(100, 350, 900, 410)
    upright = bar(470, 0, 530, 760).transformed((1, 0, lean, 1, -380 * lean, 0))
    for part, rest in ((across, upright), (upright, across)):
        cut = cut_out(part, rest, mistakes=mistakes)
        assert overlap(cut.outline, part) > 0.98
        assert pieces_and_holes(cut.outline) == (1, 0)


@pytest.mark.parametrize("sharp", [True, False])
def test_a_stroke_that_ends_in_another_gets_an_end_and_leaves_no_stub(sharp):
    top, stem = bar(100, 700, 900, 760), bar(470, 0, 530, 730)
    side, end = cut_out(top, stem, sharp=sharp), cut_out(stem, top, sharp=sharp)
    assert overlap(side.outline, top) > 0.995
    assert 700 <= end.outline.box[3] <= 730
    assert side.damage < 0.3 < end.damage


def test_a_box_keeps_its_counter_when_a_bar_is_cut_from_it():
    box = Outline.join([bar(200, 0, 800, 700), bar(260, 60, 740, 640).reversed()])
    cut = cut_out(box, bar(230, 320, 770, 380))
    assert pieces_and_holes(cut.outline) == (1, 1)
    assert overlap(cut.outline, box) > 0.99


def test_strokes_run_together_lengthwise_are_not_cut():
    part = bar(100, 0, 160, 700)
    cut = cut_out(part, bar(150, 100, 210, 600))
    assert cut is None or cut.kept.all()
