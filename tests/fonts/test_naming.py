"""The completed font installs beside the original, under a name that its licence allows."""

import re

import pytest
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.builders import build_test_font, sanitizer_complaints
from tests.fonts.completing import add
from zaozi.errors import ZaoziError
from zaozi.fonts.name_table import CHINESE, ENGLISH, postscript_name
from zaozi.fonts.naming import derived_family


def complete(folder, *, new_family=None, credits=(), **options):
    """What writing reported, and a way to look up the written font's Windows names."""
    source = build_test_font(folder / "in.otf", "永", kind="cid", **options)
    output = folder / "out.otf"
    written = add(source, "国", output, family=new_family, credits=credits, overwrite=True)
    assert sanitizer_complaints(output) == []
    names = TTFont(output)["name"]
    return written, lambda key, language=ENGLISH: str(names.getName(key, 3, 1, language) or "")


def test_every_name_is_new(tmp_path):
    written, name = complete(tmp_path, style="Bold")
    assert written.family == name(1) == "Test Sans Zaozi"
    assert (name(2), name(4), name(6)) == ("Bold", "Test Sans Zaozi Bold", "TestSansZaozi-Bold")
    font = TTFont(tmp_path / "out.otf")
    assert font["CFF "].cff.fontNames == [name(6)]
    assert all("Zaozi" in str(r) for r in font["name"].names if r.nameID in (1, 3, 4, 6))


def test_a_weight_stays_in_its_family(tmp_path):
    names = {"typographicFamily": "Test", "typographicSubfamily": "Light"}
    _, name = complete(tmp_path, family="Test Light", names=names)
    assert [name(key) for key in (1, 2, 16, 17)] == [
        "Test Zaozi Light",
        "Regular",
        "Test Zaozi",
        "Light",
    ]


@pytest.mark.parametrize("options", [{"family": "我的字体"}, {"new_family": "我的字体"}])
def test_a_chinese_family_name_gives_valid_records(tmp_path, options):
    written, name = complete(tmp_path, **options)
    assert written.family.startswith("我的字体")
    assert name(1) == name(4) == name(1, CHINESE) == written.family
    assert name(2) == name(2, CHINESE) == "Regular"
    assert re.fullmatch(r"[A-Za-z0-9]+-Regular", name(6))
    assert name(6) in name(3)


def test_each_language_keeps_its_own_name(tmp_path):
    _, name = complete(tmp_path, names={"familyName": {"en": "Test", "zh": "测试"}})
    assert (name(1), name(1, CHINESE)) == ("Test Zaozi", "测试 Zaozi")


def test_a_reserved_name_is_kept_out_in_every_language(tmp_path):
    notice = "Copyright 2020 Someone, with Reserved Font Name 'Smiley'."
    names = {"familyName": {"en": "Smiley Sans", "zh": "得意黑"}, "copyright": notice}
    written, name = complete(tmp_path, names=names)
    assert written.family == name(1, CHINESE)
    assert not any("Smiley" in name(key) for key in (1, 3, 4, 6))
    assert name(0) == notice
    written, _ = complete(tmp_path, names=names, new_family="Smiley Plus")
    assert 'reserves the name "Smiley"' in written.notes[0]


@pytest.mark.parametrize("family", ["Noto Sans SC", "Source Han Serif", "思源黑体"])
def test_the_source_fonts_names_are_not_used(tmp_path, family):
    assert not re.search("Noto|Source|思源", complete(tmp_path, family=family)[0].family)


def test_credits_follow_the_description_once(tmp_path):
    names = {"description": "Old. From Noto."}
    _, name = complete(tmp_path, names=names, credits=["From Noto.", "By Zaozi."])
    assert name(10) == "Old. From Noto. By Zaozi."


@pytest.mark.parametrize("family", ["", " ", "two\nlines", "x" * 32])
def test_an_unusable_family_name_is_refused(tmp_path, family):
    with pytest.raises(ZaoziError, match=r"\AThe family name .*\Z"):
        complete(tmp_path, new_family=family)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from(["Zaozi", "Fallback", "2", "Sans", "黑体", "Kept", "Extraordinary"]),
        min_size=1,
    ),
    st.booleans(),
)
def test_a_derived_name_is_new_short_and_free(words, fallback):
    family = " ".join(words)
    derived = derived_family(family, ["Kept"], fallback=fallback)
    assert derived != family
    assert len(derived) <= 31
    assert "Kept" not in derived
    assert re.fullmatch(r"[A-Za-z0-9-]{1,63}", postscript_name(derived, "Regular"))
