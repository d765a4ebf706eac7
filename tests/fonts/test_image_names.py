"""File names give the right character or none."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zaozi.errors import ZaoziError
from zaozi.fonts.images import names
from zaozi.fonts.images.names import character_named, glyph_files


def listed(folder, *files):
    for name in files:
        (folder / name).touch()
    found, notes = glyph_files(folder)
    return "".join(sorted(found)), " ".join(notes)


@settings(max_examples=60, derandomize=True)
@given(
    st.characters(categories=["L", "P", "S", "N"]),
    st.sampled_from(["U+{:04X}", "u+{:04x}", "uni{:04X}", "u{:04x}", "0x{:04X}", "{:c}"]),
)
def test_every_spelling_of_a_code_point_is_read(char, spelling):
    assert character_named(spelling.format(ord(char))) == char


def test_a_name_that_macos_decomposed_is_one_character():
    assert character_named(unicodedata.normalize("NFD", "が")) == "が"


@pytest.mark.parametrize(
    "stem", ["永和", "永 copy", "永(1)", "face", "B0A1", "U+D800", "U+000A", "U+FFFFFF", "house"]
)
def test_other_names_are_no_character(stem):
    assert character_named(stem) is None


def test_hidden_files_are_ignored_and_others_are_named(tmp_path):
    (tmp_path / "old.png").mkdir()
    files = ["永.PNG", "和.JPeG", "._永.PNG", ".DS_Store", "Thumbs.db", "notes.txt", "sheet.png"]
    chars, notes = listed(tmp_path, *files)
    assert chars == "和永"
    assert all(name in notes for name in ("notes.txt", "sheet.png", "old.png"))
    assert not any(name in notes for name in ("._", "DS_Store", "Thumbs"))


@pytest.mark.parametrize(
    ("files", "chars"),
    [
        (["27704.png", "21644.png"], ""),
        (["6587.png", "永.png"], "永"),
        (["27704.png", "548C.png"], "和"),
        ([f"{number}.png" for number in range(1, 12)], ""),
    ],
)
def test_a_number_in_an_unknown_base_is_passed_over_with_advice(tmp_path, files, chars):
    found, notes = listed(tmp_path, *files)
    assert found == chars
    assert files[0] in notes
    assert "U+6C38" in notes


def test_digits_are_hexadecimal_beside_names_that_must_be(tmp_path):
    assert listed(tmp_path, "6587.png", "548C.png", "7.png") == ("7和文", "")


def test_two_files_for_one_character_are_refused(tmp_path):
    with pytest.raises(ZaoziError, match=r"U\+6C38\.svg and 永\.png both show 永"):
        listed(tmp_path, "永.png", "U+6C38.svg")


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(names, "MOST_FILES", 2)
    with pytest.raises(ZaoziError, match="has 3 files; the limit is 2"):
        listed(tmp_path, "一.png", "二.png", "三.png")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "永.png").open("wb") as file:
        file.truncate(names.MOST_BYTES + 1)
    with pytest.raises(ZaoziError, match=r"永\.png is larger than 100 MB"):
        glyph_files(tmp_path)
