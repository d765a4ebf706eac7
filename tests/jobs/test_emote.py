import subprocess
import sys
from itertools import combinations, pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import zaozi
from tests.builders import sanitizer_complaints, shape
from tests.emotion.photos import astronaut, saved
from zaozi import ZaoziError
from zaozi.emotion import atelier
from zaozi.emotion.names import EMOTIONS
from zaozi.fonts.opening import open_font
from zaozi.glyphs.raster import render
from zaozi.hanzi.charsets import charset, is_hanzi


@pytest.fixture
def drawn(tmp_path):
    def drawn(text, mix, **options):
        done = zaozi.emote(tmp_path / "a.svg", text=text, mix=mix, overwrite=True, **options)
        return done.glyphs

    return drawn


def ink(glyphs, size=64):
    return np.array([render(glyph.outline, size) for glyph in glyphs]) / 255


def test_a_real_photo_gives_a_valid_happy_font_without_pytorch(tmp_path):
    saved(astronaut(), tmp_path / "face.jpg")
    script = """if True:
        import sys, zaozi
        sys.modules["torch"] = None
        done = zaozi.emote("Mood.ttf", photo="face.jpg", text="新年快乐")
        print(*done.mix, *done.styles, sep="|")
    """
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    first, _, style, _ = run.stdout.decode().split("|")
    assert (first, style) == ("happiness", "ZCOOL KuaiLe")
    assert not sanitizer_complaints(tmp_path / "Mood.ttf")
    assert all(glyph for glyph, _ in shape(tmp_path / "Mood.ttf", "新年快乐，Hello 2027！"))
    names = TTFont(tmp_path / "Mood.ttf")["name"]
    assert names.getDebugName(1) == "Mood"
    assert "ZCOOL KuaiLe" in names.getDebugName(10) and "Noto Sans CJK" in names.getDebugName(10)


@pytest.mark.parametrize("extension", ["otf", "woff2", "ufo"])
def test_every_format_holds_the_text(tmp_path, extension):
    done = zaozi.emote(tmp_path / f"a.{extension}", mix="悲伤", text="愛é", family="伤心体")
    font = open_font(done.output)
    assert set("愛é，A") <= font.characters and font.family == done.family == "伤心体"
    assert extension == "ufo" or not sanitizer_complaints(done.output)


def test_the_eight_emotions_are_generated_and_differ(drawn):
    fonts = [drawn("永和酬愛东国新年快乐情書", emotion) for emotion in EMOTIONS]
    assert np.mean([glyph.method == "painted" for glyphs in fonts for glyph in glyphs]) >= 0.97
    assert min(np.abs(ink(a, 24) - ink(b, 24)).mean() for a, b in combinations(fonts, 2)) > 0.08


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_counters_stay_open(drawn, emotion):
    holes = {glyph.char: (glyph.outline.areas < 0).sum() for glyph in drawn("一土田回", emotion)}
    assert holes["一"] == holes["土"] == 0 and holes["田"] >= 2 and holes["回"] >= 1


def test_a_sweep_moves_evenly(drawn):
    sweep = [drawn("永和", {"sadness": 4 - step, "anger": step}) for step in range(5)]
    gains = [ink(after).sum() - ink(before).sum() for before, after in pairwise(sweep)]
    assert 0 < max(gains) < 2 * min(gains)


def test_strength_and_seed(drawn):
    plain, angry = ink(drawn("永", "neutral")), ink(drawn("永", "anger"))
    assert np.array_equal(ink(drawn("永", "anger", strength=0)), plain)
    assert plain.sum() < ink(drawn("永", "anger", strength=0.5)).sum() < angry.sum()
    assert np.array_equal(ink(drawn("永", "anger", seed=0)), angry)
    assert 0 < np.abs(ink(drawn("永", "anger", seed=1)) - angry).mean() < 0.05


def test_workers_draw_what_one_process_does(tmp_path):
    text = "".join(sorted(filter(is_hanzi, charset("gb2312-1")))[:130])
    files = [tmp_path / f"{workers}.svg" for workers in (1, 2)]
    for workers, path in enumerate(files, 1):
        zaozi.emote(path, mix="fear", text=text, workers=workers)
    assert files[0].read_bytes() == files[1].read_bytes()


@pytest.mark.parametrize("lost", [np.s_[:], np.s_[:, :90]])
def test_a_drawing_that_lost_strokes_gives_way_to_the_source(drawn, monkeypatch, lost):
    def forgetful(source, *_):
        odds = np.where(source > 127, 30, -30).astype(np.float32)
        odds[lost] = -30
        return odds

    monkeypatch.setattr(atelier.Atelier, "_network", staticmethod(forgetful))
    (glyph,) = drawn("三", "neutral")
    assert glyph.method == "fitted" and len(glyph.outline.stops) == 3


def test_a_picture_sets_lines_and_keeps_text_as_text(tmp_path):
    text = "一一\r\n<&😀\x01"
    done = zaozi.emote(tmp_path / "a.svg", mix="neutral", text=text)
    title, *paths = ElementTree.parse(done.output).getroot()
    assert (title.text, len(paths), done.not_drawn) == ("一一 <&😀", 4, "😀")
    zaozi.emote(tmp_path / "a.png", mix="neutral", text=text, size=100)
    dark = np.asarray(Image.open(tmp_path / "a.png")) < 128
    assert dark.shape == (260, 230) and dark[:130].any(0).sum() > 170 and dark[130:].any()


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.ttf", {"mix": None}, "either --photo or --mix"),
        ("a.ttf", {"photo": "a.jpg"}, "either --photo or --mix"),
        ("a.ttf", {"mix": None, "photo": "none.jpg"}, "Cannot read none.jpg"),
        ("a.ttf", {"strength": 2}, "from 0 to 1.5"),
        ("a.ttf", {"seed": -1}, "0 or more"),
        ("a.ttf", {"family": "x" * 40}, "Windows allows"),
        ("a.ttf", {"recogniser": "a.onnx"}, "without --photo"),
        ("a.jpg", {"text": "永"}, r"\.ufo, \.png, \.svg"),
        ("a.png", {}, "needs --text"),
        ("a.png", {"text": "😀"}, "None of the text"),
        ("a.png", {"text": "永", "size": 0}, "The size"),
        ("a.png", {"text": "永", "charsets": ["big5"]}, "for a font"),
        ("a.png", {"text": "永" * 5001}, "5,000 characters"),
        ("a.png", {"text": "永" * 50, "size": 4000}, "smaller --size"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, name, options, message):
    with pytest.raises(ZaoziError, match=message):
        zaozi.emote(tmp_path / name, **{"mix": "anger", **options})
    assert not list(tmp_path.iterdir())


def test_no_file_of_the_users_is_lost(tmp_path):
    photo = saved(astronaut(), tmp_path / "me.png")
    before = photo.read_bytes()
    with pytest.raises(ZaoziError, match="replace the photo"):
        zaozi.emote(photo, photo=photo, text="永", overwrite=True)
    with pytest.raises(ZaoziError, match="already exists"):
        zaozi.emote(photo, mix="anger", text="永")
    assert photo.read_bytes() == before
