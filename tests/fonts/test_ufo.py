"""UFO sources go in and come out."""

import pytest
import ufoLib2
from fontTools.ufoLib import UFOWriter

from tests.builders import EMPTY, build_test_font, build_test_ufo, noto, sanitizer_complaints, shape
from tests.fonts.completing import add, looks_like_noto, noto_glyphs
from zaozi.errors import ZaoziError
from zaozi.fonts.building import new_font
from zaozi.fonts.opening import open_font
from zaozi.fonts.writing import write_font

LIGATURE = "feature liga { sub uni6C38 uni548C by uni53E3; } liga;"


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_ufo_is_copied_as_it_is_and_gains_glyphs(tmp_path):
    source = build_test_ufo(tmp_path / "源.ufo", "永和口", features=LIGATURE)
    glif = next(source.glob("glyphs/*.glif"))
    glif.write_text(glif.read_text() + "<!-- mine -->\n")
    (source / "notes.txt").write_text("mine")
    before, output = files(source), tmp_path / "out.ufo"
    assert add(source, "国", output, credits=["From Noto."]).notes == ()
    after = files(output)
    assert files(source) == before
    changed = {name for name in before if after[name] != before[name]}
    assert changed == {"fontinfo.plist", "lib.plist", "glyphs/contents.plist"}
    ufo = ufoLib2.Font.open(output)
    assert ufo.glyphOrder == ["uni6C38", "uni548C", "uni53E3", "uni56FD"]
    assert (ufo.info.familyName, ufo.info.openTypeNameDescription) == (
        "Test Sans Zaozi",
        "From Noto.",
    )
    assert looks_like_noto(open_font(output), "国")


def test_an_empty_slot_is_filled_and_a_redrawn_glyph_is_kept_unmapped(tmp_path):
    source = build_test_ufo(tmp_path / "in.ufo", {"永": EMPTY, "和": noto().outline("口")})
    add(source, "永和", tmp_path / "out.ufo")
    ufo = ufoLib2.Font.open(tmp_path / "out.ufo")
    mapped = {glyph.name: glyph.unicodes for glyph in ufo if glyph.contours}
    assert mapped == {"uni6C38": [0x6C38], "uni548C": [], "uni548C.1": [0x548C]}


@pytest.mark.parametrize("name", ["out.ttf", "out.otf"])
def test_a_ufo_is_compiled_with_its_features(tmp_path, name):
    source, output = (
        build_test_ufo(tmp_path / "in.ufo", "永和口", features=LIGATURE),
        tmp_path / name,
    )
    assert add(source, "国", output).notes == ()
    font = open_font(output)
    assert font.quadratic == (name == "out.ttf")
    assert all(looks_like_noto(font, char) for char in "永国")
    assert shape(output, "永和") == shape(output, "口")
    assert sanitizer_complaints(output) == []


@pytest.mark.parametrize("kind", ["ttf", "cid"])
def test_a_binary_font_becomes_a_ufo_that_compiles_to_the_same_font(tmp_path, kind):
    source = build_test_font(
        tmp_path / "in",
        "永和口",
        kind=kind,
        features=LIGATURE,
        vertical=True,
        family="我的字体",
        sequences=[(ord("永"), 0xE0100, "和")],
        names={"copyright": "Mine."},
    )
    assert "no hints" in add(source, "国", tmp_path / "out.ufo").notes[0]
    font, again = (
        open_font(tmp_path / "out.ufo"),
        tmp_path / ("a.ttf" if kind == "ttf" else "a.otf"),
    )
    assert (font.family, font.licence.copyright) == ("我的字体 Zaozi", "Mine.")
    assert all(looks_like_noto(font, char) for char in "永和口国")
    assert (font.reader.outline("口").areas.sum() < 0) == font.quadratic == (kind == "ttf")
    write_font(font, [], again)
    for direction in ("ltr", "ttb"):
        text = "永和永\U000e0100"
        assert shape(again, text, direction=direction) == shape(source, text, direction=direction)


@pytest.mark.parametrize(
    ("options", "chars"), [({"only_new": True}, "国"), ({"keep_only": "永国"}, "永国")]
)
def test_a_ufo_can_be_cut_down(tmp_path, options, chars):
    source = build_test_ufo(tmp_path / "in.ufo", "永和口", features=LIGATURE)
    add(source, "国", tmp_path / "out.ufo", **options)
    assert open_font(tmp_path / "out.ufo").characters == set(chars)


def test_a_ufo_may_have_a_chinese_family_name(tmp_path):
    source = build_test_ufo(tmp_path / "in.ufo", "永", family="我的字体")
    assert add(source, "国", tmp_path / "out.otf").family == "我的字体 Zaozi"
    assert sanitizer_complaints(tmp_path / "out.otf") == []


def test_a_ufo_2_is_upgraded(tmp_path):
    glyph = ufoLib2.Font.open(build_test_ufo(tmp_path / "three.ufo", "永"))["uni6C38"]
    with UFOWriter(tmp_path / "two.ufo", formatVersion=2) as writer:
        glyphs = writer.getGlyphSet()
        glyphs.writeGlyph(glyph.name, glyph, glyph.drawPoints)
        glyphs.writeContents()
    add(tmp_path / "two.ufo", "国", tmp_path / "out.ufo")
    assert open_font(tmp_path / "out.ufo").characters == set("永国")


def test_a_new_font_can_be_a_ufo(tmp_path):
    font = new_font(noto_glyphs("永", quadratic=False), "Mine", quadratic=False)
    assert write_font(font, noto_glyphs("国", quadratic=False), tmp_path / "out.ufo").notes == ()
    assert open_font(tmp_path / "out.ufo").characters == font.characters | {"国"}


def test_the_output_may_neither_hold_the_input_nor_lie_in_it(tmp_path):
    ufo = build_test_ufo(tmp_path / "a.ufo", "永")
    with pytest.raises(ZaoziError, match="replace the input"):
        add(build_test_font(ufo / "in.ttf", "永"), "国", ufo, overwrite=True)
    with pytest.raises(ZaoziError, match="inside the input"):
        add(ufo, "国", ufo / "out.ttf")


def test_broken_feature_code_is_one_line(tmp_path):
    source = build_test_ufo(tmp_path / "in.ufo", "永", features="feature liga { sub a by")
    with pytest.raises(ZaoziError, match=r"\ACannot compile the UFO .*in\.ufo: .*\Z"):
        open_font(source)
