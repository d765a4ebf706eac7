import json

import pytest
from PIL import Image

import zaozi
from tests.builders import build_test_font
from tests.completion.fixtures import DONORS, TWENTY, serif
from zaozi import ZaoziError
from zaozi.cli import main


@pytest.fixture
def font(tmp_path):
    return build_test_font(tmp_path / "in.ttf", serif(TWENTY + DONORS))


def test_held_out_glyphs_are_redrawn_without_being_seen(font, tmp_path):
    result = zaozi.evaluate(font, tmp_path / "sheet.png", hold_out=7)
    held = {glyph.char for glyph in result.glyphs}
    assert len(held) == 7 and result.samples == len(TWENTY + DONORS) - 7
    for glyph in result.glyphs:
        assert not held & {*glyph.references, *(each.donor for each in glyph.ingredients)}
    assert 0 < result.scores.unlikeness < result.fallback.unlikeness
    assert result.scores.ssim > result.fallback.ssim and result.scores.psnr > result.fallback.psnr
    assert sum(count for count, _ in result.by_method.values()) == 7
    with Image.open(result.sheet) as sheet:
        assert sheet.getextrema() == (0, 255)


def test_a_small_font_is_redrawn_a_few_glyphs_at_a_time(tmp_path):
    result = zaozi.evaluate(build_test_font(tmp_path / "in.ttf", serif("永和九年岁")))
    assert (len(result.glyphs), result.samples, result.sheet) == (5, 4, None)


def test_the_seed_picks_the_glyphs_and_keep_limits_the_samples(font):
    first, again, other = (zaozi.evaluate(font, hold_out=4, keep=6, seed=s) for s in (1, 1, 2))
    assert first.samples == 6
    assert first.glyph_scores == again.glyph_scores != other.glyph_scores


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hold_out": 0}, "Hold out from 1"),
        ({"keep": 0}, "keep 1 or more"),
        ({"sheet": "sheet.jpg"}, r"ending in \.png"),
        ({"methods": ["guess"]}, "no method"),
        ({"tune": float("nan")}, "from 0 to"),
        ({"tune": 5, "methods": ["fit"]}, "without the method paint"),
    ],
)
def test_bad_options_are_refused(font, options, message):
    with pytest.raises(ZaoziError, match=message):
        zaozi.evaluate(font, **options)


def test_one_hanzi_is_too_few(tmp_path):
    with pytest.raises(ZaoziError, match="one hanzi"):
        zaozi.evaluate(build_test_font(tmp_path / "in.ttf", serif("永")))


def test_the_command_prints_scores_and_keeps_an_earlier_sheet(font, monkeypatch, capsys):
    def run(*options):
        with pytest.raises(SystemExit) as stop:
            main(["evaluate", "in.ttf", "--hold-out", "3", "--keep", "8", *options])
        return stop.value.code, capsys.readouterr().out

    monkeypatch.chdir(font.parent)
    status, summary = run()
    assert status == 0 and all(each in summary for each in ["SSIM", "PSNR", "in-evaluation.png"])
    assert run() == (1, "")
    record = json.loads(run("--force", "--json")[1])
    assert (record["samples"], len(record["glyphs"])) == (8, 3)
    assert f"{record['scores']['ssim']:.3f}" in summary
