import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.builders import noto
from zaozi.glyphs.raster import render
from zaozi.glyphs.scores import SIDE, overlap, psnr, ssim, unlikeness

chars = st.sampled_from("永和九年岁在鹰一")


def picture(char, typeface="sans"):
    return render(noto(typeface).outline(char), SIDE)


@given(chars)
def test_a_glyph_scores_best_against_itself(char):
    same = picture(char), picture(char)
    assert [score(*same) for score in (unlikeness, ssim, psnr, overlap)] == pytest.approx(
        [0, 1, 80, 1]
    )


@given(chars, chars)
def test_scores_are_symmetric_and_in_range(first, second):
    a, b = picture(first), picture(second, "serif")
    for score, top in [(unlikeness, 1), (ssim, 1), (overlap, 1), (psnr, 80)]:
        assert 0 <= score(a, b) == pytest.approx(score(b, a)) and score(a, b) < top


def test_pixel_scores_follow_their_formulas():
    dark, light = np.full((32, 32), 51, np.uint8), np.full((32, 32), 102, np.uint8)
    assert psnr(dark, light) == pytest.approx(20 * np.log10(5))
    assert ssim(dark, light) == pytest.approx((2 * 0.2 * 0.4 + 1e-4) / (0.2 + 1e-4))


def test_a_blob_wins_on_overlap_and_loses_on_unlikeness():
    genuine = picture("鹰")
    sharp = np.roll(genuine, (3, 3), (0, 1))
    blob = (cv2.GaussianBlur(genuine, (0, 0), 6) > 70).astype(np.uint8) * 255
    assert overlap(blob, genuine) > overlap(sharp, genuine)
    assert unlikeness(blob, genuine) > 1.5 * unlikeness(sharp, genuine)
