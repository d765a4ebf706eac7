"""Every kind of font opens as one static face, and every bad file is one line."""

import pickle
import random

import pytest
from fontTools.misc.psCharStrings import T2CharString
from fontTools.ttLib import TTFont

from tests.builders import (
    EMPTY,
    HEAVIEST_SHIFT,
    NOTDEF_BOX,
    build_test_collection,
    build_test_font,
    build_test_ufo,
    noto,
    sanitizer_complaints,
)
from tests.fonts.completing import TRIANGLE, add, looks_like_noto, noto_glyphs
from zaozi.errors import ZaoziError
from zaozi.fonts import opening, sfnt
from zaozi.fonts.opening import open_font
from zaozi.fonts.writing import write_font


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("字.ttf", "ttf", "TrueType"),
        ("a.otf", "cff", "OpenType CFF"),
        ("a.otf", "cid", "OpenType CID-keyed CFF"),
        ("a.woff", "ttf", "TrueType in WOFF"),
        ("a.woff2", "cff", "OpenType CFF in WOFF2"),
        ("a.ttf", "variable", "variable TrueType"),
        ("a.otf", "cff2", "variable OpenType CFF2"),
        ("a.ufo", None, "UFO"),
    ],
)
def test_each_format_opens(tmp_path, name, kind, words):
    path = tmp_path / name
    font = open_font(
        build_test_font(path, "永和", kind=kind) if kind else build_test_ufo(path, "永和")
    )
    assert (font.format, font.family, font.units_per_em) == (words, "Test Sans", 1000)
    assert (font.characters, font.glyph_count) == (set("永和"), 3)
    assert looks_like_noto(font, "永")
    assert pickle.loads(pickle.dumps(font.reader)).mapped == font.reader.mapped


@pytest.mark.parametrize("kind", ["ttf", "cff"])
def test_empty_glyphs_and_boxes_are_missing(tmp_path, kind):
    shapes = {
        "和": noto().outline("和"),
        "口": noto().outline("口"),
        "□": NOTDEF_BOX,
        "永": EMPTY,
        "国": NOTDEF_BOX,
        "回": NOTDEF_BOX.transformed((1, 0, 0, 1, 20, 0)),
        **dict.fromkeys(" \u3000\u200b\ufe00", EMPTY),
    }
    font = open_font(build_test_font(tmp_path / "a", shapes, kind=kind))
    assert font.characters == set("和口□ \u3000\u200b\ufe00")


def test_a_glyph_that_dozens_of_hanzi_share_is_a_placeholder(tmp_path):
    aliases = {chr(0x5000 + offset): "丁" for offset in range(40)} | {"⼀": "一"}
    font = open_font(build_test_font(tmp_path / "a.ttf", "一丁", aliases=aliases))
    assert font.characters == set("一⼀")


@pytest.fixture
def collection(tmp_path):
    first = build_test_font(tmp_path / "1.ttf", "永", family="First")
    second = build_test_font(tmp_path / "2.otf", "和", family="Second", kind="cid")
    return build_test_collection(tmp_path / "two.ttc", [first, second])


def test_a_collection_gives_its_first_face_and_lists_the_others(collection):
    font = open_font(collection)
    assert font.characters == {"永"}
    assert font.notes[0].startswith('Took face 0, "First"')
    assert '1 "Second"' in font.notes[0]


@pytest.mark.parametrize("face", [1, "1", "second", "Second Regular", "Second-Regular"])
def test_a_face_is_chosen_by_index_or_name(collection, tmp_path, face):
    font = open_font(collection, face=face)
    assert font.notes == ('Took face 1, "Second", of the 2 in two.ttc.',)
    write_font(font, noto_glyphs("国", quadratic=False), tmp_path / "out.otf")
    assert open_font(tmp_path / "out.otf").characters == set("和国")
    assert sanitizer_complaints(tmp_path / "out.otf") == []


@pytest.mark.parametrize("face", [2, -1, "Third"])
def test_an_unknown_face_lists_those_there_are(collection, face):
    with pytest.raises(ZaoziError, match=r'has no face .* 0 "First", 1 "Second"'):
        open_font(collection, face=face)


@pytest.mark.parametrize("kind", ["variable", "cff2"])
@pytest.mark.parametrize(
    ("instance", "style", "weight"),
    [
        (None, "Regular", 400),
        ("bold", "Bold", 700),
        ("wght=700", "Bold", 700),
        ("wght=1000", "wght1000", 1000),
    ],
)
def test_a_variable_font_gives_a_static_instance(tmp_path, kind, instance, style, weight):
    source = build_test_font(tmp_path / "a", {"永": TRIANGLE}, kind=kind)
    font = open_font(source, instance=instance)
    assert f'"{style}" (wght={weight})' in font.notes[0]
    assert font.reader.outline("永").box[0] == 100 + HEAVIEST_SHIFT * (weight - 400) / 600
    write_font(font, [], tmp_path / "out.woff")
    written = TTFont(tmp_path / "out.woff")
    assert not {"fvar", "gvar", "CFF2"} & set(written.keys())
    assert written["name"].getBestSubFamilyName() == style
    assert written["head"].macStyle == (style == "Bold")
    assert written["OS/2"].usWeightClass == weight
    assert sanitizer_complaints(tmp_path / "out.woff") == []


def test_a_cff2_glyph_with_more_operands_than_cff_allows_survives(tmp_path):
    source = TTFont(build_test_font(tmp_path / "a.otf", {"永": TRIANGLE}, kind="cff2"))
    glyph: T2CharString = source["CFF2"].cff[0].CharStrings["uni6C38"]
    glyph.decompile()
    glyph.program = [0, 0, "rmoveto", *[10, 7, 10, -3] * 40, "rlineto"]
    source.save(tmp_path / "long.otf")
    add(tmp_path / "long.otf", "和", tmp_path / "out.otf")
    assert len(open_font(tmp_path / "out.otf").reader.outline("永").points) == 81
    assert sanitizer_complaints(tmp_path / "out.otf") == []


@pytest.mark.parametrize("instance", ["Black", "wght=50", "wdth=100", "wght=heavy"])
def test_an_unknown_instance_lists_those_there_are(tmp_path, instance):
    source = build_test_font(tmp_path / "a.ttf", "永", kind="variable")
    with pytest.raises(ZaoziError, match="Regular, Bold, wght=400 to 1000"):
        open_font(source, instance=instance)


def test_a_static_font_has_no_instances(tmp_path):
    with pytest.raises(ZaoziError, match="not a variable font"):
        open_font(build_test_font(tmp_path / "a.ttf", "永"), instance="Bold")


def test_the_licence_is_read(tmp_path):
    names = {
        "copyright": 'Copyright 2020 Someone, with Reserved Font Name "Test".',
        "licenseDescription": '"Reserved Font Name" refers to any names specified as such.',
        "licenseInfoURL": "https://example.org/ofl",
    }
    tables = sfnt.tables_of(build_test_font(tmp_path / "a.ttf", "永", names=names).read_bytes())
    sfnt.set_fields(tables, "OS/2", fsType=0x104)
    (tmp_path / "a.ttf").write_bytes(sfnt.compiled(tables))
    licence = open_font(tmp_path / "a.ttf").licence
    assert [licence.copyright, licence.text, licence.url] == list(names.values())
    assert licence.embedding == "preview and print, no subsetting"
    assert licence.reserved_names == ("Test",)


def without(font: bytes, *tags: str, **more: bytes) -> bytes:
    tables = sfnt.tables_of(font)
    return sfnt.compiled({tag: tables[tag] for tag in tables if tag not in tags} | more)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda font: b"", "the file is empty"),
        (lambda font: "这不是字体\n".encode(), "it is not a TTF"),
        (lambda font: font[:6], "truncated"),
        (lambda font: font[:60], "truncated"),
        (lambda font: font[:-30], "truncated"),
        (lambda font: b"STARTFONT 2.1\n", "only bitmaps"),
        (lambda font: without(font, "glyf", "loca", EBDT=b"\0\2\0\0"), "only bitmaps"),
        (lambda font: without(font, "hmtx"), "no hmtx table"),
        (lambda font: without(font, cmap=b"\0\0\0\5"), "damaged"),
        (
            lambda font: without(
                font, cmap=bytes.fromhex("0000 0001 0003 0004 0000000c") + b"\0\6\0\x0a" + bytes(6)
            ),
            "needs Unicode",
        ),
    ],
)
def test_a_bad_file_is_one_line_with_its_name_and_the_cause(tmp_path, spoil, cause):
    path = tmp_path / "坏.ttf"
    path.write_bytes(spoil(build_test_font(path, "永").read_bytes()))
    with pytest.raises(ZaoziError, match=rf"\ACannot read .*坏\.ttf: .*{cause}.*\Z"):
        open_font(path)


def test_a_truncated_woff2_is_called_truncated(tmp_path):
    path = build_test_font(tmp_path / "a.woff2", "永")
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ZaoziError, match="truncated"):
        open_font(path)


def test_what_is_no_font_file_is_named(tmp_path, monkeypatch):
    with pytest.raises(ZaoziError, match=r"gone\.ttf: (No such file|.*(cannot find|not found))"):
        open_font(tmp_path / "gone.ttf")
    with pytest.raises(ZaoziError, match="a folder, and not a UFO"):
        open_font(tmp_path)
    monkeypatch.setattr(opening, "LARGEST_FILE", 100)
    with pytest.raises(ZaoziError, match="larger than the limit"):
        open_font(build_test_font(tmp_path / "a.ttf", "永"))


@pytest.mark.parametrize("kind", ["ttf", "cid"])
def test_random_damage_gives_a_font_or_one_line(tmp_path, kind):
    whole = build_test_font(tmp_path / "a", "永和", kind=kind, vertical=True).read_bytes()
    chance, outcomes = random.Random(0), set()
    for trial in range(100):
        data = bytearray(whole)
        for _ in range(6):
            data[chance.randrange(len(data))] = chance.randrange(256)
        (tmp_path / "a").write_bytes(data)
        try:
            font = open_font(tmp_path / "a")
            assert font.family
            assert font.characters <= font.reader.mapped.keys()
            write_font(font, noto_glyphs("一", quadratic=True), tmp_path / f"{trial}.ttf")
            outcomes.add("written")
        except ZaoziError as error:
            assert "\n" not in str(error)
            assert not (tmp_path / f"{trial}.ttf").exists()
            outcomes.add("refused")
    assert outcomes == {"written", "refused"}
