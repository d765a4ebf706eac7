import numpy as np
import pytest

import zaozi
from tests.builders import sanitizer_complaints
from tests.completion.fixtures import DONORS, completed, outline_in, serif
from tests.glyphs.likeness import overlap
from zaozi.fonts.opening import open_font

BAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 4h7v1h-7z"/></svg>'


@pytest.mark.parametrize(("kind", "name"), [("ttf", "out.ttf"), ("cid", "out.otf")])
def test_one_glyph_is_replaced_and_nothing_else_changes(tmp_path, kind, name):
    build = {"kind": kind, "units_per_em": 2048 if kind == "ttf" else 1000}
    done, before = completed(tmp_path, serif(DONORS), "炒沙", name=name, build=build)
    review = zaozi.Review(done.output, "炒沙")
    candidates = review.candidates("炒")
    assert (candidates[0].method, candidates[0].ingredients) == (
        "assembled",
        done.glyphs[1].ingredients,
    )
    other = next(each for each in candidates if each.method == "fitted")
    (tmp_path / "bar.svg").write_text(BAR)
    own = review.from_picture("沙", tmp_path / "bar.svg")

    zaozi.revise(done.output, output := tmp_path / f"new-{name}", [other, own])
    after, scale = open_font(output), 1000 / before.units_per_em
    assert overlap(outline_in(after, "炒"), other.outline.scaled(scale)) > 0.99
    width, height = np.ptp(outline_in(after, "沙").points, axis=0)
    assert width == pytest.approx(7 * height, rel=0.02) and 850 < width < 1000
    assert all(
        (after.reader.outline(c).points == before.reader.outline(c).points).all() for c in DONORS
    )
    assert after.family == before.family and not sanitizer_complaints(output)
    assert "Noto Serif".encode("utf-16-be") in after.tables["name"]
