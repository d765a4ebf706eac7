"""Shapes for tests, and ways to count what is in them."""

import numpy as np
from hypothesis import strategies as st

from tests.builders import noto
from zaozi.glyphs.outline import Outline

hanzi = st.builds(
    lambda char, typeface: noto(typeface).outline(char),
    st.sampled_from("永东国酬爱郁灵鹰袋一口鬱"),
    st.sampled_from(["sans", "serif"]),
)


def bar(left, bottom, right, top):
    return Outline.polygon([(left, bottom), (right, bottom), (right, top), (left, top)])


def pieces_and_holes(outline):
    return int(np.sum(outline.areas > 0)), int(np.sum(outline.areas < 0))
