import sys
import unicodedata

import pytest

from zaozi.errors import ZaoziError
from zaozi.hanzi.charsets import CHARSETS, charset, charset_name, is_hanzi, is_kana


@pytest.mark.parametrize(
    ("name", "hanzi"),
    [
        ("gb2312", 6763),
        ("gb2312-1", 3755),
        ("tgh", 8105),
        ("tgh-1", 3500),
        ("big5", 13063),  # 13,053, nine units of measure and 卄
        ("gbk", 20923),
        ("jis", 6356),  # 6,355 and 仝, which the standard files under symbols
    ],
)
def test_a_set_has_the_standards_number_of_hanzi(name, hanzi):
    assert sum(map(is_hanzi, charset(name))) == hanzi


@pytest.mark.parametrize("name", CHARSETS)
def test_a_set_has_punctuation_as_typed_and_no_other_script(name):
    assert set("，。、！？：；（）《》「」“”‘’…·—～") <= charset(name)
    assert charset(name).isdisjoint("aＡ１αЖ─①± \u3000\ufffd")


def test_gb2312_has_the_codecs_dot_and_dash_too():
    assert set("\u30fb\u2015") <= charset("gb2312")


def test_only_jis_has_kana():
    assert [name for name in CHARSETS if "あ" in charset(name)] == ["jis"]
    assert sum(map(is_kana, charset("jis"))) == 83 + 86 + 8


def test_tiers_lie_within_their_sets():
    assert charset("gb2312-1") < charset("gb2312")
    assert charset("tgh-1") < charset("tgh")
    assert "座" in charset("gb2312-1")
    assert "亍" not in charset("gb2312-1")
    assert "罐" in charset("tgh-1")
    assert "乂" not in charset("tgh-1")


def test_the_standard_list_goes_past_the_bmp():
    assert sum(ord(char) > 0xFFFF for char in charset("tgh")) == 196


def test_is_hanzi_agrees_with_unicode():
    for char in map(chr, [*range(0x40000), sys.maxunicode]):
        if name := unicodedata.name(char, ""):
            named = name.startswith(("CJK UNIFIED IDEOGRAPH", "CJK COMPATIBILITY IDEOGRAPH"))
            assert is_hanzi(char) == named, name


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("GB-2312", "gb2312"),
        (" gb 2312 ", "gb2312"),
        ("GB2312_1", "gb2312-1"),
        ("8105", "tgh"),
        ("3,500", "tgh-1"),
        ("Big-5", "big5"),
        ("JIS X 0208", "jis"),
    ],
)
def test_spelling_is_forgiven(spelling, name):
    assert charset_name(spelling) == name
    assert charset(spelling) == charset(name)


def test_an_unknown_set_lists_the_known_ones():
    with pytest.raises(ZaoziError, match=r"'gb18030'.*gb2312, gb2312-1, tgh"):
        charset("gb18030")
