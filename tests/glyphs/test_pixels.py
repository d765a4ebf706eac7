import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.builders import noto, sanitizer_complaints
from tests.completion.fixtures import DONORS, completed
from tests.glyphs.likeness import overlap
from zaozi.glyphs.outline import ON_CURVE, Outline
from zaozi.glyphs.pixels import Grid
from zaozi.glyphs.raster import render
from zaozi.glyphs.union import merged


def pixelled(char, count, bleed=0, shift=0):
    pitch, corners = 1000 / count, np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    ink = render(noto().outline(char), count, (0, -125, 1000))[::-1].T > 100
    square = (2 * corners - 1) * bleed + (shift, -125)
    return merged(
        Outline.join(
            Outline.polygon(np.rint((at + corners) * pitch + square)) for at in np.argwhere(ink)
        )
    )


@given(st.sampled_from([11, 12, 16, 24]), st.sampled_from([-5, 0, 5]), st.integers(0, 40))
def test_the_grid_is_found_and_leaves_its_own_glyphs_as_they_are(count, bleed, shift):
    glyphs = [pixelled(char, count, bleed, shift) for char in "永和国我心"]
    grid = Grid.of(glyphs)
    assert (grid.pitch, *grid.bleed) == pytest.approx((1000 / count, bleed, bleed), abs=0.5)
    assert overlap(grid.snapped(glyphs[0], is_hanzi=True), glyphs[0]) > 0.93


@pytest.mark.parametrize("chars", ["永和国我心", "一二三十口田日目王工"])
def test_other_fonts_have_no_grid_however_square(chars):
    assert Grid.of([merged(noto().outline(char)) for char in chars]) is None


def test_a_glyph_that_is_centred_by_half_a_pixel_does_not_halve_the_grid():
    glyphs = [pixelled(char, 20, shift=25 * (char == "国")) for char in "永和国我心"]
    grid = Grid.of(glyphs)
    assert (grid.pitch, grid.origin[0]) == pytest.approx((50, 0), abs=0.5)


def test_on_a_coarse_grid_a_crowded_hanzi_is_no_blob():
    grid = Grid.of([pixelled(char, 8) for char in "永和国我心"])
    crowded = grid.snapped(merged(noto().outline("鬱")), is_hanzi=True)
    assert grid.clots(crowded) <= grid.most_clots < 10


def test_a_pixel_fonts_new_glyphs_stay_on_its_grid(tmp_path):
    glyphs = {char: pixelled(char, 20) for char in DONORS}
    done, font = completed(tmp_path, glyphs, "炒沙量鬱一，")
    for glyph in done.glyphs:
        outline = font.reader.outline(glyph.char)
        assert outline and (outline.tags == ON_CURVE).all()
        assert not ((outline.points - (0, -125)) % 50).any()
    assert len(done.glyphs) == 6 and not sanitizer_complaints(done.output)
