"""Character maps of any density, read back by fontTools and FreeType."""

import pytest
from fontTools.ttLib import TTFont, newTable
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.builders import build_test_font, sanitizer_complaints
from tests.fonts.completing import TRIANGLE
from zaozi.fonts import cmap
from zaozi.fonts.extending import NewGlyph
from zaozi.fonts.opening import open_font
from zaozi.fonts.writing import write_font


def written_with(folder, codes):
    font, output = open_font(build_test_font(folder / "in.ttf", "A，")), folder / "out.ttf"
    write_font(font, [NewGlyph(chr(code), TRIANGLE, 1000) for code in codes], output)
    assert sanitizer_complaints(output) == []
    assert open_font(output).characters == {*map(chr, codes), *"A，"}
    return TTFont(output)["cmap"]


def test_every_second_hanzi_fits_in_format_4(tmp_path):
    codes = range(0x4E00, 0xA000, 2)
    subtable = written_with(tmp_path, codes).getcmap(3, 1)
    assert subtable.format == 4
    assert subtable.cmap.keys() == {*codes, *map(ord, "A，")}


def test_when_format_4_cannot_hold_all_it_keeps_the_common_blocks(tmp_path):
    codes = [*range(0x100, 0xD800, 6), *range(0xE000, 0xFB00, 6)]
    table = written_with(tmp_path, codes)
    held = table.getcmap(3, 1).cmap.keys()
    assert 8000 < len(held) < len(codes)
    assert held >= {ord("，"), *(code for code in codes if 0x4E00 <= code < 0xA000)}
    assert table.getcmap(3, 10).cmap.keys() >= set(codes)


def test_other_encodings_are_copied():
    mac_roman = bytes.fromhex("0006 000c 0000 0041 0001 0001")
    tables = {"cmap": bytes.fromhex("0000 0001 0001 0000 0000000c") + mac_roman}
    cmap.write(tables, {"A": 1}, {"永": 2})
    assert decoded(tables).getcmap(1, 0).cmap == {0x41: "1"}


def decoded(tables):
    font, table = TTFont(), newTable("cmap")
    font.setGlyphOrder([str(index) for index in range(20)])
    table.decompile(tables["cmap"], font)
    return table


@pytest.mark.parametrize("first", [0, 0x4E00, 0xFFE0])
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(st.integers(0, 60), st.integers(1, 6), min_size=1))
def test_any_mapping_is_read_back(first, offsets):
    tables = {}
    cmap.write(tables, {}, {chr(first + offset): glyph for offset, glyph in offsets.items()})
    wanted = {first + offset: str(glyph) for offset, glyph in offsets.items()}
    table = decoded(tables)
    assert table.getBestCmap() == wanted
    assert table.getcmap(3, 1).cmap == {code: g for code, g in wanted.items() if code < 0xFFFF}
