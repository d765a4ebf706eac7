"""A font made from nothing is complete enough to install, and can be added to."""

import pytest
from fontTools.ttLib import TTFont

from tests.builders import sanitizer_complaints, shape
from tests.fonts.completing import looks_like_noto, noto_glyphs
from zaozi.fonts.building import new_font
from zaozi.fonts.destination import wants_quadratic
from zaozi.fonts.opening import open_font
from zaozi.fonts.writing import write_font


@pytest.mark.parametrize("name", ["out.ttf", "out.otf"])
def test_a_new_font_is_written_under_its_own_name(tmp_path, name):
    output = tmp_path / name
    quadratic = wants_quadratic(None, output)
    font = new_font(noto_glyphs("永口", quadratic=quadratic), "我的字", quadratic=quadratic)
    assert font.characters == set("永口 \u00a0\u3000")
    written = write_font(font, noto_glyphs("国A。", quadratic=quadratic), output)
    assert (written.family, written.notes) == ("我的字", ())
    assert sanitizer_complaints(output) == []
    assert all(looks_like_noto(open_font(output), char) for char in "永口国A。")
    assert open_font(output).reader.outline_at(0)
    assert [width for _, width in shape(output, "永 \u3000")] == [1000, 250, 1000]
    assert [height for _, height in shape(output, "永国", direction="ttb")] == [1000, 1000]

    tables = TTFont(output)
    os2, hhea = tables["OS/2"], tables["hhea"]
    assert ("glyf" in tables) == (name == "out.ttf")
    assert (os2.sTypoAscender, os2.sTypoDescender, os2.sTypoLineGap) == (880, -120, 0)
    assert (hhea.ascent, -hhea.descent, hhea.lineGap) == (os2.usWinAscent, os2.usWinDescent, 0)
    assert (os2.fsType, os2.fsSelection, os2.getCodePageRanges()) == (0, 0x40, {0, 18})


def test_a_new_font_is_the_same_each_time():
    glyphs = noto_glyphs("永", quadratic=True)
    first, second = (new_font(glyphs, "Mine", quadratic=True).tables for _ in range(2))
    assert first == second
    assert int.from_bytes(first["head"][20:28]) < 3_820_000_000


def test_a_long_name_is_shortened():
    family = new_font([], "my-handwriting-from-the-second-scan", quadratic=True).family
    assert family.startswith("my-handwriting")
    assert len(family) == 31
