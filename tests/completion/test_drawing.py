"""What the new glyphs look like, through `zaozi.complete`."""

import numpy as np
import pytest

from tests.builders import EMPTY, noto
from tests.completion.fixtures import (
    DONORS,
    TWENTY,
    about_centre,
    completed,
    distance,
    outline_in,
    serif,
    size_of,
)
from tests.glyphs.shapes import pieces_and_holes
from zaozi import Method
from zaozi.completion.check import flaws
from zaozi.completion.guide import Guide, glyph_index, usual_stems
from zaozi.completion.patterns import SerifPattern
from zaozi.fonts import sources
from zaozi.fonts.sources import Region
from zaozi.glyphs.clean import crosses_itself
from zaozi.glyphs.corners import rounded
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.matching import match
from zaozi.glyphs.outline import ON_CURVE
from zaozi.glyphs.raster import render
from zaozi.glyphs.union import merged
from zaozi.glyphs.weight import thickened


def upper_bar_is_longer(outline):
    inked = (render(outline, 200) > 127).sum(1)
    rows = np.flatnonzero(inked > 90)
    return inked[rows[rows < rows[0] + 15]].max() > inked[rows[rows > rows[0] + 15]].max()


def sans_at(weight, chars):
    guide = Guide(np.full(2, weight))
    return {char: merged(guide.outline(glyph_index(char, Region.CN))) for char in chars}


def test_a_character_is_assembled_from_the_right_donors(tmp_path):
    result, font = completed(tmp_path, serif(DONORS), "炒")
    (glyph,) = result.glyphs
    assert (glyph.method, glyph.source) == (Method.ASSEMBLED, None)
    assert [(each.component, each.donor) for each in glyph.ingredients] == [
        ("火", "炊"),
        ("少", "妙"),
    ]
    assert distance(outline_in(font, "炒"), noto("serif").outline("炒")) < 15
    assert not any("Noto" in note for note in result.notes)


def test_whole_glyphs_serve_as_parts_and_keep_their_stem_weight(tmp_path):
    given = sans_at(0.4, TWENTY + "木目心")
    result, font = completed(tmp_path, given, "相", methods=["assemble"])
    assert {each.donor for each in result.glyphs[0].ingredients} & {"木", "目"}
    new = outline_in(font, "相")
    assert usual_stems([new]) == pytest.approx(usual_stems(list(given.values())), rel=0.12)
    assert pieces_and_holes(new)[0] == 2


def test_parts_are_found_recursively(tmp_path):
    result, _ = completed(tmp_path, serif(TWENTY + "校眼忘"), "想")
    assert [each.component for each in result.glyphs[0].ingredients] == ["木", "目", "心"]


def test_a_lookalike_component_is_never_borrowed(tmp_path):
    result, _ = completed(tmp_path, serif(TWENTY + "字学好店库"), "序")
    parts = {each.component: each.donor for each in result.glyphs[0].ingredients}
    assert parts["广"] in "店库"
    assert "子" not in parts


def test_a_part_that_no_sample_has_is_fitted_and_credited(tmp_path):
    result, _ = completed(tmp_path, serif(DONORS), "驰")
    (glyph,) = result.glyphs
    assert (glyph.method, glyph.source) == (Method.MIXED, "Noto Serif CJK")
    assert None in {each.donor for each in glyph.ingredients}
    assert any("Noto Serif CJK" in note for note in result.notes)


def test_a_missing_component_can_be_written_with_the_fonts_strokes(tmp_path):
    result, font = completed(tmp_path, sans_at(0.3, TWENTY + DONORS), "丰", methods=["assemble"])
    assert result.glyphs[0].method == Method.ASSEMBLED
    assert distance(outline_in(font, "丰"), sans_at(0.3, "丰")["丰"]) < 15


def test_assembly_alone_lists_what_it_cannot_draw(tmp_path):
    result, _ = completed(tmp_path, serif("炊妙一二三"), "炒鬱。", methods=["assemble"])
    assert ([glyph.char for glyph in result.glyphs], result.not_drawn) == (["炒"], "。鬱")


@pytest.mark.parametrize("methods", [["fit"], ["assemble", "fit"]])
def test_slant_and_width_are_followed(tmp_path, methods):
    def leaning(outline):
        return outline.transformed((0.8, 0, 0.2, 1, -60, 0))

    build = {"advance": 820}
    result, font = completed(tmp_path, serif(DONORS, leaning), "炒湘", build=build, methods=methods)
    for glyph in result.glyphs:
        genuine = leaning(noto("serif").outline(glyph.char))
        assert distance(outline_in(font, glyph.char), genuine) < 16
        assert glyph.advance == 820


@pytest.mark.parametrize("radius", [0, 45])
def test_fitted_corners_are_as_round_as_the_fonts(tmp_path, radius):
    given = {char: rounded(shape, radius) for char, shape in sans_at(0.6, TWENTY).items()}
    _, font = completed(tmp_path, given, "工", methods=["fit"])
    assert (outline_in(font, "工").tags != ON_CURVE).any() == bool(radius)


@pytest.mark.parametrize("scale", [0.6, 1.15])
def test_new_glyphs_match_small_and_large_samples(tmp_path, scale):
    _, font = completed(tmp_path, serif(DONORS, about_centre(scale)), "炒鹰园湘")
    for char in "炒鹰湘":
        genuine, new = about_centre(scale)(noto("serif").outline(char)), outline_in(font, char)
        assert Edges.of(new, 8).box == pytest.approx(Edges.of(genuine, 8).box, abs=45 * scale)


@pytest.mark.parametrize(("weight", "growth"), [(0, -14), (1.0, 25)], ids=["hairline", "black"])
def test_extreme_weights_keep_ink_and_counters(tmp_path, weight, growth):
    given = {c: thickened(o, np.full(2, growth)) for c, o in sans_at(weight, DONORS).items()}
    result, font = completed(tmp_path, given, "田回品晶圆鹰鬱")
    assert not result.not_drawn
    for char, holes in zip("田回品晶圆鹰鬱", [4, 2, 3, 6, 2, 3, 0], strict=True):
        assert size_of(outline_in(font, char)).min() > 600
        assert pieces_and_holes(outline_in(font, char))[1] >= holes, char
    stems = usual_stems([outline_in(font, char) for char in "田回品"])
    assert stems == pytest.approx(usual_stems(list(given.values())), rel=0.35)


@pytest.mark.parametrize("given", [TWENTY[:5], DONORS + "记起包昨寺志味抹目"], ids=["few", "many"])
def test_tricky_characters_have_the_right_strokes_and_holes(tmp_path, given):
    chars = "一己已巳日曰未末土士鬱齉回田" + "国" * ("国" not in given)
    result, font = completed(tmp_path, serif(given), chars)
    new = {char: outline_in(font, char) for char in chars}
    holes = {
        "一": 0,
        "己": 0,
        "已": 0,
        "巳": 1,
        "日": 2,
        "曰": 1,
        "回": 2,
        "田": 4,
        "土": 0,
        "未": 0,
    }
    assert {char: pieces_and_holes(new[char])[1] for char in holes} == holes
    for char in chars[1:]:
        assert distance(new[char], noto("serif").outline(char)) < 25, char
    assert min("己已巳", key=lambda char: distance(new["已"], noto("serif").outline(char))) == "已"
    assert [upper_bar_is_longer(new[char]) for char in "未末土士"] == [False, True, False, True]
    assert size_of(new["一"])[1] < 150
    assert not any(crosses_itself(glyph.outline) for glyph in result.glyphs)


def test_a_wrong_sample_is_named_and_its_parts_do_not_spread(tmp_path):
    given = serif(TWENTY[:18] + "妙") | {"炊": noto("serif").outline("饿")}
    result, _ = completed(tmp_path, given, "炒灯吹")
    assert result.suspect_samples == "炊"
    assert "炊" not in {each.donor for glyph in result.glyphs for each in glyph.ingredients}


def test_an_empty_glyph_is_drawn_and_is_no_sample(tmp_path):
    result, font = completed(tmp_path, serif(DONORS) | {"永": EMPTY}, "永泳")
    assert result.samples == len(DONORS)
    assert {"永", "泳"} <= font.characters
    assert "永" not in {each.donor for glyph in result.glyphs for each in glyph.ingredients}


def test_the_notdef_box_is_no_sample_but_a_real_box_is(tmp_path):
    result, _ = completed(tmp_path, serif("口一二三人"), "否")
    assert (result.samples, result.suspect_samples) == (5, "")
    assert {each.donor for each in result.glyphs[0].ingredients} <= {None, *"口一二三人"}


@pytest.mark.parametrize(("region", "form"), [(None, Region.CN), ("jp", Region.JP)])
def test_a_japanese_font_gets_mainland_forms_unless_told(tmp_path, region, form):
    japanese = sources.serif(Region.JP).reader
    given = {char: japanese.outline(char) for char in "骨滑直値真過道今令角海毎話語終紙食次花林村"}
    _, font = completed(tmp_path, given, "猾植", region=region)
    for char in "猾植":
        new = Edges.of(outline_in(font, char))

        def misfit(each, char=char, new=new):
            return flaws(match(Edges.of(sources.serif(each).reader.outline(char)), new)).sum()

        assert min([Region.CN, Region.JP], key=misfit) == form


def test_serif_signs_that_are_stored_backwards_are_turned_round():
    assert noto("serif").outline("，").areas.sum() < 0
    assert all((SerifPattern(Region.CN).outline(char).areas > 0).all() for char in "，“．")
