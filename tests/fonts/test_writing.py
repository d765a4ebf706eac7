"""New glyphs go in, and nothing of the user's changes."""

import io

import pytest
import uharfbuzz as hb
from fontTools.ttLib import TTFont

from tests.builders import (
    EMPTY,
    VERTICAL_ORIGIN,
    build_test_font,
    noto,
    sanitizer_complaints,
    shape,
)
from tests.fonts.completing import TRIANGLE, add, looks_like_noto, noto_glyphs, same_outline
from tests.systems import posix_only
from zaozi.errors import ZaoziError
from zaozi.fonts import sfnt
from zaozi.fonts.destination import check_output, wants_quadratic
from zaozi.fonts.extending import NewGlyph
from zaozi.fonts.opening import open_font
from zaozi.fonts.writing import write_font

FEATURES = """
feature liga { sub uni0066 uni0069 by uni53E3; } liga;
feature kern { pos uni0041 uni0066 -50; } kern;
feature vert { sub uni300C by uniFE41; sub uni6C38 by uni53E3; } vert;
"""
OLD = "永和口Afi「﹁"


def build(folder, kind="ttf", **options):
    name = "in.ttf" if kind in ("ttf", "variable") else "in.otf"
    options = {"features": FEATURES, "hinted": True, "vertical": True} | options
    return build_test_font(folder / name, OLD, kind=kind, **options)


def with_tables(path, **tables):
    path.write_bytes(sfnt.compiled(sfnt.tables_of(path.read_bytes()) | tables))
    return path


def vertical_origin(path, char):
    font = hb.Font(hb.Face(path.read_bytes()))
    return font.get_glyph_v_origin(font.get_nominal_glyph(ord(char)))[1]


@pytest.mark.parametrize("kind", ["ttf", "cff", "cid", "variable", "cff2"])
@pytest.mark.parametrize("em", [1000, 2048])
def test_old_and_new_glyphs_are_shaped_in_both_directions(tmp_path, kind, em):
    source = build(tmp_path, kind, units_per_em=em)
    output = source.with_stem("照片 out")
    assert add(source, "鬱国", output).notes == ()
    before, after = open_font(source), open_font(output)
    assert sanitizer_complaints(output) == []
    assert after.characters == set(OLD + "国鬱")
    assert all(same_outline(before, after, char) for char in OLD)
    assert all(looks_like_noto(after, char) for char in "国鬱")
    for direction in ("ltr", "ttb"):
        assert shape(output, OLD, direction=direction) == shape(source, OLD, direction=direction)
        assert shape(output, "国鬱", direction=direction) == [(9, em), (10, em)]
    assert vertical_origin(output, "国") == round(VERTICAL_ORIGIN * em / 1000)


def test_truetype_glyphs_hinting_and_layout_keep_their_bytes(tmp_path):
    add(build(tmp_path), "国", tmp_path / "out.ttf")
    before, after = (open_font(tmp_path / name).tables for name in ("in.ttf", "out.ttf"))
    assert after["glyf"].startswith(before["glyf"])
    assert all(after[tag] == before[tag] for tag in ("prep", "GSUB", "GPOS"))
    # fontTools checks every table's checksum here.
    written = TTFont(tmp_path / "out.ttf", checkChecksums=2, lazy=False)
    assert written.getGlyphOrder()[-1] == "uni56FD"
    assert open_font(tmp_path / "out.ttf").reader.outline("国").areas.sum() < 0


@pytest.mark.parametrize("kind", ["cff", "cid"])
def test_charstrings_keep_their_bytes_and_new_ones_have_the_right_width(tmp_path, kind):
    font = open_font(build(tmp_path, kind))
    glyphs = [NewGlyph("一", TRIANGLE, 500), NewGlyph("国", TRIANGLE, 1010)]
    write_font(font, glyphs, tmp_path / "out.otf")
    before, after = (TTFont(tmp_path / name)["CFF "].cff[0] for name in ("in.otf", "out.otf"))
    for name in before.charset:
        assert after.CharStrings[name].bytecode == before.CharStrings[name].bytecode
    new = [after.CharStrings[name] for name in after.charset[len(before.charset) :]]
    assert [glyph.calcBounds(None) for glyph in new] == [(100, 0, 900, 800)] * 2
    assert [glyph.width for glyph in new] == [500, 1010]


@pytest.mark.parametrize("kind", ["ttf", "cff"])
def test_the_limits_cover_new_glyphs_as_a_full_recalculation_would(tmp_path, kind):
    source = build(tmp_path, kind)
    output = source.with_stem("out")
    giant = noto().outline("鬱").transformed((2, 0, 0, 2, -300, -400))
    notes = write_font(open_font(source), [NewGlyph("鬱", giant, 1200)], output).notes
    assert "Windows may clip" in notes[0]
    recalculated = TTFont(output, lazy=False, recalcTimestamp=False)
    recalculated.ensureDecompiled()
    recalculated.save(stream := io.BytesIO())
    ours, theirs = sfnt.tables_of(output.read_bytes()), sfnt.tables_of(stream.getvalue())
    assert all(ours[tag] == theirs[tag] for tag in ("hhea", "vhea", "maxp"))
    assert ours["head"][36:44] == theirs["head"][36:44]
    if kind == "cff":
        assert TTFont(output)["CFF "].cff[0].FontBBox == recalculated["CFF "].cff[0].FontBBox


@pytest.mark.parametrize(("char", "code_pages"), [("们", {18}), ("們", {20})])
def test_the_font_claims_the_new_characters(tmp_path, char, code_pages):
    source = build_test_font(tmp_path / "in.ttf", "A")
    glyphs = [NewGlyph(each, TRIANGLE, 1000) for each in (char, "。", "𠮷")]
    write_font(open_font(source), glyphs, tmp_path / "out.ttf")
    written = TTFont(tmp_path / "out.ttf")
    assert written["OS/2"].getUnicodeRanges() == {0, 48, 57, 59}
    assert written["OS/2"].getCodePageRanges() == code_pages
    assert written["cmap"].getcmap(3, 10).cmap[0x20BB7] == "u20BB7"


@pytest.mark.parametrize("extension", [".woff", ".woff2"])
@pytest.mark.parametrize("kind", ["ttf", "cid"])
def test_web_fonts_go_in_and_come_out(tmp_path, kind, extension):
    source = build_test_font(tmp_path / "in.woff2", "永", kind=kind)
    output = tmp_path / f"out{extension}"
    add(source, "国", output)
    assert TTFont(output).flavor == extension[1:]
    assert same_outline(open_font(source), open_font(output), "永")
    assert looks_like_noto(open_font(output), "国")
    assert sanitizer_complaints(output) == []


@pytest.mark.parametrize(("kind", "name"), [("ttf", "o.otf"), ("cff", "o.ttf"), ("cid", "o.ttf")])
def test_the_extension_converts_the_outlines_and_says_so(tmp_path, kind, name):
    source, output = build(tmp_path, kind, hinted=kind != "ttf", units_per_em=2048), tmp_path / name
    assert add(source, "国", output).notes[0].startswith("Converted")
    font = open_font(output)
    assert font.quadratic == (kind != "ttf")
    assert all(looks_like_noto(font, char) for char in OLD + "国")
    assert (font.reader.outline("口").areas.sum() < 0) == font.quadratic
    assert shape(output, OLD) == shape(source, OLD)
    assert all(vertical_origin(output, char) == vertical_origin(source, "永") for char in "永A国")
    assert sanitizer_complaints(output) == []


def test_hinted_truetype_stays_truetype_in_an_otf(tmp_path):
    source, output = build(tmp_path), tmp_path / "out.otf"
    assert wants_quadratic(open_font(source), output)
    assert "TrueType outlines" in add(source, "国", output).notes[0]
    assert open_font(output).tables["glyf"].startswith(open_font(source).tables["glyf"])


def test_an_empty_glyph_is_drawn_and_its_rules_to_other_empty_glyphs_are_left_behind(tmp_path):
    shapes = {"永": EMPTY, "口": EMPTY, "和": TRIANGLE}
    features = "feature vert { sub uni6C38 by uni53E3; } vert;"
    source = build_test_font(tmp_path / "in.ttf", shapes, features=features, aliases={" ": "永"})
    add(source, "永", output := tmp_path / "out.ttf")
    font = open_font(output)
    assert looks_like_noto(font, "永")
    assert not font.reader.outline(" ")
    assert shape(output, "永", direction="ttb")[0][0] == font.reader.index("永")
    assert TTFont(output).getGlyphOrder()[-1] == "uni6C38.1"


@pytest.mark.parametrize("kind", ["ttf", "cff", "cid"])
def test_a_redrawn_character_takes_its_sequences_and_vertical_form_along(tmp_path, kind):
    sequences = [(ord("和"), 0xE0100, None), (ord("和"), 0xE0101, "和"), (ord("和"), 0xE0102, "口")]
    source = build(tmp_path, kind, aliases={"咊": "和"}, sequences=sequences)
    output = source.with_stem("out")
    write_font(open_font(source), [NewGlyph(char, TRIANGLE, 1000) for char in "和「"], output)
    index = open_font(output).reader.index
    assert (index("咊"), index("和")) == (2, 10)
    shown = shape(output, "和\U000e0100和\U000e0101和\U000e0102")
    assert [glyph for glyph, _ in shown] == [10, 10, index("口")]
    assert shape(output, "「")[0][0] == 9
    assert shape(output, "「", direction="ttb")[0][0] == index("﹁")
    assert sanitizer_complaints(output) == []


@pytest.mark.parametrize("kind", ["ttf", "cid"])
@pytest.mark.parametrize("name", ["out.ttf", "out.otf"])
def test_only_new_is_a_fallback_font_with_the_same_metrics(tmp_path, kind, name):
    source, output = build(tmp_path, kind, units_per_em=2048), tmp_path / name
    written = add(source, "国", output, only_new=True)
    assert (written.family, written.notes) == ("Test Sans Zaozi Fallback", ())
    before, after = open_font(source), open_font(output)
    assert (after.characters, after.glyph_count, after.units_per_em) == ({"国"}, 2, 2048)
    assert after.quadratic == (name == "out.ttf")
    assert looks_like_noto(after, "国")
    assert after.tables["hhea"][4:10] == before.tables["hhea"][4:10]
    assert after.tables["OS/2"][68:78] == before.tables["OS/2"][68:78]
    assert vertical_origin(output, "国") == vertical_origin(source, "永")
    assert sanitizer_complaints(output) == []


@pytest.mark.parametrize("kind", ["ttf", "cff", "cid"])
def test_a_subset_keeps_hinting_layout_and_sequences(tmp_path, kind):
    source = build(tmp_path, kind, sequences=[(ord("A"), 0xFE00, "和")])
    output = source.with_stem("out")
    add(source, "国鬱", output, keep_only="Afi国")
    assert open_font(output).characters == set("Afi国")
    for text in ("Af", "fi", "A\ufe00"):
        assert [width for _, width in shape(output, text)] == [w for _, w in shape(source, text)]
    written = TTFont(output)
    name = written.getBestCmap()[ord("A")]
    if kind == "ttf":
        assert "prep" in written
        assert written["glyf"][name].program.getBytecode()
    else:
        (glyph := written["CFF "].cff[0].CharStrings[name]).decompile()
        assert "hstem" in glyph.program
    assert sanitizer_complaints(output) == []


@pytest.mark.parametrize("kind", ["ttf", "cid"])
def test_a_subset_may_keep_no_old_character(tmp_path, kind):
    output = (source := build(tmp_path, kind)).with_stem("out")
    add(source, "国", output, keep_only="国")
    assert open_font(output).characters == {"国"}
    assert vertical_origin(output, "国") == VERTICAL_ORIGIN
    assert sanitizer_complaints(output) == []


def test_each_table_is_treated_by_its_policy(tmp_path):
    extras = {"DSIG": bytes(8), "hdmx": bytes(8), "EBDT": b"\0\2\0\0", "Silf": b"1", "ABCD": b"2"}
    notes = add(with_tables(build(tmp_path), **extras), "国", tmp_path / "out.ttf").notes
    assert notes == ("Left out tables that would not fit the new set of glyphs: ABCD, Silf.",)
    assert open_font(tmp_path / "out.ttf").tables.keys() & extras.keys() == {"EBDT"}


def test_a_table_that_cannot_be_extended_is_refused_by_name(tmp_path):
    source = with_tables(build(tmp_path), sbix=b"\0\1\0\1\0\0\0\0")
    with pytest.raises(ZaoziError, match=r"sbix.*--only-new"):
        check_output(open_font(source), tmp_path / "out.ttf", 1)


def test_a_full_font_is_refused_with_the_numbers_and_the_ways_out_work(tmp_path):
    font = open_font(build_test_font(tmp_path / "in.ttf", "永和", glyph_count=65_530))
    output, ten = tmp_path / "out.ttf", noto_glyphs("一二三四五六七八九十", quadratic=True)
    with pytest.raises(ZaoziError, match=r"65,530 .* 10 .* 65,540.* 65,535.*--only-new.*--subset"):
        check_output(font, output, 10)
    for glyphs, options, count in [
        (ten[:5], {}, 65_535),
        (ten, {"only_new": True}, 11),
        (ten, {"keep_only": "永一二三四五六七八九十"}, 12),
    ]:
        write_font(font, glyphs, output, overwrite=True, **options)
        assert open_font(output).glyph_count == count
        assert sanitizer_complaints(output) == []


@pytest.mark.parametrize(
    "name", ["in.ttf", pytest.param("link.ttf", marks=posix_only), "hard.ttf", "folder/../in.ttf"]
)
def test_the_input_is_never_replaced(tmp_path, name):
    source = build(tmp_path)
    before = source.read_bytes()
    (tmp_path / "folder").mkdir()
    if name == "link.ttf":
        (tmp_path / name).symlink_to(source)
    (tmp_path / "hard.ttf").hardlink_to(source)
    with pytest.raises(ZaoziError, match="replace the input"):
        add(source, "国", tmp_path / name, overwrite=True)
    assert source.read_bytes() == before


def test_an_existing_output_is_replaced_only_when_asked(tmp_path):
    source, output = build(tmp_path), tmp_path / "out.ttf"
    output.write_bytes(b"mine")
    with pytest.raises(ZaoziError, match="--force"):
        add(source, "国", output)
    assert output.read_bytes() == b"mine"
    add(source, "国", output, overwrite=True)
    assert "国" in open_font(output).characters


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("out.png", "must end in .ttf"),
        ("gone/out.ttf", "does not exist"),
        ("folder.ttf", "not a file"),
        ("folder.ufo", "not a UFO"),
        pytest.param("长" * 200 + ".ttf", "too long", marks=posix_only),
    ],
)
def test_an_unusable_output_is_refused_before_drawing(tmp_path, name, cause):
    (tmp_path / "folder.ttf").mkdir()
    (tmp_path / "folder.ufo").mkdir()
    with pytest.raises(ZaoziError, match=cause):
        check_output(open_font(build(tmp_path)), tmp_path / name, 1, overwrite=True)


@pytest.mark.parametrize("name", ["out.ttf", "out.otf", "out.woff2"])
def test_the_same_input_gives_the_same_bytes(tmp_path, monkeypatch, name):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    source, output = build(tmp_path, "cid"), tmp_path / name
    add(source, "国鬱", output)
    first = output.read_bytes()
    assert TTFont(output)["head"].modified == TTFont(source)["head"].modified
    add(source, "鬱国", output, overwrite=True)
    assert output.read_bytes() == first
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    add(source, "国鬱", output, overwrite=True)
    assert TTFont(output)["head"].modified == 1_800_000_000 + 2_082_844_800
