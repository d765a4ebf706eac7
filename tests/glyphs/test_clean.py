import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.glyphs.likeness import overlap
from tests.glyphs.shapes import bar, hanzi, pieces_and_holes
from zaozi.glyphs.clean import crosses_itself, finished
from zaozi.glyphs.outline import CUBIC, QUADRATIC, Outline
from zaozi.glyphs.union import merged


def test_merging_makes_one_piece_with_a_clockwise_hole():
    sides = [(0, 0, 50, 500), (450, 0, 500, 500), (0, 0, 500, 50), (0, 450, 500, 500)]
    frame = merged(Outline.join(bar(*side).reversed() for side in sides))
    assert sorted(frame.areas) == [-(400**2), 500**2]


def test_crossing_is_told_from_touching():
    assert crosses_itself(Outline.polygon([(0, 0), (101, 97), (100, 0), (0, 100)]))
    assert crosses_itself(Outline.join([bar(0, 0, 100, 100), bar(51, 53, 150, 150)]))
    assert not crosses_itself(Outline.join([bar(0, 0, 100, 100), bar(100, 100, 200, 200)]))


def test_a_crossing_is_found_where_it_falls_on_round_numbers():
    assert crosses_itself(Outline.join([bar(0, 200, 600, 400), bar(200, 0, 400, 600)]))


@given(hanzi, hanzi, st.floats(5, 90), st.booleans())
def test_overlaid_glyphs_finish_clean_with_the_same_ink(first, second, shift, quadratic):
    both = Outline.join([first, second.transformed((1, 0, 0.1, 1, shift, -shift / 3))])
    done = finished(both, quadratic=quadratic, units_per_em=1000)
    assert not crosses_itself(done)
    assert np.array_equal(done.points, np.rint(done.points))
    assert (CUBIC if quadratic else QUADRATIC) not in done.tags
    assert overlap(done, merged(both)) > 0.97


def test_a_burr_that_doubles_back_is_removed():
    corners = [(0, 0), (44, 0), (33, 2), (31, 0), (110, 0), (110, 300), (0, 300)]
    done = finished(Outline.polygon(corners), quadratic=True, units_per_em=1000)
    assert [44, 0] not in done.points.tolist()
    assert overlap(done, bar(0, 0, 110, 300)) > 0.99


def test_specks_and_slivers_go_and_real_holes_stay():
    holes = [bar(100, 100, 200, 200), bar(300, 100, 302, 400), bar(400, 100, 408, 108)]
    dirty = [bar(0, 0, 500, 500), bar(600, 0, 609, 9), *(hole.reversed() for hole in holes)]
    done = finished(Outline.join(dirty), quadratic=True, units_per_em=1000)
    assert pieces_and_holes(done) == (1, 1)
