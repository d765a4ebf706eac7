import pytest

import zaozi
from tests.builders import EMPTY, build_test_collection, build_test_font, noto
from zaozi.hanzi.charsets import CHARSETS, charset


@pytest.fixture(scope="module")
def font(tmp_path_factory):
    glyphs = {char: noto().outline(char) for char in "和们們。A"} | {"永": EMPTY}
    names = {"licenseDescription": "Free for all."}
    return build_test_font(tmp_path_factory.mktemp("字体") / "黑体.ttf", glyphs, names=names)


def test_it_describes_the_font(font):
    found = zaozi.inspect(str(font))
    assert (found.path, found.family, found.format) == (font, "Test Sans", "TrueType")
    assert (found.units_per_em, found.glyph_count, found.hanzi) == (1000, 7, 3)
    assert found.licence.text == "Free for all."
    assert (found.text, found.notes) == (None, ())


def test_each_set_is_covered_by_its_own_characters(font):
    sets = zaozi.inspect(font).charsets
    assert list(sets) == list(CHARSETS)
    assert [sets[name].covered for name in ["gb2312", "big5", "gbk"]] == [3, 3, 4]
    assert set(sets["gb2312"].missing) == charset("gb2312") - set("和们。")


def test_a_text_lacks_empty_and_unmapped_glyphs_but_no_latin_or_emoji(font, tmp_path):
    (tmp_path / "a.txt").write_bytes("九和".encode("gbk"))
    found = zaozi.inspect(
        font, chars="永𠮷 Z😀\n", chars_files=[tmp_path / "a.txt"], encoding="gbk"
    )
    assert found.text == zaozi.Coverage(total=4, missing="九永𠮷")


def test_a_font_without_hanzi_is_described(tmp_path):
    found = zaozi.inspect(build_test_font(tmp_path / "latin.ttf", "AB"))
    assert found.hanzi == found.charsets["gb2312"].covered == 0


@pytest.mark.parametrize(("face", "family"), [(None, "First"), (1, "Second"), ("Second", "Second")])
def test_it_says_which_face_it_took(tmp_path, face, family):
    faces = [build_test_font(tmp_path / name, "永", family=name) for name in ["First", "Second"]]
    found = zaozi.inspect(build_test_collection(tmp_path / "two.ttc", faces), face=face)
    assert found.family == family
    assert family in found.notes[0]


def test_it_says_which_instance_it_took(tmp_path):
    variable = build_test_font(tmp_path / "variable.ttf", "永", kind="variable")
    assert "Bold" in zaozi.inspect(variable, instance="Bold").notes[0]
