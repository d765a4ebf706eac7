import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from scripts.parts_table.meetings import meetings_of
from tests.glyphs.shapes import bar
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.joints import Joints
from zaozi.glyphs.matching import match
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.strokes import Strokes


def stack(heights):
    return Outline.join(bar(100, height, 900, height + 50) for height in heights)


@given(st.lists(st.floats(-45, 45), min_size=5, max_size=5), st.floats(0.6, 1.2))
def test_a_stack_of_bars_is_matched_in_order(nudges, size):
    even = np.arange(5) * 170
    shape = Edges.of(stack(even + nudges).scaled(size))
    votes = match(Edges.of(stack(even)), shape).votes(5)
    assert np.mean(votes.argmax(0) == shape.groups) > 0.95


def test_strokes_know_which_of_them_meet_and_how():
    corner_and_cross = [(100, 700, 800, 760), (740, 0, 800, 760), (400, 400, 900, 460)]
    strokes = Strokes.of(Outline.join([*(bar(*b) for b in corner_and_cross), bar(0, 0, 200, 60)]))
    joints = Joints(meetings_of(strokes))
    assert [joints.count(0b0010, other) for other in (0b0001, 0b0100, 0b1000)] == [1, 1, 0]
    assert sorted(joints.runs(0b1111)) == [0b0011, 0b0100, 0b1000]
    assert len(strokes.visible) < len(strokes.edges)


def test_an_end_inside_another_stroke_is_found():
    tee = Strokes.of(Outline.join([bar(100, 700, 900, 760), bar(470, 0, 530, 730)]))
    ends = Joints(meetings_of(tee)).ends_within(0b10, 0b01, tee.outline)
    assert (ends.points.tolist(), ends.normals.tolist()) == ([[500, 730]], [[0, 1]])
    assert not len(Joints(meetings_of(tee)).ends_within(0b01, 0b10, tee.outline))


def test_a_hole_belongs_to_the_stroke_round_it():
    strokes = Strokes.of(sans(Region.CN).reader.outline("噪"))
    assert len(strokes) == np.sum(strokes.outline.areas > 0) < len(strokes.outline.areas)
    assert all(strokes.outline_of(1 << at).areas.sum() > 0 for at in range(len(strokes)))
