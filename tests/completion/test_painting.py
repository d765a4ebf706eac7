"""What the shipped painter does to drafts, and when it is used."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from tests.builders import build_test_font, noto
from tests.completion.fixtures import DONORS, TWENTY, completed, distance, outline_in, serif
from tests.glyphs.shapes import bar, pieces_and_holes
from zaozi import Method
from zaozi.completion.check import Verdict
from zaozi.completion.guide import glyph_index
from zaozi.completion.painting.inking import repainted
from zaozi.completion.painting.painter import Painter
from zaozi.completion.painting.references import FINE, References
from zaozi.completion.painting.soundness import is_sound, steadied
from zaozi.completion.painting.views import CANVAS, Draft
from zaozi.completion.samples import Samples
from zaozi.completion.study import Study
from zaozi.fonts.opening import open_font
from zaozi.fonts.sources import Region
from zaozi.glyphs.clean import crosses_itself
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import render
from zaozi.glyphs.scores import overlap
from zaozi.glyphs.union import merged
from zaozi.glyphs.weight import thickened
from zaozi.jobs.setup import Ways


def workshop_for(folder, glyphs, methods=()):
    font = open_font(build_test_font(folder / "in.ttf", glyphs))
    samples = Samples(font.reader, "".join(sorted(glyphs)))
    return Ways.of(methods, None, 0).workshop(samples, Region.CN, lambda *_: None)[0]


def odds_for(outline):
    return (render(outline, CANVAS).astype(np.float32) - 127.5) / 30


def test_painted_glyphs_have_the_right_strokes_and_clean_outlines(tmp_path):
    holes = {"田": 4, "回": 2, "己": 0, "巳": 1, "未": 0, "品": 3}
    result, font = completed(tmp_path, serif(TWENTY), "".join(holes) + "。", methods=["paint"])
    assert result.not_drawn == "。"
    assert {glyph.method for glyph in result.glyphs} == {Method.PAINTED}
    for glyph in result.glyphs:
        new, genuine = outline_in(font, glyph.char), noto("serif").outline(glyph.char)
        assert pieces_and_holes(new)[1] == holes[glyph.char]
        assert distance(new, genuine) < 20
        assert len(glyph.outline.points) < 3 * len(genuine.points)
        assert not crosses_itself(glyph.outline)
    assert any("Noto Serif" in note for note in result.notes)


def test_the_fonts_own_part_is_kept_and_the_rest_is_painted(tmp_path):
    result, font = completed(tmp_path, serif(DONORS), "驰", methods=["assemble", "paint"])
    (glyph,) = result.glyphs
    assert glyph.method == Method.MIXED
    assert {each.donor for each in glyph.ingredients} - {None} <= set("他她")
    assert glyph.references and set(glyph.references) <= set(DONORS)
    assert distance(outline_in(font, "驰"), noto("serif").outline("驰")) < 18


def test_repainting_leaves_own_points_alone_and_joins_on_to_them():
    own, lent = bar(100, 0, 180, 800), bar(160, 400, 800, 470)
    painted = Outline.join([bar(94, 0, 186, 800), bar(160, 390, 820, 480), bar(600, 90, 625, 115)])
    draft = Draft(Outline.join([own, lent]), 1)
    (result,) = repainted([(draft, odds_for(painted))], np.array([70, 70]), ruled=True)
    assert (result.points[:4] == own.points).all()
    assert pieces_and_holes(merged(result)) == (1, 0)
    assert result.box == pytest.approx([100, 0, 820, 800], abs=3)


def test_references_lie_where_their_components_are_needed(tmp_path):
    workshop = workshop_for(tmp_path, serif(DONORS))
    references = References(workshop.study, workshop.stock)
    collage = references.collage(glyph_index("炒", Region.CN))
    assert set(map(workshop.stock.char_of, collage.glyphs)) >= set("炊妙")
    genuine = noto("serif").outline("炒").transformed(workshop.study.style.frame.inverse())
    assert overlap(collage.closest(), render(genuine, FINE)) > 0.4


def test_a_sample_that_is_set_aside_is_not_seen(tmp_path):
    workshop = workshop_for(tmp_path, serif(DONORS + "炒"))
    assert {each.donor for each in workshop.draw("炒")[0].ingredients} == {"炒"}
    with workshop.stock.without("炒"):
        glyph = workshop.draw("炒")[0]
    assert {each.donor for each in glyph.ingredients} == set("炊妙")
    assert "炒" not in glyph.references


def test_a_wrong_sample_is_no_reference(tmp_path):
    given = serif(TWENTY[:18] + "妙") | {"炊": noto("serif").outline("饿")}
    result, _ = completed(tmp_path, given, "炒灯吹")
    assert "炊" not in "".join(glyph.references for glyph in result.glyphs)


def test_a_painting_that_fails_is_retried_with_other_references_and_then_gives_way(
    tmp_path, monkeypatch
):
    workshop = workshop_for(tmp_path, serif(TWENTY + "河汉江海洋湖林相"), ["paint", "fit"])
    vars(workshop)["touch"], seen = replace(workshop.touch, repaints=True), []

    def blot(self, draft, collage):
        seen.append(set(collage.glyphs))
        return odds_for(bar(100, 0, 900, 800))

    monkeypatch.setattr(Painter, "painted", blot)
    glyph = workshop.draw("沐")[0]
    assert len(seen) == 2 and all(seen) and not seen[0] & seen[1]
    assert glyph.method == Method.FITTED
    assert distance(glyph.outline, noto("serif").outline("沐")) < 15


def test_when_nothing_passes_the_untouched_fitted_glyph_is_taken(tmp_path, monkeypatch):
    workshop = workshop_for(tmp_path, serif(DONORS))
    monkeypatch.setattr(Study, "judge", lambda *_: Verdict(5, False))
    glyph = workshop.draw("炒")[0]
    assert (glyph.method, glyph.references) == (Method.FITTED, "")


def test_a_faint_stroke_of_the_draft_is_restored_and_a_smear_is_not_used():
    draft = Draft(merged(noto("serif").outline("三")), 0)
    odds = odds_for(draft.outline)
    faint = np.minimum(odds, -0.3)
    assert (
        overlap(255 * (steadied(faint, render(draft.outline, CANVAS)) > 0), 255 * (odds > 0)) > 0.7
    )
    odds[100:150, 100:150] = 0.2
    assert not is_sound(draft, odds)


def test_a_painting_that_fills_a_counter_is_not_used():
    draft = Draft(merged(noto().outline("田")), 0)
    assert is_sound(draft, odds_for(thickened(draft.outline, np.full(2, 40))))
    assert not is_sound(draft, odds_for(Outline.join([draft.outline, bar(150, 400, 480, 720)])))


def test_a_font_that_fitting_suits_is_not_repainted(tmp_path):
    assert not workshop_for(tmp_path, serif(TWENTY)).touch.repaints


def test_a_font_is_repainted_if_that_brings_its_held_out_glyphs_closer(tmp_path, monkeypatch):
    def slanted_bars(outline):
        return outline.moved_to(outline.points + 25 * np.sin(outline.points[:, ::-1] / 60))

    workshop = workshop_for(tmp_path, serif(TWENTY, slanted_bars))

    def perfect(self, draft, collage):
        return odds_for(workshop.stock.sample(workshop.stock.set_aside))

    monkeypatch.setattr(Painter, "painted", perfect)
    assert workshop.touch.repaints


def test_painting_needs_no_pytorch(tmp_path):
    build_test_font(tmp_path / "in.ttf", serif(TWENTY))
    script = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["torch", "accelerate", "onnx", "safetensors"]))
        import zaozi
        done = zaozi.complete("in.ttf", "out.ttf", chars="\\u7530", methods=["paint"])
        print(done.glyphs[0].method)
        for job in (
            lambda: zaozi.complete("in.ttf", "tuned.ttf", tune=5),
            lambda: zaozi.train(".", "my.painter"),
        ):
            try:
                job()
            except zaozi.ZaoziError as error:
                print(str(error).split()[-1])
    """
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (run.stdout.split(), run.stderr) == ([b"painted", *[b"zaozi[train]."] * 2], b"")
